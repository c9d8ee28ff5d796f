"""How much linked nodes have in common. Self-loops, direction and unlabeled ends do not count."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.confusion import Confusion
from explorer.arrays import Bools, Floats, Ints
from explorer.graph.graph import Graph
from explorer.graph.roles import UNUSED


@dataclass(frozen=True)
class Homophily:
    edges: int  # between two labeled nodes
    plain: float  # the share of them that lie within a class
    by_chance: float  # that share if the edges' ends were paired at random

    @property
    def adjusted(self) -> float | None:
        """0 is chance and 1 the most (Platonov et al., 2023). None if all ends have one class."""
        return (self.plain - self.by_chance) / (1 - self.by_chance) if self.by_chance < 1 else None


def labeled_edges(graph: Graph, is_labeled: Bools) -> Ints:
    """(m, 2): each linked pair of two different labeled nodes, once."""
    edges = graph.structure.as_undirected().edges
    return edges[is_labeled[edges].all(axis=1) & (edges[:, 0] != edges[:, 1])]


def homophily(graph: Graph, classes: Ints) -> Homophily | None:
    """`classes` has -1 for an unlabeled node. None if no edge joins two labeled ones."""
    ends = classes[labeled_edges(graph, classes >= 0)]
    if not len(ends):
        return None
    shares = np.bincount(ends.ravel()) / ends.size
    return Homophily(len(ends), float((ends[:, 0] == ends[:, 1]).mean()), float(shares @ shares))


def class_mixing(graph: Graph, classes: Ints, names: tuple[str, ...]) -> Confusion:
    """Each edge from both its ends: a row per class of the node, a column for its neighbor's."""
    edges = labeled_edges(graph, classes >= 0)
    nodes, neighbors = np.vstack([edges, edges[:, ::-1]]).T
    return Confusion(names, UNUSED, nodes, classes[nodes], classes[neighbors])


def local_homophily(graph: Graph, classes: Ints) -> Floats:
    """The share of each node's labeled neighbors that have its class; NaN if there are none."""
    links = graph.structure.incoming.tocoo()
    node, neighbor = links.row, links.col
    counted = (node != neighbor) & (classes[node] >= 0) & (classes[neighbor] >= 0)
    node, neighbor = node[counted], neighbor[counted]
    alike = np.bincount(node, classes[node] == classes[neighbor], graph.node_count)
    totals = np.bincount(node, minlength=graph.node_count)
    return alike / np.where(totals > 0, totals, np.nan)


def assortativity(graph: Graph, amounts: Floats) -> float | None:
    """The correlation of the amounts at an edge's two ends: homophily for a quantity."""
    ends = amounts[labeled_edges(graph, np.isfinite(amounts))].astype(np.float64)
    if not len(ends) or ends.min() == ends.max():
        return None
    ends -= ends.mean()
    return float((ends[:, 0] * ends[:, 1]).mean() / ends.var())
