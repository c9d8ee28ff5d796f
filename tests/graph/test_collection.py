import numpy as np
from scipy import sparse

from explorer.arrays import dense
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph

RICH = Graph.from_edges(
    [(0, 1), (1, 2), (2, 2)],
    node_attributes={"kind": "abc"},
    edge_attributes={"weight": [2, 3, 4]},
    features=np.arange(6).reshape(3, 2),
    positions=[(0, 0), (1, 0), (1, 1)],
)
PLAIN = Graph.from_edges([(0, 1)])


def test_a_member_comes_back_with_all_that_it_had():
    plain, rich = Collection.of([PLAIN, RICH])
    assert rich.node_attributes["kind"].tolist() == ["a", "b", "c"]
    assert rich.edge_attributes["weight"].tolist() == [2, 3, 4]
    np.testing.assert_array_equal(rich.features, RICH.features)
    np.testing.assert_array_equal(rich.positions, RICH.positions)
    assert plain.positions is None
    assert plain.features.tolist() == [[0, 0], [0, 0]]


def test_beside_a_directed_graph_both_arrows_keep_the_weight():
    arrow = Graph.from_edges([(0, 1)], directed=True, features=sparse.csr_array(np.ones((2, 3))))
    rich = Collection.of([RICH, arrow])[0]
    assert dense(rich.to_scipy()).tolist() == [[0, 2, 0], [2, 0, 3], [0, 3, 4]]
    assert dense(rich.features).tolist() == [[0, 1, 0], [2, 3, 0], [4, 5, 0]]


def test_replacing_a_member_leaves_the_others_and_drawing_one_changes_no_result():
    collection = Collection.of([PLAIN, PLAIN, RICH], {"target": "xyz"})
    for index in range(3):
        changed = collection.with_member(index, RICH)
        expected = [RICH if at in (index, 2) else PLAIN for at in range(3)]
        assert [g.edges.tolist() for g in changed] == [g.edges.tolist() for g in expected]
        assert changed.graph_attributes["target"].tolist() == ["x", "y", "z"]
        assert changed != collection
    drawn = collection.with_drawing(1, np.eye(2))
    assert drawn == collection
    assert [graph.positions is None for graph in drawn] == [True, False, False]


def test_members_keep_their_edges_in_order_when_the_union_mixes_them():
    edges = [(3, 4), (1, 2), (4, 5), (0, 1)]
    union = Graph.from_edges(edges, edge_attributes={"weight": range(4)})
    first, empty, last = Collection(union, np.array([0, 3, 3, 6]))
    assert (first.edges.tolist(), last.edges.tolist()) == ([[1, 2], [0, 1]], [[0, 1], [1, 2]])
    assert first.edge_attributes["weight"].tolist() == [1, 3]
    assert empty.node_count == empty.edge_count == 0
