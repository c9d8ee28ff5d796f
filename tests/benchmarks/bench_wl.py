"""WL refinement beside networkx and PyG, and the exact search on hard pairs."""

import os
import tracemalloc
import warnings
from collections import Counter

import networkx as nx
import numpy as np
import torch

import explorer
from explorer.graph.generators import generate
from explorer.wl.comparison import join, round_of_2fwl, shuffled_copy
from explorer.work import finish
from tests.benchmarks.harness import Row, duration, seconds, versus, within
from tests.pyg import pyg
from tests.support import random_graph

ROUNDS = 4


def networkx_seconds(graph, repeats, edges=None):
    """Each side starts from its own graph object, already built."""
    network = nx.empty_graph(graph.node_count)
    if edges is None:
        network.add_edges_from(graph.edges.tolist())
    else:
        rows = zip(*graph.edges.T.tolist(), graph.edge_attributes[edges].tolist(), strict=True)
        network.add_weighted_edges_from(rows, weight=edges)

    def hashes():
        with warnings.catch_warnings(action="ignore"):  # that its hashes changed in version 3.5
            nx.weisfeiler_lehman_subgraph_hashes(network, edges, iterations=ROUNDS)

    return seconds(hashes, repeats, warm_up=False)


def fastest_peer(graph, repeats):
    edge_index = torch.from_numpy(np.array(graph.structure.incoming.nonzero(), dtype=np.int64))

    def wl_conv():
        colors = torch.zeros(graph.node_count, dtype=torch.long)
        for _ in range(ROUNDS):
            colors = pyg.nn.WLConv()(colors, edge_index)

    times = {
        "networkx": networkx_seconds(graph, repeats),
        "PyG": seconds(wl_conv, repeats, warm_up=False),
    }
    return min(times.items(), key=lambda item: item[1])


def every_round(graph, edges=None):
    refinement = explorer.refine(graph, ROUNDS, edges=edges)
    return [refinement.colors(depth) for depth in range(1, ROUNDS + 1)]


def path(count):
    return explorer.Graph.from_edges(np.c_[np.arange(count - 1), np.arange(1, count)])


def peak_bytes(graph):
    tracemalloc.start()
    explorer.refine(graph)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def verdicts_row(job, decide, pairs, expected, limit=None):
    answers = Counter()
    time_taken = seconds(lambda: answers.update(decide(*pair) for pair in pairs), 1, warm_up=False)
    assert answers == expected, answers
    return Row(job, duration(time_taken)) if limit is None else within(job, time_taken, limit)


def verdict(left, right):
    return explorer.compare(left, right).verdict


def separates(left, right):
    return finish(round_of_2fwl(left, *finish(join(left, right, None)))) is not None


def rows():
    large, small = random_graph(100_000, 500_000), random_graph(2708, 5278)
    for job, graph, repeats, target in (
        ("WL, 4 rounds, 100k nodes and 500k edges", large, 3, 50),
        ("WL, 4 rounds, Cora's size", small, 9, 20),
    ):
        ours = seconds(lambda graph=graph: every_round(graph), 15)
        yield versus(job, ours, *fastest_peer(graph, repeats), target)

    power_law = generate("barabasi-albert", nodes=100_000, links=5)
    job = "WL, 4 rounds, a power-law graph of 100k nodes and 500k edges"
    ours = seconds(lambda: every_round(power_law), 15)
    yield versus(job, ours, "networkx", networkx_seconds(power_law, 1), 100)
    kinds = np.random.default_rng(0).integers(4, size=large.edge_count)
    bonds = np.array(["single", "double", "triple", "aromatic"])[kinds]
    labels = {"numbers": kinds, "words": bonds}
    labeled = explorer.Graph.from_edges(large.edges, large.node_count, edge_attributes=labels)
    for edges in labels:
        job = f"WL, 4 rounds, 100k nodes, with {edges} as edge labels"
        ours = seconds(lambda edges=edges: every_round(labeled, edges), 9)
        yield versus(job, ours, "networkx", networkx_seconds(labeled, 1, edges), 50)

    long_path = path(100_000)
    ours = seconds(lambda: explorer.refine(long_path))
    ratio = ours / seconds(lambda: explorer.refine(large, ROUNDS))
    job = "WL until stable, a path of 100k nodes"
    yield Row(job, duration(ours), "", f"{ratio:.1f}x the random graph", "under 20x", ratio < 20)
    short, long = peak_bytes(path(50_000)), peak_bytes(path(100_000))
    ratio = long / short
    job = "Peak memory on that path"
    yield Row(job, f"{long / 1e6:.1f} MB", "", f"{ratio:.1f}x a path of 50k", "linear", ratio < 2.2)

    triangles, mixed = (
        explorer.Graph.from_edges(list(nx.disjoint_union_all(map(nx.cycle_graph, sizes)).edges))
        for sizes in ([3] * 8, [3] * 6 + [6])
    )
    job = "8 triangles against 6 and a hexagon"
    yield within(job, seconds(lambda: verdict(triangles, mixed)), 0.1)

    if os.environ.get("GNN_EXPLORER_DATA"):
        graphs = list(explorer.load("brec"))
        pairs = list(zip(graphs[::2], graphs[1::2], strict=True))
        copies = [(graph, shuffled_copy(graph)) for graph in graphs[::2]]
        for decide in (verdict, separates):  # compiles the loops
            decide(*pairs[1])
        yield verdicts_row("BREC: 400 pairs fool WL", verdict, pairs, {"fooled": 400}, 20)
        yield verdicts_row("BREC: 400 shuffled copies", verdict, copies, {"isomorphic": 400})
        yield verdicts_row("BREC: 2-FWL separates 270", separates, pairs, {True: 270, False: 130})
