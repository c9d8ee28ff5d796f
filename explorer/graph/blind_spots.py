"""Pairs of graphs that some ways of aggregating cannot tell apart."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from explorer.graph.columns import as_column
from explorer.graph.gallery import GALLERY
from explorer.graph.geometry import ring
from explorer.graph.graph import Graph

KIND = "kind"  # the attribute that the colored pairs start from
_SQUARE = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)])
_AROUND = [(0, 1), (1, 2), (2, 3), (3, 0)]


@dataclass(frozen=True)
class BlindSpot:
    title: str
    text: str
    build: Callable[[], tuple[Graph, Graph]]
    contender: str  # one that fails on it
    start: str | None = None


def _colored(graph: Graph, name: str, kinds: str) -> Graph:
    ids = as_column(f"{kind}{kinds[: at + 1].count(kind)}" for at, kind in enumerate(kinds))
    return replace(graph, name=name, ids=ids, node_attributes={KIND: as_column(kinds)})


def _path_and_star() -> tuple[Graph, Graph]:
    zigzag = [(0.75 * at, at % 2) for at in range(5)]
    rays = [(0, leaf) for leaf in range(1, 5)]
    return (
        Graph.from_edges(list(pairwise(range(5))), positions=zigzag, name="Path"),
        Graph.from_edges(rays, positions=np.vstack([(0, 0), ring(4)]), name="Star"),
    )


def _cubes() -> tuple[Graph, Graph]:
    edges = [*_AROUND, *((a + 4, b + 4) for a, b in _AROUND), *((a, a + 4) for a in range(4))]
    cube = Graph.from_edges(edges, positions=np.vstack([1.5 * _SQUARE, 0.6 * _SQUARE]))
    return _colored(cube, "Cube by faces", "aaaabbbb"), _colored(cube, "Cube by edges", "abababab")


def _squares() -> tuple[Graph, Graph]:
    square = Graph.from_edges(_AROUND, positions=_SQUARE)
    return _colored(square, "Square a a b b", "aabb"), _colored(square, "Square a b a b", "abab")


BLIND_SPOTS = {
    "mean": BlindSpot(
        "Where a mean fails",
        "All nodes start alike, and the mean of one equal vector is the mean of four. Only a model "
        "that counts neighbors can tell a path from a star.",
        _path_and_star,
        "sage",
    ),
    "max": BlindSpot(
        "Where a max fails",
        "Every node sees both kinds: two of its own and one other on the left, one and two on the "
        "right. A mean keeps that ratio, and a max sees only that both occur.",
        _cubes,
        "sage-max",
        KIND,
    ),
    "epsilon": BlindSpot(
        "Where ε = 0 fails",
        "An a between a and b adds up to the same as a b between two a's, unless a node's own "
        "vector has a weight of its own.",
        _squares,
        "gin-0",
        KIND,
    ),
    "all": BlindSpot(
        "Where all fail",
        "Every node of both graphs has two neighbors, so WL never splits a class, and no model "
        "that it bounds can do better, whatever its weights.",
        GALLERY["triangles"].build,
        "gin",
    ),
}
