"""Opening large files, beside networkx, and how long that keeps the window's thread waiting."""

import gc
import tempfile
import threading
import time
from pathlib import Path

import networkx as nx
import numpy as np

import explorer
from tests.benchmarks.harness import seconds, versus, within


def rows():
    with tempfile.TemporaryDirectory() as folder:
        for job, path, peer, target in _files(Path(folder)):
            ours = seconds(lambda path=path: explorer.load(path), repeats=3, warm_up=False)
            theirs = seconds(lambda path=path, peer=peer: peer(path), repeats=1, warm_up=False)
            yield versus(f"Open {job}", ours, "networkx", theirs, target)
            yield within("Longest wait of another thread meanwhile", longest_wait(path), 0.1)


def _files(folder):
    pairs = np.random.default_rng(0).integers(100_000, size=(1_000_000, 2))
    np.savetxt(folder / "g.txt", pairs, fmt="%d")
    yield "a list of 1,000,000 edges", folder / "g.txt", nx.read_edgelist, 5

    lists = (" ".join(map(str, [at, *row])) for at, row in enumerate(pairs[:, 1].reshape(-1, 10)))
    (folder / "g.adjlist").write_text("\n".join(lists))
    yield "adjacency lists, 1,000,000 edges", folder / "g.adjlist", nx.read_adjlist, 2

    network = nx.gnm_random_graph(20_000, 100_000, seed=0)
    for node, values in network.nodes(data=True):
        values.update(name=f"node {node}", team=node % 7)
    nx.set_edge_attributes(network, {e: at / 8 for at, e in enumerate(network.edges)}, "weight")
    nx.write_graphml(network, folder / "g.graphml")
    nx.write_gml(network, folder / "g.gml")
    del network
    yield "GraphML, 100,000 weighted edges", folder / "g.graphml", nx.read_graphml, 2
    yield "GML, 100,000 weighted edges", folder / "g.gml", nx.read_gml, 2


def longest_wait(path):
    """With the cyclic collector off, as it is on the window's workers."""
    worker = threading.Thread(target=explorer.load, args=(path,))
    gc.disable()
    longest, last = 0.0, time.perf_counter()
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
    gc.enable()
    return longest
