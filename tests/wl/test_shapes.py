"""The exact search, on graphs that blind choices do not settle."""

from collections import Counter

import igraph
import networkx as nx
import numpy as np
import pytest

import explorer
from explorer import Collection, Graph
from explorer.graph.gallery import GALLERY
from explorer.wl.comparison import shuffled_copy
from tests.support import partition
from tests.wl.test_comparison import assert_mapping_holds, cycles, from_networkx


def complement_of_union(parts):
    return nx.complement(nx.disjoint_union_all(parts))


def nested(random, depth):
    """Complements of unions of complements of cycles. WL sees all of one depth as one graph."""
    if depth == 0:
        return cycles(*[(7,), (3, 4)][random.integers(2)])
    return complement_of_union([nested(random, depth - 1) for _ in range(2)])


def canonical_form(graph):
    network = igraph.Graph(graph.node_count, graph.edges.tolist(), graph.directed)
    return frozenset(network.permute_vertices(network.canonical_permutation()).get_edgelist())


def copy_numbers(members, **labels):
    numbers = np.arange(len(members))
    for group in explorer.lookalikes(Collection.of(members), **labels):
        for copies in group.copies:
            numbers[list(copies)] = copies[0]
    return partition(numbers.tolist())


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_nested_complements_agree_with_igraph(depth):
    random = np.random.default_rng(depth)
    members = [shuffled_copy(from_networkx(nested(random, depth)), seed) for seed in range(24)]
    expected = partition(map(canonical_form, members))
    assert copy_numbers(members) == expected
    assert 1 < len(set(expected)) < len(members)
    for index, graph in enumerate(members):
        assert_mapping_holds(explorer.compare(members[expected.index(expected[index])], graph))


@pytest.mark.parametrize("seed", range(3))
def test_the_complement_of_many_strongly_regular_graphs_takes_little_search(seed):
    a, b = (nx.Graph(graph.edges.tolist()) for graph in GALLERY["shrikhande"].build())
    graph, other = (from_networkx(complement_of_union([a] * n + [b] * (8 - n))) for n in (4, 3))
    graph = shuffled_copy(graph, seed)
    assert_mapping_holds(explorer.compare(graph, shuffled_copy(graph, 7), limit=1_000_000))
    assert explorer.compare(graph, other, limit=1_000_000).verdict == "fooled"


@pytest.mark.parametrize("dense", [False, True])
def test_regular_directed_graphs_agree_with_igraph(dense):
    random, members = np.random.default_rng(5), []
    for _ in range(150):
        matrix = np.zeros((6, 6), dtype=bool)
        while matrix.sum() < 12:
            matrix = sum(np.eye(6)[random.permutation(6)] for _ in range(2)) > 0
        members.append(Graph.from_edges(np.argwhere(matrix ^ dense), 6, directed=True))
    assert copy_numbers(members) == partition(map(canonical_form, members))


def test_all_graphs_of_up_to_six_nodes_are_sorted_into_their_copies():
    atlas = [from_networkx(network) for network in nx.graph_atlas_g()[:209]]
    members = [shuffled_copy(graph, seed) for seed in range(3) for graph in atlas]
    assert copy_numbers(members) == [*range(209)] * 3
    fooled = Counter(group.fooled_pairs for group in explorer.lookalikes(Collection.of(members)))
    assert fooled == {0: 209 - 8, 9: 4}


def test_one_wrong_choice_settles_graphs_in_which_all_nodes_are_alike():
    tori = [from_networkx(nx.grid_graph(sides, periodic=True)) for sides in ((30, 30), (20, 45))]
    assert explorer.compare(*tori, limit=500_000).verdict == "fooled"
