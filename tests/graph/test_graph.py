import numpy as np
import pytest
from hypothesis import given

from explorer import Collection, Graph, InputError
from explorer.graph.columns import categories, is_text, parse_column
from tests.support import adjacency, graphs


def test_repeated_edges_become_one_and_are_counted():
    graph = Graph.from_edges([(0, 1), (1, 0), (1, 1), (1, 1)], edge_attributes={"weight": range(4)})
    assert graph.edges.tolist() == [[0, 1], [1, 1]]
    assert graph.edge_attributes["weight"].tolist() == [1, 5]
    assert (graph.merged_edges, graph.self_loop_count) == (2, 1)


@given(graphs())
def test_neighbors_are_those_with_an_arrow_in_and_a_loop_counts_once(graph):
    np.testing.assert_array_equal(graph.structure.incoming.toarray(), adjacency(graph))
    np.testing.assert_array_equal(graph.structure.outgoing.toarray(), adjacency(graph).T)


def test_only_a_move_keeps_the_content():
    graph = Graph.from_edges([(0, 1)], directed=True)
    assert graph.with_positions(np.zeros((2, 2))).content is graph.content
    assert graph.as_undirected().content is not graph.content


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"edges": [(0, 5)], "node_count": 2}, "outside"),
        ({"edges": [("a", "b")]}, "node numbers"),
        ({"edges": [(0, 1)], "node_attributes": {"age": [1]}}, "'age'"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Graph.from_edges(**arguments)


@pytest.mark.parametrize("texts", [["007", "1"], ["NA", "1"], ["9007199254740993"], ["1_2"]])
def test_text_that_a_number_would_spoil_stays_text(texts):
    assert is_text(parse_column(texts))


def test_numbers_sort_as_numbers_and_blanks_are_missing():
    classes = categories(parse_column(["10", "", "2", "0.5"]))
    assert classes.names == ("0.5", "2", "10")
    assert classes.codes.tolist() == [2, -1, 1, 0]


def test_a_collection_gives_its_graphs_back_and_mixes_directions():
    path, arrow = Graph.from_edges([(0, 1), (1, 2)]), Graph.from_edges([(1, 0)], directed=True)
    both = Collection.of([path, arrow])
    assert both.graph_index.tolist() == [0, 0, 0, 1, 1]
    for member, original in zip(both, [path, arrow], strict=True):
        np.testing.assert_array_equal(adjacency(member), adjacency(original))
