"""The exact search beside igraph's bliss: on shuffled copies, and on duplicates in collections."""

import os
import random
from dataclasses import replace

import igraph
import numpy as np

import explorer
from explorer.graph.gallery import GALLERY
from explorer.wl.comparison import shuffled_copy
from tests.benchmarks.harness import seconds, versus, within


def from_igraph(network):
    pairs = network.get_edgelist()
    return explorer.Graph.from_edges(pairs, network.vcount(), directed=network.is_directed())


def to_igraph(graph):
    return igraph.Graph(graph.node_count, graph.edges.tolist(), graph.directed)


def rooks_and_shrikhandes():
    parts = [to_igraph(graph) for graph in GALLERY["shrikhande"].build()]
    return igraph.disjoint_union(parts * 4).complementer(loops=False)


def ring_of(kinds):
    """Rook's (0) and Shrikhande (1) graphs, each under a hub, and the hubs in a ring."""
    parts = [to_igraph(graph) for graph in GALLERY["shrikhande"].build()]
    network = igraph.disjoint_union([parts[kind] for kind in kinds])
    nodes, hubs = network.vcount(), len(kinds)
    network.add_vertices(hubs)
    network.add_edges((node, nodes + node // 16) for node in range(nodes))
    network.add_edges((nodes + hub, nodes + (hub + 1) % hubs) for hub in range(hubs))
    return network


def paley(prime):
    squares = {number**2 % prime for number in range(1, prime)}
    return igraph.Graph([(a, b) for a in range(prime) for b in range(a) if a - b in squares])


Network = igraph.Graph
FAMILIES = {
    "preferential attachment, 80k nodes": (lambda: Network.Barabasi(80_000, 3), 2),
    "the complement of 4 rook's and 4 Shrikhande graphs": (rooks_and_shrikhandes, 1),
    "random, 50k nodes": (lambda: Network.Erdos_Renyi(50_000, m=200_000), 1),
    "directed, 50k nodes": (lambda: Network.Erdos_Renyi(50_000, m=200_000, directed=True), 1),
    "dense, 1,000 nodes": (lambda: Network.Erdos_Renyi(1000, 0.5), 1),
    "a tree of 10k nodes": (lambda: Network.Barabasi(10_000, 1), 1),
    "3-regular, 5,000 nodes": (lambda: Network.K_Regular(5000, 3), 1),
    "30-regular, 600 nodes": (lambda: Network.K_Regular(600, 30), 1),
    "a 200 by 200 grid": (lambda: Network.Lattice([200, 200], circular=False), 1),
    "a hypercube of 4,096 nodes": (lambda: Network.Hypercube(12), 1),
    "the Paley graph of 401 nodes": (lambda: paley(401), 1),
    "a ring of 8 strongly regular pieces": (lambda: ring_of([0, 1] * 4), 1),
    "the karate club": (lambda: Network.Famous("Zachary"), 1),
}
LOOKALIKES = {
    "tori of 10k nodes": lambda: (Network.Lattice([100, 100]), Network.Lattice([50, 200])),
    "tori of 1,200 nodes": lambda: (Network.Lattice([30, 40]), Network.Lattice([20, 60])),
    "rings of 8 strongly regular pieces": lambda: (ring_of([0, 1] * 4), ring_of([0, 0, 1, 1] * 2)),
}


def pair_row(job, networks, verdict, target):
    left, right = (shuffled_copy(from_igraph(each), seed) for seed, each in enumerate(networks, 1))
    a, b = to_igraph(left), to_igraph(right)
    assert explorer.compare(left, right).verdict == verdict
    ours, bliss = (
        seconds(lambda: explorer.compare(left, right)),
        seconds(lambda: a.isomorphic_bliss(b), 3),
    )
    return versus(job, ours, "bliss", bliss, target)


def distinct_graphs(collection):
    """On a new structure, so that nothing is left from the last call."""
    union = replace(collection.union, structure=replace(collection.union.structure))
    groups = explorer.lookalikes(replace(collection, union=union))
    return len(collection) - sum(len(copies) - 1 for group in groups for copies in group.copies)


def duplicates_row(job, collection):
    networks = [to_igraph(graph) for graph in collection]

    def canonical_forms():
        relabeled = (each.permute_vertices(each.canonical_permutation()) for each in networks)
        return {(each.vcount(), frozenset(each.get_edgelist())) for each in relabeled}

    assert distinct_graphs(collection) == len(canonical_forms())
    ours = seconds(lambda: distinct_graphs(collection))
    return versus(job, ours, "bliss's canonical forms", seconds(canonical_forms), 1)


def small_graphs(count, nodes):
    pairs = np.argwhere(np.triu(np.ones((nodes, nodes)), 1))
    graphs, edges = np.nonzero(np.random.default_rng(0).random((count, len(pairs))) < 0.5)
    union = explorer.Graph.from_edges(pairs[edges] + nodes * graphs[:, None], count * nodes)
    return explorer.Collection(union, nodes * np.arange(count + 1))


def rows():
    random.seed(0)  # igraph draws from it
    for family, (build, target) in FAMILIES.items():
        yield pair_row(f"Isomorphic pair: {family}", [build()] * 2, "isomorphic", target)
    for family, build in LOOKALIKES.items():
        yield pair_row(f"A pair that fools WL: {family}", build(), "fooled", 1)
    yield duplicates_row("Duplicates among 3,000 six-node graphs", small_graphs(3000, 6))
    if os.environ.get("GNN_EXPLORER_DATA"):
        yield duplicates_row("Duplicates in IMDB-BINARY", explorer.load("imdb-binary"))
    many = small_graphs(50_000, 7)
    job = "Duplicates among 50,000 seven-node graphs"
    yield within(job, seconds(lambda: distinct_graphs(many), 3), 3)
