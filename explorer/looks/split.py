"""A task before any training: the labels to be learned, and who trains, validates and tests."""

from dataclasses import replace

import numpy as np

from explorer.graph.graph import Graph
from explorer.looks.classes import PART_ROLES, class_look, class_marks, short_word
from explorer.looks.colors import blend, rgba
from explorer.looks.look import Legend, Look, Swatch, blank_look
from explorer.looks.theme import Theme
from explorer.runs.task import PART_NAMES, TEST, TRAIN, UNUSED, VALIDATION, Task

_MARKS = {TRAIN: "tr", VALIDATION: "va", TEST: "te", UNUSED: ""}
_PALER = 0.42


def labels_look(graph: Graph, task: Task, member: int, theme: Theme) -> Look:
    """The labels that the model is shown are ringed, and those held back from it are faded."""
    if not task.has_labels:
        return blank_look(graph.node_count, theme, "No labels: the model learns from the edges")
    if task.whole_graphs:
        label, part = task.labels[member], task.parts[member]
        name = task.class_names[label] if label >= 0 else "no value"
        title = f"{graph.name}: {name} ({PART_ROLES[part]})"
        return class_look(np.full(graph.node_count, label), task.class_names, title, theme)
    look = class_look(task.labels, task.class_names, f"To be learned: {task.target}", theme)
    given = task.parts == TRAIN
    held = ~given & (task.labels >= 0)
    pale = blend(look.node_colors, rgba(theme.canvas), _PALER)
    ring = Swatch(f"training ({given.sum():,})", rgba(theme.muted), is_ring=True)
    names = (*task.class_names, "no value")
    marks = class_marks(task.class_names)
    return replace(
        look,
        node_colors=np.where(held[:, None], pale, look.node_colors),
        rings=given[:, None] * ring.color,
        label=lambda at: marks[task.labels[at]] if task.labels[at] >= 0 else short_word(graph, at),
        describe=lambda node: f"{names[task.labels[node]]} ({PART_ROLES[task.parts[node]]})",
        legend=replace(
            look.legend,
            swatches=(ring, *look.legend.swatches),
            note="Faded: held back" if held.any() else "",
        ),
    )


def split_look(graph: Graph, task: Task, member: int, theme: Theme) -> Look:
    """In shades that no class has."""
    if task.whole_graphs or not task.has_labels:
        return labels_look(graph, task, member, theme)
    unused = blend(rgba(theme.blank_node), rgba(theme.canvas), 0.5)
    colors = np.array([rgba(theme.text), rgba(theme.accent), rgba(theme.edge), unused])
    swatches = tuple(
        Swatch(f"{name} ({count:,})", colors[part], part)
        for part, name in (PART_NAMES | {UNUSED: "unused"}).items()
        if (count := len(task.members(part)))
    )
    return Look(
        colors[task.parts],
        Legend(f"The split for {task.target}", swatches),
        label=lambda node: _MARKS[task.parts[node]],
        describe=lambda node: PART_ROLES[task.parts[node]],
        groups=task.parts,
    )
