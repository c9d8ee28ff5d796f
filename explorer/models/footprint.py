"""Refuse a model that cannot fit in memory, before any of it is allocated."""

import os

from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.inputs.recipe import Recipe
from explorer.models.kind import ModelKind
from explorer.tasks.task import Task

_USUAL_MEMORY = 16 * 2**30  # where the system does not say
_PER_WEIGHT = 10  # itself, its gradient, Adam's state, and the copies of some epochs
_PER_ENTRY = 12  # of the adjacency: its indices, both ways, and its weight
_PAIRS_MEASURED = 20_000  # without labels, after each epoch
_NODES_PER_EXAMPLE = 7  # without labels: a node, a neighbor and five others
_WIDEST_DENSE = 32  # of an edge's vector


def machine_memory() -> int:
    if not hasattr(os, "sysconf"):
        return _USUAL_MEMORY
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def bytes_needed(settings: ModelKind, graph: Graph, recipe: Recipe, task: Task | None) -> int:
    """Roughly the most that training takes, and rather more than less. No task, no loss.

    The factors are held against measured peaks in the benchmark `memory_check`.
    """
    nodes, edges = graph.node_count, graph.structure.incoming.nnz
    size, traits, layers = settings.size, settings.traits, settings.layers
    outputs = (task.output_width if task else 0) or settings.width
    last = size.width if task and task.whole_graphs else outputs * size.last_copies
    widths = (layers - 1) * size.width + last  # of all layers together
    if traits.adds_self_loops:
        edges += nodes
    weights = (size.matrices + settings.residual) * size.width * (recipe.width + widths)
    kept = nodes * widths + edges * (_PER_ENTRY + min(recipe.edges.width, _WIDEST_DENSE))
    if traits.fan_out:
        drawn = 1 if task is None or task.has_labels else _NODES_PER_EXAMPLE
        batch = drawn * settings.batch_size * (traits.fan_out + 1) ** (layers - 1)
        nodes, edges = min(nodes, batch), min(edges, batch * traits.fan_out)
    per_node = size.per_node + settings.residual + settings.layer_norm + 2 * bool(settings.dropout)
    per_edge = size.widths_per_edge + (size.widths_per_vector if recipe.edges.width else 0)
    working = nodes * per_node * max(widths, layers * settings.width)
    working += edges * (layers * size.per_edge + widths * per_edge)
    return 4 * (_PER_WEIGHT * weights + kept + working + outputs * _loss_rows(task, nodes, edges))


def _loss_rows(task: Task | None, nodes: int, edges: int) -> int:
    """How many copies of an output row the loss and its gradient hold."""
    if task is None or task.whole_graphs:
        return 0
    if task.predicts_links:
        return 3 * edges
    return 4 * nodes if task.has_labels else 10 * nodes + 4 * min(20 * nodes, _PAIRS_MEASURED)


def check_fits(settings: ModelKind, graph: Graph, recipe: Recipe, task: Task | None) -> None:
    needed, memory = bytes_needed(settings, graph, recipe, task), machine_memory()
    if needed > 0.8 * memory:
        raise InputError(
            f"This model would need about {needed / 1e9:,.0f} GB of memory on {graph.name}, and "
            f"the computer has {memory / 1e9:,.0f} GB. Use fewer or narrower layers, narrower "
            "inputs, or GraphSAGE with sampled neighbors."
        )
