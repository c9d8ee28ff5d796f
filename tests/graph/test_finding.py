import networkx as nx
import numpy as np
import pytest

from explorer import Graph
from explorer.graph.finding import SpatialIndex, find_by_name, within_hops
from explorer.graph.node_table import Column, sorted_nodes
from explorer.work import finish
from tests.support import random_graph

RANDOM = np.random.default_rng(0)


@pytest.mark.parametrize(
    "points",
    [
        np.empty((0, 2)),
        np.zeros((5, 2)),
        RANDOM.normal(size=(3000, 2)),
        RANDOM.standard_cauchy((3000, 2)),
    ],
)
def test_the_index_finds_what_a_look_at_every_point_does(points):
    index = SpatialIndex(points)
    for corner, opposite in np.random.default_rng(1).normal(scale=2, size=(40, 2, 2)):
        low, high = np.sort([corner, opposite], axis=0)
        inside = np.flatnonzero(((points >= low) & (points <= high)).all(axis=1))
        np.testing.assert_array_equal(index.in_box(corner, opposite), inside)
        distances = np.linalg.norm(points - corner, axis=1)
        nearest = np.argsort(distances, kind="stable")[: (distances <= 0.8).sum()]
        np.testing.assert_array_equal(index.along(corner, corner, 0.8), nearest)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("hops", [1, 2, 30])
def test_a_neighborhood_is_all_that_the_centers_hear_from(directed, hops):
    graph = random_graph(40, 60, directed=directed)
    network = graph.to_networkx().to_directed().reverse()
    expected = {int(node) for center in "03" for node in nx.ego_graph(network, center, hops)}
    assert set(within_hops(graph.structure, np.array([0, 3]), hops)) == expected


def test_whole_names_are_found_first_then_beginnings():
    names = ["Joanna", "Anna Lee", "Bo", "ANNA", ""]
    graph = Graph.from_edges(
        [], ids=["p", "q", "r", "s", "annabel"], node_attributes={"name": names}
    )
    assert finish(find_by_name(graph, " anna")).tolist() == [3, 1, 4, 0]
    assert finish(find_by_name(graph, "")).tolist() == []


def test_sorting_reads_numbers_as_numbers_and_puts_blanks_last():
    graph = Graph.from_edges([], ids=[10, 9, 100, 2], node_attributes={"k": ["a", "", "B", "a"]})
    assert sorted_nodes(graph, Column("id", "Node"), False).tolist() == [3, 1, 0, 2]
    assert sorted_nodes(graph, Column("attribute", "k"), False).tolist() == [0, 3, 2, 1]
    assert sorted_nodes(graph, Column("attribute", "k"), True).tolist() == [2, 0, 3, 1]
