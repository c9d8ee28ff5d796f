"""One node's sampled neighborhood, hop by hop, against the full one."""

import numpy as np

from explorer.analysis.similarity import hops_to
from explorer.arrays import Ints
from explorer.graph.graph import Graph
from explorer.looks.amounts import dimmed
from explorer.looks.colors import amount_colors, rgba
from explorer.looks.look import Arrows, Legend, Look, Swatch
from explorer.looks.theme import Theme
from explorer.runs.resampling import Neighborhood, Resampling
from explorer.wording import counted

_OUTSIDE, _LEFT_OUT = -1, -2


def sampling_look(graph: Graph, drawn: Resampling, sample: int, hops: int, theme: Theme) -> Look:
    """An arrow runs from a neighbor to the node that drew it. Nodes show how far away they are.

    That can be less than the step that drew them: a neighbor's neighbor may be one's own too.
    """
    chosen = drawn.samples[sample]
    steps, distances = (
        _step_of_nodes(graph, drawn.node, chosen, hops),
        hops_to(graph, drawn.node, hops),
    )
    is_in_reach = _step_of_nodes(graph, drawn.node, drawn.full, hops) > 0
    groups = np.select([steps >= 0, is_in_reach], [distances, _LEFT_OUT], _OUTSIDE)
    shades = amount_colors(np.linspace(1, 0.2, len(chosen.hops) + 1), theme.is_dark)
    blank, ring = rgba(theme.blank_node), rgba(theme.muted)
    colors = np.vstack([shades, blank, dimmed(theme, graph.node_count)])
    sizes = np.bincount(groups[groups > 0], minlength=hops + 1)[1:].tolist()
    swatches = (
        *(
            Swatch(f"{counted(at, 'hop')} ({size:,})", shades[at], at)
            for at, size in enumerate(sizes, 1)
        ),
        Swatch(f"not drawn ({(groups == _LEFT_OUT).sum():,})", ring, _LEFT_OUT, True),
    )
    edges = [hop.edges for hop in chosen.hops[:hops]]
    pairs, first = np.unique(np.concatenate(edges), axis=0, return_index=True)
    hop_of_pairs = np.repeat(np.arange(1, hops + 1), list(map(len, edges)))[first]
    codes = pairs.astype(np.int64) @ [[graph.node_count, 1], [1, graph.node_count]]
    arrows = Arrows(
        pairs,
        shades[np.maximum(distances[pairs[:, 0]], 1)],
        np.where(hop_of_pairs == 1, 2.6, 1.7),
        bent=np.isin(codes[:, 0], codes[:, 1]),
        describe=lambda at: "{1} drew {0}".format(*map(graph.node_name, pairs[at])),
    )
    roles = {_OUTSIDE: "out of reach", _LEFT_OUT: "in reach, but not drawn", 0: "draws the sample"}
    title = f"What node {graph.node_name(drawn.node)} draws in {counted(hops, 'step')}"
    return Look(
        colors[groups],
        Legend(title, swatches),
        label=lambda node: str(groups[node]) if groups[node] >= 0 else "",
        describe=lambda node: roles.get(
            groups[node], f"{counted(groups[node], 'hop')} away, drawn in step {steps[node]}"
        ),
        groups=groups,
        label_meaning="how many hops away it is",
        rings=(groups == _LEFT_OUT)[:, None] * ring,
        arrows=arrows,
    )


def _step_of_nodes(graph: Graph, node: int, neighborhood: Neighborhood, hops: int) -> Ints:
    found = np.full(graph.node_count, _OUTSIDE)
    found[node] = 0
    for number, hop in enumerate(neighborhood.hops[:hops], 1):
        found[hop.nodes] = number
    return found
