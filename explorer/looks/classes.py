"""Nodes colored by class: an attribute's values, or a model's predictions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.arrays import Array, Ints
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST, TRAIN, UNUSED, VALIDATION, symbol_attribute
from explorer.graph.value_names import named_categories
from explorer.looks.amounts import amount_look
from explorer.looks.class_marks import class_marks
from explorer.looks.colors import class_colors, rgba
from explorer.looks.look import MOST_SWATCHES, Legend, Look, Swatch, blank_look
from explorer.looks.theme import Theme
from explorer.models.trace import Trace
from explorer.tasks.task import Task

PART_ROLES = {
    TRAIN: "training set",
    VALIDATION: "validation set",
    TEST: "test set",
    UNUSED: "in no set",
}


def class_look(
    codes: Ints, names: Sequence[str], title: str, theme: Theme, noun: str = "class"
) -> Look:
    """A color and a mark per class. Code -1 is a node without a value.

    Of very many classes, the legend lists the largest.
    """
    blank = rgba(theme.blank_node)
    colors = np.vstack([class_colors(np.arange(len(names))), blank])
    marks = class_marks(names)
    sizes = np.bincount(codes + 1, minlength=len(names) + 1)[1:]
    listed = np.sort(np.argsort(-sizes, kind="stable")[:MOST_SWATCHES])
    swatches = [
        Swatch(_marked(marks[code], names[code]), colors[code], code) for code in listed.tolist()
    ]
    unlisted = len(names) - len(swatches)
    if (codes < 0).any():
        swatches.append(Swatch("no value", blank, -1))
    return Look(
        colors[codes],
        Legend(title, tuple(swatches), unlisted),
        label=lambda node: marks[codes[node]] if codes[node] >= 0 else "",
        describe=lambda node: names[codes[node]] if codes[node] >= 0 else "no value",
        groups=codes,
        label_meaning=f"its {noun}" if marks is names else f"its {noun}, in short",
    )


def _marked(mark: str, name: str) -> str:
    return name if mark == name else f"{mark}: {name}"


def attribute_look(graph: Graph, attribute: str, theme: Theme) -> Look:
    classes = named_categories(graph, attribute)
    title = f"{graph.name}, by {attribute}"
    noun = "element" if attribute == symbol_attribute(graph) else attribute
    return class_look(classes.codes, classes.names, title, theme, noun)


def label_look(task: Task, labels: Array, title: str, theme: Theme) -> Look:
    """A true or a predicted label for each node: classes, or amounts on the scale of the task's."""
    if task.classifies:
        return class_look(labels, task.class_names, title, theme)
    known = task.labels if task.is_labeled.any() else labels
    low, high = float(np.nanmin(known)), float(np.nanmax(known))
    return amount_look(
        labels, low, high if high > low else low + 1, title, task.target, theme, False
    )


def prediction_look(
    trace: Trace, task: Task, labels_apply: bool, theme: Theme, member: int | None = None
) -> Look:
    """`labels_apply` says that the task's labels are those of the trace's nodes.

    Where whole graphs are predicted, `member` says which of them the trace is of.
    """
    if not task.has_labels:
        return blank_look(trace.graph.node_count, theme, "Without labels, nothing is predicted")
    if task.whole_graphs:
        return _graph_prediction_look(trace, task, member if labels_apply else None, theme)
    predicted = trace.predictions
    look = label_look(task, predicted, f"Predicted {task.target}{trace.when}", theme)
    look = replace(look, label_meaning=look.label_meaning.replace("its ", "its predicted ", 1))

    def describe(node: int) -> str:
        truth = _truth(task, node if labels_apply else None)
        return f"predicted {task.describe(trace.scores[node])}{truth}"

    if not (labels_apply and task.classifies and task.is_labeled.any()):
        return replace(look, describe=describe)
    labeled = task.labels >= 0
    wrong = labeled & (task.labels != predicted)
    keys = [Swatch(f"wrong ({wrong.sum():,} of {labeled.sum():,})", rgba(theme.text), is_ring=True)]
    rings = wrong[:, None] * keys[0].color
    if 2 * labeled.sum() < len(labeled):  # a few labels: show where they were given
        keys.append(Swatch("labeled, right", rgba(theme.edge), is_ring=True))
        rings[labeled & ~wrong] = keys[1].color
    return replace(look.ringed(rings, *keys), describe=describe)


def _graph_prediction_look(trace: Trace, task: Task, member: int | None, theme: Theme) -> Look:
    """Every node takes the color of the label that its graph is given."""
    title = f"Predicted {task.target}: {task.describe(trace.outputs[0])}{_truth(task, member)}"
    look = label_look(
        task, task.predict(trace.outputs).repeat(trace.graph.node_count), title, theme
    )
    return replace(
        look, label=None, legend=replace(look.legend, note=trace.when.strip().capitalize())
    )


def _truth(task: Task, item: int | None) -> str:
    if item is None or not task.is_labeled[item]:
        return ""
    role = "" if UNUSED in task.scored_parts else f" ({PART_ROLES[task.parts[item]]})"
    return f", truly {task.label_text(task.labels[item])}{role}"
