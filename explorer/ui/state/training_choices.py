"""What the next run will use: the user's own choices, over the defaults that suit the data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from explorer.errors import InputError
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.roles import split_attributes
from explorer.inputs.edge_recipe import NONE, chosen_attributes, default_attributes
from explorer.inputs.fairness import candidate_attributes
from explorer.inputs.recipe import INPUT_KINDS, default_inputs
from explorer.inputs.structure import joined_inputs, split_inputs
from explorer.models.kinds import DEFAULT_MODEL, kind_named, option_named
from explorer.runs.plan import Plan
from explorer.runs.run import Run
from explorer.tasks import default_task, task_named
from explorer.tasks.targets import NO_TARGET, UNCHOSEN, default_target, target_choices
from explorer.wording import listed


@dataclass(frozen=True)
class TrainingChoices:
    """None leaves a choice to the data, as does a choice that the data cannot honor."""

    model: str = DEFAULT_MODEL
    target: str | None = None
    inputs: str | tuple[str, ...] | None = None
    task: str | None = None
    changes: Mapping[str, Any] = field(default_factory=dict)  # also those for other models
    edges: tuple[str, ...] | None = None

    @classmethod
    def of_run(cls, run: Run, data: Graph | Collection) -> TrainingChoices:
        """To train this run again. What it has in common with the defaults is left open."""
        task, (settings, inputs, edges) = run.task, run.blueprint
        fair = set(candidate_attributes(data, task.target)) - set(run.recipe.giveaways)
        if isinstance(inputs, tuple) and set(inputs) == fair:
            inputs = "attributes"
        choices = cls(settings.model).choosing(
            target=task.target,
            task=None if task.name == default_task(data, task.target).name else task.name,
            inputs=None if inputs == default_inputs(data, task.target) else inputs,
            edges=None if edges == default_attributes(nodes_of(data)) else edges,
        )
        usual = choices.plan(data).settings.as_choices()
        changes = {n: value for n, value in settings.as_choices().items() if value != usual[n]}
        return replace(choices, changes=changes)

    def choosing(self, **choices: Any) -> TrainingChoices:
        """With these choices on top. Raises InputError for one that no data could honor."""
        model = choices.pop("model", None) or self.model
        target, inputs = choices.pop("target", self.target), choices.pop("inputs", self.inputs)
        task = choices.pop("task", self.task)
        edges = _edge_names(choices.pop("edges", self.edges))
        names = inputs if isinstance(inputs, list | tuple) else [inputs]
        if not all(isinstance(name, str | None) for name in (model, target, task, *names)):
            raise InputError("The model, the target, the task and the inputs are given by name.")
        if isinstance(inputs, str) and inputs not in INPUT_KINDS:
            raise InputError(f"There are no inputs '{inputs}'. Choose from: {listed(INPUT_KINDS)}.")
        kind_named(model)
        if task is not None:
            task_named(task)
        changes = {name: value for name, value in self.changes.items() if name not in choices}
        for name, value in choices.items():
            if value is not None:
                changes[name] = option_named(name).checked(value)
        inputs = tuple(inputs) if isinstance(inputs, list) else inputs
        return TrainingChoices(model, target, inputs, task, changes, edges)

    def as_json(self) -> dict[str, Any]:
        inputs = list(self.inputs) if isinstance(self.inputs, tuple) else self.inputs
        data = {"target": self.target, "inputs": inputs, "task": self.task}
        data["edges"] = None if self.edges is None else list(self.edges)
        return {"model": self.model, **data, **self.changes}

    def plan(self, data: Graph | Collection) -> Plan:
        task, target = self._possible_task(data)
        inputs = self._possible_inputs(data, target) or default_inputs(data, target)
        options, is_collection = kind_named(self.model).options(), isinstance(data, Collection)
        changes = {
            name: value
            for name, value in self.changes.items()
            if name in options and options[name].applies(is_collection)
        }
        edges = self._possible_edges(nodes_of(data))
        return Plan.for_data(data, self.model, target, inputs, task, edges=edges, **changes)

    def _possible_task(self, data: Graph | Collection) -> tuple[str | None, str]:
        """A target that the chosen task cannot learn gets the task that suits it."""
        target = self.target if self.target in target_choices(data) else None
        offered = task_named(self.task).targets(data) if self.task else []
        if target in offered and target is not None:
            return self.task, target
        if target is not None or not offered:
            return None, target or default_target(data)
        usual = default_target(data)
        if usual in offered or (usual == UNCHOSEN and NO_TARGET not in offered):
            return self.task, usual
        return self.task, max(offered, key=lambda name: default_task(data, name).name == self.task)

    def _possible_edges(self, graph: Graph) -> tuple[str, ...] | None:
        try:
            return None if self.edges is None else chosen_attributes(graph, self.edges)
        except InputError:
            return None

    def _possible_inputs(
        self, data: Graph | Collection, target: str
    ) -> str | tuple[str, ...] | None:
        if isinstance(self.inputs, tuple):
            offered = input_attributes(data, target)
            own, added = split_inputs(self.inputs)
            names = tuple(name for name in own or () if name in offered)
            return joined_inputs(names, added) if added else names
        return self.inputs if self.inputs in input_kinds(data, target) else None


def _edge_names(choice: object) -> tuple[str, ...] | None:
    if choice is None:
        return None
    names = choice if isinstance(choice, list | tuple) else [choice]
    if not all(isinstance(name, str) for name in names):
        raise InputError(f"Edge attributes are given by name, or as '{NONE}'.")
    return tuple(map(str, names))


def input_attributes(data: Graph | Collection, target: str) -> list[str]:
    """The node attributes that may be chosen as inputs, which the target and splits may not."""
    graph = nodes_of(data)
    barred = [*split_attributes(graph), *([target] if data is graph else [])]
    return [name for name in graph.node_attributes if name not in barred]


def input_kinds(data: Graph | Collection, target: str) -> dict[str, str]:
    lacking = {
        "features": nodes_of(data).features is None,
        "attributes": not input_attributes(data, target),
    }
    return {
        kind: title
        for kind, title in INPUT_KINDS.items()
        if not lacking.get(kind.partition("+")[0])
    }
