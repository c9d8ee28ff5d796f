"""Explanations: against GNNExplainer on Cora, on a hub, and against Mutagenicity's known motifs."""

import os
import time
import zipfile
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from PySide6.QtWidgets import QApplication
from sklearn.metrics import roc_auc_score

import explorer
from explorer.explaining.explanation import explain
from explorer.explaining.subject import Subject
from explorer.graph.roles import TEST
from explorer.graph.structure import edge_keys
from explorer.models.intervention import Intervention
from explorer.work import finish
from tests.benchmarks.bench_large_training import peak_megabytes
from tests.benchmarks.harness import Row, duration, seconds, versus, within
from tests.benchmarks.offscreen import driven_window
from tests.benchmarks.pyg_peer import edge_index
from tests.pyg import pyg

NODES = 30


class PeerGAT(torch.nn.Module):
    """PyG's layers, holding a run's weights."""

    def __init__(self, run):
        super().__init__()
        self.layers = torch.nn.ModuleList()
        for index in range(run.depth):
            ours = {name: torch.tensor(values) for name, values in run.layer_weights(index).items()}
            heads, width = ours["a_own"].shape
            layer = pyg.nn.GATConv(len(ours["weight"]), width, heads, concat=index < run.depth - 1)
            theirs = {"lin.weight": ours["weight"].T, "bias": ours["bias"]}
            theirs |= {"att_src": ours["a_neighbor"][None], "att_dst": ours["a_own"][None]}
            layer.load_state_dict(theirs)
            self.layers.append(layer)
        self.eval()

    def forward(self, x, edge_index):
        for layer in self.layers[:-1]:
            x = torch.nn.functional.elu(layer(x, edge_index))
        return self.layers[-1](x, edge_index)


def rows():
    yield from _hub()  # first, while the process is small
    cora = explorer.load("cora")
    run = explorer.train(cora, "gat")
    nodes = _typical_nodes(run, cora)
    yield from _against_gnn_explainer(run, cora, nodes)
    yield from _clicks(run, nodes)
    molecules = explorer.load("mutagenicity")
    yield from _mutagens(explorer.train(molecules, "gin", epochs=60), molecules)


def _typical_nodes(run, graph):
    """Test nodes with 10 to 120 edges in reach."""
    drawn = np.random.default_rng(0).permutation(run.task.members(TEST))
    near = graph.structure.incoming
    return [
        n for n in drawn.tolist() if 10 <= graph.structure.degrees[near[[n]].indices].sum() <= 120
    ][:NODES]


def _against_gnn_explainer(run, graph, nodes):
    torch.manual_seed(0)
    torch.set_num_threads(1)  # as we use on a graph of this size; more make it no quicker
    trace, peer = explorer.apply(run, graph), PeerGAT(run)
    x, edges = torch.from_numpy(trace.embeddings[0]), edge_index(graph)
    np.testing.assert_allclose(peer(x, edges).detach(), trace.scores, atol=1e-4)
    explainer = pyg.explain.Explainer(
        peer,
        pyg.explain.GNNExplainer(epochs=100),
        explanation_type="model",
        edge_mask_type="object",
        model_config={
            "mode": "multiclass_classification",
            "task_level": "node",
            "return_type": "raw",
        },
    )

    def theirs(node):
        kept, local, at, _ = pyg.utils.k_hop_subgraph(node, 2, edges, relabel_nodes=True)
        mask = explainer(x[kept], local, index=int(at)).edge_mask
        pairs = kept[local].T[mask.argsort(descending=True)].tolist()
        return list(dict.fromkeys(tuple(sorted(pair)) for pair in pairs))[:3]

    def ours(node):
        return explorer.explain(run, graph, node).removal(3)

    def fall(node, pairs):
        off = Intervention(edges=tuple(graph.structure.find_edge(*pair) for pair in pairs))
        after, label = finish(run.apply(graph, intervention=off)), trace.predictions[node]
        return trace.probabilities[node, label] - after.probabilities[node, label]

    def measured(method):
        method(nodes[0])
        start = time.process_time()
        found = [method(node) for node in nodes]
        return (time.process_time() - start) / len(nodes), np.mean(
            list(map(fall, nodes, found, strict=True))
        )

    (our_time, our_fall), (their_time, their_fall) = measured(ours), measured(theirs)
    yield Row(
        f"Cora, GAT: fall in probability without three edges, mean of {NODES} nodes",
        *(f"{our_fall:.3f}", f"GNNExplainer {their_fall:.3f}", f"{our_fall / their_fall:.1f}x"),
        *("2x", our_fall >= 2 * their_fall),
    )
    job = "Cora, GAT: explain a node and find those three edges, CPU time"
    yield versus(job, our_time, "GNNExplainer", their_time, 10)


def _hub():
    """100 neighbors with 99 more each. Every pass is alike, so the first 200 stand for all."""
    count = 10_001
    parents = np.r_[np.zeros(100, int), np.repeat(np.arange(1, 101), 99)]
    random = np.random.default_rng(0)
    graph = explorer.Graph.from_edges(
        np.column_stack([np.arange(1, count), parents]),
        features=random.normal(size=(count, 32)),
        node_attributes={"target": random.integers(3, size=count)},
    )
    work = explain(Subject.of(explorer.train(graph, "gat", epochs=1), graph, [0]))
    times = [time.perf_counter(), *(time.perf_counter() for _ in islice(work, 200))]
    work.close()
    job, waits, peak = "A hub with 10,000 edges in reach", np.diff(times), peak_megabytes()
    yield within(f"{job}: longest wait for progress or to cancel", waits.max(), 1)
    yield Row(f"{job}: all edges, projected", duration(np.median(waits) * 10_000))
    yield Row(f"{job}: peak memory of the process", f"{peak:,.0f} MB", "", "", "1 GB", peak < 1000)


def _clicks(run, nodes):
    """From selecting a node until its colors are painted."""
    with driven_window() as app:
        app.open("cora")
        app.workspace.training.adopt([run])
        app.tab("Explain")

        def click():
            app.workspace.sheet.select([node := next(upcoming)])
            title = f"node {app.graph.node_name(node)} "
            while title not in getattr(app.canvas.frames.latest, "look", app.look).legend.title:
                QApplication.processEvents()
                time.sleep(0.0002)
            app.canvas.repaint()

        upcoming = iter(nodes)
        yield within("Cora, GAT: from a click to its explanation", seconds(click, NODES - 1), 0.1)


def _mutagens(run, molecules):
    motif_edges = _motif_edges()
    is_mutagen = run.task.labels == run.task.class_names.index("mutagen")
    is_right = explorer.apply(run, molecules).graph_predictions == run.task.labels
    areas = []
    for index in np.flatnonzero(is_mutagen & is_right).tolist():
        graph, first = molecules[index], molecules.offsets[index]
        if 0 < np.isin(edge_keys(graph.edges + first, False), motif_edges).mean() < 1:
            why = explorer.explain(run, graph)
            is_motif = np.isin(edge_keys(why.edges + first, False), motif_edges)
            areas.append(roc_auc_score(is_motif, why.effects))
    job = f"Mutagenicity, GIN: mean AUC of NO2 and NH2 bonds, {len(areas):,} mutagens found right"
    yield Row(job, f"{np.mean(areas):.3f}", target="0.9", met=np.mean(areas) >= 0.9)


def _motif_edges():
    """Luo et al.'s marks, read here alone: the app's reader passes over their file."""
    with zipfile.ZipFile(
        Path(os.environ["GNN_EXPLORER_DATA"]) / "tu" / "Mutagenicity.zip"
    ) as files:
        pairs = np.loadtxt(files.open("Mutagenicity_A.txt"), int, delimiter=",") - 1
        return edge_keys(pairs[np.loadtxt(files.open("Mutagenicity_edge_gt.txt")) == 1], False)
