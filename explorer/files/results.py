"""Results as tables whose rows are keyed by the user's own ids."""

from pathlib import Path

import numpy as np

from explorer.arrays import Array, Ints
from explorer.files import limits
from explorer.files.writing import write_columns
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.columns import TEXT
from explorer.graph.graph import Graph
from explorer.runs.run import Run
from explorer.runs.task import PART_NAMES
from explorer.runs.trace import Trace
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


def color_table(data: Data, start: str | None = None) -> Work[Table]:
    """A column per round. The graphs of a collection share their colors."""
    refinement = yield from refine(nodes_of(data), None, start)
    table = _node_keys(data)
    room = min(_MOST_ROUNDS, limits.MOST_VALUES // max(len(table["id"]), 1))
    for depth in [*range(min(refinement.rounds, room)), refinement.rounds]:
        yield Progress(f"Listing round {depth:,}")
        table[f"round_{depth}"] = refinement.colors(depth)
    return table


def why_not(kind: str, run: Run | None) -> str | None:
    """What keeps this table from being made, if anything."""
    if kind not in TABLES:
        return f"There is no table '{kind}'. Choose from: {listed(TABLES)}."
    if run is None:
        return None if kind == "colors" else f"A table of {kind} needs a trained model."
    if kind == "attention" and run.settings.model != "gat":
        return f"{run.settings.title} has no attention. Only GAT does."
    if kind == "predictions" and not run.task.has_labels:
        return "A model that learned without labels predicts no classes."
    return None


def model_table(
    kind: str, data: Data, run: Run, epoch: int | None, labels_apply: bool
) -> Work[Table]:
    """`labels_apply` says that the run was trained on this very data."""
    from explorer.gnn.tracing import trace_run

    trace = yield from trace_run(run, data, epoch)
    if kind == "attention":
        return _attention(data, trace)
    if kind == "predictions":
        return _predictions(data, trace, run, labels_apply)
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


def _predictions(data: Data, trace: Trace, run: Run, labels_apply: bool) -> Table:
    task, chances = run.task, trace.graph_probabilities
    if chances is None:
        table, chances, predicted = _node_keys(data), trace.probabilities, trace.predictions
    else:
        table, predicted = {"graph": np.arange(len(chances))}, chances.argmax(axis=1)
    names = np.array([*task.class_names, ""], dtype=TEXT)  # -1 stands for no label
    table["predicted"] = names[predicted]
    if labels_apply:
        table["actual"] = names[task.labels]
        table["split"] = np.array([*PART_NAMES.values(), ""], dtype=TEXT)[task.parts]
    return table | {f"p_{name}": chances[:, at] for at, name in enumerate(task.class_names)}


def _attention(data: Data, trace: Trace) -> Table:
    """A row for what `target` gives to `source` in one layer and head, both counted from 1."""
    parts = [
        (
            np.full(len(weights), layer),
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
