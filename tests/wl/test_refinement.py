import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from tests.support import adjacency, graphs, partition, random_graph


def naive_rounds(graph, colors):
    """Every round's partition, up to the first stable one, straight from the definition."""
    neighbors = [np.flatnonzero(row) for row in adjacency(graph)]
    rounds = [partition(colors)]
    while True:
        last = rounds[-1]
        signatures = [
            (last[v], tuple(sorted(last[u] for u in around))) for v, around in enumerate(neighbors)
        ]
        if partition(signatures) == last:
            return rounds
        rounds.append(partition(signatures))


def assert_agrees_with_the_definition(graph, start):
    refinement = explorer.refine(graph, start=start)
    expected = naive_rounds(graph, start)
    assert refinement.stable
    assert [partition(refinement.colors(k)) for k in range(refinement.rounds + 1)] == expected
    assert refinement.classes == [len(set(colors)) for colors in expected]
    assert partition(refinement.colors(99)) == expected[-1]


@given(graphs(), st.integers(1, 3))
def test_small_graphs_agree_with_the_definition(graph, colors):
    assert_agrees_with_the_definition(graph, np.arange(graph.node_count) % colors)


@pytest.mark.parametrize("seed", range(8))
def test_larger_sparse_graphs_agree_with_the_definition(seed):
    graph = random_graph(300, 150 + 60 * seed, seed, directed=seed % 2 == 1)
    assert_agrees_with_the_definition(graph, np.zeros(300, int))


@pytest.mark.parametrize("seed", range(6))
def test_colors_do_not_depend_on_the_order_of_the_nodes(seed):
    graph = random_graph(120, 130, seed, directed=seed % 2 == 1)
    order = np.random.default_rng(seed).permutation(120)
    original, shuffled = explorer.refine(graph), explorer.refine(graph.subgraph(order))
    for k in range(original.rounds + 1):
        np.testing.assert_array_equal(shuffled.colors(k), original.colors(k)[order])


@given(graphs())
def test_the_largest_part_of_a_split_class_keeps_its_color(graph):
    refinement = explorer.refine(graph)
    for k in range(refinement.rounds):
        before, after = refinement.colors(k), refinement.colors(k + 1)
        for color in set(before):
            sizes = np.bincount(after[before == color])
            assert sizes[color] == sizes.max()


def test_a_long_path_needs_half_its_length_in_rounds():
    count = 20_000
    path = explorer.Graph.from_edges(np.c_[np.arange(count - 1), np.arange(1, count)])
    refinement = explorer.refine(path)
    assert refinement.rounds == count // 2 - 1
    assert refinement.histogram(5000).tolist() == [count - 10_000] + [2] * 5000


def test_rounds_that_were_not_computed_are_refused():
    refinement = explorer.refine(explorer.load("karate"), rounds=1)
    assert refinement.classes == [1, 11]
    with pytest.raises(explorer.InputError, match="not computed"):
        refinement.colors(2)


@pytest.mark.parametrize(
    ("name", "classes"),
    [("cora", [1, 37, 1589, 2301, 2363, 2365]), ("citeseer", [1, 32, 983, 1835, 2044, 2088, 2090])],
)
def test_known_class_counts(data_folder, name, classes):
    assert explorer.refine(explorer.load(name)).classes == classes
