"""Peak memory of training, each in a process of its own: beside PyG, and on a million nodes."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import torch

import explorer
from explorer.analysis.bound import random_against_wl
from explorer.graph.generators import generate
from explorer.looks.theme import LIGHT
from explorer.looks.versus import side_by_side
from explorer.models.kinds import KINDS
from explorer.runs.plan import Plan
from explorer.runs.untrained import EXAMPLE_MODELS
from explorer.work import finish
from tests.benchmarks.bench_training import dense_graph, our_epochs
from tests.benchmarks.harness import Row, duration, peak_megabytes, seconds, within


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def memory_of_training(model, csr):
    """How far five epochs raise the process's peak; ours where `csr` is None."""
    torch.set_num_threads(1)
    graph = dense_graph(20_000, 100_000)
    plan = Plan.for_data(graph, model)
    if csr is None:
        epochs = our_epochs(graph, plan)
    else:
        from tests.benchmarks import pyg_peer

        epochs = pyg_peer.epochs(graph, plan, csr)
    before = peak_megabytes()
    for _ in range(5):
        next(epochs)
    return peak_megabytes() - before


def train_a_million():
    graph = dense_graph(1_000_000, 5_000_000)
    start = time.perf_counter()
    run = explorer.train(graph, "sage", epochs=1)
    return peak_megabytes(), time.perf_counter() - start, run.test_accuracy


def first_comparison_with_wl():
    graph = generate("barabasi-albert", nodes=100_000)

    def compare():
        versus = finish(random_against_wl(graph, EXAMPLE_MODELS["gin"][1], "constant"))
        side_by_side(versus, 1, LIGHT)

    return within("100k nodes: what vs WL computes for its first picture", seconds(compare, 3), 1)


def rows():
    yield first_comparison_with_wl()
    for model in ("gat", "sage", "gin"):
        ours = in_new_process(memory_of_training, model, None)
        peer = in_new_process(memory_of_training, model, model != "gat")  # its leaner set-up
        job = f"20k nodes, dense: memory to train {KINDS[model].title}"
        ratio = f"{peer / ours:.1f}x"
        yield Row(job, f"{ours:.0f} MB", f"PyG {peer:.0f} MB", ratio, "1x", ours <= peer)
    peak, taken, accuracy = in_new_process(train_a_million)
    outcome = f"{peak / 1000:.2f} GB, {duration(taken)}, {accuracy:.0%} right"
    job = "1M nodes, 5M edges: an epoch of sampled GraphSAGE, and its Trace"
    yield Row(job, outcome, target="under 3 GB", met=peak < 3000)
