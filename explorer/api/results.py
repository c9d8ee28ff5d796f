from pathlib import Path
from typing import Any

from explorer.api.wrapping import as_data, model_and_data
from explorer.errors import InputError
from explorer.files import results
from explorer.files.writing import write_columns
from explorer.graph.collection import nodes_of
from explorer.runs.run import Run
from explorer.work import finish


def table(
    graph: Any,
    kind: str,
    run: Any = None,
    *,
    epoch: int | None = None,
    start: str | None = None,
    edges: str | None = None,
) -> results.Table:
    """Named columns keyed by the graph's ids: WL "colors", with `start` and `edges` if given; or a
    run's "embeddings", "predictions" or "attention" at a kept epoch, by default the best.
    """
    model, graph = (None, as_data(graph)) if run is None else model_and_data(run, graph)
    if reason := results.why_not(kind, model):
        raise InputError(reason)
    if kind == "colors" or model is None:
        return finish(results.color_table(graph, start, edges))
    labels_apply = model.task.fits(graph)
    if isinstance(model, Run):
        labels_apply = (
            model.trace is not None and model.trace.graph.content is nodes_of(graph).content
        )
    return finish(results.model_table(kind, graph, model, epoch, labels_apply))


def export_table(columns: results.Table, path: str | Path) -> None:
    """Write a table as .csv, .tsv or .npz, whichever the name ends in."""
    finish(write_columns(columns, path))
