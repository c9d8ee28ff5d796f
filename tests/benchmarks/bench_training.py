"""Time per epoch beside the same model in PyG, both on one thread.

On both sides an epoch is the training steps, then the loss and accuracy of each part of the split
without dropout. Ours also keeps a copy of the weights. Where there is no dropout, our next step
reuses the pass that measured; the rows with dropout show the ratio without that saving.
"""

import numpy as np
import torch

import explorer
from explorer.runs.plan import Plan
from explorer.runs.training import train
from tests.benchmarks.harness import Row, duration, seconds, versus


def dense_graph(nodes, edges):
    """Eight classes, which show faintly in 64 features and in who links to whom."""
    random = np.random.default_rng(0)
    classes = np.arange(nodes) % 8
    pairs = random.integers(nodes, size=(edges, 2), dtype=np.int32)
    alike = pairs[: edges // 2]
    alike[:, 1] += alike[:, 0] % 8 - alike[:, 1] % 8
    features = random.standard_normal((nodes, 64), np.float32)
    features[np.arange(nodes), classes] += 1
    return explorer.Graph.from_edges(
        pairs, nodes, features=features, node_attributes={"target": classes}
    )


def our_epochs(data, plan):
    return (step for step in train(data, plan) if step.partial is not None)


def time_epochs(job, data, model, target, repeats, **choices):
    """PyG's time is the better of a CSR adjacency and a list of edges."""
    from tests.benchmarks import pyg_peer

    plan = Plan.for_data(data, model, **choices)
    is_gine = bool(plan.edge_use(data).recipe.width)
    contenders = [our_epochs(data, plan)]
    contenders += [
        pyg_peer.epochs(data, plan, csr) for csr in ([False] if is_gine else [False, True])
    ]
    next(contenders[0])  # the untrained model
    ours, *peers = (seconds(epochs.__next__, repeats) for epochs in contenders)
    job, peer = f"{job}: an epoch of {plan.settings.title}", "PyG's GINE" if is_gine else "PyG"
    return versus(job, ours, peer, min(peers), target)


def lstm_on_a_hub(nodes=20_000):
    others = np.arange(1, nodes)
    times = []
    for ends in (0 * others, others - 1):  # a star, and a path
        graph = explorer.Graph.from_edges(
            np.column_stack([ends, others]), node_attributes={"target": np.arange(nodes) % 2}
        )
        plan = Plan.for_data(graph, "sage", inputs="random", aggregator="lstm")
        times.append(seconds(our_epochs(graph, plan).__next__, 3))
    star, path = times
    job, ratio = "A star of 20k nodes: an epoch of GraphSAGE's LSTM", f"{star / path:.1f}x as long"
    return Row(
        job, duration(star), f"a path {duration(path)}", ratio, "within 3x", star <= 3 * path
    )


def rows():
    torch.set_num_threads(1)
    cora, large = explorer.load("cora"), dense_graph(20_000, 100_000)
    # The L2 step is not in PyG's own SAGEConv, so GraphSAGE is also timed without it.
    variants = [("gat", "", {}), ("sage", "", {}), ("gin", "", {})]
    variants.insert(2, ("sage", ", no L2 step", {"normalize": "none"}))
    for model, note, choices in variants:
        yield time_epochs(f"Cora{note}", cora, model, 5, 11, **choices)
    yield lstm_on_a_hub()
    mutag = explorer.load("mutag")
    yield time_epochs("MUTAG", mutag, "gin", 2.5, 41)
    yield time_epochs("MUTAG, no bonds", mutag, "gin", 2.5, 41, edges="none")
    yield time_epochs("ESOL", explorer.load("esol"), "gin", 3, 11)
    for model, note, choices in variants:
        job, target = f"20k nodes, dense{note}", 2.5 if model == "gin" else 2
        yield time_epochs(job, large, model, target, 5, **choices)
        yield time_epochs(f"{job}, dropout", large, model, target, 5, dropout=0.5, **choices)
