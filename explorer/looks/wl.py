"""Nodes colored by their WL color in one round."""

from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from explorer.arrays import Colors, Ints
from explorer.graph.graph import Graph
from explorer.looks.colors import PALETTE_SIZE, class_colors, palette, rgba, to_oklab
from explorer.looks.look import MOST_SWATCHES, Legend, Look, Swatch
from explorer.looks.theme import Theme
from explorer.wl.explain import RoundTable, round_table
from explorer.wl.refinement import Refinement
from explorer.wording import counted

_CLEARLY_DIFFERENT = 0.1  # a distance in Oklab


@dataclass(frozen=True, eq=False)
class RoundPicture:
    """All that is shown of one round. `graph` may be a union, of which `sides` are in view."""

    graph: Graph
    refinement: Refinement
    sides: tuple[slice, ...]
    depth: int
    colors: Ints  # node -> WL color
    paints: Colors  # WL color -> how it is drawn
    counts: Ints  # (sides, classes): how many nodes of each color
    ranking: Ints  # the colors: those of which the sides have unequal counts, then the largest
    table: RoundTable | None  # round 0 has none
    looks: tuple[Look, ...]  # one for each side

    def members(self, color: int) -> Ints:
        return np.flatnonzero(self.colors == color)


def wl_palette(refinement: Refinement) -> Colors:
    """A color for each WL color, clearly different from that of the class that it split from."""
    lab = to_oklab(palette())
    too_alike = np.linalg.norm(lab[:, None] - lab, axis=2) < _CLEARLY_DIFFERENT
    parent = refinement.parent
    slots = np.arange(len(parent)) % PALETTE_SIZE
    for _ in range(8):  # moving a color can bring it close to its own children
        clash = (parent >= 0) & too_alike[slots, slots[parent]]
        if not clash.any():
            break
        slots[clash] = (slots[clash] + 37) % PALETTE_SIZE
    return palette()[slots]


def wl_look(refinement: Refinement, depth: int) -> Look:
    return _look(refinement.colors(depth), wl_palette(refinement), f"WL colors in round {depth:,}")


def draw_round(
    graph: Graph,
    refinement: Refinement,
    depth: int,
    sides: tuple[slice, ...],
    names: tuple[str, ...],
    marked: tuple[int, ...],
    theme: Theme,
) -> RoundPicture:
    """`names` title the sides, if there are any. `marked` is empty, or a node of each side."""
    colors, paints = refinement.colors(depth), wl_palette(refinement)
    classes = refinement.class_count(depth)
    counts = np.array([np.bincount(colors[side], minlength=classes) for side in sides])
    titles = [f"{name}, round {depth:,}" for name in names] or [f"WL colors in round {depth:,}"]
    looks = [_look(colors[side], paints, title) for side, title in zip(sides, titles, strict=True)]
    for side, node in enumerate(marked):
        looks[side] = _with_mark(looks[side], node, rgba(theme.text))
    table = round_table(graph, refinement, depth) if depth else None
    ranking = np.lexsort((-counts.sum(axis=0), counts[0] == counts[-1]))
    return RoundPicture(
        graph, refinement, sides, depth, colors, paints, counts, ranking, table, (*looks,)
    )


def mapping_looks(left: Graph, right: Graph, images: Ints) -> tuple[Look, Look]:
    """Each node of the second graph takes the color and letter of the one that maps to it."""
    nodes, sources = np.arange(len(images)), np.argsort(images)

    def label(node: int) -> str:
        earlier, last = divmod(int(node), len(ascii_uppercase))
        return (label(earlier - 1) if earlier else "") + ascii_uppercase[last]

    note, meaning = "Nodes that map to each other match.", "the letter of its pair"
    return (
        Look(
            class_colors(nodes),
            Legend("The first graph, moved", note="Only its nodes move: no edge changes."),
            label,
            lambda node: f"maps to {right.node_name(images[node])}",
            label_meaning=meaning,
        ),
        Look(
            class_colors(sources),
            Legend("The second graph", note=note),
            lambda node: label(sources[node]),
            lambda node: f"{left.node_name(sources[node])} maps to it",
            label_meaning=meaning,
        ),
    )


def _look(colors: Ints, paints: Colors, title: str) -> Look:
    sizes = np.bincount(colors)
    listed = present = np.flatnonzero(sizes)
    if len(present) > MOST_SWATCHES:
        listed = np.argsort(-sizes, kind="stable")[:MOST_SWATCHES]
    swatches = tuple(Swatch(str(color), paints[color], color) for color in listed.tolist())
    return Look(
        paints[colors],
        Legend(title, swatches, len(present) - len(listed)),
        label=lambda node: str(colors[node]),
        describe=lambda node: f"color {colors[node]}, {counted(sizes[colors[node]], 'node')}",
        groups=colors,
        label_meaning="its WL color",
    )


def _with_mark(look: Look, node: int, ink: Colors) -> Look:
    rings = np.zeros_like(look.node_colors)
    rings[node] = ink
    return look.ringed(rings, Swatch("marked", ink, is_ring=True))
