"""A GAT layer's attention. An arrow runs from a neighbor to the node that attends to it."""

from dataclasses import replace

import numpy as np

from explorer.analysis.ablation import Ablation
from explorer.analysis.attention import (
    NOTICEABLE,
    ROUNDING,
    entropy_shares,
    equal_shares,
    head_weights,
    received,
)
from explorer.arrays import Bools, Floats, Ints
from explorer.graph.graph import Graph
from explorer.looks.amounts import dimmed, number_text, scale_colors, scale_ramp, short_number
from explorer.looks.classes import prediction_look
from explorer.looks.close_up import MOST_IN_A_RING, is_crowded
from explorer.looks.colors import rgba, second_amount_colors
from explorer.looks.look import Arrows, Legend, Look, Swatch
from explorer.looks.theme import Theme
from explorer.models.trace import Attention, Trace
from explorer.tasks.task import Task

MEASURES = {"weight": "the weights", "difference": "difference from uniform"}
NODE_MEASURES = {"received": "attention received", "focus": "how focused they are"}
_THINNEST, _THICKEST = 0.6, 3.6
_CROWD = 1500  # arrows
_MOST_DEPARTURES = 200  # arrows for differences from uniform, in a crowded graph


def shared_scale(trace: Trace, node: int | None, measure: str) -> float:
    """The top of one scale for all layers and heads, so that their pictures can be compared."""
    tops = []
    for attention in trace.attention:
        shown = slice(None) if node is None else attention.given_by(node)
        tops.append(_scale(attention.weight[shown], equal_shares(attention)[shown, None], measure))
    return max(tops)


def _scale(weights: Floats, equal: Floats, measure: str) -> float:
    """A round number, which changes seldom as the epochs pass."""
    if measure == "difference":
        highest = max(float(np.abs(weights - equal).max(initial=0)), NOTICEABLE)
    else:  # a node that hears only itself has no choice, and its 1 says nothing
        highest = float((weights * (equal < 1)).max(initial=0)) or 1.0
    step = 10 ** np.floor(np.log10(highest))
    return min(float(np.ceil(highest / step - ROUNDING) * step), 1.0)


def attention_look(
    trace: Trace,
    layer: int,
    head: int | None,
    node: int | None,
    theme: Theme,
    measure: str = "weight",
    node_measure: str = "received",
    highest: float | None = None,
) -> Look:
    """`layer` counts from 1. With `node`, only the attention that this node gives."""
    graph, attention = trace.graph, trace.attention[layer - 1]
    all_weights, is_signed = head_weights(attention, head), measure == "difference"
    equal = equal_shares(attention)
    all_values = all_weights - equal if is_signed else all_weights
    is_overview = is_signed and is_crowded(graph)
    if node is not None:
        shown: slice | Ints = attention.given_by(node)
    elif is_overview:
        shown = _departures(np.abs(all_values))
    else:  # the strongest are drawn last
        shown = np.argsort(np.abs(all_values))
    source, target = attention.source[shown], attention.target[shown]
    weights, values = all_weights[shown], all_values[shown]
    highest = highest or _scale(weights, equal[shown], measure)
    lowest = -highest if is_signed else 0
    forced = equal[shown] == 1

    def describe(at: int) -> str:
        taker = "itself" if source[at] == target[at] else graph.node_name(source[at])
        line = f"{graph.node_name(target[at])} gives {weights[at]:.4f} to {taker}"
        return f"{line}, {number_text(values[at], '+.4f')} from uniform" if is_signed else line

    colors = scale_colors(values, lowest, highest, theme, is_signed)
    sizes = np.minimum(np.abs(values) / highest, 1)
    if node is None:
        colors[forced], sizes[forced] = rgba(theme.edge, 0.45), 0
        faintest = min(_CROWD / max(len(sizes), 1), 1)  # or the many weak would bury the few strong
        colors[:, 3] = colors[:, 3] * (faintest + (1 - faintest) * sizes)
    arrows = Arrows(
        np.column_stack([source, target]),
        colors,
        _THINNEST + (_THICKEST - _THINNEST) * sizes,
        bent=_answered(trace, shown) if node is None else np.zeros(len(source), dtype=bool),
        describe=describe,
    )
    ramp = scale_ramp(lowest, highest, theme, is_signed)
    subject = "Attention minus uniform" if is_signed else "Attention"
    where = f"layer {trace.layer_of(layer)}, "
    where += "mean of heads" if head is None else f"head {head + 1}"
    where += f", epoch {trace.epoch:,}" if trace.has_epochs else ""
    if node is None:
        look = _node_look(trace, attention, all_weights, node_measure, theme)
        legend = replace(look.legend, title=f"{subject} in {where}", ramp=ramp)
        look = replace(look, legend=legend, arrows=arrows)
        return _with_uneven_ringed(look, attention, all_values, theme) if is_overview else look
    fills = np.tile(dimmed(theme, graph.node_count), (graph.node_count, 1))
    fills[source] = colors
    edge_from = {other: at for at, other in enumerate(source.tolist())}
    name, note = graph.node_name(node), ""
    if is_crowded(graph) and len(source) > MOST_IN_A_RING:
        arrows = _only(arrows, np.argsort(-weights, kind="stable")[:MOST_IN_A_RING])
        note = f"Arrows: the largest {MOST_IN_A_RING} of {len(source):,} weights"
    sign, beyond = ("+", ", minus an equal share") if is_signed else ("", "")
    return Look(
        fills,
        Legend(f"Node {name}'s {subject.lower()} in {where}", ramp=ramp, note=note),
        label=lambda other: (
            short_number(values[edge_from[other]], sign) if other in edge_from else ""
        ),
        label_meaning=f"the weight that node {name} gives it{beyond}",
        describe=lambda other: (
            describe(edge_from[other]) if other in edge_from else f"not heard by {name}"
        ),
        arrows=arrows,
    )


def _only(arrows: Arrows, which: Ints) -> Arrows:
    describe = arrows.describe
    assert describe is not None
    return Arrows(
        arrows.pairs[which],
        arrows.colors[which],
        arrows.widths[which],
        arrows.bent[which],
        lambda at: describe(which[at]),
    )


def _departures(gaps: Floats) -> Ints:
    """The edges that are farthest from an equal share, the farthest last."""
    noticeable = np.flatnonzero(gaps > NOTICEABLE)
    return noticeable[np.argsort(gaps[noticeable])[-_MOST_DEPARTURES:]]


def _with_uneven_ringed(look: Look, attention: Attention, gaps: Floats, theme: Theme) -> Look:
    """In a crowd, a short arrow is too small to find."""
    is_uneven = np.zeros(len(look.node_colors), dtype=bool)
    is_uneven[attention.target[np.abs(gaps) > NOTICEABLE]] = True
    if not is_uneven.any():
        note = f"Every weight is within {NOTICEABLE} of an equal share"
        return replace(look, legend=Legend(look.legend.title, note=note))
    if is_uneven.sum() > _MOST_DEPARTURES:
        return look
    ring = Swatch(f"uneven ({is_uneven.sum():,})", rgba(theme.text), is_ring=True)
    return look.ringed(is_uneven[:, None] * ring.color, ring)


def reading(measure: str, graph: Graph) -> str:
    """How to read the picture of a whole graph."""
    if measure == "weight":
        return "Arrows point at the node that listens: the thicker, the more it does."
    if is_crowded(graph):
        return (
            f"Arrows mark weights that are over {NOTICEABLE} above (red) or below (blue) an equal "
            f"share, up to the largest {_MOST_DEPARTURES}."
        )
    return "Arrows point at the node that listens: red for more than an equal share, blue for less."


def enlarged_look(
    trace: Trace,
    layer: int,
    head: int | None,
    node: int | None,
    theme: Theme,
    measure: str,
    nodes: str,
) -> Look:
    """`attention_look` on the scale that all heads share."""
    highest = shared_scale(trace, node, measure)
    return attention_look(trace, layer, head, node, theme, measure, nodes, highest)


def _answered(trace: Trace, shown: slice | Ints) -> Bools:
    """Which arrows have one running the other way, and must bend to make room for it."""
    attention = trace.attention[0]
    source, target = attention.source[shown], attention.target[shown]
    if not trace.graph.directed:
        return np.ones(len(source), dtype=bool)
    return np.isin(source << 32 | target, target << 32 | source)


def _node_look(
    trace: Trace, attention: Attention, weights: Floats, measure: str, theme: Theme
) -> Look:
    if measure == "focus":
        values, highest = np.nan_to_num(1 - entropy_shares(attention, weights)), 1.0
        shares, ends = np.sqrt(values), ("even", "focused")
        line = "focus {:.3f} (0 is uniform, 1 is all on one node)"
    else:
        values = received(attention, weights)
        highest = float(values.max()) or 1.0
        shares, ends = np.sqrt(values / highest), ("unheard", "most heard")
        line = "receives {:.4f} in all from other nodes"
    paints = second_amount_colors([0, 1], theme.is_dark)
    return Look(
        second_amount_colors(shares, theme.is_dark),
        Legend("", tuple(map(Swatch, ends, paints, strict=True))),
        describe=lambda node: line.format(values[node]),
    )


def ablation_look(ablation: Ablation, task: Task, theme: Theme) -> Look:
    """The predictions without some heads, ringed where they have changed."""
    look = prediction_look(ablation.masked, task, False, theme)
    before, after, names = ablation.whole.predictions, ablation.masked.predictions, task.class_names
    ring = Swatch(f"changed ({ablation.changed.sum():,})", rgba(theme.text), is_ring=True)
    return replace(
        look.ringed(ablation.changed[:, None] * ring.color, ring),
        describe=lambda node: (
            f"predicted {names[after[node]]}; with all heads on, {names[before[node]]}"
        ),
    )
