"""An explanation on the graph: color, width and dashes for edges, color and a number for nodes."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from explorer.arrays import Bools, Colors, Floats, Ints
from explorer.explaining.examination import Examination
from explorer.explaining.explanation import Explanation, Ranking
from explorer.explaining.names import signed
from explorer.graph.graph import Graph
from explorer.graph.structure import edge_keys
from explorer.looks.amounts import dimmed, short_number
from explorer.looks.colors import blend, rgba, signed_colors
from explorer.looks.edge_styles import SOLID, EdgeKey, EdgeSample, EdgeStyles, Stroke, edge_styles
from explorer.looks.look import Legend, Look, Ramp, Swatch
from explorer.looks.node_text import atom_symbols
from explorer.looks.theme import Theme
from explorer.models.intervention import ALL_ON, Intervention

_THINNEST, _THICKEST, _OFF_WIDTH = 0.7, 3.6, 2.8
_THICKEST_BOND = 2.2  # or the lines of a double bond would run together
_AGAINST, _OFF = (5, 3), (1, 3)  # dashes
_CROWD, _MOST_WRITTEN = 60, 15  # nodes: of very many, only the strongest get a number and a name
_FAINTEST = 0.3  # of the colors, for the slightest effect of an edge


def effect_colors(effects: Floats, strongest: float, theme: Theme, least: float = 0) -> Colors:
    """Blue for, red against. By the root, so that small effects show beside a few large ones."""
    sizes = np.sqrt(np.abs(effects) / (strongest or 1))
    return signed_colors(-np.sign(effects) * (least + (1 - least) * sizes), theme.is_dark)


def explanation_look(
    graph: Graph, found: Examination, theme: Theme, off: Intervention = ALL_ON
) -> Look:
    """`graph` may have edges that the model is not shown. `off` is drawn as switched off.

    A close-up leaves out the edges beyond the receptive field.
    """
    why, subject = found.why, found.why.subject
    nodes = found.nodes or Ranking([], np.empty(0))
    strongest = max(why.ranking.strongest, nodes.strongest)
    edge_effects = np.full(graph.edge_count, np.nan)
    edge_effects[edges_in(graph, why, why.ranking.items)] = why.effects
    is_measured, is_off = ~np.isnan(edge_effects), np.isin(graph.edges, off.nodes).any(axis=1)
    is_off[edges_in(graph, why, list(off.edges))] = True
    effects = np.nan_to_num(edge_effects)
    edge_colors = effect_colors(effects, strongest, theme, _FAINTEST)
    edge_colors[effects == 0] = rgba(theme.edge, 0.7)
    edge_colors[is_off] = rgba(theme.text)
    edge_colors[~is_measured] = rgba(theme.edge, 0.22)
    if found.close_up is not None:
        is_drawn = np.zeros(graph.edge_count, dtype=bool)
        is_drawn[edges_in(graph, why, why.trials.field.edges.tolist())] = True
        edge_colors[~is_drawn] = 0

    fills = np.tile(dimmed(theme, graph.node_count), (graph.node_count, 1))
    if found.close_up is not None:
        fills[:, 3] = 0
    fills[why.trials.field.nodes] = rgba(theme.blank_node)
    fills[nodes.items] = effect_colors(nodes.effects, strongest, theme)
    fills[subject.centers] = rgba(theme.text)
    fills[list(off.nodes)] = blend(rgba(theme.blank_node), rgba(theme.canvas), 0.6)

    def told(effect: float | None, beyond: str) -> str:
        if effect is None or np.isnan(effect):
            return beyond
        return f"{signed(effect)}, {why.claim.sides[effect < 0]}" if effect else "no effect alone"

    leading = nodes.items[: _MOST_WRITTEN if len(nodes.items) > _CROWD else None]
    label, meaning = _labels(graph, why, {node: nodes.effect_of[node] for node in leading}, off)
    named = np.r_[
        subject.centers, np.array(leading, dtype=np.int64), why.edges[:_MOST_WRITTEN].ravel()
    ]
    return Look(
        fills,
        _legend(why, strongest, theme),
        label=label,
        label_meaning=meaning,
        describe=lambda node: told(
            nodes.effect_of.get(node), "explained" if node in subject.centers else "not measured"
        ),
        edge_colors=edge_colors,
        edge_styles=_styles(graph, why, effects, is_off & is_measured),
        describe_edge=lambda edge: told(float(edge_effects[edge]), "not measured"),
        named=named if len(nodes.items) > _CROWD else None,
        node_size=1.2,
    )


def edges_in(graph: Graph, why: Explanation, edges: list[int]) -> list[int]:
    """The numbers that edges of the subject's graph have in the graph that it was made of."""
    if graph.structure is why.subject.graph.structure:
        return edges
    keys = edge_keys(graph.edges, graph.directed)
    order, wanted = np.argsort(keys), edge_keys(why.pairs(edges), graph.directed)
    return order[keys.searchsorted(wanted, sorter=order)].tolist()


def _labels(
    graph: Graph, why: Explanation, effects: dict[int, float], off: Intervention
) -> tuple[Callable[[int], str], str]:
    symbols = atom_symbols(graph)

    def label(node: int) -> str:
        if node in off.nodes:
            return "off"
        if symbols is not None:
            return symbols(node)
        if node in effects:
            return short_number(effects[node], "+")
        return "?" if node in why.subject.centers else ""

    return label, "its effect" if symbols is None else "its element"


def _legend(why: Explanation, strongest: float, theme: Theme) -> Legend:
    subject, claim = why.subject, why.claim
    colors = effect_colors(np.linspace(-strongest, strongest, 33), strongest, theme)
    swatches = (Swatch("explained", rgba(theme.text)),) if len(subject.centers) else ()
    measure = "log-odds" if claim.can_flip else claim.task.target
    return Legend(
        f"Why {subject.title} is predicted {claim.text}",
        swatches,
        ramp=Ramp(colors, signed(-strongest), signed(strongest)) if strongest else None,
        note=f"Fall in {measure}"
        + (f", epoch {subject.epoch:,}" if subject.model.last_epoch else ""),
    )


def _styles(graph: Graph, why: Explanation, effects: Floats, is_off: Bools) -> EdgeStyles:
    """A bond keeps its two or three lines. Any other style of the graph's gives way."""
    own = edge_styles(graph)
    shapes = [each.style if len(each.style) > 1 else SOLID for each in own.styles]
    samples = [
        EdgeSample(name, tuple(Stroke(line.offset, dashes or line.dashes) for line in shape))
        for shape in shapes
        for name, dashes in (("for", ()), ("against", _AGAINST), ("off", _OFF))
    ]
    codes: Ints = np.where(is_off, 2, effects < 0)
    if own.codes is not None:
        codes += 3 * own.codes
    thickest = _THICKEST if all(shape is SOLID for shape in shapes) else _THICKEST_BOND
    sizes = np.sqrt(np.abs(effects) / (why.ranking.strongest or 1))
    widths = np.where(is_off, min(_OFF_WIDTH, thickest), _THINNEST + (thickest - _THINNEST) * sizes)
    names = (*why.claim.sides, "off")[: 2 + int(is_off.any())]
    lines = SOLID, (Stroke(0, _AGAINST),), (Stroke(0, _OFF),)
    key = EdgeKey("edge", tuple(EdgeSample(n, s, 2) for n, s in zip(names, lines, strict=False)))
    return replace(own, widths=widths, codes=codes, styles=tuple(samples), keys=(key,))
