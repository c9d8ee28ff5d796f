"""Each export as a job that the status bar reports on."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage

from explorer.files import results
from explorer.files.formats import WRITERS
from explorer.files.writing import write_graph
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.ui.export.figures import Figure
from explorer.ui.export.pictures import figure_image
from explorer.ui.saving.choosing import choose_destination
from explorer.ui.shell import Shell
from explorer.ui.state.jobs import Job
from explorer.ui.tabs.explain.panel import ExplainPanel
from explorer.ui.tabs.wl.state import WLState
from explorer.wl.labels import edge_choices
from explorer.wl.starts import start_choices
from explorer.work import Work

_TABLE_KINDS = {"CSV": (".csv",), "TSV": (".tsv",), "NumPy archive": (".npz",)}


def start_export(window: Shell, work: Work[None], path: Path, remark: str = "") -> None:
    notices = window.workspace.notices
    window.write(work, lambda: notices.tell(f"Wrote {path.name}. {remark}"), notices.warn)


def copy_figure(window: Shell, figure: Figure, scale: float) -> None:
    def copy(image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        window.workspace.notices.tell(f"Copied {image.width():,} × {image.height():,} pixels.")

    job = Job("Copying", copy, window.workspace.notices.warn)
    window.workspace.jobs.start(job, figure_image(figure, scale))


def export_graph(window: Shell) -> None:
    """Of two graphs, the one that was last clicked."""
    graph = window.sheet.graph
    kinds = {writer.title: writer.suffixes for writer in WRITERS}
    if path := choose_destination(window, "Export the graph", graph.name, kinds):
        writer = next(each for each in WRITERS if path.suffix.lower() in each.suffixes)
        remark = writer.leaves_out and f"This format leaves out {writer.leaves_out}."
        start_export(window, write_graph(graph, path), path, remark)


def export_collection(window: Shell) -> None:
    data = window.workspace.document.data
    if path := choose_destination(window, "Export the collection", data.name, {"graph6": (".g6",)}):
        start_export(window, write_graph(data, path), path, "graph6 holds the edges alone.")


def export_table(window: Shell, kind: str) -> None:
    document, training = window.workspace.document, window.workspace.training
    name = f"{document.data.name} {results.TABLES[kind]}"
    if not (path := choose_destination(window, "Export a table", name, _TABLE_KINDS)):
        return
    if kind == "colors":
        pair, state = (
            [document.sheet.graph, document.other_sheet.graph],
            window.workspace.state(WLState),
        )
        graphs = pair if document.is_comparing else pair[:1]
        starts = start_choices(*graphs, comparable=document.is_comparing)
        start = state.start if state.start in starts else None
        edges = state.edges if state.edges in edge_choices(*graphs) else None
        table = (
            _pair_table(pair, start, edges)
            if document.is_comparing
            else results.color_table(document.data, start, edges)
        )
    else:
        assert training.model is not None
        labels_apply = not training.is_edited
        table = results.model_table(
            kind, document.data, training.model, training.epoch, labels_apply
        )
    start_export(window, results.write_table(table, path), path)


def export_explanation(window: Shell) -> None:
    panel = window.tabs.panel(window.tabs.title)
    if not isinstance(panel, ExplainPanel) or (offer := panel.table()) is None:
        window.workspace.notices.warn("Nothing is explained yet. Pick a prediction first.")
    elif path := choose_destination(window, "Export a table", offer[0], _TABLE_KINDS):
        start_export(window, results.write_table(offer[1], path), path)


def _pair_table(pair: list[Graph], start: str | None, edges: str | None) -> Work[results.Table]:
    return (yield from results.color_table(Collection.of(pair), start, edges))
