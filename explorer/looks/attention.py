"""A GAT layer's attention. An arrow runs from a neighbor to the node that attends to it."""

import numpy as np

from explorer.arrays import Floats
from explorer.looks.colors import amount_colors, blend, rgba
from explorer.looks.look import Arrows, Legend, Look, Ramp
from explorer.looks.theme import Theme
from explorer.runs.trace import Attention, Trace

_THINNEST, _THICKEST = 0.7, 3.6


def head_weights(attention: Attention, head: int | None) -> Floats:
    """One head's weights, or with None the mean of all."""
    return attention.weight.mean(axis=1) if head is None else attention.weight[:, head]


def attention_look(
    trace: Trace, layer: int, head: int | None, node: int | None, theme: Theme
) -> Look:
    """`layer` counts from 1. With `node`, only the attention that this node gives."""
    graph, attention = trace.graph, trace.attention[layer - 1]
    shown = slice(None) if node is None else attention.given_by(node)
    source, target = attention.source[shown], attention.target[shown]
    weights = head_weights(attention, head)[shown]
    highest = 1.0 if node is None else float(weights.max())
    shares = weights / highest
    arrows = Arrows(
        np.column_stack([source, target]),
        amount_colors(shares, theme.is_dark),
        _THINNEST + (_THICKEST - _THINNEST) * shares,
        bent=np.full(len(source), node is None),
        describe=lambda at: (
            f"{graph.node_name(target[at])} gives {weights[at]:.4f} to "
            f"{'itself' if source[at] == target[at] else graph.node_name(source[at])}"
        ),
    )
    ramp = Ramp(amount_colors(np.linspace(0, 1, 16), theme.is_dark), "0", f"{highest:.2g}")
    where = f"layer {layer}, " + ("mean of heads" if head is None else f"head {head + 1}")
    blank = rgba(theme.blank_node)
    if node is None:
        legend = Legend(f"Attention in {where}", ramp=ramp, note="Select a node to see its own")
        return Look(np.broadcast_to(blank, (graph.node_count, 4)), legend, arrows=arrows)
    colors = np.tile(blend(blank, rgba(theme.canvas), 0.45), (graph.node_count, 1))
    colors[source] = arrows.colors
    given = dict(zip(source.tolist(), weights.tolist(), strict=True))
    name = graph.node_name(node)
    return Look(
        colors,
        Legend(f"Attention that node {name} gives in {where}", ramp=ramp),
        label=lambda other: f"{given[other]:.2f}".removeprefix("0") if other in given else "",
        describe=lambda other: f"gets {given.get(other, 0):.4f} from {name}",
        arrows=arrows,
    )
