"""How a model's defaults change with what it is trained on. All were chosen on validation sets."""

from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.runs.recipe import Inputs, has_words
from explorer.runs.targets import NO_TARGET, default_target

# Thousands of words and a few labels call for heavy dropout, under which a small graph would
# hardly learn. GAT's are its paper's.
_FOR_WORDS: dict[str, dict[str, object]] = {
    "sage": {"dropout": 0.5},
    "gat": {"dropout": 0.6, "input_dropout": 0.6, "learning_rate": 0.005},
    "gin": {"dropout": 0.5},
    "gcn": {"dropout": 0.5, "input_dropout": 0.5},
    "mlp": {"dropout": 0.5},
}
_FOR_COLLECTIONS = {"layers": 3, "epochs": 100, "batch_size": 32, "weight_decay": 0.0}
_WITHOUT_LABELS = {"weight_decay": 0.0}
_FOR_LARGE_SAGE = {"fan_out": 10, "epochs": 5}
_LARGE_GRAPH = 200_000  # nodes


def suited_defaults(
    model: str, data: Graph | Collection, target: str | None, inputs: Inputs
) -> dict[str, object]:
    suited: dict[str, object] = {}
    if (target or default_target(data)) == NO_TARGET:
        suited |= _WITHOUT_LABELS
    elif isinstance(data, Collection):
        suited |= _FOR_COLLECTIONS
    elif inputs in (None, "features") and has_words(data):
        suited |= _FOR_WORDS.get(model, {})
    if model == "sage" and isinstance(data, Graph) and data.node_count >= _LARGE_GRAPH:
        suited |= _FOR_LARGE_SAGE
    return suited
