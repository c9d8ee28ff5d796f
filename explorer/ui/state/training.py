"""The models, the one being trained or looked at, and its Trace on the open graph."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from explorer.analysis.scoring import PartScores, part_scores
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.inputs.recipe import Inputs
from explorer.models.kind import ModelKind
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.runs.plan import Plan
from explorer.runs.run import Run
from explorer.ui.state.derived import Derived
from explorer.ui.state.document import Document
from explorer.ui.state.jobs import Jobs
from explorer.ui.state.model_comparison import ModelComparison
from explorer.ui.state.model_store import ModelStore, StoredModel, content_of
from explorer.ui.state.notices import Notices
from explorer.ui.state.training_choices import TrainingChoices
from explorer.ui.state.training_job import TrainingJob
from explorer.wording import listed
from explorer.work import Work

# A small graph would finish training before the eye had settled on it.
_MOST_NODES_TO_SLOW_DOWN = 500
_WATCHING_SECONDS = 4.0


def _apply(model: Model, data: Graph | Collection, epoch: int) -> Work[Trace]:
    return model.apply(data, epoch)


class Training:
    def __init__(
        self, document: Document, jobs: Jobs, notices: Notices, on_change: Callable[[], object]
    ) -> None:
        self._notices, self.comparison = notices, ModelComparison(jobs, on_change)
        self._document, self._jobs, self._on_change = document, jobs, on_change
        self._trace: Derived[Trace] = Derived(jobs, on_change, "Applying the model")
        self._data_trace: Derived[Trace] = Derived(jobs, on_change, "Applying the model")
        self._scores: Derived[PartScores] = Derived(jobs, on_change, "Scoring the model")
        self._training: TrainingJob | None = None
        self._live: StoredModel | None = None  # the job's run
        self._chosen_epoch: int | None = None
        self._failure: str | None = None  # of a job that never got to its first epoch
        self._plan: tuple[object, TrainingChoices, Plan] | None = None
        self._data_name = ""
        self.setup = TrainingChoices()
        self.store = ModelStore()
        self.carried: StoredModel | None = None  # the last model of what was open before

    # What the next run will use.

    def choose(self, **choices: Any) -> None:
        """Set `model`, `target`, `inputs`, `task` or any setting. None goes back to the default."""
        self.setup, self._failure = self.setup.choosing(**choices), None
        self._on_change()

    def choices(self) -> dict[str, Any]:
        """What has been chosen, as plain JSON values for `choose`."""
        return self.setup.as_json()

    def restore_defaults(self) -> None:
        self.choose(**dict.fromkeys(self.setup.changes))

    @property
    def plan(self) -> Plan:
        data = self._document.data
        if self._plan is None or self._plan[:2] != (content_of(data), self.setup):
            self._plan = content_of(data), self.setup, self.setup.plan(data)
        return self._plan[2]

    @property
    def target(self) -> str:
        return self.plan.target

    @property
    def inputs(self) -> Inputs:
        return self.plan.inputs

    @property
    def settings(self) -> ModelKind:
        return self.plan.settings

    # The model on show.

    @property
    def run(self) -> Run | None:
        """The model on show, for what needs its settings or its curves. Others have none."""
        return None if self.store.shown is None else self.store.shown.run

    @property
    def model(self) -> Model | None:
        return None if self.store.shown is None else self.store.shown.model

    @property
    def is_edited(self) -> bool:
        """Whether the open data is not the one that the model's curves and labels are of."""
        return self.store.shown is not None and self.is_stale(self.store.shown)

    @property
    def is_live(self) -> bool:
        """Whether the run on show is the one under way."""
        return self.is_active and self.store.shown is self._live

    @property
    def error(self) -> str | None:
        shown = self.store.shown
        return self._failure if shown is None else shown.failure or self._trace.error

    @property
    def epoch(self) -> int:
        """The epoch on show: the chosen one, else the latest while training and the best after."""
        if (model := self.model) is None:
            return 0
        if self._chosen_epoch is not None:
            return model.kept_epoch_near(self._chosen_epoch)
        return model.last_epoch if self.is_live else model.best_epoch

    def show_epoch(self, epoch: int | None) -> None:
        self._chosen_epoch = epoch
        self._on_change()

    def trace(self) -> Trace | None:
        """The model applied to the graph on the sheet as it is now."""
        return self._applied(self._trace, self._document.sheet.graph)

    def data_trace(self) -> Trace | None:
        """The model applied to all that is open: of a collection, to every graph."""
        collection = self._document.collection
        return self.trace() if collection is None else self._applied(self._data_trace, collection)

    def scores(self) -> PartScores | None:
        """Measured at the epoch on show, for a model that has no curves to read them from."""
        model = self.model
        is_wanted = model is not None and model.task.scored_parts and not self.is_edited
        trace = self.data_trace() if is_wanted else None
        if trace is None:
            return None
        return self._scores.get(trace.task, part_scores, trace.task, trace.outputs)

    # The kept models.

    @property
    def models(self) -> list[Model]:
        """Every model that is kept, oldest first; `model` is the one on show."""
        return [kept.model for kept in self.store.kept]

    @property
    def runs(self) -> list[Run]:
        """Those of `models` that GNN Explorer trained."""
        return [kept.run for kept in self.store.kept if kept.run is not None]

    @property
    def edited(self) -> list[bool]:
        """`is_edited` of each of `models`."""
        return [self.is_stale(kept) for kept in self.store.kept]

    def is_stale(self, kept: StoredModel) -> bool:
        return kept.content is not content_of(self._document.data)

    def show_model(self, index: int | None) -> None:
        """Put this one of `models` on show, or none."""
        self.store.shown = None if index is None else self.store.kept[index]
        self._failure = None
        self.show_epoch(None)

    def remove_model(self, index: int) -> None:
        kept = self.store.kept[index]
        if kept is self._live:
            self.stop()
        self.store.remove(kept)
        self.show_epoch(None)

    def add_model(self, model: Model) -> None:
        """Keep and show a model of the open data that needs no training."""
        self.stop()
        self.store.add(model, content_of(self._document.data))
        self.show_model(-1)

    def replace_model(self, model: Model) -> None:
        """Put this in the place of the model on show, as when its weights were changed by hand."""
        assert self.store.shown is not None
        self.store.shown.model = model
        self._on_change()

    def adopt(
        self, models: Sequence[Model], shown: int = -1, is_edited: bool | Sequence[bool] = False
    ) -> None:
        """Take over models from elsewhere: of the open data, or with `is_edited`, of other data."""
        self._clear()
        flags = [is_edited] * len(models) if isinstance(is_edited, bool) else is_edited
        for model, is_other in zip(models, flags, strict=True):
            content = object() if is_other else content_of(self._document.data)
            kept = self.store.add(model, content)
            if kept.run is not None and kept.run.trace is not None:
                kept.model = replace(kept.run, trace=None)
        self.show_model(shown if models else None)

    def apply_carried(self) -> None:
        """Show the last model of what was open before on what is open now, with no training."""
        if self.carried is not None:
            self.stop()
            self.store.add(self.carried.model, object(), self.carried.origin)
            self.carried = None
            self.show_model(-1)

    def follow_new_document(self) -> None:
        self.stop()
        kept = (*self.store.kept, self.store.shown)
        trained = [k for k in kept if k and (k.run is None or k.run.last_epoch)]
        trained = [k for k in trained if k.model.traits.is_live]
        if trained:
            self.carried = replace(trained[-1], origin=trained[-1].origin or self._data_name)
        self._clear()
        self.comparison.clear()
        self._data_name = self._document.data.name
        self.setup = TrainingChoices(self.setup.model)

    # Training.

    @property
    def is_active(self) -> bool:
        return self._training is not None and self._training.job.is_active

    @property
    def is_running(self) -> bool:
        return self._training is not None and self.is_active and not self._training.job.is_paused

    def play(self) -> None:
        """Start a run, or go on with the paused one."""
        self._current_job().play()

    def play_plan(self, plan: Plan) -> None:
        """Start a run that the choices do not describe."""
        self._start(plan).play()

    def step(self) -> None:
        """Train one more epoch and pause."""
        self._current_job().step()

    def pause(self) -> None:
        if self._training is not None:
            self._training.pause()

    def stop(self) -> None:
        """End training and keep what it has learned."""
        if self._training is not None:
            self._training.job.cancel()

    def reset(self) -> None:
        """Go back to showing no model. The models stay in the store."""
        self.stop()
        self._trace.clear()
        self._data_trace.clear()
        self._scores.clear()
        self.show_model(None)

    def show_untrained(self, model: str | None = None) -> None:
        """Show a model with its seed's random weights: a run that ends at epoch 0."""
        self.choose(model=model)
        self._start(replace(self.plan, settings=replace(self.settings, epochs=0))).play()

    def _clear(self) -> None:
        self.reset()
        self.store, self._live = ModelStore(), None

    def _applied(self, trace: Derived[Trace], data: Graph | Collection) -> Trace | None:
        if (model := self.model) is None or nodes_of(data).node_count == 0:
            trace.clear()
            return None
        # While a feature is dragged, the last Trace stands in for the next.
        subject = nodes_of(data).structure if model.is_by_hand else content_of(data)
        return trace.get((subject, model.identity), _apply, model, data, self.epoch)

    def _current_job(self) -> TrainingJob:
        if self._training is None or not self.is_active:
            return self._start(self.plan)
        self.store.shown = self._live
        self.show_epoch(None)
        return self._training

    def _start(self, plan: Plan) -> TrainingJob:
        self.reset()
        # An untrained model is quickly made again, so it does not stay in the list.
        self.store.kept = [k for k in self.store.kept if k.model.planned_epochs or not k.is_new]
        data, self._live = self._document.data, None
        is_small = nodes_of(data).node_count <= _MOST_NODES_TO_SLOW_DOWN
        pace = min(_WATCHING_SECONDS / max(plan.settings.epochs, 1), 0.05) if is_small else 0.0
        self._training = TrainingJob(
            partial(self._take, content_of(data)), self._fail, self._on_change
        )
        self._training.start(self._jobs, data, plan, pace)
        return self._training

    def _take(self, content: object, run: Run) -> None:
        if self._live is None:
            self._live = self.store.add(run, content)
            self._live.is_new = True
        self._live.model = run
        if thinned := self.store.make_room():
            titles = listed(kept.title for kept in thinned)
            self._notices.tell(f"To save memory, fewer epochs are now kept of run {titles}.")
        self._on_change()

    def _fail(self, message: str) -> None:
        if self._live is None:
            self.store.shown, self._failure = None, message
        else:
            self._live.failure = message
