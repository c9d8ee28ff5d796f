"""Any model as an entry of a project file. Of an external one, only its results are kept."""

from dataclasses import asdict

import numpy as np

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.files.project.runs import read_edge_recipe, read_run, read_task, run_entry
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.models.external import LAST_EPOCH, ExternalModel, Profile
from explorer.models.model import Model
from explorer.models.recorded import RecordedModel, Results, record
from explorer.models.trace import Attention
from explorer.runs.run import Run
from explorer.stored import Entry, array, numbers_within, require, typed
from explorer.tasks.task import Task
from explorer.work import Work

_RECORDED = "recorded"


def storable(model: Model, data: Graph | Collection | None = None) -> Work[Model]:
    """What `model_entry` takes."""
    return (yield from record(model, data)) if isinstance(model, ExternalModel) else model


def model_entry(model: Model) -> Entry:
    if isinstance(model, Run):
        return run_entry(model)
    if not isinstance(model, RecordedModel):
        raise InputError(f"{model.title} is of a kind that a project cannot hold.")
    return {
        "kind": _RECORDED,
        **asdict(model.profile),
        "task": model.task.as_entry(),
        "best_epoch": model.best_epoch,
        "digest": model.digest,
        "inputs": model.inputs,
        "epochs": [_results_entry(epoch, each) for epoch, each in sorted(model.results.items())],
    }


def read_model(entry: Entry) -> Model:
    if "kind" not in entry:
        return read_run(entry)
    if entry["kind"] != _RECORDED:
        raise InputError("it holds a kind of model that this GNN Explorer does not know. Update.")
    profile = Profile(
        typed(entry, "title", str),
        typed(entry, "inputs_title", str),
        typed(entry, "depth", int),
        typed(entry, "has_attention", bool),
        read_edge_recipe(entry["edges"]),
        typed(entry, "remark", str),
    )
    task, best = read_task(entry["task"]), typed(entry, "best_epoch", int)
    results = {
        typed(each, "epoch", int): _results(each, profile, task)
        for each in typed(entry, "epochs", list)
    }
    require(
        profile.depth > 0 and all(0 <= epoch <= LAST_EPOCH for epoch in (best, *results)), "epochs"
    )
    counts = {len(each.scores) for each in results.values()}
    require(not results or (best in results and len(counts) == 1), "epochs")
    inputs = None if entry["inputs"] is None else _rows(entry, "inputs", min(counts, default=0))
    return RecordedModel(profile, task, best, typed(entry, "digest", str), inputs, results)


def _results_entry(epoch: int, results: Results) -> Entry:
    return {
        "epoch": epoch,
        **vars(results),
        "layers": [{"rows": rows} for rows in results.layers],
        "attention": [
            {
                "source": each.source.astype(np.int32),
                "target": each.target.astype(np.int32),
                "weight": each.weight,
                "layer": each.layer,
            }
            for each in results.attention
        ],
    }


def _results(entry: Entry, profile: Profile, task: Task) -> Results:
    scores = _rows(entry, "scores", None, 0 if task.whole_graphs else task.output_width)
    layers = tuple(_rows(each, "rows", len(scores)) for each in typed(entry, "layers", list))
    attention = tuple(_attention(each, len(scores)) for each in typed(entry, "attention", list))
    require(len(layers) == profile.depth >= len(attention), "layers")
    require(bool(attention) == profile.has_attention, "attention")
    require(all(each.layer in range(1, len(layers) + 1) for each in attention), "layer")
    if not task.whole_graphs:
        return Results(layers, attention, scores, None, None)
    graph_scores = _rows(entry, "graph_scores", None, task.output_width)
    readouts = _rows(entry, "graph_embeddings", len(graph_scores))
    return Results(layers, attention, scores, readouts, graph_scores)


def _attention(entry: Entry, node_count: int) -> Attention:
    weight = _rows(entry, "weight", None)
    source, target = (
        numbers_within(entry, key, range(node_count), np.int64, len(weight))
        for key in ("source", "target")
    )
    require(weight.shape[1] > 0 and (np.diff(target) >= 0).all(), "attention")
    return Attention(source, target, weight, node_count, typed(entry, "layer", int))


def _rows(entry: Entry, key: str, count: int | None, width: int | None = None) -> Floats:
    """In the precision that the module computed in."""
    is_double = typed(entry, key, np.ndarray).dtype == np.float64
    rows = array(entry, key, np.float64 if is_double else np.float32, count, width)
    require(np.isfinite(rows).all(), key)
    return rows
