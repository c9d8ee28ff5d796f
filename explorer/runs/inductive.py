"""Use a trained model on nodes and graphs that it has never seen."""

import numpy as np

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.graph.columns import categories, is_text, parse_column
from explorer.graph.edits import Edit, Together
from explorer.graph.graph import Graph
from explorer.graph.value_edits import SetValues, set_value
from explorer.inputs.new_nodes import SetFeatures, node_features, parse_features
from explorer.inputs.recipe import Recipe
from explorer.models.trace import Trace
from explorer.tasks.metrics import MAE, amount_scores
from explorer.tasks.task import Task
from explorer.wording import counted


def typed_input(graph: Graph, node: int, attribute: str | None, text: str) -> Edit:
    """Give a node this value of an attribute, or with None these features."""
    if attribute is None:
        return SetFeatures(node, parse_features(text, len(node_features(graph, node))))
    if is_text(parse_column([text.strip()])) and not is_text(graph.attribute(attribute)):
        raise InputError(f"'{attribute}' holds numbers, so it cannot be '{text}'.")
    return set_value(graph, attribute, np.array([node]), text)


def copied_inputs(graph: Graph, recipe: Recipe, node: int, name: str) -> Edit:
    """Give a node the inputs of the node with this id or name."""
    name = name.strip()
    columns = graph.ids, graph.node_attributes.get(graph.name_attribute or "", graph.ids)
    found = np.concatenate([np.flatnonzero(column == name) for column in columns[::-1]])
    if not len(found):
        raise InputError(f"{graph.name} has no node '{name}'.")
    if recipe.kind == "features":
        return SetFeatures(node, node_features(graph, found[0]))
    values = {code.name: graph.attribute(code.name)[found[:1]] for code in recipe.attributes}
    return Together(tuple(SetValues(key, np.array([node]), value) for key, value in values.items()))


def check_carries_over(recipe: Recipe, origin: str, graph: Graph, name: str) -> bool:
    """True, or an InputError that says why inputs made for `origin` do not suit data `name`."""
    if recipe.kind == "identity" and origin != name:  # equal ids would be a coincidence
        raise InputError(
            f"Its inputs were one-hot identity: one for each node of {origin}, which means "
            "nothing in another graph. Features, attributes, degree and a constant carry over."
        )
    recipe.inputs(graph)
    return True


def agreement(task: Task, trace: Trace) -> str:
    """How the predictions compare with the graph's own labels, if it has some of this kind."""
    column = trace.graph.node_attributes.get(task.target)
    if column is None or not trace.predicts_nodes:
        return ""
    if not task.classifies:
        return "" if is_text(column) else _distance(task.target, column, trace.predictions)
    classes, values = categories(column), task.label_column(np.arange(task.output_width)).tolist()
    if not set(classes.names) & set(values):
        return ""
    place = {value: code for code, value in enumerate(values)}
    labeled = classes.codes >= 0
    actual = np.array([place.get(name, -1) for name in classes.names])[classes.codes[labeled]]
    right = int((actual == trace.predictions[labeled]).sum())
    return f"It agrees with ‘{task.target}’ on {right:,} of {counted(len(actual), 'node')} here."


def _distance(target: str, actual: Floats, predicted: Floats) -> str:
    known = np.isfinite(actual)
    if not known.any():
        return ""
    error = MAE.text(amount_scores(actual[known], predicted[known])[MAE.name])
    return f"It misses ‘{target}’ by {error} on average, on {counted(known.sum(), 'node')} here."


def node_outcome(trace: Trace, node: int) -> str:
    if trace.predicts_nodes:
        return f"Predicted {trace.task.describe(trace.scores[node], most=3)}."
    vector = trace.embeddings.matrices[-1][node]
    numbers = ", ".join(f"{value:.2f}" for value in vector[:4])
    return f"Its embedding: {numbers}, …" if len(vector) > 4 else f"Its embedding: {numbers}"
