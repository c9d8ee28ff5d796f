"""How a model's defaults change with what it is trained on. No test set had a say in them."""

from explorer.graph.collection import Collection
from explorer.graph.columns import is_missing
from explorer.graph.graph import Graph
from explorer.runs.recipe import Inputs, default_inputs, has_words
from explorer.runs.targets import NO_TARGET, default_target

Choices = dict[str, object]

# Thousands of words and a few labels call for heavy dropout, under which a small graph would
# hardly learn. GAT's are its paper's.
_FOR_WORDS: dict[str, Choices] = {
    "sage": {"dropout": 0.9, "input_dropout": 0.6, "weight_decay": 2e-3, "activation": "elu"},
    "gat": {"dropout": 0.6, "input_dropout": 0.6, "learning_rate": 0.005, "epochs": 500},
    "gin": {"dropout": 0.5, "input_dropout": 0.5, "weight_decay": 5e-3},
    "gcn": {"dropout": 0.5, "input_dropout": 0.5},
    "mlp": {"dropout": 0.5},
}
# With one-hot identity, these two can learn a few labels by heart and tell the neighbors nothing.
_FOR_FEW_LABELS: dict[str, Choices] = {
    "sage": {"dropout": 0.5},
    "gat": {"dropout": 0.5, "input_dropout": 0.5},
}
# Each identity's weights get a sliver of the gradient, which the usual decay would outweigh.
_FOR_MANY_IDENTITIES: Choices = {"input_dropout": 0.5, "weight_decay": 0.0, "epochs": 100}
_MANY_IDENTITIES = 1000
_FOR_COLLECTIONS: Choices = {
    "layers": 4,
    "width": 32,
    "epochs": 300,
    "batch_size": 64,
    "learning_rate": 0.005,
    "weight_decay": 5e-3,
}
_WITHOUT_LABELS: Choices = {"weight_decay": 0.0}
_FOR_LARGE_SAGE: Choices = {"fan_out": 10, "epochs": 5}
_LARGE_GRAPH = 200_000  # nodes


def suited_defaults(
    model: str, data: Graph | Collection, target: str | None, inputs: Inputs
) -> Choices:
    suited = dict(_for_task(model, data, target or default_target(data), inputs))
    if model == "gat":  # its width is per head
        suited.pop("width", None)
    if model == "sage" and isinstance(data, Graph) and data.node_count >= _LARGE_GRAPH:
        suited |= _FOR_LARGE_SAGE
    return suited


def _for_task(model: str, data: Graph | Collection, target: str, inputs: Inputs) -> Choices:
    if target == NO_TARGET:
        return _WITHOUT_LABELS
    if isinstance(data, Collection):
        return _FOR_COLLECTIONS
    inputs = inputs or default_inputs(data, target)
    if inputs == "features" and has_words(data):
        return _FOR_WORDS[model]
    if inputs == "identity" and data.node_count >= _MANY_IDENTITIES:
        return _FOR_MANY_IDENTITIES
    if inputs == "identity" and _is_mostly_unlabeled(data, target):
        return _FOR_FEW_LABELS.get(model, {})
    return {}


def _is_mostly_unlabeled(graph: Graph, target: str) -> bool:
    labels = graph.node_attributes.get(target)
    return labels is not None and 2 * int(is_missing(labels).sum()) > len(labels)
