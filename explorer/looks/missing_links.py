"""Link prediction on the graph: the held-out edges, and a node's likeliest missing links."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from explorer.analysis.missing_links import LikelyLinks, ScoredPairs, links_of
from explorer.arrays import Bools, Colors
from explorer.graph.graph import Graph
from explorer.graph.roles import PART_NAMES, TEST, TRAIN, VALIDATION
from explorer.looks.amounts import dimmed
from explorer.looks.colors import rgba
from explorer.looks.edge_styles import EdgeStyles, edge_styles
from explorer.looks.look import Arrows, Legend, Look, Swatch, blank_look
from explorer.looks.theme import Theme
from explorer.models.trace import Trace
from explorer.tasks.pairs import PairSet
from explorer.tasks.task import Task


def held_out_look(graph: Graph, task: Task, theme: Theme) -> Look:
    links = links_of(task)
    if not links.split_sizes[TEST]:
        return blank_look(graph.node_count, theme, "To be learned: links. All edges train")
    kinds = [
        (PART_NAMES[part], PairSet(links.edges_of(part), graph.directed).has(graph.edges), color)
        for part, color in ((VALIDATION, theme.text), (TEST, theme.accent))
    ]
    return _edges_look(graph, "Edges hidden from the model", kinds, theme)


def held_out_styles(graph: Graph, task: Task) -> EdgeStyles:
    """For a picture of the model at work, to which the held-out edges contribute nothing."""
    hidden, own = links_of(task).held_out(graph), edge_styles(graph)
    return own.setting_apart(hidden, "held out", "no messages") if hidden.any() else own


@lru_cache(maxsize=2)  # the same Look again is not drawn again
def restyled(look: Look, styles: EdgeStyles) -> Look:
    return look if look.is_blank or look.edge_styles else replace(look, edge_styles=styles)


def found_look(graph: Graph, trace: Trace, part: int | None, theme: Theme) -> Look:
    """The edges of one part, by whether the model takes them for edges. By default the held-out."""
    task = links_of(trace.task)
    if part is None:
        shown = task.held_out(graph)
    else:
        shown = PairSet(task.edges_of(part), graph.directed).has(graph.edges)
    note = "Select a node to see its likeliest missing links"
    if not shown.any():
        return blank_look(graph.node_count, theme, note)
    found = np.zeros_like(shown)
    found[shown] = task.pair_logits(trace.outputs, graph.edges[shown]) > 0
    kinds = [("found", found, theme.accent), ("missed", shown & ~found, theme.warning)]
    which = "Held-out" if part is None else "Training" if part == TRAIN else PART_NAMES[part]
    title = f"{which.capitalize()} edges at epoch {trace.epoch:,}"
    look = _edges_look(graph, title, kinds, theme)
    return replace(look, legend=replace(look.legend, note=note if part is None else ""))


def pair_look(graph: Graph, scored: ScoredPairs, place: int, theme: Theme) -> Look:
    """One pair alone, which need not be an edge."""
    look = blank_look(graph.node_count, theme, scored.describe(place, graph))
    arrow = Arrows(
        scored.pairs[place : place + 1],
        rgba(theme.warning)[None],
        np.full(1, 2.0),
        np.zeros(1, bool),
    )
    return replace(look, arrows=arrow)


def likely_look(graph: Graph, trace: Trace, node: int, theme: Theme) -> Look:
    likely, accent = LikelyLinks.of(trace, graph, node), rgba(theme.accent)
    count = len(likely.nodes)
    rank_of = {other: rank for rank, other in enumerate(likely.nodes.tolist())}
    colors: Colors = np.tile(dimmed(theme, graph.node_count), (graph.node_count, 1))
    colors[likely.nodes], colors[node] = accent, rgba(theme.text)

    def line(rank: int) -> str:
        return f"missing link {rank + 1}, score {likely.scores[rank]:.2f}"

    arrows = Arrows(
        np.column_stack([np.full(count, node), likely.nodes]),
        np.tile(accent, (count, 1)),
        np.linspace(2.6, 1.0, count),
        np.zeros(count, dtype=bool),
        line,
    )
    title = f"The likeliest missing links of node {graph.node_name(node)} at epoch {trace.epoch:,}"
    return Look(
        colors,
        Legend(title, (Swatch("not linked yet", accent),)),
        label=lambda at: str(rank_of[at] + 1) if at in rank_of else "",
        describe=lambda at: line(rank_of[at]) if at in rank_of else "",
        arrows=arrows if count else None,
        label_meaning="its rank",
    )


def _edges_look(
    graph: Graph, title: str, kinds: list[tuple[str, Bools, str]], theme: Theme
) -> Look:
    colors = np.tile(dimmed(theme, graph.edge_count), (graph.edge_count, 1))
    for _, edges, color in kinds:
        colors[edges] = rgba(color)
    keys = tuple(Swatch(f"{name} ({edges.sum():,})", rgba(color)) for name, edges, color in kinds)
    nodes = np.broadcast_to(dimmed(theme, graph.node_count), (graph.node_count, 4))
    return Look(nodes, Legend(title, keys), edge_colors=colors)
