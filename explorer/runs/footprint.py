"""Refuse a model that cannot fit in memory, before any of it is allocated."""

import os

from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.runs.settings import Settings

_USUAL_MEMORY = 16 * 2**30  # where the system does not say


def machine_memory() -> int:
    if not hasattr(os, "sysconf"):
        return _USUAL_MEMORY
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def bytes_needed(settings: Settings, graph: Graph, inputs: int, outputs: int) -> int:
    """Roughly what training takes: weights with Adam's state, and values kept for gradients."""
    nodes, edges = graph.node_count, graph.structure.incoming.nnz
    width, last = settings.width, outputs
    matrices, per_node, per_edge = 1, 5, 0  # per layer: in hidden widths, and per edge in numbers
    if settings.model == "gat":
        width, last = width * settings.heads, outputs * settings.output_heads
        matrices = 1 + settings.gatv2 + settings.separate_features
        per_edge = 16 * settings.heads + 4 * width * settings.gatv2
        edges += nodes
    elif settings.model == "gin":
        matrices, per_node = settings.mlp_layers, 3 + 2 * settings.mlp_layers
    elif settings.model == "sage":
        matrices = {"mean": 2, "max": 3, "lstm": 10}[settings.aggregator]
        per_edge = 16 * width * (settings.aggregator == "lstm")
    weights = matrices * width * (inputs + (settings.layers - 1) * width + last)
    shown = nodes * ((settings.layers - 1) * width + last)  # each layer's output, for the Trace
    if settings.fan_out:
        batch = settings.batch_size * (settings.fan_out + 1) ** (settings.layers - 1)
        nodes, edges = min(nodes, batch), min(edges, batch * settings.fan_out)
    working = settings.layers * (nodes * width * per_node + edges * per_edge) + 3 * nodes * last
    return 4 * (8 * weights + working + shown)


def check_fits(settings: Settings, graph: Graph, inputs: int, outputs: int) -> None:
    needed, memory = bytes_needed(settings, graph, inputs, outputs), machine_memory()
    if needed > 0.8 * memory:
        raise InputError(
            f"This model would need about {needed / 1e9:,.0f} GB of memory on {graph.name}, and "
            f"the computer has {memory / 1e9:,.0f} GB. Use fewer or narrower layers, narrower "
            "inputs, or GraphSAGE with sampled neighbors."
        )
