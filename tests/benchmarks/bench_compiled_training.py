"""As `bench_training`, beside PyG under `torch.compile`, for the models that this speeds up.

It needs a C++ compiler. The time to compile is not counted.
"""

import torch

import explorer
from explorer.runs.plan import Plan
from tests.benchmarks import pyg_peer
from tests.benchmarks.bench_training import dense_graph, our_epochs
from tests.benchmarks.harness import seconds, versus


def rows():
    torch.set_num_threads(1)
    large = dense_graph(20_000, 100_000)
    for job, graph, model, target in [
        ("Cora", explorer.load("cora"), "gat", 5),
        ("20k nodes, dense", large, "gat", 2),
        ("20k nodes, dense", large, "gin", 2.5),
    ]:
        torch.compiler.reset()  # or it would compile for graphs of any size, which is slower
        plan = Plan.for_data(graph, model)
        contenders = pyg_peer.epochs(graph, plan, False, True), our_epochs(graph, plan)
        peer, ours = (seconds(epochs.__next__, 15) for epochs in contenders)
        yield versus(
            f"{job}: an epoch of {plan.settings.title}", ours, "compiled PyG", peer, target
        )
