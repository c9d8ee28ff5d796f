import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer import Collection, Graph
from explorer.graph.edits import SwitchDirection
from explorer.graph.interchange import from_arrows
from explorer.graph.merging import is_one_way
from tests.support import CASES, assert_same_graph

NODE = st.integers(0, 3)
ROWS = st.lists(
    st.tuples(NODE, NODE, st.sampled_from([0.1, 0.2, 0.7]), st.sampled_from(["a", "b", ""])),
    min_size=1,
    max_size=20,
)


def built(rows, directed=False):
    source, target, weight, label = zip(*rows, strict=True)
    columns = {"weight": weight, "label": label, "length": np.multiply(weight, 3)}
    return Graph.from_edges(np.c_[source, target], 4, directed=directed, edge_attributes=columns)


def values(graph):
    return {name: column.tolist() for name, column in graph.edge_attributes.items()}


def by_edge(graph):
    ends = graph.edges if graph.directed else np.sort(graph.edges, axis=1)
    return {
        name: dict(zip(map(tuple, ends.tolist()), column, strict=True))
        for name, column in values(graph).items()
        if not is_one_way(name)
    }


def test_counts_and_weights_add_up_and_labels_are_joined():
    graph = built([(0, 1, 2, "b"), (1, 2, 1, "c"), (0, 1, 3, "a"), (0, 1, 1, "b")])
    assert values(graph) == {
        "weight": [6, 1],
        "label": ["a | b", "c"],
        "length": [6, 3],
        "count": [3, 1],
    }
    assert graph.remarks == ("a merged edge has the mean of its values of length",)


@given(ROWS)
def test_arrows_add_up_as_in_networkx(rows):
    network = nx.MultiDiGraph()
    network.add_nodes_from(range(4))
    network.add_weighted_edges_from(row[:3] for row in rows)
    np.testing.assert_allclose(built(rows, True).to_scipy().toarray(), nx.to_numpy_array(network))


@given(ROWS, st.booleans(), st.randoms())
def test_the_order_of_the_rows_changes_no_value(rows, directed, chance):
    shuffled = chance.sample(rows, len(rows))
    assert by_edge(built(rows, directed)) == by_edge(built(shuffled, directed))


@given(ROWS)
def test_dropping_the_direction_later_gives_the_same_weights_and_labels(rows):
    arrows, at_once = built(rows, directed=True), by_edge(built(rows))
    switched, undo = SwitchDirection().apply(arrows)
    for later in map(by_edge, (arrows.as_undirected(), switched)):
        assert later["weight"] == pytest.approx(at_once["weight"])
        assert later["label"] == at_once["label"]
    assert_same_graph(undo.apply(switched)[0], arrows)


def test_an_edge_that_is_only_listed_from_both_ends_counts_once():
    graph = built([(0, 1, 2, "a"), (1, 0, 2, "a"), (1, 2, 1, "a")])
    assert values(graph) == {"weight": [2, 1], "label": ["a", "a"], "length": [6, 3]}
    assert values(built([(0, 1, 2, "a"), (1, 0, 3, "a")]))["weight"] == [5]


def test_a_count_that_is_the_same_everywhere_is_left_out():
    arrows = np.array([(0, 1), (1, 0), (1, 2), (2, 1)] * 2)
    graph = from_arrows(arrows, np.arange(3), {})
    assert (graph.edge_count, graph.merged_edges, values(graph)) == (2, 2, {})
    assert values(from_arrows(arrows[:6], np.arange(3), {})) == {"count": [2, 1]}


def test_imdb_gets_no_edge_values(data_folder):
    union = explorer.load(data_folder / "tu/IMDB-BINARY.zip").union
    assert (union.edge_count, union.directed, values(union)) == (96_531, False, {})


def test_numbered_labels_are_joined_and_missing_values_are_skipped():
    columns = {"label": [2, 1, 3], "weight": [None, 2, None], "count": ["x", "x", "y"]}
    graph = Graph.from_edges([(0, 1), (0, 1), (1, 2)], edge_attributes=columns)
    expected = {"label": ["1 | 2", "3"], "weight": [2, np.nan], "count": ["x", "y"]}
    np.testing.assert_equal(values(graph), expected | {"edge count": [2, 1]})


@pytest.mark.parametrize(
    ("name", "merged"), [("edge_type", "1 | 2"), ("userId", "1 | 2"), ("paid", 1.5)]
)
def test_the_name_tells_a_numbered_label_from_a_quantity(name, merged):
    graph = Graph.from_edges([(0, 1), (0, 1)], edge_attributes={name: [2, 1]})
    assert values(graph) == {name: [merged]}


def test_values_that_differ_by_direction_are_kept_on_an_undirected_edge():
    union = explorer.load(CASES / "ASYM").union
    assert (union.directed, union.edges.tolist()) == (False, [[0, 1], [2, 3]])
    assert values(union) == {
        "attribute": [0, 0],
        "attribute 2": [1, 1],
        "attribute (forward)": [0.5, 1],
        "attribute (backward)": [-0.5, -1],
    }


def test_beside_a_directed_graph_each_arrow_gets_its_own_values_back():
    columns = {"weight": np.array([2, 4]), "label": np.array([7, 8])}
    graph = from_arrows(np.array([(0, 1), (1, 0)]), np.arange(2), columns)
    assert (values(graph)["weight"], values(graph)["label"]) == ([3], ["7 | 8"])
    both = Collection.of([graph, Graph.from_edges([], 1, directed=True)])
    assert values(both[0]) == {"weight": [2, 4], "label": [7, 8]}


def test_an_asymmetric_matrix_read_as_undirected_adds_its_two_halves():
    matrix = np.array([[0, 2], [3, 0]])
    assert values(Graph.from_scipy(matrix, directed=False)) == {"weight": [5]}
