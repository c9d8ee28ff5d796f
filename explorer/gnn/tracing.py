"""Apply a Run to a graph and keep everything that the views show."""

from collections.abc import Collection

import torch
from torch import Tensor

from explorer.arrays import Floats
from explorer.gnn.neighborhoods import Neighborhoods
from explorer.gnn.network import Network
from explorer.gnn.parts import Probe
from explorer.gnn.rows import as_rows
from explorer.graph.graph import Graph
from explorer.runs.run import Run
from explorer.runs.trace import Attention, Embeddings, Trace


@torch.no_grad()
def apply_run(
    run: Run,
    graph: Graph,
    epoch: int | None = None,
    *,
    double: bool = False,
    masked_heads: Collection[tuple[int, int]] = (),
    node: int | None = None,
) -> Trace:
    """The model's forward pass without dropout, with the weights of `epoch` (default: the best).

    `double` computes in float64. `masked_heads` are (layer, head) pairs, from 0, whose output is
    zeroed. With `node`, the Trace's `steps` hold that node's intermediate values.
    """
    epoch = run.best_epoch if epoch is None else epoch
    dtype = torch.float64 if double else torch.float32
    network = Network(run.settings, run.recipe.width, len(run.task.class_names))
    network.load_weights(run.weights_at(epoch))
    network.to(dtype).eval()
    inputs = run.recipe.inputs(graph)
    neighbors = Neighborhoods(graph.structure.incoming, dtype)
    probes = [
        Probe(tuple(head for layer, head in masked_heads if layer == index))
        for index in range(run.settings.layers)
    ]
    outputs = [output.numpy() for output in network(as_rows(inputs, dtype), neighbors, probes)]
    attention = tuple(
        Attention(
            neighbors.with_self.source.numpy(),
            neighbors.with_self.target.numpy(),
            probe.per_edge["attention"].T.numpy(),
        )
        for probe in probes
        if "attention" in probe.per_edge
    )
    steps = () if node is None else tuple(_steps(probe, neighbors, node) for probe in probes)
    return Trace(graph, epoch, Embeddings((inputs, *outputs)), attention, outputs[-1], steps)


def _steps(probe: Probe, neighbors: Neighborhoods, node: int) -> dict[str, Floats]:
    """Per-edge values as (the node's edges, heads), then per-node values as vectors."""
    steps = {
        name: values[:, neighbors.with_self.target == node].T.numpy()
        for name, values in probe.per_edge.items()
    }
    for name, rows in probe.per_node.items():
        is_dense = isinstance(rows, Tensor)
        steps[name] = rows[node].numpy() if is_dense else rows.matrix[[node]].toarray()[0]  # type: ignore[index,union-attr]
    return steps
