import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from explorer import Graph
from explorer.errors import InputError
from explorer.files.tables.pasted import parse_edge_list
from explorer.graph.edits import SwitchDirection
from explorer.graph.pasting import beside, edge_list_text, merge
from explorer.graph.value_edits import rename, set_value
from tests.support import assert_same_graph

PAIRS = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=10)


def drawn(pairs, directed=False, ids="abcde", **more):
    positions = np.arange(2 * len(ids)).reshape(-1, 2)
    return Graph.from_edges(pairs, ids=list(ids), directed=directed, positions=positions, **more)


def applied(edit, graph):
    """The edited graph, after checking that undo and redo lead back and forth."""
    edited, undo = edit.apply(graph)
    restored, redo = undo.apply(edited)
    assert_same_graph(restored, graph)
    assert_same_graph(redo.apply(restored)[0], edited)
    return edited


@given(PAIRS, st.booleans(), PAIRS, st.booleans())
def test_merging_by_name_composes_the_graphs(pairs, directed, other_pairs, other_directed):
    graph, part = drawn(pairs, directed), drawn(other_pairs, other_directed, "dexyz")
    edit, nodes = merge(graph, part, joins=True)
    merged, added = applied(edit, graph), part.to_networkx()
    added = added.to_directed() if directed else added.to_undirected()
    expected = nx.compose(graph.to_networkx(), added)
    assert merged.to_networkx().edges == expected.edges
    assert merged.edge_count == expected.number_of_edges()
    assert merged.ids[nodes].tolist() == list("dexyz")


@pytest.mark.parametrize("ids", ["01234", ["a", "a2", "b", "7", "a22"]])
def test_a_pasted_copy_is_disjoint_and_has_ids_of_its_own(ids):
    graph = drawn([(0, 1), (1, 2), (3, 3)], ids=ids)
    merged = applied(merge(graph, graph)[0], graph)
    assert len(set(merged.ids)) == 10
    assert nx.is_isomorphic(merged.to_networkx(), nx.disjoint_union(*[graph.to_networkx()] * 2))


def test_attributes_and_features_come_along():
    graph = drawn([(0, 1)], ids="ab", node_attributes={"k": [1, 2]}, features=np.eye(2))
    part = drawn(
        [(0, 1)],
        ids="xy",
        node_attributes={"k": ["u", "v"], "age": [3, 4]},
        edge_attributes={"weight": [0.5]},
        features=sparse.csr_array(2 * np.eye(2)),
    )
    merged = applied(merge(graph, part)[0], graph)
    assert merged.attribute("k").tolist() == ["1", "2", "u", "v"]
    np.testing.assert_array_equal(merged.attribute("age"), [np.nan, np.nan, 3, 4])
    np.testing.assert_array_equal(merged.edge_attributes["weight"], [np.nan, 0.5])
    assert merged.features.tolist() == [[1, 0], [0, 1], [2, 0], [0, 2]]


@given(PAIRS.filter(bool), st.booleans())
def test_the_copied_text_reads_back_as_the_same_graph(pairs, directed):
    graph = drawn(pairs, directed, ["Ann Lee", "b-c", "3", "source", "é,"])
    read = parse_edge_list(edge_list_text(graph))
    assert nx.is_isomorphic(read.to_networkx(), graph.to_networkx())


def test_what_is_set_beside_a_drawing_does_not_overlap_it():
    points = np.random.default_rng(0).random((20, 2))
    assert beside(points, points, 0.1)[:, 0].min() > points[:, 0].max()


@given(PAIRS)
def test_switching_direction_merges_two_way_pairs_and_can_be_undone(pairs):
    graph = drawn(pairs, True, edge_attributes={"weight": range(len(pairs))})
    plain = applied(SwitchDirection(), graph)
    assert not plain.directed
    assert plain.edge_count == graph.to_networkx().to_undirected().number_of_edges()
    assert applied(SwitchDirection(), plain).directed


def test_typed_values_keep_a_column_numeric_until_one_is_text():
    graph = drawn([], ids="abc")
    graph = applied(set_value(graph, "k", np.array([0, 1]), " 2.5"), graph)
    np.testing.assert_array_equal(graph.attribute("k"), [2.5, 2.5, np.nan])
    graph = applied(set_value(graph, "k", np.array([1]), "007"), graph)
    graph = applied(set_value(graph, "k", np.array([2]), "1.0"), graph)
    assert graph.attribute("k").tolist() == ["2.5", "007", "1.0"]


def test_ids_stay_distinct_but_display_names_may_repeat():
    graph = drawn([], ids="ab")
    with pytest.raises(InputError, match="already called 'b'"):
        rename(graph, 0, "b")
    named = drawn([], ids="ab", node_attributes={"name": ["Ann", "Bo"]})
    assert applied(rename(named, 0, "Bo"), named).names.tolist() == ["Bo", "Bo"]
