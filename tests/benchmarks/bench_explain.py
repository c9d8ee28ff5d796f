"""Explanations: against GNNExplainer on Cora, and against Mutagenicity's known motifs."""

import os
import time
import zipfile
from pathlib import Path

import numpy as np
import torch
from PySide6.QtWidgets import QApplication
from sklearn.metrics import roc_auc_score

import explorer
from explorer.arrays import dense
from explorer.graph.roles import TEST, TRAIN
from explorer.graph.structure import edge_keys
from tests.benchmarks.harness import Row, seconds, versus, within
from tests.benchmarks.offscreen import driven_window
from tests.benchmarks.pyg_peer import edge_index
from tests.pyg import pyg

NODES = 30


class PeerGAT(torch.nn.Module):
    """The paper's model for Cora, in PyG."""

    def __init__(self):
        super().__init__()
        self.first, self.second = pyg.nn.GATConv(1433, 8, 8), pyg.nn.GATConv(64, 7)

    def forward(self, x, edge_index):
        return self.second(torch.nn.functional.elu(self.first(x, edge_index)), edge_index)

    def copying(self, run):
        for index, layer in enumerate((self.first, self.second)):
            ours = {name: torch.tensor(values) for name, values in run.layer_weights(index).items()}
            theirs = {"lin.weight": ours["weight"].T, "bias": ours["bias"]}
            theirs |= {"att_src": ours["a_neighbor"][None], "att_dst": ours["a_own"][None]}
            layer.load_state_dict(theirs)
        return self.eval()

    def trained(self, x, edges, task):
        """Without dropout it ends up far surer than ours, which suits GNNExplainer better."""
        optimizer = torch.optim.Adam(self.parameters(), 0.005, weight_decay=5e-4)
        nodes, labels = task.members(TRAIN), torch.from_numpy(task.labels)
        for _ in range(50):
            optimizer.zero_grad()
            torch.nn.functional.cross_entropy(self(x, edges)[nodes], labels[nodes]).backward()
            optimizer.step()
        return self.eval()


def rows():
    cora = explorer.load("cora")
    yield from _cora(explorer.train(cora, "gat"), cora)
    molecules = explorer.load("mutagenicity")
    for edges, title in (("none", "GIN on atoms alone"), ("label", "GIN with bond orders")):
        run = explorer.train(molecules, "gin", epochs=60, edges=edges)
        yield _mutagens(title, run, molecules)


def _cora(run, graph):
    torch.manual_seed(0)
    torch.set_num_threads(1)  # as we use on a graph of this size
    nodes, edges = _typical_nodes(run, graph), edge_index(graph)
    trace, peer = explorer.apply(run, graph), PeerGAT().copying(run)
    x = torch.from_numpy(trace.embeddings[0])
    np.testing.assert_allclose(peer(x, edges).detach(), trace.scores, atol=1e-4)
    yield from _against_gnn_explainer("our GAT", run, graph, peer, x, nodes, 10)
    x = torch.from_numpy(dense(graph.features))
    peer = PeerGAT().trained(x, edges, run.task)
    yield from _against_gnn_explainer(
        "a wrapped GAT", explorer.wrap(peer), graph, peer, x, nodes, 3
    )
    yield from _clicks(run, nodes)


def _typical_nodes(run, graph):
    """Test nodes with 10 to 120 edges in reach."""
    drawn = np.random.default_rng(0).permutation(run.task.members(TEST))
    near = graph.structure.incoming
    return [
        n for n in drawn.tolist() if 10 <= graph.structure.degrees[near[[n]].indices].sum() <= 120
    ][:NODES]


def _against_gnn_explainer(title, model, graph, peer, x, nodes, target):
    """`peer` computes from `x` what `model` does from the graph."""
    edges = edge_index(graph)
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
        # Adding an edge's two directions serves it better than taking the higher.
        pairs, weights = pyg.utils.coalesce(kept[local].sort(dim=0).values, mask)
        return pairs.T[weights.argsort(descending=True)[:3]].numpy()

    def ours(node):
        return explorer.explain(model, graph, node).removal(3)

    @torch.no_grad()
    def chances(pairs):
        is_cut = np.isin(
            edge_keys(edges.T.numpy(), False), edge_keys(np.reshape(pairs, (-1, 2)), False)
        )
        return peer(x, edges[:, ~is_cut]).softmax(1)

    def measured(method):
        method(nodes[0])
        start = time.process_time()
        found = {node: method(node) for node in nodes}
        spent = (time.process_time() - start) / len(nodes)
        falls = [before[n] - chances(pairs)[n, predicted[n]] for n, pairs in found.items()]
        return spent, float(np.mean(falls))

    before, predicted = chances([]).max(1)
    (our_time, our_fall), (their_time, their_fall) = measured(ours), measured(theirs)
    yield Row(
        f"Cora, {title}: fall in probability without three edges, mean of {NODES} nodes",
        f"{our_fall:.3f}",
        f"GNNExplainer {their_fall:.3f}",
        f"{our_fall / their_fall:.1f}x" if their_fall > 0 else "",
        "2x",
        our_fall >= 2 * their_fall,
    )
    job = f"Cora, {title}: explain a node and find those three edges, CPU time"
    yield versus(job, our_time, "GNNExplainer", their_time, target)


def _clicks(run, nodes):
    """From selecting a node until its colors are painted."""
    with driven_window() as app:
        app.open("cora")
        app.workspace.training.adopt([run])
        app.tab("Explain")

        def click():
            app.workspace.sheet.select([node := next(upcoming)])
            title = f"node {app.graph.ids[node]} "
            while title not in getattr(app.canvas.frames.latest, "look", app.look).legend.title:
                QApplication.processEvents()
                time.sleep(0.0002)
            app.canvas.repaint()

        upcoming = iter(nodes)
        yield within("Cora, GAT: from a click to its explanation", seconds(click, NODES - 1), 0.1)


def _mutagens(title, run, molecules):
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
    job = f"Mutagenicity, {title}: mean AUC of NO2 and NH2 bonds in {len(areas):,} found mutagens"
    return Row(job, f"{np.mean(areas):.3f}", target="0.9", met=np.mean(areas) >= 0.9)


def _motif_edges():
    """Luo et al.'s marks, read here alone: the app's reader passes over their file."""
    with zipfile.ZipFile(
        Path(os.environ["GNN_EXPLORER_DATA"]) / "tu" / "Mutagenicity.zip"
    ) as files:
        pairs = np.loadtxt(files.open("Mutagenicity_A.txt"), int, delimiter=",") - 1
        return edge_keys(pairs[np.loadtxt(files.open("Mutagenicity_edge_gt.txt")) == 1], False)
