from pathlib import Path

from explorer.errors import InputError
from explorer.files import results
from explorer.files.writing import write_columns
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.runs.run import Run
from explorer.work import finish


def table(
    graph: Graph | Collection,
    kind: str,
    run: Run | None = None,
    *,
    epoch: int | None = None,
    start: str | None = None,
) -> results.Table:
    """Named columns keyed by the graph's ids: WL "colors", from `start` if given; or a run's
    "embeddings", "predictions" or "attention" at a kept epoch, by default the best.
    """
    if reason := results.why_not(kind, run):
        raise InputError(reason)
    if kind == "colors" or run is None:
        return finish(results.color_table(graph, start))
    labels_apply = run.trace is not None and run.trace.graph.content is nodes_of(graph).content
    return finish(results.model_table(kind, graph, run, epoch, labels_apply))


def export_table(columns: results.Table, path: str | Path) -> None:
    """Write a table as .csv, .tsv or .npz, whichever the name ends in."""
    finish(write_columns(columns, path))
