"""A task before any training: the labels to be learned, and who trains, validates and tests."""

from dataclasses import replace

import numpy as np

from explorer.graph.graph import Graph
from explorer.graph.roles import PART_NAMES, TEST, TRAIN, UNUSED, VALIDATION
from explorer.looks.classes import PART_ROLES, label_look
from explorer.looks.colors import blend, rgba
from explorer.looks.look import Legend, Look, Swatch, blank_look
from explorer.looks.missing_links import held_out_look
from explorer.looks.theme import Theme
from explorer.tasks.task import Task

_MARKS = {TRAIN: "tr", VALIDATION: "va", TEST: "te", UNUSED: ""}
_PALER = 0.42


def labels_look(graph: Graph, task: Task, member: int, theme: Theme) -> Look:
    """The labels that the model is shown are ringed, and those held back from it are faded."""
    if task.predicts_links:
        return held_out_look(graph, task, theme)
    if not task.has_labels:
        return blank_look(graph.node_count, theme, "No labels: the model learns from the edges")
    is_labeled = task.is_labeled

    def name(example: int) -> str:
        text = task.label_text(task.labels[example]) if is_labeled[example] else "no value"
        return f"{text} ({PART_ROLES[task.parts[example]]})"

    if task.whole_graphs:
        labels = np.full(graph.node_count, task.labels[member])
        return replace(
            label_look(task, labels, f"{graph.name}: {task.target} is {name(member)}", theme),
            label=None,
        )
    look = label_look(task, task.labels, f"To be learned: {task.target}", theme)
    given = task.parts == TRAIN
    held = ~given & is_labeled
    pale = blend(look.node_colors, rgba(theme.canvas), _PALER)
    ring = Swatch(f"training ({given.sum():,})", rgba(theme.muted), is_ring=True)
    return replace(
        look,
        node_colors=np.where(held[:, None], pale, look.node_colors),
        rings=given[:, None] * ring.color,
        describe=name,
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
        if (count := np.count_nonzero(task.parts == part))
    )
    return Look(
        colors[task.parts],
        Legend(f"The split for {task.target}", swatches),
        label=lambda node: _MARKS[task.parts[node]],
        describe=lambda node: PART_ROLES[task.parts[node]],
        groups=task.parts,
        label_meaning="its part of the split",
    )
