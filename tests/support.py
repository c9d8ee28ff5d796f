"""Random graphs and plain comparisons that many tests share."""

from pathlib import Path

import numpy as np
from hypothesis import strategies as st

from explorer import Graph
from explorer.arrays import dense

CASES = Path(__file__).parent / "cases"  # small inputs, each of a kind that is easy to misread


@st.composite
def graphs(draw, min_nodes=0, max_nodes=14):
    """Directed or not, with loops, isolated nodes and several components."""
    count = draw(st.integers(min_nodes, max_nodes))
    node = st.integers(0, max(count - 1, 0))
    edges = draw(st.lists(st.tuples(node, node), max_size=3 * count))
    return Graph.from_edges(edges, count, directed=draw(st.booleans()))


def random_graph(nodes, edges, seed=0, **details):
    pairs = np.random.default_rng(seed).integers(nodes, size=(edges, 2))
    return Graph.from_edges(pairs, nodes, **details)


def adjacency(graph):
    """A[v, u] is 1 when u is a neighbor of v."""
    matrix = np.zeros((graph.node_count,) * 2)
    for source, target in graph.edges:
        matrix[target, source] = 1
        if not graph.directed:
            matrix[source, target] = 1
    return matrix


def partition(labels):
    """Labels renumbered by first appearance, so that equal partitions are equal lists."""
    numbers = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]


def assert_same_graph(actual, expected):
    assert actual.directed == expected.directed
    assert actual.ids.tolist() == expected.ids.tolist()
    np.testing.assert_array_equal(actual.edges, expected.edges)
    for kind in ("node_attributes", "edge_attributes"):
        assert getattr(actual, kind).keys() == getattr(expected, kind).keys()
        for name, column in getattr(expected, kind).items():
            np.testing.assert_array_equal(getattr(actual, kind)[name], column)
    for rows in ("features", "positions"):
        if getattr(expected, rows) is None:
            assert getattr(actual, rows) is None
        else:
            np.testing.assert_array_equal(
                dense(getattr(actual, rows)), dense(getattr(expected, rows))
            )
