"""Over-smoothing: how alike the nodes' embeddings are at each depth."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.analysis.similarity import unit_rows
from explorer.arrays import Floats, Ints, Matrix
from explorer.graph.graph import Graph
from explorer.models.model import Blueprint
from explorer.models.trace import Trace
from explorer.runs.untrained import untrained_run
from explorer.work import Progress, Work

DEEP_LAYERS = 16
COLLAPSED = 0.05  # of the nodes' widest distance: with less left, they are over-smoothed
_LARGE = 20_000  # nodes, from which a rough picture comes first
_PAIRS = 2000  # for an estimate
_FIRST_LAYERS = 1, 4


@dataclass(frozen=True, eq=False)
class Smoothing:
    """By depth, half the mean squared distance of unit vectors: one minus their cosine."""

    neighbors: Floats  # NaN without edges
    any_two: Floats  # NaN for a single node
    is_estimate: bool = False


def smoothing(trace: Trace) -> Work[Smoothing]:
    """Over all pairs. On a large graph, an estimate comes first."""
    from scipy import sparse

    rough = estimated(trace) if trace.graph.node_count >= _LARGE else None
    yield Progress("Measuring", 0, rough)
    links = trace.graph.structure.incoming.astype(np.float64)
    links = links - sparse.diags_array(links.diagonal())
    count, ends = links.shape[0], links.sum(axis=0) + links.sum(axis=1)
    neighbors, any_two = [], []
    for rows in trace.embeddings.matrices:
        unit = unit_rows(rows)
        squares = (unit * unit).sum(axis=1)
        neighbors.append(ends @ squares / 2 - (unit * (links @ unit)).sum())
        any_two.append(count * squares.sum() - (unit.sum(axis=0) ** 2).sum())
        yield Progress("Measuring", len(any_two) / len(trace.embeddings), rough)
    return Smoothing(
        np.maximum(neighbors, 0) / (links.sum() or np.nan),
        np.maximum(any_two, 0) / (count * (count - 1) or np.nan),
    )


def estimated(trace: Trace) -> Smoothing:
    """From a sample of the edges, and one of all pairs."""
    graph, random = trace.graph, np.random.default_rng(0)
    edges = graph.edges[random.integers(graph.edge_count, size=_PAIRS if graph.edge_count else 0)]
    pairs = random.integers(graph.node_count, size=(_PAIRS, 2))
    near, far = (
        np.array([_mean_distance(rows, each) for rows in trace.embeddings.matrices])
        for each in (edges, pairs)
    )
    return Smoothing(near, far, is_estimate=True)


def _mean_distance(rows: Matrix, pairs: Ints) -> float:
    one, other = pairs[pairs[:, 0] != pairs[:, 1]].T
    if not len(one):
        return np.nan
    gaps = unit_rows(rows[one]) - unit_rows(rows[other])
    return float((gaps * gaps).sum()) / 2 / len(one)


def deepened(blueprint: Blueprint, graph: Graph) -> Work[Trace]:
    """This kind of model with many random layers. On a large graph, the first come early."""
    yield Progress("Building a deep model")
    if graph.node_count >= _LARGE:
        for layers in (*_FIRST_LAYERS, DEEP_LAYERS):
            trace = yield from first_layers(blueprint, graph, layers, double=False)
            if not np.isfinite(trace.embeddings[-1]).all():
                break  # sums over hubs can outgrow single precision
            yield Progress("Building a deep model", None, trace)
        else:
            return trace
    return (yield from first_layers(blueprint, graph, DEEP_LAYERS, double=True))


def first_layers(blueprint: Blueprint, graph: Graph, layers: int, double: bool) -> Work[Trace]:
    """Layers draw their weights in order, so a longer model begins with the same ones."""
    # One more, because a last layer is unlike the others.
    settings = replace(blueprint.settings, layers=layers + 1)
    run = untrained_run(graph, settings, blueprint.inputs, outputs=1, edges=blueprint.edges)
    trace = yield from run.apply(graph, double=double)
    return replace(trace, embeddings=trace.embeddings[:-1], attention=())


def smoothing_story(found: Smoothing, depth: int) -> str:
    if depth >= len(found.any_two):
        return f"Layer {depth} is still being computed."
    story = _story(found, depth)
    return f"Estimated from {_PAIRS:,} pairs, for now. {story}" if found.is_estimate else story


def _story(found: Smoothing, depth: int) -> str:
    near, far = found.neighbors[depth], found.any_two[depth]
    widest = np.max(found.any_two[: depth + 1])
    if np.isnan(near):
        return "Without edges between nodes, there is nothing to smooth."
    if widest < 1e-9:
        return "All nodes point the same way, so there is no difference to lose."
    if far < COLLAPSED * widest:
        return f"Over-smoothed: two nodes are {far / widest:.1%} as far apart as they once were."
    return f"On average, neighbors are {near / far:.0%} as far apart as any two nodes."
