"""Copy and paste. Other programs get an edge list, and their text is read as one."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtGui import QGuiApplication

from explorer.arrays import Floats
from explorer.graph.geometry import corners, typical_spacing
from explorer.graph.graph import Graph
from explorer.graph.layout import positions_of
from explorer.graph.pasting import beside, centered, edge_list_text, feature_count, merge
from explorer.ui.state.document import Document
from explorer.ui.state.jobs import Job, Jobs
from explorer.ui.state.notices import Notices
from explorer.ui.state.sheet import Sheet
from explorer.wording import counted
from explorer.work import Work, in_one_step

_PATIENCE_SECONDS = 0.05


def read_edge_list(text: str) -> Graph:
    from explorer.files.tables.pasted import parse_edge_list

    return parse_edge_list(text)


def laid_out(graph: Graph) -> Work[Graph]:
    """With positions, in which neighbors are about one unit apart."""
    positions = yield from positions_of(graph)
    return graph.with_positions(positions / typical_spacing(positions))


class Clipboard:
    def __init__(self, document: Document, jobs: Jobs, notices: Notices) -> None:
        self._jobs, self._notices = jobs, notices
        self._copied: tuple[str, Graph] | None = None  # the text, and all that it stands for
        self._pasting: Job | None = None
        document.opened.connect(self._stop_pasting)

    def copy(self, sheet: Sheet) -> None:
        part = _selection(sheet)

        def keep(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._copied = text, part
            self._notices.tell(f"Copied {_size(part)}.")

        self._start("Copying", in_one_step(edge_list_text, part), keep, self._notices.warn)

    def paste(self, sheet: Sheet, middle: Floats | None = None) -> None:
        """Around this point of the drawing, or else beside the drawing."""
        text = QGuiApplication.clipboard().text()
        if self._copied is not None and self._copied[0].splitlines() == text.splitlines():
            self._insert(sheet, self._copied[1], "paste", middle)
        else:
            self.add(sheet, lambda: read_edge_list(text), "paste", middle)

    def add(
        self,
        sheet: Sheet,
        make: Callable[[], Graph],
        verb: str,
        middle: Floats | None = None,
        joins: bool = False,
    ) -> None:
        """Make a graph in a job, lay it out, and put it into the sheet's."""

        def work() -> Work[Graph]:
            return (yield from laid_out(make()))

        self._stop_pasting()
        self._pasting = self._start(
            "Adding nodes",
            work(),
            lambda part: self._insert(sheet, part, verb, middle, joins),
            lambda message: self._notices.warn(f"Could not {verb}. {message}"),
        )

    def duplicate(self, sheet: Sheet) -> None:
        part = _selection(sheet)
        assert part.positions is not None
        box = corners(part.positions)
        self._insert(sheet, part, "duplicate", beside(box, box, 0.75).mean(axis=0) * sheet.spacing)

    def _insert(
        self, sheet: Sheet, part: Graph, verb: str, middle: Floats | None, joins: bool = False
    ) -> None:
        assert part.positions is not None
        before, points = sheet.graph, part.positions * sheet.spacing
        if middle is None:
            points = beside(points, sheet.positions, sheet.spacing)
        else:
            points = centered(points, middle)
        edit, nodes = merge(before, part.with_positions(points), joins)
        sheet.edit(verb, edit, refit=before.node_count == 0)
        sheet.select(nodes)
        sheet.revealed.emit(nodes)
        news = f"Added {_size(sheet.graph, before)}."
        if feature_count(part) not in (0, feature_count(sheet.graph)):
            news += " Their features do not match this graph's, and were left out."
        self._notices.tell(news)

    def _start(
        self,
        title: str,
        work: Work[Any],
        on_done: Callable[[Any], object],
        on_error: Callable[[str], object],
    ) -> Job:
        return self._jobs.start(Job(title, on_done, on_error), work, _PATIENCE_SECONDS)

    def _stop_pasting(self) -> None:
        if self._pasting is not None:
            self._pasting.cancel()


def _selection(sheet: Sheet) -> Graph:
    """The selected nodes and the ends of the selected edges, with the edges among them."""
    ends = sheet.graph.edges[sheet.selected_edges].ravel()
    nodes = np.flatnonzero(np.bincount(np.r_[sheet.selected_nodes, ends]))
    return sheet.graph.subgraph(nodes).with_positions(sheet.positions[nodes] / sheet.spacing)


def _size(graph: Graph, before: Graph | None = None) -> str:
    nodes, edges = (0, 0) if before is None else (before.node_count, before.edge_count)
    nodes, edges = graph.node_count - nodes, graph.edge_count - edges
    return f"{counted(nodes, 'node')} and {counted(edges, 'edge')}"
