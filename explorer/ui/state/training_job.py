"""One training job, paced so that it can be watched and is not held up by being watched."""

import time
from collections.abc import Callable
from dataclasses import replace

from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.runs.plan import Plan
from explorer.runs.run import Run
from explorer.runs.training import train
from explorer.ui.state.jobs import Job, Jobs
from explorer.work import Progress, Work

# Each look at a run costs a forward pass and a repaint, which training has to wait for.
_SECONDS_BETWEEN_LOOKS = 0.5


class TrainingJob:
    """It starts paused, and waits after epoch 0."""

    def __init__(
        self,
        on_run: Callable[[Run], object],
        on_error: Callable[[str], object],
        on_change: Callable[[], object],
    ) -> None:
        self._on_run, self._on_error, self._on_change = on_run, on_error, on_change
        self._unseen: Run | None = None
        self._next_look = 0.0
        self._is_stepping = False
        self.job = Job("Starting PyTorch", self._show, self._fail, self._advance, self._catch_up)
        self.job.is_paused = True

    def start(self, jobs: Jobs, data: Graph | Collection, plan: Plan, epoch_seconds: float) -> None:
        """With `epoch_seconds`, no epoch is quicker than that, and each is shown."""
        self.job.seconds_per_step = epoch_seconds
        jobs.start(self.job, self._epochs(data, plan))

    def play(self) -> None:
        self._is_stepping = False
        self.job.resume()

    def step(self) -> None:
        self._is_stepping = True
        self.job.step()

    def pause(self) -> None:
        self.job.pause()
        self._catch_up()

    def _epochs(self, data: Graph | Collection, plan: Plan) -> Work[Run]:
        """On the worker thread. Every report carries the latest run, since reports are polled."""
        run = None
        for progress in train(data, plan):
            run = progress.partial or run
            if run is not None and run.last_epoch == plan.settings.epochs:
                break  # what is left is a Trace, which a kept run has no room for
            # A step is a whole epoch, however often a long one reports.
            if progress.partial or not (self._is_stepping and self.job.is_active):
                yield replace(progress, partial=run)
        assert run is not None
        return run

    def _advance(self, progress: Progress) -> None:
        self._unseen = progress.partial
        if self.job.is_paused or self.job.seconds_per_step or time.monotonic() >= self._next_look:
            self._catch_up()

    def _catch_up(self) -> None:
        if self._unseen is not None:
            self._show(self._unseen)
        self._on_change()

    def _show(self, run: Run) -> None:
        self._unseen, self._next_look = None, time.monotonic() + _SECONDS_BETWEEN_LOOKS
        self._on_run(run)

    def _fail(self, message: str) -> None:
        self._catch_up()
        self._on_error(message)
