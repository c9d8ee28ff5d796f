"""Refuse a model that cannot fit in memory, before any of it is allocated."""

import os

from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.models.kind import ModelKind

_USUAL_MEMORY = 16 * 2**30  # where the system does not say


def machine_memory() -> int:
    if not hasattr(os, "sysconf"):
        return _USUAL_MEMORY
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def bytes_needed(settings: ModelKind, graph: Graph, inputs: int, outputs: int) -> int:
    """Roughly what training takes: weights with Adam's state, and values kept for gradients."""
    nodes, edges = graph.node_count, graph.structure.incoming.nnz
    width, copies, matrices, per_node, per_edge = settings.size
    last, fan_out = outputs * copies, settings.traits.fan_out
    if settings.traits.adds_self_loops:
        edges += nodes
    weights = matrices * width * (inputs + (settings.layers - 1) * width + last)
    shown = nodes * ((settings.layers - 1) * width + last)  # each layer's output, for the Trace
    if fan_out:
        batch = settings.batch_size * (fan_out + 1) ** (settings.layers - 1)
        nodes, edges = min(nodes, batch), min(edges, batch * fan_out)
    working = settings.layers * (nodes * width * per_node + edges * per_edge) + 3 * nodes * last
    return 4 * (8 * weights + working + shown)


def check_fits(settings: ModelKind, graph: Graph, inputs: int, outputs: int) -> None:
    needed, memory = bytes_needed(settings, graph, inputs, outputs), machine_memory()
    if needed > 0.8 * memory:
        raise InputError(
            f"This model would need about {needed / 1e9:,.0f} GB of memory on {graph.name}, and "
            f"the computer has {memory / 1e9:,.0f} GB. Use fewer or narrower layers, narrower "
            "inputs, or GraphSAGE with sampled neighbors."
        )
