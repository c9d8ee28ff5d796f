import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from explorer import Graph
from explorer.graph.edits import Move, Remove, append
from tests.support import assert_same_graph, random_graph


def rich_graph():
    return random_graph(
        8,
        14,
        ids=list("abcdefgh"),
        node_attributes={"age": range(8), "team": list("xxyyxxyy")},
        edge_attributes={"weight": range(14)},
        features=sparse.csr_array(np.eye(8)),
        positions=np.arange(16).reshape(8, 2),
    )


@given(st.sets(st.integers(0, 7)), st.sets(st.integers(0, 9)))
def test_undoing_a_removal_restores_everything_in_order(nodes, edges):
    graph = rich_graph()
    smaller, undo = Remove(np.array(list(nodes), int), np.array(list(edges), int)).apply(graph)
    assert smaller.ids.tolist() == [i for at, i in enumerate("abcdefgh") if at not in nodes]
    assert smaller.ids[smaller.edges].tolist() == [
        graph.ids[edge].tolist()
        for at, edge in enumerate(graph.edges)
        if at not in edges and not nodes & set(edge)
    ]
    restored, redo = undo.apply(smaller)
    assert_same_graph(restored, graph)
    assert_same_graph(redo.apply(restored)[0], smaller)


def test_a_new_node_has_blank_attributes_and_features():
    graph = rich_graph()
    larger, undo = append(graph, [(1, 2)], [(0, 8)]).apply(graph)
    assert larger.edges[-1].tolist() == [0, 8]
    assert larger.positions[8].tolist() == [1, 2]
    assert np.isnan(larger.node_attributes["age"][8])
    assert larger.node_attributes["team"][8] == ""
    assert larger.features[[8]].nnz == 0
    assert_same_graph(undo.apply(larger)[0], graph)


def test_a_new_id_is_not_one_in_use():
    graph = Graph.from_edges([], ids=[2, 3], positions=np.zeros((2, 2)))
    assert len(set(append(graph, [(0, 0)]).apply(graph)[0].ids)) == 3


def test_a_move_keeps_results_valid():
    graph = rich_graph()
    moved, undo = Move(np.array([1]), np.array([[9.0, 9.0]])).apply(graph)
    assert moved.content is graph.content
    assert moved.positions[1].tolist() == [9, 9]
    assert_same_graph(undo.apply(moved)[0], graph)
