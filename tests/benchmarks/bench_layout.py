"""Layout beside igraph's Fruchterman-Reingold for speed, and Graphviz's sfdp for purity."""

import csv
import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import igraph
import numpy as np

import explorer
from explorer.graph.generators import generate
from tests.benchmarks.harness import Row, duration, seconds, versus
from tests.graph.drawings import purity


def social_network(folder, stem, column):
    with (folder / f"{stem}_target.csv").open(encoding="utf-8") as file:
        classes = [row[column] for row in csv.DictReader(file)]
    edges = np.loadtxt(folder / f"{stem}_edges.csv", int, delimiter=",", skiprows=1)
    return explorer.Graph.from_edges(edges, len(classes), node_attributes={"target": classes})


def sfdp(graph):
    nodes = "".join(f"{node};" for node in range(graph.node_count))
    edges = "".join(f"{a}--{b};" for a, b in graph.edges.tolist())
    source = f"graph{{node[shape=point];{nodes}{edges}}}"
    drawn = subprocess.run(
        ["sfdp", "-Tjson0"], input=source, capture_output=True, text=True, check=True
    )
    return np.array([node["pos"].split(",") for node in json.loads(drawn.stdout)["objects"]], float)


def side_by_side(name, graph):
    peer = igraph.Graph(graph.node_count, graph.edges.tolist())
    # A new Graph each time, so that building the adjacency matrix counts too.
    ours = seconds(
        lambda: explorer.layout(explorer.Graph.from_edges(graph.edges, graph.node_count))
    )
    theirs = seconds(peer.layout_fruchterman_reingold, repeats=3, warm_up=False)
    yield versus(f"Layout, {name}", ours, "igraph FR", theirs, 5)
    job, classes = f"Layout purity, {name}", graph.attribute("target")
    worst = min(purity(explorer.layout(graph, seed=seed), classes) for seed in range(3))
    if shutil.which("sfdp") is None:
        yield Row(job, f"{worst:.3f}", "skipped: Graphviz's sfdp is not installed")
    else:
        bar = purity(sfdp(graph), classes)
        yield Row(job, f"{worst:.3f}", f"sfdp {bar:.3f}", target="no lower", met=worst >= bar)


def million():
    graph = generate("block-model", blocks=20, size=50_000, inside=9.0, outside=1.0)
    drawings = []
    taken = seconds(lambda: drawings.append(explorer.layout(graph)), repeats=1, warm_up=False)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    gigabytes = peak / (1e9 if sys.platform == "darwin" else 1e6)
    found = purity(drawings[0], graph.attribute("target"))
    ours = f"{duration(taken)}, {gigabytes:.2f} GB, purity {found:.2f}"
    return Row("Layout, 1M nodes, 5M edges", ours, target="under 3 GB", met=gigabytes < 3)


def rows():
    if data := os.environ.get("GNN_EXPLORER_DATA"):
        folder = Path(data) / "formats" / "csv"
        yield from side_by_side("Cora", explorer.load("cora"))
        yield from side_by_side("LastFM", social_network(folder, "lastfm_asia", "target"))
        yield from side_by_side("Facebook", social_network(folder, "musae_facebook", "page_type"))
    else:
        yield Row("Layout of real graphs", "skipped: GNN_EXPLORER_DATA is not set")
    yield million()
