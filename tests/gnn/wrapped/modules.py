"""Models as users write them, and small data for them."""

import copy

import torch
import torch.nn.functional as F
from torch import nn

from tests.pyg import pyg

gnn, Data = pyg.nn, pyg.data.Data
WIDTH, CLASSES = 5, 3


def node_data(nodes=14, directed=False, seed=0):
    """With loops, a node without edges, and edge values that differ by direction."""
    random = torch.Generator().manual_seed(seed)
    linked = torch.rand(nodes, nodes, generator=random) < (0.2 if directed else 0.1)
    linked = linked if directed else linked | linked.T
    linked[0, 0], linked[1, 2], linked[2, 1], linked[-1], linked[:, -1] = (
        True,
        True,
        True,
        False,
        False,
    )
    edge_index = linked.nonzero().T
    edges, part = edge_index.shape[1], torch.arange(nodes) // CLASSES % 3
    return Data(
        x=3 * torch.randn(nodes, WIDTH, generator=random),
        edge_index=edge_index,
        edge_weight=torch.rand(edges, generator=random) + 0.5,
        edge_attr=torch.randn(edges, 2, generator=random),
        y=torch.arange(nodes) % CLASSES,
        train_mask=part == 0,
        val_mask=part == 1,
        test_mask=part == 2,
    )


def graph_data(count=7, label=lambda at: torch.tensor([at % CLASSES])):
    graphs = [node_data(5 + at, seed=at) for at in range(count)]
    return [
        Data(x=each.x, edge_index=each.edge_index, edge_attr=each.edge_attr, y=label(at))
        for at, each in enumerate(graphs)
    ]


def own_output(module, *arguments, **named):
    """What the user would get, from a copy."""
    with torch.no_grad():
        return copy.deepcopy(module).eval()(*arguments, **named).numpy()


class Two(nn.Module):
    def __init__(self, first, second, end=lambda scores: scores):
        super().__init__()
        self.first, self.second, self.end = first, second, end

    def forward(self, x, edge_index):
        x = F.dropout(self.first(x, edge_index).relu_(), 0.5, self.training)
        return self.end(self.second(x, edge_index))


class Weighted(Two):
    def forward(self, x, edge_index, edge_weight=None):
        return self.second(self.first(x, edge_index, edge_weight).relu(), edge_index, edge_weight)


class WithEdges(Two):
    def forward(self, x, edge_index, edge_attr):
        return self.second(self.first(x, edge_index, edge_attr).relu(), edge_index, edge_attr)


class TakesData(Two):
    def forward(self, data):
        data.x = self.first(data.x, data.edge_index).relu()
        return self.second(data.x, data.edge_index).log_softmax(dim=1)


class Propagating(nn.Module):
    """One layer, and five hops."""

    def __init__(self):
        super().__init__()
        self.linear, self.spread = nn.Linear(WIDTH, CLASSES), gnn.APPNP(5, 0.1, cached=True)

    def forward(self, x, edge_index):
        return self.spread(self.linear(x), edge_index)


class GraphClassifier(nn.Module):
    def __init__(self, outputs=CLASSES, end=lambda scores: scores, width=WIDTH, edge_width=2):
        super().__init__()
        self.first = gnn.GINEConv(gnn.MLP([width, 16, 16]), edge_dim=edge_width)
        self.second = gnn.GATConv(16, 8, heads=2)
        self.head, self.end = nn.Linear(16, outputs), end

    def forward(self, x, edge_index, edge_attr, batch):
        x = self.second(self.first(x, edge_index, edge_attr).relu(), edge_index).relu()
        return self.end(self.head(gnn.global_add_pool(x, batch)))


class Dense(nn.Module):
    """No PyG."""

    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Linear(WIDTH, 6), nn.Linear(6, CLASSES)

    def forward(self, x, adj):
        return self.second(adj @ self.first(adj @ x).tanh())


def gat(layer=gnn.GATConv, end=lambda scores: scores):
    return Two(
        layer(WIDTH, 4, heads=3, dropout=0.5), layer(12, CLASSES, heads=2, concat=False), end
    )


def _sequential():
    first, second = gnn.GraphConv(WIDTH, 6), gnn.TAGConv(6, CLASSES)
    steps = [(first, "x, edge_index -> x"), nn.ReLU(inplace=True), (second, "x, edge_index -> x")]
    return gnn.Sequential("x, edge_index", steps)


PLAIN = ("x", "edge_index")
# How to make each, and the keys that its user would call it with.
NODE_MODELS = {
    "cached gcn": (
        lambda: Weighted(gnn.GCNConv(WIDTH, 6, cached=True), gnn.GCNConv(6, CLASSES, cached=True)),
        (*PLAIN, "edge_weight"),
    ),
    "gat": (gat, PLAIN),
    "gatv2": (lambda: gat(gnn.GATv2Conv), PLAIN),
    "transformer": (
        lambda: WithEdges(
            gnn.TransformerConv(WIDTH, 3, heads=2, edge_dim=2),
            gnn.TransformerConv(6, CLASSES, edge_dim=2),
        ),
        (*PLAIN, "edge_attr"),
    ),
    "sage on a Data": (lambda: TakesData(gnn.SAGEConv(WIDTH, 6), gnn.SAGEConv(6, CLASSES)), None),
    "cheb": (lambda: Two(gnn.ChebConv(WIDTH, 6, K=3), gnn.ChebConv(6, CLASSES, K=2)), PLAIN),
    "appnp": (Propagating, PLAIN),
    "a lone layer": (lambda: gnn.SGConv(WIDTH, CLASSES, K=2, cached=True), (*PLAIN, "edge_weight")),
    "sequential": (_sequential, PLAIN),
    "ready-made gin": (lambda: gnn.GIN(WIDTH, 6, 3, CLASSES, norm="batch_norm", jk="cat"), PLAIN),
    "ready-made sage": (lambda: gnn.GraphSAGE(WIDTH, 6, 2, CLASSES, dropout=0.5), PLAIN),
    "graph norm": (lambda: gnn.GAT(WIDTH, 6, 2, CLASSES, heads=2, norm="graph_norm"), PLAIN),
}


def node_model(name):
    """The module, and a function that gives its own output for a Data."""
    make, keys = NODE_MODELS[name]
    torch.manual_seed(1)
    module = make()
    unused = copy.deepcopy(module)  # whose caches are empty

    def output(data):
        return own_output(unused, *([data.clone()] if keys is None else (data[k] for k in keys)))

    return module, output


def without(data, source, target, directed):
    ends = data.edge_index
    is_cut = (ends[0] == source) & (ends[1] == target)
    if not directed:
        is_cut |= (ends[0] == target) & (ends[1] == source)
    return data.edge_subgraph(~is_cut)
