"""Several models trained on the same splits, in one job."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.runs.results import Scoreboard
from explorer.ui.state.jobs import Job, Jobs
from explorer.ui.state.setup import Plan, Setup
from explorer.ui.state.shelf import content_of
from explorer.work import Progress, Work


def _compare(data: Graph | Collection, plans: Sequence[Plan], seeds: int) -> Work[Scoreboard]:
    from explorer.gnn.comparison import compare_models

    models = [plan.settings for plan in plans]
    return (yield from compare_models(data, models, plans[0].target, plans[0].inputs, seeds))


class Contest:
    def __init__(self, jobs: Jobs, on_change: Callable[[], object]) -> None:
        self._jobs, self._on_change = jobs, on_change
        self._job: Job | None = None
        self._terms: object = None
        self.board: Scoreboard | None = None
        self.is_complete = False
        self.error: str | None = None

    @property
    def is_active(self) -> bool:
        return self._job is not None and self._job.is_active

    @property
    def fraction(self) -> float:
        progress = self._job and self._job.progress
        return (progress and progress.fraction) or 0.0

    def is_of(self, data: Graph | Collection, setup: Setup) -> bool:
        """Whether the table is of this data with these choices."""
        return self._terms == _terms(data, setup)

    def start(
        self, data: Graph | Collection, setup: Setup, models: Sequence[str], seeds: int
    ) -> None:
        """Each model has its own defaults, with the setup's changes on top."""
        self.clear()
        self._terms = _terms(data, setup)
        plans = [replace(setup, model=model).plan(data) for model in models]
        job = Job("Comparing models", self._finish, self._fail, self._advance, self._on_change)
        self._job = self._jobs.start(job, _compare(data, plans, seeds))
        self._on_change()

    def cancel(self) -> None:
        """The runs that have ended stay in the table."""
        if self._job is not None:
            self._job.cancel()

    def clear(self) -> None:
        self.cancel()
        self.board, self.is_complete, self.error = None, False, None

    def _advance(self, progress: Progress) -> None:
        if progress.partial is not self.board:
            self.board = progress.partial
            self._on_change()

    def _finish(self, board: Scoreboard) -> None:
        self.board, self.is_complete = board, True
        self._on_change()

    def _fail(self, message: str) -> None:
        self.error = message
        self._on_change()


def _terms(data: Graph | Collection, setup: Setup) -> object:
    return content_of(data), replace(setup, model="")
