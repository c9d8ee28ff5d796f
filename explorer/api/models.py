from typing import Any

from explorer.graph.graph import Graph
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.trace import Trace
from explorer.work import finish


def train(
    graph: Graph,
    model: str = "gat",
    *,
    target: str | None = None,
    inputs: str | None = None,
    **settings: Any,
) -> Run:
    """Train a model. `settings` are the fields of Settings, such as `epochs` and `seed`."""
    chosen = Settings.for_model(model, **settings)
    from explorer.gnn import training

    return finish(training.train(graph, chosen, target, inputs))


def apply(run: Run, graph: Graph, epoch: int | None = None) -> Trace:
    """What a trained model computes on any graph, at a kept epoch (default: the best)."""
    from explorer.gnn.tracing import apply_run

    return apply_run(run, graph, epoch)
