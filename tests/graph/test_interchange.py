from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import explorer
from explorer import Graph, InputError
from explorer.graph.columns import as_column
from tests.pyg import pyg
from tests.support import adjacency, assert_same_graph, graphs


def dressed(graph):
    """With everything that a graph can carry, and its edges in the order that networkx keeps."""
    edges = graph.edges if graph.directed else np.sort(graph.edges, axis=1)
    nodes = np.arange(graph.node_count)
    return Graph.from_edges(
        sorted(edges.tolist()),
        ids=[f"n{node}" for node in nodes],
        directed=graph.directed,
        node_attributes={"target": [["a", "b", ""][node % 3] for node in nodes], "age": nodes / 2},
        edge_attributes={"weight": np.arange(len(edges)) + 0.5} if len(edges) else {},
        features=np.c_[nodes, -nodes, nodes / 4],
        positions=np.c_[nodes, nodes**2],
    )


@given(graphs(min_nodes=1))
def test_to_networkx_and_back(graph):
    graph = dressed(graph)
    network = graph.to_networkx()
    np.testing.assert_array_equal(nx.to_numpy_array(network, weight=None), adjacency(graph).T)
    assert_same_graph(Graph.from_networkx(network), graph)


@given(graphs())
def test_to_scipy_and_back(graph):
    graph = dressed(graph)
    matrix = graph.to_scipy()
    np.testing.assert_array_equal(matrix.toarray() != 0, adjacency(graph).T)
    bare = Graph.from_edges(
        graph.edges,
        graph.node_count,
        directed=graph.directed,
        edge_attributes=graph.edge_attributes,
    )
    assert_same_graph(Graph.from_scipy(matrix, graph.directed), bare)


@given(graphs(min_nodes=1))
def test_to_pyg_and_back(graph):
    graph = dressed(graph)
    data = graph.to_pyg()
    assert data.validate()
    arrows = set(map(tuple, data.edge_index.T.tolist()))
    assert arrows == set(zip(*adjacency(graph).T.nonzero(), strict=True))
    assert_same_graph(Graph.from_pyg(data), graph)


def test_a_multigraph_with_any_hashable_nodes():
    graph = Graph.from_networkx(nx.MultiGraph([(1, "1"), (1, "1"), ((0, 1), 1)]))
    assert (graph.ids.tolist(), graph.merged_edges) == (["1", "'1'", "(0, 1)"], 1)


def test_a_symmetric_matrix_is_undirected():
    assert Graph.from_scipy(np.array([[1, 2], [2, 0]])).summary() == "2 nodes, 2 edges, undirected"
    assert Graph.from_scipy(np.array([[0, 2], [3, 0]])).directed


def test_pyg_masks_and_labels():

    data = pyg.datasets.KarateClub()[0]
    graph = Graph.from_pyg(data)
    assert graph.summary() == "34 nodes, 78 edges, undirected"
    assert graph.attribute("target").tolist() == data.y.tolist()
    back = graph.to_pyg()
    for key in ("x", "y", "train_mask"):
        assert back[key].equal(data[key])


def test_a_pyg_dataset_of_graphs_is_a_collection():
    parts = [dressed(Graph.from_edges([(0, 1)], count)) for count in (2, 4)]
    dataset = [replace(part, node_attributes={}).to_pyg() for part in parts]
    for data, label in zip(dataset, (7, 3), strict=True):
        data.y = data.edge_index.new_tensor([label])
    many = explorer.from_pyg_dataset(dataset)
    assert many.graph_attributes["target"].tolist() == [7, 3]
    np.testing.assert_array_equal(many[1].features, parts[1].features)


def test_attributes_do_not_displace_what_pyg_means_by_their_names():
    graph = replace(Graph.from_edges([(0, 1)]), node_attributes={"y": as_column([0.5, 9])})
    assert graph.to_pyg().y is None


@pytest.mark.parametrize(
    ("convert", "thing"),
    [
        (Graph.from_scipy, np.ones((2, 3))),
        (Graph.from_scipy, "karate"),
        (Graph.from_networkx, [(0, 1)]),
        (Graph.from_pyg, "karate"),
    ],
)
def test_other_things_are_refused(convert, thing):
    with pytest.raises(InputError):
        convert(thing)


def test_layout_takes_a_kind():
    points = explorer.layout(explorer.load("karate"), kind="circular")
    radii = np.linalg.norm(points - points.mean(axis=0), axis=1)
    np.testing.assert_allclose(radii, radii[0], rtol=0.1)
