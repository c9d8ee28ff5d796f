"""The same models in PyTorch Geometric, set up for speed as its documentation advises.

That means a CSR adjacency where a layer can multiply by one, and fused Adam. `epochs` does the work
of one of our epochs per step: train, then evaluate without dropout.
"""

from itertools import pairwise

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from explorer import Collection
from explorer.arrays import dense
from explorer.graph.collection import nodes_of
from explorer.graph.roles import PART_NAMES, TRAIN
from tests.pyg import pyg


class NormalizedSAGE(nn.Module):
    """SAGEConv has no L2 step before its weights, so this is built from PyG's aggregation."""

    def __init__(self, inputs, outputs):
        super().__init__()
        self.mean, self.linear = pyg.nn.SimpleConv("mean"), nn.Linear(2 * inputs, outputs)

    def forward(self, x, edges):
        return self.linear(functional.normalize(torch.cat([x, self.mean(x, edges)], dim=1)))


def layer(settings, inputs, outputs, is_last, edge_inputs):
    if settings.model == "gat":
        heads = 1 if is_last else settings.heads
        return pyg.nn.GATConv(
            inputs, outputs // heads, heads, dropout=settings.dropout, add_self_loops=False
        )
    if settings.model == "gin":
        between = {"relu": nn.ReLU, "elu": nn.ELU, "tanh": nn.Tanh}[settings.activation]()
        mlp = nn.Linear(inputs, settings.width), between, nn.Linear(settings.width, outputs)
        if edge_inputs:
            return pyg.nn.GINEConv(nn.Sequential(*mlp), settings.epsilon, edge_dim=edge_inputs)
        return pyg.nn.GINConv(nn.Sequential(*mlp), settings.epsilon)
    if settings.normalize == "before":
        return NormalizedSAGE(inputs, outputs)
    return pyg.nn.SAGEConv(inputs, outputs, normalize=settings.normalize == "after" and not is_last)


class Model(nn.Module):
    def __init__(self, settings, recipe, task):
        super().__init__()
        self.settings, classes, edge_inputs = settings, task.output_width, recipe.edges.width
        self.embed = nn.Linear(recipe.width, settings.width) if edge_inputs else nn.Identity()
        hidden = settings.width * (settings.heads if settings.model == "gat" else 1)
        widths = [
            settings.width if edge_inputs else recipe.width,
            *[hidden] * (settings.layers - 1),
            hidden if task.whole_graphs else classes,
        ]
        self.last = None if task.whole_graphs else settings.layers - 1
        self.layers = nn.ModuleList(
            layer(settings, *sizes, index == self.last, edge_inputs)
            for index, sizes in enumerate(pairwise(widths))
        )
        if task.whole_graphs:
            pooled = sum(widths[1:])
            self.classify = nn.Linear(pooled, classes)
            if settings.predictor == "mlp":
                self.classify = nn.Sequential(nn.Linear(pooled, pooled), nn.ReLU(), self.classify)

    def forward(self, x, edges, batch=None, *edge_attr):
        settings, outputs, x = self.settings, [], self.embed(x)
        for index, convolve in enumerate(self.layers):
            rate = settings.dropout if index else settings.input_dropout
            x = convolve(functional.dropout(x, rate, self.training), edges, *edge_attr)
            x = x if index == self.last else getattr(functional, settings.activation)(x)
            outputs.append(x)
        if batch is None:
            return x
        pooled = torch.cat([pyg.nn.global_add_pool(h, batch) for h in outputs], dim=1)
        return self.classify(functional.dropout(pooled, settings.dropout, self.training))


def edge_index(graph):
    return torch.tensor(np.array(graph.structure.incoming.nonzero()[::-1]), dtype=torch.int64)


def edge_attr(recipe, graph):
    vectors = recipe.edges.values(graph).vectors
    return None if vectors is None else torch.from_numpy(vectors[graph.structure.entry_edges])


def epochs(data, plan, csr, compiled=False):
    """`csr` chooses between a CSR adjacency and a list of edges. GINE takes only the list."""
    settings, task, graph = plan.settings, plan.task(data), nodes_of(data)
    recipe = plan.recipe(data, task)
    x, y = torch.from_numpy(dense(recipe.inputs(graph))), torch.from_numpy(task.labels)
    loss_of = functional.cross_entropy
    if not task.classifies:
        y, loss_of = ((y - y.mean()) / y.std()).float()[:, None], functional.mse_loss
    parts = [torch.from_numpy(task.members(part)) for part in PART_NAMES]
    model = Model(settings, recipe, task)
    if compiled:
        model.compile()
    optimizer = torch.optim.Adam(
        model.parameters(), settings.learning_rate, weight_decay=settings.weight_decay, fused=True
    )

    def prepared(edges, count):
        if settings.model == "gat":
            edges = pyg.utils.add_self_loops(edges, num_nodes=count)[0]
        return pyg.utils.to_torch_csr_tensor(edges.flip(0), size=count) if csr else edges

    def given(vectors):
        return () if vectors is None else (vectors,)

    whole = x, prepared(edge_index(graph), len(x))
    if isinstance(data, Collection):
        whole += (torch.from_numpy(data.graph_index), *given(edge_attr(recipe, graph)))
        examples = [
            pyg.data.Data(
                x[slice(*data.offsets[g : g + 2])],
                edge_index(data[g]),
                edge_attr(recipe, data[g]),
                y=y[g : g + 1],
            )
            for g in task.members(TRAIN).tolist()
        ]
        loader = pyg.loader.DataLoader(examples, settings.batch_size, shuffle=True)

    def batches():
        if not task.whole_graphs:
            yield model(*whole)[parts[TRAIN]], y[parts[TRAIN]]
            return
        for batch in loader:
            edges = prepared(batch.edge_index, len(batch.x))
            yield model(batch.x, edges, batch.batch, *given(batch.edge_attr)), batch.y

    while True:
        model.train()
        for scores, labels in batches():
            optimizer.zero_grad()
            loss_of(scores, labels).backward()
            optimizer.step()
        with torch.no_grad():
            scores = model.eval()(*whole)
            losses = loss_of(scores, y, reduction="none")
            right = scores.argmax(1) == y if task.classifies else (scores - y).abs()
            measures = [(losses[p].mean().item(), right[p].float().mean().item()) for p in parts]
        yield measures
