"""A confusion matrix as a picture, its largest mistakes as a list, and all of them on the graph."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.analysis.confusion import Confusion
from explorer.arrays import Colors, Ints
from explorer.graph.roles import part_name
from explorer.looks.amounts import dimmed
from explorer.looks.classes import prediction_look
from explorer.looks.colors import blend, rgba
from explorer.looks.look import Look, Swatch
from explorer.looks.theme import Theme
from explorer.models.trace import Trace
from explorer.tasks.task import Task

_MOST_MISTAKES = 30
_FAINTEST = 0.08  # so that a single mistake still shows


@dataclass(frozen=True, eq=False)
class ConfusionPicture:
    confusion: Confusion
    counts: Ints
    colors: Colors  # (classes, classes, 4)
    mistakes: tuple[tuple[int, int], ...]  # the fullest cells off the diagonal, fullest first


def confusion_picture(task: Task, trace: Trace, part: int, theme: Theme) -> ConfusionPicture:
    return shaded(Confusion.of(task, trace, part), theme)


def shaded(confusion: Confusion, theme: Theme) -> ConfusionPicture:
    """A cell's strength grows with its share of its row. Mistakes are tinted as warnings."""
    counts = confusion.counts
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    strength = np.where(counts > 0, _FAINTEST + (1 - _FAINTEST) * np.sqrt(shares), 0)[..., None]
    right = np.eye(len(counts), dtype=bool)
    tints = np.where(right[..., None], rgba(theme.muted), rgba(theme.warning))
    wrong = np.flatnonzero((counts > 0) & ~right)
    fullest = wrong[np.argsort(-counts.flat[wrong], kind="stable")[:_MOST_MISTAKES]]
    mistakes = tuple(divmod(cell, len(counts)) for cell in fullest.tolist())
    colors = blend(rgba(theme.card), tints, strength)  # type: ignore[arg-type]
    return ConfusionPicture(confusion, counts, colors, mistakes)


def mistakes_look(task: Task, trace: Trace, part: int, theme: Theme) -> Look:
    """Just the nodes that the matrix counts as wrong: in the colors of their predictions.

    Only the nodes of this part have text in them.
    """
    look = prediction_look(trace, task, True, theme)
    counted = (task.parts == part) & task.is_labeled
    wrong = counted & (task.labels != trace.predictions)
    title = f"{wrong.sum():,} of {counted.sum():,} wrong in the {part_name(part)} set{trace.when}"
    edges = trace.graph.edge_count
    ring = Swatch("wrong, taken for:", rgba(theme.text), is_ring=True)
    classes = (swatch for swatch in look.legend.swatches if not swatch.is_ring)
    label = look.label
    return replace(
        look,
        label=label and (lambda node: label(node) if counted[node] else ""),
        node_colors=np.where(wrong[:, None], look.node_colors, dimmed(theme, len(wrong))),
        rings=wrong[:, None] * ring.color,
        edge_colors=np.broadcast_to(dimmed(theme, edges), (edges, 4)),
        legend=replace(look.legend, title=title, swatches=(ring, *classes)),
    )
