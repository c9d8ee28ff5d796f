import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import explorer
from explorer import Collection, Graph, InputError

EDGES = [(0, 1), (1, 2)]
PATH = Graph.from_edges(EDGES)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"edges": [(0, 1), (1,)]}, "pairs"),
        ({"edges": nx.grid_2d_graph(2, 2)}, "from_networkx"),
        ({"edges": [(0, 2**40)]}, "Number them from 0"),
        ({"edges": [(-3, -2)]}, "outside"),
        ({"node_count": 3.0}, "whole number"),
        ({"ids": ["a", "b", "b"]}, "the id 'b'"),
        ({"positions": [(0, 0), (np.nan, 0), (1, 1)]}, "finite"),
        ({"positions": np.zeros((2, 3))}, "Positions"),
        ({"positions": nx.circular_layout(range(3))}, "Positions"),
        ({"features": [1, 2, 3]}, "Features"),
        ({"node_attributes": {"kind": {0: "x", 1: "y", 2: "x"}}}, "'kind' must be a flat list"),
        ({"node_attributes": {"kind": np.ones((3, 2))}}, "'kind' must be a flat list"),
    ],
)
def test_what_cannot_make_a_graph_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Graph.from_edges(**{"edges": EDGES, **arguments})


def test_iterators_and_plain_lists_will_do():
    graph = Graph.from_edges(iter(EDGES), features=[[1], [2], [3]])
    assert graph.edges.tolist() == [[0, 1], [1, 2]]
    assert graph.features.tolist() == [[1], [2], [3]]
    assert len(Collection.of(PATH for _ in range(2))) == 2
    assert explorer.refine(PATH, start=["a", None, None]).classes == [2, 3]


def test_sparse_features_of_any_format_can_be_cut():
    graph = Graph.from_edges(EDGES, features=sparse.eye_array(3))
    assert graph.subgraph(np.array([2])).features.toarray().tolist() == [[0, 0, 1]]


def test_a_graph_does_not_follow_the_arrays_that_made_it():
    ages, features, positions = np.ones(3), np.ones((3, 1), np.float32), np.ones((3, 2))
    graph = Graph.from_edges(
        EDGES, node_attributes={"age": ages}, features=features, positions=positions
    )
    ages[:] = features[:] = positions[:] = 0
    assert np.c_[graph.attribute("age"), graph.features, graph.positions].all()


@pytest.mark.parametrize(
    "call",
    [
        explorer.refine,
        explorer.layout,
        explorer.ceiling,
        lambda graph: explorer.compare(PATH, graph),
        lambda graph: Collection.of([graph]),
    ],
)
@pytest.mark.parametrize(("given", "way"), [(nx.path_graph(3), "from_networkx"), ("cora", "load")])
def test_what_is_no_graph_is_told_how_to_become_one(call, given, way):
    with pytest.raises(InputError, match=way):
        call(given)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: explorer.refine(PATH, "kind"), "number of rounds"),
        (lambda: explorer.layout(PATH, "tree"), "seed"),
        (lambda: explorer.compare(PATH, PATH, limit=None), "limit"),
        (lambda: explorer.compare(PATH, PATH, start=[0, 1, 0]), "name of an attribute"),
        (lambda: explorer.ceiling(PATH, [0, 1, 0]), "name of an attribute"),
        (lambda: Collection.of([]), "at least one"),
        (lambda: Collection.of([PATH] * 3, {"target": [0, 1]}), "2 values of 'target' for 3"),
    ],
)
def test_other_slips_name_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
