"""The model being trained or looked at, and its Trace on the open graph."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from explorer.graph.graph import Graph
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.trace import Trace
from explorer.ui.state.derived import Derived
from explorer.ui.state.document import Document
from explorer.ui.state.jobs import Job, Jobs
from explorer.work import Progress, Work

# A small graph would finish training before the eye had settled on it.
_MOST_NODES_TO_SLOW_DOWN = 500
_WATCHING_SECONDS = 4.0


def _train(graph: Graph, settings: Settings, target: str | None, inputs: str | None) -> Work[Run]:
    from explorer.gnn.training import train

    return (yield from train(graph, settings, target, inputs))


def _apply(run: Run, graph: Graph, epoch: int) -> Trace:
    from explorer.gnn.tracing import apply_run

    return apply_run(run, graph, epoch)


class Training:
    def __init__(self, document: Document, jobs: Jobs, on_change: Callable[[], object]) -> None:
        self._sheet, self._jobs, self._on_change = document.sheet, jobs, on_change
        self._job: Job | None = None
        self._trace: Derived[Trace] = Derived(jobs, on_change, "Applying the model")
        self._chosen_epoch: int | None = None
        self._failure: str | None = None
        # What the next run will use. None leaves the choice to the graph.
        self.settings = Settings.for_model("gat")
        self.target: str | None = None
        self.inputs: str | None = None
        self.run: Run | None = None
        self.trained_on: Graph | None = None

    @property
    def is_active(self) -> bool:
        return self._job is not None and self._job.is_active

    @property
    def is_running(self) -> bool:
        return self._job is not None and self._job.is_active and not self._job.is_paused

    @property
    def is_edited(self) -> bool:
        """Whether the open graph is no longer the one that the run's curves and labels are of."""
        return (
            self.trained_on is not None and self.trained_on.content is not self._sheet.graph.content
        )

    @property
    def error(self) -> str | None:
        return self._failure or self._trace.error

    @property
    def epoch(self) -> int:
        """The epoch on show: the chosen one, else the latest while training and the best after."""
        if self.run is None:
            return 0
        if self._chosen_epoch is not None:
            wish = self._chosen_epoch
            return min(self.run.kept_epochs, key=lambda kept: abs(kept - wish))
        return self.run.last_epoch if self.is_active else self.run.best_epoch

    def show_epoch(self, epoch: int | None) -> None:
        self._chosen_epoch = epoch
        self._on_change()

    def trace(self) -> Trace | None:
        """The run applied to the open graph as it is now."""
        graph = self._sheet.graph
        if self.run is None or graph.node_count == 0:
            return None
        return self._trace.get((graph, self.run.recipe), _apply, self.run, graph, self.epoch)

    @property
    def runs(self) -> list[Run]:
        """Every run that is kept, oldest first; `run` is the one on show."""
        return [] if self.run is None else [self.run]

    def adopt(self, runs: Sequence[Run], shown: int = -1, is_edited: bool = False) -> None:
        """Take over runs from elsewhere: of the open data, or with `is_edited`, of other data."""
        self.reset()
        if runs:
            self.trained_on = replace(self._sheet.graph) if is_edited else self._sheet.graph
            self._take(runs[shown])

    def play(self) -> None:
        """Start a run, or go on with the paused one."""
        self._current_job().resume()
        self.show_epoch(None)

    def pause(self) -> None:
        if self._job is not None:
            self._job.pause()
        self._on_change()

    def step(self) -> None:
        """Train one more epoch and pause."""
        self._current_job().step()
        self.show_epoch(None)

    def stop(self) -> None:
        """End training and keep what it has learned."""
        if self._job is not None:
            self._job.cancel()

    def reset(self) -> None:
        self.stop()
        self._trace.clear()
        self.run = self.trained_on = self._failure = None
        self.show_epoch(None)

    def follow_new_document(self) -> None:
        self.reset()
        self.target = self.inputs = None

    def _current_job(self) -> Job:
        """The run under way, or a new one that waits before its first epoch."""
        if self._job is None or not self._job.is_active:
            self.reset()
            graph = self.trained_on = self._sheet.graph
            job = Job("Starting PyTorch", self._take, self._fail, self._advance, self._on_change)
            job.is_paused = True
            if graph.node_count <= _MOST_NODES_TO_SLOW_DOWN:
                job.seconds_per_step = min(_WATCHING_SECONDS / max(self.settings.epochs, 1), 0.05)
            self._job = self._jobs.start(
                job, _train(graph, self.settings, self.target, self.inputs)
            )
        return self._job

    def _advance(self, progress: Progress) -> None:
        if progress.partial is not None:
            self._take(progress.partial)

    def _take(self, run: Run) -> None:
        self.run = run
        self._on_change()

    def _fail(self, message: str) -> None:
        self._failure = message
        self._on_change()
