from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.wl.explain import parting, round_table
from explorer.wl.splits import MANY, split_diagram
from explorer.wl.unfolding import unfolding_tree
from tests.support import adjacency, graphs, partition, random_graph


def path(count):
    return explorer.Graph.from_edges(list(pairwise(range(count))))


def as_counter(signature):
    return Counter(dict(zip(signature.neighbor_colors, signature.neighbor_counts, strict=True)))


@given(graphs(), st.integers(1, 4))
def test_every_node_follows_its_row_of_the_table(graph, depth):
    refinement = explorer.refine(graph)
    table = round_table(graph, refinement, depth)
    before, after = refinement.colors(depth - 1), refinement.colors(depth)
    for node, around in enumerate(adjacency(graph)):
        row = table[table.color_rows[after[node]]]
        assert (row.signature.own, row.color) == (before[node], after[node])
        assert as_counter(row.signature) == Counter(before[around > 0])
        assert row.count == (after == row.color).sum()
    assert sum(row.count for row in table) == graph.node_count


def test_how_rows_read():
    rows = round_table(path(5), explorer.refine(path(5)), 1)
    assert list(map(str, rows)) == ["(0, {0, 0}) → 0, 3 nodes", "(0, {0}) → 1, 2 nodes"]
    star = explorer.Graph.from_edges([(leaf, 0) for leaf in range(1, 30)], directed=True)
    rows = round_table(star, explorer.refine(star), 1)
    assert [str(row.signature) for row in rows] == ["(0, {})", "(0, {0×29})"]
    with pytest.raises(explorer.InputError, match="round 1"):
        round_table(star, explorer.refine(star), 0)


@given(graphs(max_nodes=9), st.integers(1, 2))
def test_two_nodes_part_in_the_first_round_that_colors_them_differently(graph, colors):
    refinement = explorer.refine(graph, start=np.arange(graph.node_count) % colors)
    rounds = [refinement.colors(k) for k in range(refinement.rounds + 1)]
    for a, b in combinations(range(graph.node_count), 2):
        found = parting(graph, refinement, a, b)
        assert found.round == next((k for k, c in enumerate(rounds) if c[a] != c[b]), None)
        if found.round:
            one, other = found.signatures
            assert one.own == other.own
            assert as_counter(one) != as_counter(other)


def shape(tree, index=0):
    """The tree without its colors, and with its folds undone."""
    children = [(at, b.copies) for at, b in enumerate(tree.branches) if b.parent == index]
    return tuple(sorted(shape(tree, at) for at, copies in children for _ in range(copies)))


@given(graphs(max_nodes=7), st.integers(0, 2))
def test_nodes_share_a_color_exactly_when_their_trees_are_equal(graph, depth):
    refinement = explorer.refine(graph)
    trees = [unfolding_tree(graph, refinement, v, depth) for v in range(graph.node_count)]
    assert not any(tree.folded for tree in trees)
    assert partition(map(shape, trees)) == partition(refinement.colors(depth))


def test_a_large_tree_is_folded_and_then_cut():
    karate = explorer.load("karate")
    refinement = explorer.refine(karate)
    whole, folded, cut = (unfolding_tree(karate, refinement, 0, 2, most) for most in (99, 40, 10))
    assert len(whole.branches) == 1 + 16 + 69
    assert folded.folded
    assert shape(folded) == shape(whole)
    assert len(cut.branches) == 10
    assert "left out" in cut.sentence
    assert [b.x for b in whole.branches if b.level == 2] == list(range(69))
    assert whole.branches[0].x == 34


@given(graphs())
def test_the_diagram_has_a_block_for_each_class(graph):
    refinement = explorer.refine(graph)
    diagram = split_diagram(refinement, most_rounds=20)
    for depth, column in zip(diagram.rounds, diagram.columns, strict=True):
        colors = refinement.colors(depth)
        assert len(column) == refinement.classes[depth]
        for block in column:
            assert set(diagram.nodes(block)) == set(np.flatnonzero(colors == block.color))


def test_the_diagram_stays_small():
    assert split_diagram(explorer.refine(path(2000)), depth=500).rounds == range(495, 507)
    refinement = explorer.refine(random_graph(5000, 9000))
    last = split_diagram(refinement).columns[-1]
    assert len(last) < 20
    assert MANY in {block.color for block in last}
    assert sum(block.classes for block in last) == refinement.classes[-1]
    assert sum(block.size for block in last) == 5000
