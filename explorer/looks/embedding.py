"""Nodes colored by their embeddings, so that similar embeddings look alike."""

from dataclasses import replace

import numpy as np

from explorer.analysis.projection import SteadyProjection
from explorer.analysis.similarity import Nearest, cosines, hops_to
from explorer.arrays import Colors, Floats, Ints, dense
from explorer.graph.graph import Graph
from explorer.looks.amounts import amount_look, dimmed, number_text
from explorer.looks.classes import label_look
from explorer.looks.colors import amount_colors, from_oklab, rgba
from explorer.looks.look import MOST_SWATCHES, Arrows, Legend, Look, Swatch
from explorer.looks.theme import Theme
from explorer.models.trace import Trace
from explorer.tasks.task import Task
from explorer.wording import counted

_GRAY = np.array([0.69, 0, 0])
# Each component's direction in Oklab. The first two show in any kind of color blindness.
_AXES = np.array([[0.17, 0.01, 0.15], [0.1, 0.11, -0.08], [-0.07, 0.1, 0.06]])


def embedding_look(trace: Trace, depth: int, project: SteadyProjection) -> Look:
    """`project` must give three components."""
    scores = project(trace.embeddings.matrices[depth])
    note = (
        "Similar colors mean similar vectors" if scores.any() else "All nodes have the same vector"
    )
    title = f"{'Embeddings' if depth else 'Vectors'} {_where(trace, depth)}"
    return Look(
        score_colors(scores),
        Legend(title, note=note),
    )


def score_colors(scores: Floats) -> Colors:
    """The main component runs from dark blue to light yellow. All three share one scale."""
    lengths = np.linalg.norm(scores, axis=1)
    usual = np.median(lengths[lengths > 0]) if lengths.any() else 1.0
    # Squeezed into the unit ball, so that a few hubs do not leave all other nodes gray.
    ball = scores * (np.tanh(1.2 * lengths / usual) / np.maximum(lengths, 1e-300))[:, None]
    return from_oklab(_GRAY + ball @ _AXES)


def dimension_look(trace: Trace, depth: int, dimension: int, theme: Theme) -> Look:
    """`dimension` counts from 0."""
    values = dense(trace.embeddings.matrices[depth][:, [dimension]])[:, 0]
    title = f"Dimension {dimension + 1:,} {_where(trace, depth)}"
    highest = float(np.abs(values).max()) or 1.0
    return amount_look(values, -highest, highest, title, "value", theme)


def similarity_look(trace: Trace, depth: int, node: int, theme: Theme) -> Look:
    values = cosines(trace.embeddings.matrices[depth], node)
    title = f"Similarity to node {trace.graph.node_name(node)} {_where(trace, depth)}"
    lowest = float(min(np.floor(10 * values.min()) / 10, 0.9))
    return amount_look(values, lowest, 1, title, "cosine", theme, is_signed=False)


def confidence_look(trace: Trace, theme: Theme) -> Look:
    title = f"Confidence in the predicted class{trace.when}"
    chance = 1 / max(trace.scores.shape[1], 2)
    return amount_look(trace.probabilities.max(axis=1), chance, 1, title, "probability", theme)


def error_look(trace: Trace, task: Task, theme: Theme) -> Look:
    labels = task.labels
    errors = np.where(labels >= 0, 1 - trace.probabilities[np.arange(len(labels)), labels], np.nan)
    title = f"Probability given to wrong classes{trace.when}"
    look = amount_look(errors, 0, 1, title, "error", theme)
    wrong = (labels >= 0) & (labels != trace.predictions)
    ring = Swatch(f"wrong ({wrong.sum():,})", rgba(theme.text), is_ring=True)
    return look.ringed(wrong[:, None] * ring.color, ring)


def graphs_look(whole: Trace, count: int, is_known: bool, by_truth: bool, theme: Theme) -> Look:
    """A color for each of a collection's graphs. `is_known`: the task's labels are theirs."""
    task, predicted = whole.task, whole.graph_predictions
    if predicted is None:
        return Look(np.tile(rgba(theme.accent, 0.8), (count, 1)), Legend(""))
    look = label_look(task, task.labels if by_truth else predicted, "", theme)

    def describe(graph: int) -> str:
        is_labeled = is_known and task.is_labeled[graph]
        truth = f", truly {task.label_text(task.labels[graph])}" if is_labeled else ""
        return f"predicted {task.label_text(predicted[graph])}{truth}"

    look = replace(look, describe=describe)
    if not (is_known and task.classifies):
        return look
    wrong = task.is_labeled & (task.labels != predicted)
    note = f"Ringed: the {wrong.sum():,} that are predicted wrong, of training and other graphs."
    return replace(
        look, rings=wrong[:, None] * rgba(theme.text), legend=replace(look.legend, note=note)
    )


def nearest_story(found: Nearest, graph: Graph) -> str:
    if not len(found.others):
        return "There is no other node."
    pairs = zip(found.others.tolist(), found.cosines.tolist(), strict=True)
    listed = ", ".join(f"{graph.node_name(at)}\u00a0({number_text(c, '.3f')})" for at, c in pairs)
    return f"{listed}\nAmong them: {counted(found.linked, 'neighbor')} in the graph."


def field_look(graph: Graph, node: int, depth: int, theme: Theme) -> Look:
    """The nodes whose inputs can reach this one in so many layers, and the ways they take."""
    hops = hops_to(graph, node, depth)
    sizes = np.bincount(hops[hops >= 0])
    paints = amount_colors(np.linspace(0.9, 0.1, max(len(sizes), 3)), theme.is_dark)
    target, source = graph.structure.incoming.nonzero()
    inward = (hops[target] >= 0) & (hops[source] == hops[target] + 1)
    pairs = np.column_stack([source, target])[inward]
    swatches = tuple(
        Swatch(f"{counted(hop, 'hop')} ({size:,})" if hop else "itself", paints[hop], hop)
        for hop, size in enumerate(sizes[:MOST_SWATCHES].tolist())
    )
    title = f"Node {graph.node_name(node)} sees {sizes.sum():,} of {counted(len(hops), 'node')}"
    return Look(
        np.where(hops[:, None] >= 0, paints[hops], dimmed(theme, graph.node_count)),
        Legend(f"{title} after {counted(depth, 'layer')}", swatches, len(sizes) - len(swatches)),
        label=lambda at: str(hops[at]) if hops[at] >= 0 else "",
        describe=lambda at: f"{counted(hops[at], 'hop')} away" if hops[at] >= 0 else "out of sight",
        groups=hops,
        label_meaning="how many hops away it is",
        arrows=_straight(pairs, paints[hops[pairs[:, 1]]]),
    )


def gathering_look(
    trace: Trace, layer: int, node: int, hears: bool, project: SteadyProjection, theme: Theme
) -> Look:
    """The vectors that go into a layer at one node. Without `hears`, it ignores its neighbors."""
    graph, look = trace.graph, embedding_look(trace, layer - 1, project)
    heard = graph.structure.neighbors(node)[: None if hears else 0]
    colors = np.tile(dimmed(theme, graph.node_count), (graph.node_count, 1))
    colors[np.r_[node, heard]] = look.node_colors[np.r_[node, heard]]
    title = f"What node {graph.node_name(node)} gathers in layer {layer}"
    arrows = _straight(np.column_stack([heard, np.full(len(heard), node)]), colors[heard])
    return replace(
        look, node_colors=colors, legend=replace(look.legend, title=title), arrows=arrows
    )


def _straight(pairs: Ints, colors: Colors) -> Arrows:
    return Arrows(pairs, colors, np.full(len(pairs), 1.5), np.zeros(len(pairs), dtype=bool))


def _where(trace: Trace, depth: int) -> str:
    return f"after layer {depth}{trace.when}" if depth else "at the input"
