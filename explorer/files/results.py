"""Results as tables whose rows are keyed by the user's own ids."""

from pathlib import Path

import numpy as np

from explorer.analysis.missing_links import ScoredPairs, links_of
from explorer.arrays import Array, Ints
from explorer.files import limits
from explorer.files.writing import write_columns
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.columns import TEXT
from explorer.graph.graph import Graph
from explorer.graph.roles import PART_NAMES
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.wl.refinement import refine
from explorer.wording import listed
from explorer.work import Progress, Work

type Table = dict[str, Array]
type Data = Graph | Collection
TABLES = {
    "colors": "WL colors",
    "embeddings": "embeddings",
    "predictions": "predictions",
    "attention": "attention",
}
_MOST_ROUNDS = 100  # a long path has thousands; those between these and the stable one are left out


def color_table(data: Data, start: str | None = None, edges: str | None = None) -> Work[Table]:
    """A column per round. The graphs of a collection share their colors."""
    refinement = yield from refine(nodes_of(data), None, start, edges)
    table = _node_keys(data)
    room = min(_MOST_ROUNDS, limits.MOST_VALUES // max(len(table["id"]), 1))
    for depth in [*range(min(refinement.rounds, room)), refinement.rounds]:
        yield Progress(f"Listing round {depth:,}")
        table[f"round_{depth}"] = refinement.colors(depth)
    return table


def why_not(kind: str, model: Model | None) -> str | None:
    """What keeps this table from being made, if anything."""
    if kind not in TABLES:
        return f"There is no table '{kind}'. Choose from: {listed(TABLES)}."
    if model is None:
        return None if kind == "colors" else f"A table of {kind} needs a trained model."
    if kind == "attention" and not model.traits.has_attention:
        return f"{model.title} has no attention. Only GAT does."
    if kind == "predictions" and not (model.task.has_labels or model.task.predicts_links):
        return "A model that learned without labels predicts no classes."
    return None


def model_table(
    kind: str, data: Data, model: Model, epoch: int | None, labels_apply: bool
) -> Work[Table]:
    """`labels_apply` says that the model was trained on this very data."""
    trace = yield from model.apply(data, epoch)
    if kind == "attention":
        return _attention(data, trace)
    if kind == "predictions" and model.task.predicts_links:
        return _pairs(nodes_of(data), trace)
    if kind == "predictions":
        return _predictions(data, trace, labels_apply)
    layers = enumerate(trace.embeddings[1:], start=1)
    return _node_keys(data) | {f"layer_{layer}": rows for layer, rows in layers}


def write_table(table: Work[Table], path: str | Path) -> Work[None]:
    yield from write_columns((yield from table), path)


def _node_keys(data: Data) -> Table:
    graph = nodes_of(data)
    keys = _graph_key(data, np.arange(graph.node_count)) | {"id": graph.ids}
    if graph.name_attribute is not None:
        keys["name"] = graph.node_attributes[graph.name_attribute]
    return keys


def _graph_key(data: Data, nodes: Ints) -> Table:
    """Ids repeat among a collection's graphs."""
    return {"graph": data.graph_index[nodes]} if isinstance(data, Collection) else {}


def _predictions(data: Data, trace: Trace, labels_apply: bool) -> Table:
    task, outputs = trace.task, trace.outputs
    table = {"graph": np.arange(len(outputs))} if task.whole_graphs else _node_keys(data)
    table["predicted"] = task.label_column(task.predict(outputs))
    if labels_apply:
        table["actual"] = task.label_column(task.labels)
        table["split"] = _part_column(task.parts)
    return table | task.prediction_columns(outputs)


def _pairs(graph: Graph, trace: Trace) -> Table:
    """The pairs that the model was trained and scored on. Of any other graph, its edges."""
    task, pairs, truth = links_of(trace.task), graph.edges, {}
    if task.recognizes(graph):
        scored = ScoredPairs.of(trace, *PART_NAMES)
        pairs = scored.pairs
        truth = {"actual": scored.linked.astype(np.int64), "split": _part_column(scored.parts)}
    outputs = task.pair_logits(trace.outputs, pairs)[:, None]
    ends = {"source": graph.ids[pairs[:, 0]], "target": graph.ids[pairs[:, 1]]}
    return ends | {"predicted": task.predict(outputs)} | truth | task.prediction_columns(outputs)


def _part_column(parts: Ints) -> Array:
    return np.array([*PART_NAMES.values(), ""], dtype=TEXT)[parts]


def _attention(data: Data, trace: Trace) -> Table:
    """A row for what `target` gives to `source` in one layer and head, both counted from 1."""
    parts = [
        (
            np.full(len(weights), trace.layer_of(layer)),
            np.full(len(weights), head),
            each.source,
            each.target,
            weights,
        )
        for layer, each in enumerate(trace.attention, start=1)
        for head, weights in enumerate(each.weight.T, start=1)
    ]
    layer, head, source, target, weight = map(np.concatenate, zip(*parts, strict=True))
    ids = trace.graph.ids
    ends = {"source": ids[source], "target": ids[target]}
    return _graph_key(data, target) | ends | {"layer": layer, "head": head, "weight": weight}
