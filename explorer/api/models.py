import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from explorer.api.wrapping import as_data, model_and_data
from explorer.graph.collection import nodes_of
from explorer.inputs.edge_recipe import EdgeChoice
from explorer.inputs.recipe import Inputs
from explorer.models.hand_weights import Given, hand_weights
from explorer.models.kinds import DEFAULT_MODEL
from explorer.models.model import Intervention
from explorer.models.trace import Trace
from explorer.runs import training
from explorer.runs.by_hand import HandSet
from explorer.runs.plan import Plan
from explorer.runs.run import Run
from explorer.work import finish


def train(
    graph: Any,
    model: str | HandSet = DEFAULT_MODEL,
    *,
    target: str | None = None,
    inputs: Inputs = None,
    edges: EdgeChoice = None,
    task: str | None = None,
    fold: int = 0,
    device: str = "auto",
    **settings: Any,
) -> Run:
    """Train a model. `settings` are those of its kind, such as `epochs` and `seed`.

    `inputs` is a kind, such as "degree", or a list of node attributes. `edges` is an edge
    attribute, a list of them, or "none"; by default, the edges' weight, label and features.
    `task` is "classes", "regression" or "links"; by default, the one that suits the target.
    On a collection the model predicts for whole graphs, and `fold` is the one that tests it.
    A model from `by_hand` is trained on from its weights. `graph` may be PyG's Data or Dataset.
    """
    graph = as_data(graph)
    nodes_of(graph)  # refuses what is no graph
    choices: dict[str, Any] = dict(
        settings, target=target, inputs=inputs, task=task, device=device, edges=edges
    )
    if isinstance(model, HandSet):
        plan = model.plan(graph, **choices)
    else:
        plan = Plan.for_data(graph, model, **choices)
    if unread := plan.edge_use(graph).warning:
        warnings.warn(unread, stacklevel=2)
    run = finish(training.train(graph, plan, fold))
    if run.remark:
        warnings.warn(run.remark, stacklevel=2)
    return run


def by_hand(model: str, weights: Given | Sequence[Given] = (), **settings: Any) -> HandSet:
    """A tiny "sage", "gat" or "gin" that reads a graph's features, with weights that you give.

    `weights` holds one layer's by name, such as "W", "a", "b" and "epsilon", or is a list of such.
    W has a row for each output. Sizes and the number of heads follow from the weights.
    """
    return HandSet.of(hand_weights(model, weights, **settings))


def apply(
    run: Any,
    graph: Any,
    epoch: int | None = None,
    *,
    double: bool = False,
    masked_heads: Iterable[tuple[int, int]] = (),
    node: int | None = None,
) -> Trace:
    """What a trained model computes on any graph, at a kept epoch (default: the best).

    `run` is a Run, a torch module, or what `wrap` gave. `graph` may be PyG's Data or Dataset.
    `double` computes in float64. `masked_heads` are (layer, head) pairs, from 0, to switch off.
    With `node`, the Trace's `steps` hold that node's intermediate values.
    """
    off = Intervention(tuple((layer, head) for layer, head in masked_heads))
    model, data = model_and_data(run, graph)
    return finish(model.apply(data, epoch, off, double=double, node=node))
