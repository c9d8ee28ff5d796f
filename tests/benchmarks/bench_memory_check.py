"""What the memory check expects training to take, beside how far it raises a process's peak."""

from dataclasses import replace

import numpy as np

import explorer
from explorer.models.footprint import bytes_needed
from explorer.runs.plan import Plan
from tests.benchmarks.bench_large_training import in_new_process
from tests.benchmarks.bench_training import dense_graph
from tests.benchmarks.harness import Row, peak_megabytes

# The job, its classes, and what is chosen.
CASES = [
    ("GraphSAGE's LSTM", 8, {"model": "sage", "aggregator": "lstm"}),
    ("Wide GraphSAGE without labels", 8, {"model": "sage", "width": 512, "target": "none"}),
    (
        "Wide, sampled, without labels",
        8,
        {"model": "sage", "width": 512, "target": "none", "fan_out": 3, "batch_size": 2500},
    ),
    ("Wide GCN on links", 8, {"model": "gcn", "width": 512, "task": "links"}),
    ("GATv2 with 400 classes", 400, {"model": "gat", "gatv2": True}),
    ("GAT, 4 layers", 8, {"model": "gat", "layers": 4, "dropout": 0.5}),
    ("Wide GIN with edge vectors", 8, {"model": "gin", "width": 256, "edges": "attr"}),
    ("Deep GIN", 8, {"model": "gin", "layers": 12, "residual": True, "layer_norm": True}),
    (
        "Max GraphSAGE on identities",
        8,
        {"model": "sage", "aggregator": "max", "inputs": "identity"},
    ),
]


def expected_and_measured(classes, choices, nodes=10_000):
    def graph_of(nodes):
        graph = dense_graph(nodes, 5 * nodes)
        values = np.random.default_rng(0).random(graph.edge_count)
        targets = {"target": np.arange(nodes) % float(classes)}
        return replace(graph, node_attributes=targets, edge_attributes={"attr": values})

    choices = {"edges": "none", "task": None if "target" in choices else "classes"} | choices
    explorer.train(graph_of(800), epochs=1, **choices | {"width": 4})  # loads all libraries
    graph = graph_of(nodes)
    plan = Plan.for_data(graph, epochs=2, **choices)
    task = plan.task(graph)
    expected = bytes_needed(plan.settings, graph, plan.recipe(graph, task), task) / 1e6
    before = peak_megabytes()
    explorer.train(graph, epochs=2, **choices)
    return expected, peak_megabytes() - before


def rows():
    for job, classes, choices in CASES:
        expected, measured = in_new_process(expected_and_measured, classes, choices)
        ratio = expected / measured
        yield Row(
            f"{job}: memory expected",
            f"{expected:.0f} MB",
            f"measured {measured:.0f} MB",
            f"{ratio:.1f}x",
            "1x to 2.5x",
            1 <= ratio <= 2.5,
        )
