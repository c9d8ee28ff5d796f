from collections.abc import Iterable
from typing import Any

from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.runs.recipe import Inputs
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.trace import Trace
from explorer.work import finish


def train(
    graph: Graph | Collection,
    model: str = "gat",
    *,
    target: str | None = None,
    inputs: Inputs = None,
    fold: int = 0,
    **settings: Any,
) -> Run:
    """Train a model. `settings` are the fields of Settings, such as `epochs` and `seed`.

    `inputs` is a kind, such as "degree", or a list of node attributes. On a collection the model
    classifies graphs, and `fold` is the one that tests it.
    """
    nodes_of(graph)  # refuses what is no graph
    chosen = Settings.for_data(model, graph, target, inputs, **settings)
    from explorer.gnn import training

    return finish(training.train(graph, chosen, target, inputs, fold))


def apply(
    run: Run,
    graph: Graph | Collection,
    epoch: int | None = None,
    *,
    double: bool = False,
    masked_heads: Iterable[tuple[int, int]] = (),
    node: int | None = None,
) -> Trace:
    """What a trained model computes on any graph, at a kept epoch (default: the best).

    `double` computes in float64. `masked_heads` are (layer, head) pairs, from 0, to switch off.
    With `node`, the Trace's `steps` hold that node's intermediate values.
    """
    from explorer.gnn.tracing import apply_run

    return apply_run(run, graph, epoch, double=double, masked_heads=masked_heads, node=node)
