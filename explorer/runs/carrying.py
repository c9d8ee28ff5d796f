"""Use a trained model on nodes and graphs that it has never seen."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from explorer.errors import InputError
from explorer.graph.columns import categories, is_text
from explorer.graph.edits import Edit
from explorer.graph.graph import Graph
from explorer.runs.new_nodes import SetFeatures, node_features, parse_features
from explorer.runs.recipe import Recipe
from explorer.runs.task import Task
from explorer.runs.trace import Trace
from explorer.wording import counted


@dataclass(frozen=True, eq=False)
class SetValues:
    """An edit that replaces some of one node's attribute values."""

    node: int
    values: Mapping[str, float | str]

    def apply(self, graph: Graph) -> tuple[Graph, Edit]:
        columns = dict(graph.node_attributes)
        undo = SetValues(self.node, {name: columns[name][self.node] for name in self.values})
        for name, value in self.values.items():
            columns[name] = columns[name].copy()
            columns[name][self.node] = value
        return replace(graph, node_attributes=columns), undo


def typed_input(graph: Graph, node: int, attribute: str | None, text: str) -> Edit:
    """Give a node this value of an attribute, or with None these features."""
    if attribute is None:
        return SetFeatures(node, parse_features(text, len(node_features(graph, node))))
    text = text.strip()
    if is_text(graph.attribute(attribute)):
        return SetValues(node, {attribute: text})
    try:
        return SetValues(node, {attribute: float(text or "nan")})
    except ValueError:
        raise InputError(f"'{attribute}' holds numbers, so it cannot be '{text}'.") from None


def copied_inputs(graph: Graph, recipe: Recipe, node: int, name: str) -> Edit:
    """Give a node the inputs of the node with this id or name."""
    name = name.strip()
    columns = graph.ids, graph.node_attributes.get(graph.name_attribute or "", graph.ids)
    found = np.concatenate([np.flatnonzero(column == name) for column in columns[::-1]])
    if not len(found):
        raise InputError(f"{graph.name} has no node '{name}'.")
    if recipe.kind == "features":
        return SetFeatures(node, node_features(graph, found[0]))
    return SetValues(node, {a.name: graph.attribute(a.name)[found[0]] for a in recipe.attributes})


def check_carries_over(recipe: Recipe, origin: str, graph: Graph, name: str) -> bool:
    """True, or an InputError that says why inputs made for `origin` do not suit data `name`."""
    if recipe.kind == "identity" and origin != name:  # equal ids would be a coincidence
        raise InputError(
            f"Its inputs were one-hot identity: one for each node of {origin}, which means "
            "nothing in another graph. Features, attributes, degree and a constant carry over."
        )
    recipe.inputs(graph)
    return True


def agreement(task: Task, trace: Trace) -> str:
    """How the predictions compare with the graph's own labels, if it has some of these classes."""
    column = trace.graph.node_attributes.get(task.target)
    if column is None or not trace.classifies_nodes:
        return ""
    classes = categories(column)
    if not set(classes.names) & set(task.class_names):
        return ""
    place = {name: code for code, name in enumerate(task.class_names)}
    labeled = classes.codes >= 0
    actual = np.array([place.get(name, -1) for name in classes.names])[classes.codes[labeled]]
    right = int((actual == trace.predictions[labeled]).sum())
    return f"It agrees with ‘{task.target}’ on {right:,} of {counted(len(actual), 'node')} here."
