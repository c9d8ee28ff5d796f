from dataclasses import replace

import numpy as np
import pytest
import torch

from explorer import Collection, Graph
from explorer.gnn.batches import Batch, shared_colors
from explorer.gnn.feed import Feed, graph_members
from explorer.gnn.machine import Place
from explorer.gnn.network import Network
from explorer.gnn.ops.sparse import numbered
from explorer.models.kinds import settings_for
from explorer.runs.plan import Plan
from explorer.runs.untrained import untrained_run
from explorer.work import finish

PLACE = Place(torch.float64)


@pytest.mark.parametrize("step", [1, 2**40])
def test_keys_are_numbered_whatever_their_size(step):
    keys = np.array([5, 0, 5, 9, 0]) * step
    examples, numbers = numbered(keys)
    assert len(examples) == 3
    assert keys[examples][numbers].tolist() == keys.tolist()


def small_graphs(directed):
    """So small that they have much in common. With loops, lone nodes, and one of a hub."""
    random = np.random.default_rng(0)
    edges = [random.integers(5, size=(4, 2)) for _ in range(39)] + [[(i, 0) for i in range(1, 20)]]
    graphs = [Graph.from_edges(pairs, directed=directed) for pairs in edges]
    for at, graph in enumerate(graphs):
        weights, labels = random.choice([1.0, 1.0, 1.0, 2.0], (2, graph.edge_count))
        graphs[at] = replace(graph, edge_attributes={"weight": weights, "label": labels})
    return Collection.of(graphs, {"target": np.arange(40) % 2}, "Small")


@pytest.mark.parametrize(("directed", "by_depth"), [(False, True), (True, True), (False, False)])
@pytest.mark.parametrize(
    ("inputs", "edges"), [("constant", "none"), ("degree", "none"), ("constant", None)]
)
@pytest.mark.parametrize(
    ("model", "choices"),
    [
        ("gin", {}),
        ("gin", {"aggregation": "max", "readout": "mean"}),
        ("sage", {"readout": "max"}),
        ("sage", {"aggregator": "max"}),
        ("sage", {"residual": True, "layer_norm": True}),
        ("mlp", {}),
        ("gat", {}),
        ("gcn", {}),
    ],
)
def test_a_batch_gives_every_nodes_scores_and_gradients(
    model, choices, inputs, edges, directed, by_depth
):
    data, chosen = small_graphs(directed), np.array([39, *range(30, 0, -2)])
    settings = settings_for(model, width=4, layers=3, activation="tanh", **choices)
    recipe = untrained_run(data, settings, inputs, edges=edges).recipe
    network = Network(settings, recipe, Plan.for_data(data, model).task(data)).double()
    feed = Feed.of(recipe, data.union, PLACE)
    colors = finish(shared_colors(feed, data.union, recipe.edges.values(data.union), network))
    if model not in ("gat", "gcn") and edges == "none":
        assert colors[-1].max() < data.union.node_count * 0.8
    colors = colors if by_depth else [colors[-1]] * len(colors)
    scores = Batch.of(feed, data.offsets, colors, chosen).scores(network)
    expected = network.read_out(feed.whole(network), graph_members(data.offsets, PLACE))[1][chosen]
    torch.testing.assert_close(scores, expected)
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    torch.testing.assert_close(
        torch.autograd.grad(scores.square().sum(), weights),
        torch.autograd.grad(expected.square().sum(), weights),
    )
