"""The canvas beside pyqtgraph's GraphItem, each in a widget of the same size."""

import os
import time
from dataclasses import replace

import numpy as np
import pyqtgraph
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import explorer
from explorer.graph.generators import generate
from explorer.looks.look import blank_look
from explorer.ui.display import Display, Pane
from tests.benchmarks.harness import Row, duration, seconds, versus, within
from tests.benchmarks.offscreen import driven_window
from tests.ui.driver import LEFT, NONE

PEN = [(name, np.ubyte) for name in ("red", "green", "blue", "alpha")] + [("width", float)]
RANDOM = np.random.default_rng(0)
STEPS = 60


def random_colors(graph):
    return RANDOM.integers(256, size=(graph.edge_count, 4), dtype=np.uint8) | np.uint8(
        [0, 0, 0, 255]
    )


class Peer:
    """As it is quickest: no antialiasing, thin pens, and one brush without outline for nodes."""

    def __init__(self, graph, canvas):
        self.graph, self.size = graph, 2 * canvas.radius
        self.widget, self.item = pyqtgraph.GraphicsLayoutWidget(), pyqtgraph.GraphItem()
        self.view = self.widget.addViewBox(lockAspect=True)
        self.view.addItem(self.item)
        self.widget.resize(canvas.size())
        self.widget.show()
        self.draw(pyqtgraph.mkPen("gray"))
        self.view.autoRange()
        QApplication.processEvents()

    def draw(self, pen):
        graph = self.graph
        self.item.setData(
            pos=graph.positions, adj=graph.edges, pen=pen, size=self.size, symbolPen=None
        )
        self.widget.viewport().repaint()

    def recolor(self):
        pens = np.ones(self.graph.edge_count, PEN)
        pens["red"], pens["green"], pens["blue"], pens["alpha"] = random_colors(self.graph).T
        self.draw(pens)

    def pan(self):
        self.view.translateBy(x=3 * self.view.viewPixelSize()[0])
        self.widget.viewport().repaint()

    def zoom(self):
        self.view.scaleBy((0.98, 0.98))
        self.widget.viewport().repaint()


def until(condition):
    while not condition():
        time.sleep(0.0002)
        QApplication.processEvents()


def recolor(app):
    """From new colors to the complete picture on screen, by way of the window's refresh."""
    panel, sheet = app.window.tabs.panel("Graph"), app.workspace.sheet
    plain = blank_look(app.graph.node_count, app.workspace.theme, "")

    def once():
        look = replace(plain, edge_colors=random_colors(app.graph))
        panel.refresh = lambda: Display((Pane(sheet, look, fade_seconds=0),))
        app.workspace.touch()
        until(lambda: app.look is look)
        assert app.canvas.frames.latest.scene.is_complete
        app.canvas.repaint()

    taken = seconds(once, repeats=9)
    del panel.refresh
    return taken


def per_frame(app, move):
    """The mean time from the mouse event to the painted canvas, at 60 events a second."""
    times = []
    for step in range(STEPS):
        start, before = time.perf_counter(), app.canvas.camera
        move(step)
        QApplication.processEvents()
        app.canvas.repaint()
        times.append(time.perf_counter() - start)
        assert app.canvas.camera != before
        time.sleep(max(1 / 60 - times[-1], 0))
    return float(np.mean(times))


def moving(app, peer):
    canvas, middle = app.canvas, Qt.MouseButton.MiddleButton
    QTest.mousePress(canvas, middle, NONE, QPoint(300, 300))
    ours = per_frame(app, lambda step: QTest.mouseMove(canvas, QPoint(320 + 3 * step, 300)))
    QTest.mouseRelease(canvas, middle, NONE, QPoint(500, 300))
    yield versus("Pan, 100k nodes, a frame", ours, "GraphItem", seconds(peer.pan), 8)
    point, no_button, phase = (
        QPointF(500, 280),
        Qt.MouseButton.NoButton,
        Qt.ScrollPhase.NoScrollPhase,
    )
    wheel = point, point, QPoint(), QPoint(0, 13), no_button, NONE, phase, False
    ours = per_frame(app, lambda _: QApplication.sendEvent(canvas, QWheelEvent(*wheel)))
    yield versus("Zoom, 100k nodes, a frame", ours, "GraphItem", seconds(peer.zoom), 8)
    start = time.perf_counter()
    app.settle()
    assert canvas.frames.latest.scene.is_complete
    yield Row("Complete picture after moving", duration(time.perf_counter() - start))
    canvas.fit()
    app.settle()


def adding_an_edge(app):
    """From the mouse button's release to the picture of the edited graph's last round."""
    app.tab("WL")
    app.workspace.set_depth(99)
    app.workspace.set_tool("draw")
    app.settle()
    canvas, times, processor = app.canvas, [], []
    for pair in RANDOM.choice(app.graph.node_count, (15, 2), replace=False).tolist():
        before, (first, second) = app.graph, map(app.at, pair)
        QTest.mousePress(canvas, LEFT, NONE, first)
        QTest.mouseMove(canvas, second)
        start, used, shown = time.perf_counter(), time.process_time(), app.look
        QTest.mouseRelease(canvas, LEFT, NONE, second)
        until(lambda shown=shown: app.look is not shown and app.look.groups is not None)
        canvas.repaint()
        times.append(time.perf_counter() - start)
        processor.append(time.process_time() - used)
        assert app.graph.edge_count == before.edge_count + 1
        assert canvas.frames.latest.structure is app.graph.structure
        assert (app.look.groups == explorer.refine(app.graph).colors(99)).all()
        app.wait(lambda: app.workspace.is_settled and not canvas.frames.is_fading)
    yield within("Add an edge to Cora, to new WL colors", float(np.median(times)), 0.033)
    yield Row("The same in processor time, all threads", duration(np.median(processor)))


def rows():
    with driven_window() as app:
        if os.environ.get("GNN_EXPLORER_DATA"):
            app.open("cora")
            app.tab("Graph")
            peer = Peer(app.graph, app.canvas)
            yield versus(
                "Recolor edges, Cora", recolor(app), "GraphItem", seconds(peer.recolor), 10
            )
            peer.widget.close()
            yield from adding_an_edge(app)
            app.workspace.document.undo_stack.setClean()
        else:
            yield Row("Canvas on Cora", "skipped: GNN_EXPLORER_DATA is not set")
        app.tab("Graph")
        app.open(generate("block-model", blocks=10, size=10_000, inside=9.0, outside=1.0))
        peer = Peer(app.graph, app.canvas)
        yield from moving(app, peer)
        peer.view.autoRange()
        theirs = seconds(peer.recolor, repeats=1, warm_up=False)
        yield versus("Recolor edges, 100k nodes, 500k edges", recolor(app), "GraphItem", theirs, 50)
