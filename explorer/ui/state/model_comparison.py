"""Several models trained on the same splits, in one job."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.runs.comparison import compare_models
from explorer.runs.results import Scoreboard
from explorer.runs.sweep import sweep
from explorer.ui.state.jobs import Job, Jobs
from explorer.ui.state.model_store import content_of
from explorer.ui.state.training_choices import TrainingChoices
from explorer.work import Progress, Work


class ModelComparison:
    def __init__(self, jobs: Jobs, on_change: Callable[[], object]) -> None:
        self._jobs, self._on_change = jobs, on_change
        self._job: Job | None = None
        self._content: object = None
        self.choices = TrainingChoices()  # that the table was made with
        self.board: Scoreboard | None = None
        self.error: str | None = None

    @property
    def is_active(self) -> bool:
        return self._job is not None and self._job.is_active

    @property
    def fraction(self) -> float:
        progress = self._job and self._job.progress
        return (progress and progress.fraction) or 0.0

    def is_of(self, data: Graph | Collection, setup: TrainingChoices) -> bool:
        """Whether the table is of this data with these choices."""
        return self.is_of_data(data) and self.choices == replace(setup, model=self.choices.model)

    def is_of_data(self, data: Graph | Collection) -> bool:
        return self._content is content_of(data)

    def adopt(self, board: Scoreboard, data: Graph | Collection, setup: TrainingChoices) -> None:
        """Take over a saved table."""
        self.board, self._content, self.choices = board, content_of(data), setup

    def start(
        self,
        data: Graph | Collection,
        setup: TrainingChoices,
        models: Sequence[str],
        seeds: int,
        swept: str = "",
        values: str = "",
    ) -> None:
        """Each model has its own defaults, with the setup's changes on top."""
        self.clear()
        self._content, self.choices = content_of(data), setup

        def work() -> Work[Scoreboard]:
            plans = [replace(setup, model=model).plan(data) for model in models]
            if swept:
                return (yield from sweep(data, plans, swept, values or None, seeds))
            return (yield from compare_models(data, plans, seeds))

        job = Job("Comparing models", self._finish, self._fail, self._advance, self._on_change)
        self._job = self._jobs.start(job, work())
        self._on_change()

    def cancel(self) -> None:
        """The runs that have ended stay in the table."""
        if self._job is not None:
            self._job.cancel()

    def clear(self) -> None:
        self.cancel()
        self.board = self.error = None

    def _advance(self, progress: Progress) -> None:
        if progress.partial is not self.board:
            self.board = progress.partial
            self._on_change()

    def _finish(self, board: Scoreboard) -> None:
        self.board = board
        self._on_change()

    def _fail(self, message: str) -> None:
        self.error = message
        self._on_change()
