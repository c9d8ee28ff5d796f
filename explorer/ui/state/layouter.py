"""Lays a sheet's graph out in a job, and glides the nodes to their new places."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEasingCurve, QObject, QTimer, QVariantAnimation

from explorer.arrays import Floats
from explorer.graph.edits import Move
from explorer.graph.geometry import ring
from explorer.graph.graph import Graph
from explorer.graph.layout import lay_out
from explorer.ui.state.jobs import Job, Jobs
from explorer.ui.state.notices import Notices
from explorer.ui.state.sheet import Sheet
from explorer.work import Progress

_GLIDE_MILLISECONDS = 450
_MOST_NODES_TO_GLIDE = 20_000
_MOST_NODES_ON_A_RING = 100
_PATIENCE_MILLISECONDS = 1500


class Layouter(QObject):
    def __init__(self, sheet: Sheet, jobs: Jobs, notices: Notices) -> None:
        super().__init__(sheet)
        self._sheet, self._jobs, self._notices = sheet, jobs, notices
        self._job: Job | None = None
        self._seed = 0
        self.kind = "force"  # the one of LAYOUTS that was last asked for
        # A layout's first use waits for the compiler. Meanwhile the stand-in positions will do.
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(self._stop_waiting)
        self._glide_from = sheet.positions
        self._glide = QVariantAnimation(self)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.setDuration(_GLIDE_MILLISECONDS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._glide.valueChanged.connect(self._show_glide)
        self.is_waiting = False  # for a graph's first positions, so there is nothing to draw
        sheet.edited.connect(self.stop)

    @property
    def drawn(self) -> Graph:
        """The sheet's graph, without positions while they are stand-ins."""
        graph = self._sheet.graph
        return replace(graph, positions=None) if self.is_waiting else graph

    def place(self, graph: Graph) -> None:
        """Put a graph on the sheet, and lay it out if it has no positions of its own."""
        self.stop()
        self._seed, self.kind = 0, "force"
        if graph.positions is not None:
            self._sheet.replace(graph)
            return
        count = graph.node_count
        is_small = count <= _MOST_NODES_ON_A_RING
        self._sheet.replace(graph.with_positions(ring(count) if is_small else _spiral(count)))
        if is_small:
            self._patience.start()
        self._start(is_first=True)

    def lay_out_again(self, kind: str | None = None) -> None:
        """As one step of undo, by default of the kind last used. Each call tries another seed."""
        self.stop()
        self.kind = kind or self.kind
        self._start(is_first=False)

    def stop(self) -> None:
        self._patience.stop()
        if self._job is not None:
            self._job.cancel()
        if self._glide.state() == QVariantAnimation.State.Running:
            self._glide.stop()
            self._sheet.preview(None)

    def _start(self, is_first: bool) -> None:
        def show(positions: Floats) -> None:
            self._patience.stop()
            self.is_waiting = False
            if is_first:  # nothing to undo to, and what was seen stays if the user cancels
                self._sheet.replace(self._sheet.graph.with_positions(positions))
            else:
                self._sheet.preview(positions)
                self._sheet.measure()

        def show_progress(progress: Progress) -> None:
            if progress.partial is not None:
                show(progress.partial)

        def fail(message: str) -> None:
            self._stop_waiting()
            self._notices.warn(message)

        self.is_waiting = is_first
        job = Job(
            "Laying out", show if is_first else self._adopt, fail, show_progress, self._stop_waiting
        )
        self._job = self._jobs.start(job, lay_out(self._sheet.graph, self._seed, self.kind))
        self._seed += 1

    def _stop_waiting(self) -> None:
        self.is_waiting = False
        self._sheet.preview(None)

    def _adopt(self, positions: Floats) -> None:
        self._glide_from = self._sheet.positions
        self._sheet.edit("layout", Move(np.arange(len(positions)), positions), refit=True)
        if len(positions) <= _MOST_NODES_TO_GLIDE:
            self._glide.start()
            self._show_glide(0.0)

    def _show_glide(self, share: float) -> None:
        goal = self._sheet.graph.positions
        assert goal is not None
        self._sheet.preview(None if share == 1 else (1 - share) * self._glide_from + share * goal)
        self._sheet.measure()


def _spiral(count: int) -> Floats:
    """Evenly spread stand-in positions."""
    steps = np.arange(count)
    turn = steps * np.pi * (3 - np.sqrt(5))
    return 0.6 * np.sqrt(steps)[:, None] * np.column_stack([np.cos(turn), np.sin(turn)])
