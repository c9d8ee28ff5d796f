"""vs WL on a module whose code is not ours: what is found, and what is not held against it."""

import networkx as nx
import pytest
import torch
import torch.nn.functional as F

import explorer
from explorer.analysis.bound import against_wl, story
from explorer.api.wrapping import model_and_data
from explorer.work import finish
from tests.gnn.wrapped.modules import Data, GraphClassifier, Two, gnn, graph_data
from tests.pyg import pyg

# A hexagon and two triangles, whose nodes WL never tells apart, and a path.
RINGS = [(at, (at + 1) % 6) for at in range(6)] + [
    (6, 7),
    (7, 8),
    (8, 6),
    (9, 10),
    (10, 11),
    (11, 9),
]
PATH = [(at, at + 1) for at in range(12, 20)]
DATA = Data(x=torch.ones(21, 1), edge_index=pyg.utils.to_undirected(torch.tensor(RINGS + PATH).T))


def told(module, data=DATA, depth=2, **choices):
    model, graph = model_and_data(explorer.wrap(module, **choices), data)
    return " ".join(story(finish(against_wl(model, graph)), depth, model.title))


def two(layer=gnn.GraphConv):
    torch.manual_seed(0)
    return Two(layer(1, 16), layer(16, 4))


def with_triangles(module, x, edge_index, adjacency):
    return module(x + adjacency.matrix_power(3).diag()[:, None], edge_index)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (None, "tells apart just the nodes that WL does"),
        (with_triangles, "separates more than WL: it splits 1 class that no round does"),
        (lambda m, x, edge_index: m(F.dropout(x), edge_index), "from a shuffled copy of itself"),
        (lambda m, x, edge_index: m(x.cumsum(0), edge_index), "from a shuffled copy of itself"),
    ],
)
def test_what_separates_too_much_is_found(call, words):
    sentence = told(two(), call=call)
    assert words in sentence
    assert "no bound is claimed" in sentence
    assert ("Usual causes" in sentence) == (call is not None)


def test_reading_degrees_is_no_bug():
    sentence = told(two(gnn.GCNConv), depth=1)
    assert "WL splits only after round 1" in sentence
    assert "A shuffled copy gets the same results" in sentence


def test_rounding_in_float32_is_not_held_against_a_module():
    def in_float32(module, x, edge_index):
        return module(x.float(), edge_index)

    tree = pyg.utils.from_networkx(nx.balanced_tree(7, 3))
    data = Data(x=torch.ones(400, 1), edge_index=tree.edge_index)
    data = data.subgraph(torch.randperm(400, generator=torch.Generator().manual_seed(0)))
    sentence = told(two(), data, call=in_float32)
    assert "4 classes, and WL has 4" in sentence
    assert "A shuffled copy gets the same results" in sentence


def test_a_readout_that_depends_on_the_order_is_found():
    assert "gets the same results" in told(GraphClassifier(), graph_data()[4])
    first_node = Two(gnn.GraphConv(5, 4), gnn.GraphConv(4, 3), lambda rows: rows[:1])
    assert "from a shuffled copy of itself" in told(first_node, graph_data()[4])
