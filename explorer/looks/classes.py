"""Nodes colored by class: an attribute's values, or a model's predictions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.arrays import Ints
from explorer.graph.columns import categories
from explorer.graph.graph import Graph
from explorer.looks.colors import class_colors, rgba
from explorer.looks.look import MOST_SWATCHES, Legend, Look, Swatch, blank_look
from explorer.looks.theme import Theme
from explorer.runs.task import Task
from explorer.runs.trace import Trace


def class_look(codes: Ints, names: Sequence[str], title: str, theme: Theme) -> Look:
    """A color and a number per class. Code -1 is a node without a value."""
    blank = rgba(theme.blank_node)
    colors = np.vstack([class_colors(np.arange(len(names))), blank])
    marks = names if all(len(name) <= 2 for name in names) else range(len(names))
    swatches = [
        Swatch(name if marks is names else f"{code}: {name}", colors[code], code)
        for code, name in enumerate(names[:MOST_SWATCHES])
    ]
    unlisted = len(names) - len(swatches)
    if (codes < 0).any():
        swatches.append(Swatch("no value", blank, -1))
    return Look(
        colors[codes],
        Legend(title, tuple(swatches), unlisted),
        label=lambda node: str(marks[codes[node]]) if codes[node] >= 0 else "",
        describe=lambda node: names[codes[node]] if codes[node] >= 0 else "no value",
        groups=codes,
    )


def attribute_look(graph: Graph, attribute: str | None, theme: Theme) -> Look:
    if attribute is None:
        look = blank_look(graph.node_count, theme, graph.name)
        return replace(look, label=lambda node: short_name(graph, node))
    classes = categories(graph.attribute(attribute))
    return class_look(classes.codes, classes.names, f"{graph.name}, by {attribute}", theme)


def short_name(graph: Graph, node: int) -> str:
    """The node's name, if it fits inside the node."""
    name = graph.node_name(node)
    return name if len(name) <= 3 else ""


def prediction_look(trace: Trace, task: Task, labels_apply: bool, theme: Theme) -> Look:
    """`labels_apply` says that the task's labels are those of the trace's nodes."""
    if not task.has_labels:
        return blank_look(trace.graph.node_count, theme, "Without labels, nothing is predicted")
    if task.whole_graphs:
        return _graph_prediction_look(trace, task, theme)
    predicted, names = trace.predictions, task.class_names
    look = class_look(predicted, names, f"Predicted {task.target} at epoch {trace.epoch:,}", theme)

    def describe(node: int) -> str:
        sureness = trace.probabilities[node, predicted[node]]
        line = f"predicted {names[predicted[node]]} ({sureness:.0%})"
        known = labels_apply and task.labels[node] >= 0
        return f"{line}, truly {names[task.labels[node]]}" if known else line

    if not labels_apply:
        return replace(look, describe=describe)
    wrong = (task.labels >= 0) & (task.labels != predicted)
    ring = Swatch(f"wrong ({wrong.sum():,})", rgba(theme.text), is_ring=True)
    return replace(
        look,
        describe=describe,
        rings=wrong[:, None] * ring.color,
        legend=replace(look.legend, swatches=(ring, *look.legend.swatches)),
    )


def _graph_prediction_look(trace: Trace, task: Task, theme: Theme) -> Look:
    """Every node takes the color of the class that its graph is given."""
    assert trace.graph_probabilities is not None
    chances = trace.graph_probabilities[0]
    best = int(chances.argmax())
    title = f"Predicted {task.target} at epoch {trace.epoch:,}: {task.class_names[best]}"
    codes = np.full(trace.graph.node_count, best)
    return class_look(codes, task.class_names, f"{title} ({chances[best]:.0%})", theme)
