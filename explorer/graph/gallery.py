"""Pairs of graphs that show what WL can and cannot do, each with its drawing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise, product

import numpy as np

from explorer.graph.graph import Graph

Edge = tuple[int, int]


@dataclass(frozen=True)
class Pair:
    title: str
    text: str  # two sentences on what it shows
    build: Callable[[], tuple[Graph, Graph]]


def _drawn(name: str, edges: Iterable[Edge], points: Sequence[complex]) -> Graph:
    positions = [(point.real, point.imag) for point in points]
    return Graph.from_edges(list(edges), len(points), positions=positions, name=name)


def _ring(count: int, radius: float, center: complex = 0, degrees: float = 90) -> list[complex]:
    """Points on a circle, clockwise from the given angle."""
    angles = np.radians(degrees - 360 * np.arange(count) / count)
    return (center + radius * np.exp(1j * angles)).tolist()


def _cycle(count: int, first: int = 0, skip: int = 1) -> list[Edge]:
    return [(first + i, first + (i + skip) % count) for i in range(count)]


def _triangles_and_hexagon() -> tuple[Graph, Graph]:
    points = _ring(3, 0.6, 0.6j) + _ring(3, 0.6, -1.2j)
    return (
        _drawn("Two triangles", _cycle(3) + _cycle(3, 3), points),
        _drawn("6-cycle", _cycle(6), _ring(6, 1)),
    )


def _molecules() -> tuple[Graph, Graph]:
    half_width, radius = 3**0.5 / 2, 0.5 / np.sin(np.pi / 5)
    outline = _ring(6, 1, half_width, 150)[:5] + _ring(6, 1, -half_width, -30)[:5]
    rings = _ring(5, radius, -0.5 - radius, 0) + _ring(5, radius, 0.5 + radius, 180)
    return (
        _drawn("Decalin", [*_cycle(10), (0, 5)], outline),
        _drawn("Bicyclopentyl", [*_cycle(5), *_cycle(5, 5), (0, 5)], rings),
    )


def _prism_and_bipartite() -> tuple[Graph, Graph]:
    prism = [*_cycle(3), *_cycle(3, 3), (0, 3), (1, 4), (2, 5)]
    rows = [complex(x, y) for y in (0.75, -0.75) for x in (-1.1, 0, 1.1)]
    return (
        _drawn("Prism", prism, _ring(3, 1.6) + _ring(3, 0.6)),
        _drawn("K3,3", product(range(3), range(3, 6)), rows),
    )


def _skip_links() -> tuple[Graph, Graph]:
    def skipping(skip: int) -> Graph:
        return _drawn(f"Skip links of {skip}", _cycle(11) + _cycle(11, skip=skip), _ring(11, 1.8))

    return skipping(2), skipping(3)


def _strongly_regular() -> tuple[Graph, Graph]:
    shrikhande = [*_cycle(8), *_cycle(8, skip=2), *_cycle(8, 8, 2), *_cycle(8, 8, 3)]
    shrikhande += [(i, 8 + (i + side) % 8) for i in range(8) for side in (-1, 1)]
    squares = list(product((-1.5, -0.5, 0.5, 1.5), repeat=2))
    moves = [(a, b) for a, b in combinations(range(16), 2) if a // 4 == b // 4 or a % 4 == b % 4]
    # Rows and columns are bowed, or a long move would hide behind the short ones.
    board = [complex(1.4 * x + 0.3 * y * y, -1.4 * y + 0.3 * x * x) for y, x in squares]
    return (
        _drawn("Shrikhande graph", shrikhande, _ring(8, 3.4) + _ring(8, 1.3)),
        _drawn("4×4 rook's graph", moves, board),
    )


def _cfi() -> tuple[Graph, Graph]:
    """Cai, Fürer and Immerman's construction, on K4.

    Each edge of K4 becomes two nodes, for the bits 0 and 1. Each corner becomes a node for every
    way to give its three edges bits with an even sum; at a twisted corner, an odd sum.
    """
    sides = [1j, 1, -1j, -1]  # a corner's nodes stand in a row on one side of a square
    links = list(combinations(range(4), 2))
    points: list[complex] = []
    for a, b in links:
        if b - a == 2:
            points += [sides[a] * 1.2j * sign for sign in (-1, 1)]
        else:
            points += [(sides[a] + sides[b]) * reach for reach in (1.9, 2.6)]
    points += [side * complex(4.5, at - 1.5) for side in sides for at in range(4)]

    def build(name: str, twisted: int | None) -> Graph:
        edges = []
        for corner in range(4):
            own = [index for index, link in enumerate(links) if corner in link]
            for way, (x, y) in enumerate(product((0, 1), repeat=2)):
                bits = zip(own, (x, y, x ^ y ^ (corner == twisted)), strict=True)
                edges += [(12 + 4 * corner + way, 2 * link + bit) for link, bit in bits]
        return _drawn(name, edges, points)

    return build("CFI graph", None), build("CFI graph, twisted", 1)


def _slow_path() -> tuple[Graph, Graph]:
    def horseshoe(count: int) -> list[complex]:
        return _ring(count + 2, (count + 2) / (2 * np.pi), 0, -90 - 540 / (count + 2))[:count]

    edges = [*pairwise(range(14)), *_cycle(6, 14)]
    return (
        _drawn("Path of 20", pairwise(range(20)), horseshoe(20)),
        _drawn("Path of 14 and a 6-cycle", edges, horseshoe(14) + _ring(6, 1)),
    )


def _petersen_twice() -> tuple[Graph, Graph]:
    star = [*_cycle(5), *_cycle(5, 5, 2), *((i, i + 5) for i in range(5))]
    wheel = [*_cycle(9), (9, 0), (9, 3), (9, 6), (1, 5), (4, 8), (7, 2)]
    return (
        _drawn("Petersen graph as a star", star, _ring(5, 1.9) + _ring(5, 0.9)),
        _drawn("Petersen graph as a wheel", wheel, [*_ring(9, 1.8), 0j]),
    )


GALLERY = {
    "triangles": Pair(
        "Two triangles and a 6-cycle",
        "Every node has two neighbors, so one color is already stable. "
        "WL cannot see that one graph is in two pieces, nor count a triangle.",
        _triangles_and_hexagon,
    ),
    "molecules": Pair(
        "Decalin and bicyclopentyl",
        "These carbon skeletons have rings of six and rings of five, yet WL colors them alike. "
        "A network that WL bounds must predict the same properties for both.",
        _molecules,
    ),
    "prism": Pair(
        "The prism and K3,3",
        "Both are connected, with six nodes of three neighbors each, so WL never splits a class. "
        "Only the prism has triangles, and starting from their counts separates the two.",
        _prism_and_bipartite,
    ),
    "skip-links": Pair(
        "Circular skip-link graphs",
        "Each ring of 11 also links every node to those two, or three, steps away. All nodes look "
        "alike to WL until one is marked, which gives the rest a place to count from.",
        _skip_links,
    ),
    "shrikhande": Pair(
        "Shrikhande and the 4×4 rook's graph",
        "In both, every node has six neighbors and any two nodes share two, which fools even "
        "2-FWL. Yet a node's neighbors form a 6-cycle in one, and two triangles in the other.",
        _strongly_regular,
    ),
    "cfi": Pair(
        "A Cai–Fürer–Immerman pair",
        "The graphs differ by one twist, which can be moved to any corner and so shows in no one "
        "place. This pair fools 2-FWL, and larger ones fool k-WL for any fixed k.",
        _cfi,
    ),
    "slow-path": Pair(
        "A slowly refining path",
        "News of a path's ends travels one edge a round, and until it arrives a node might as well "
        "be on a cycle. WL needs eight rounds here, so seven layers of a GIN see no difference.",
        _slow_path,
    ),
    "petersen": Pair(
        "One graph, drawn twice",
        "These are two drawings of the Petersen graph. "
        "WL's equal colors cannot prove that; the mapping that the exact search finds does.",
        _petersen_twice,
    ),
}


def pair_of(left: Graph, right: Graph) -> Pair | None:
    """The gallery's pair that these two graphs are, if neither has been edited."""
    known = _by_names().get(frozenset((left.name, right.name)))
    if known is None:
        return None
    pair, originals = known
    is_intact = all(
        graph.node_count == originals[graph.name].node_count
        and not graph.directed
        and np.array_equal(graph.edges, originals[graph.name].edges)
        for graph in (left, right)
    )
    return pair if is_intact else None


@cache
def _by_names() -> dict[frozenset[str], tuple[Pair, dict[str, Graph]]]:
    built = [(pair, {graph.name: graph for graph in pair.build()}) for pair in GALLERY.values()]
    return {frozenset(graphs): (pair, graphs) for pair, graphs in built}
