"""What the next run will use: the user's own choices, over the defaults that suit the data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from explorer.errors import InputError
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.runs.recipe import INPUT_KINDS, default_inputs
from explorer.runs.settings import MODELS, OPTIONS, Settings
from explorer.runs.targets import default_target, target_choices
from explorer.wording import listed


@dataclass(frozen=True)
class Plan:
    """Choices made definite for some data."""

    settings: Settings
    target: str
    inputs: str | tuple[str, ...]  # a kind, or the names of attributes


@dataclass(frozen=True)
class Setup:
    """None leaves a choice to the data, as does a choice that the data cannot honor."""

    model: str = "gat"
    target: str | None = None
    inputs: str | tuple[str, ...] | None = None
    changes: Mapping[str, Any] = field(default_factory=dict)  # also those for other models

    def choosing(self, **choices: Any) -> Setup:
        """With these choices on top. Raises InputError for one that no data could honor."""
        model = choices.pop("model", None) or self.model
        target, inputs = choices.pop("target", self.target), choices.pop("inputs", self.inputs)
        if isinstance(inputs, str) and inputs not in INPUT_KINDS:
            raise InputError(f"There are no inputs '{inputs}'. Choose from: {listed(INPUT_KINDS)}.")
        Settings.for_model(model)
        changes = {**self.changes, **choices}
        for name, value in choices.items():
            if value is None:
                del changes[name]
            else:
                models = (OPTIONS[name].models if name in OPTIONS else None) or MODELS
                checked = Settings.for_model(next(iter(models)), **{name: value})
                changes[name] = getattr(checked, name)
        names = inputs if inputs is None or isinstance(inputs, str) else tuple(inputs)
        return replace(self, model=model, target=target, inputs=names, changes=changes)

    def as_json(self) -> dict[str, Any]:
        inputs = list(self.inputs) if isinstance(self.inputs, tuple) else self.inputs
        return {"model": self.model, "target": self.target, "inputs": inputs, **self.changes}

    def plan(self, data: Graph | Collection) -> Plan:
        target = self.target if self.target in target_choices(data) else None
        target = target or default_target(data)
        inputs = self._possible_inputs(data, target) or default_inputs(data, target)
        changes = {
            name: value
            for name, value in self.changes.items()
            if OPTIONS[name].applies_to(self.model, isinstance(data, Collection))
        }
        return Plan(Settings.for_data(self.model, data, target, inputs, **changes), target, inputs)

    def _possible_inputs(
        self, data: Graph | Collection, target: str
    ) -> str | tuple[str, ...] | None:
        if isinstance(self.inputs, tuple):
            offered = input_attributes(data, target)
            return tuple(name for name in self.inputs if name in offered)
        return self.inputs if self.inputs in input_kinds(data, target) else None


def input_attributes(data: Graph | Collection, target: str) -> list[str]:
    """The node attributes that may be chosen as inputs, which the target may not."""
    is_node_target = isinstance(data, Graph)
    return [key for key in nodes_of(data).node_attributes if not (is_node_target and key == target)]


def input_kinds(data: Graph | Collection, target: str) -> dict[str, str]:
    lacking = {
        "features": nodes_of(data).features is None,
        "attributes": not input_attributes(data, target),
    }
    return {kind: title for kind, title in INPUT_KINDS.items() if not lacking.get(kind)}
