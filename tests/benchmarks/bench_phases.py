"""Frames a second while the phases play on the karate club, and a dragged weight's delay."""

import itertools
import time

from PySide6.QtCore import QEvent, QEventLoop, QObject

import explorer
from explorer.ui.state.hand_editing import HandEditing
from tests.benchmarks.harness import Row, duration, seconds, within
from tests.benchmarks.offscreen import driven_window


class PaintCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def rows():
    with driven_window() as app:
        app.open("karate")
        yield played(app, "a round of WL")
        app.workspace.training.adopt([explorer.train(app.graph, "gat", epochs=20)])
        app.tab("Embed")
        yield played(app, "a GAT layer")
        app.tab("vs WL")
        yield played(app, "a round beside a GAT layer")
        app.tab("Embed")
        app.workspace.sheet.select([33])
        yield played(app, "a GAT layer at the hub")
        app.workspace.sheet.select([])
        app.window.commands["gin by hand"].trigger()
        yield played(app, "a GIN layer set by hand")
        editing, values = HandEditing(app.workspace), itertools.count(2)

        def drag():
            editing.set_weight(0, "W1", (0, 0), next(values), drag)
            app.settle()

        yield within("Karate: a dragged weight reaches all views", seconds(drag, 21), 0.05)


def played(app, what):
    clock, counter, loop = app.workspace.clock, PaintCounter(), QEventLoop()
    clock.show(0)
    app.settle()
    app.canvas.installEventFilter(counter)
    clock.ended.connect(loop.quit)
    start, work = time.perf_counter(), time.process_time()
    app.window.timeline.step(1)
    loop.exec()
    rate, work = counter.count / (time.perf_counter() - start), time.process_time() - work
    app.canvas.removeEventFilter(counter)
    app.settle()
    ours = f"{rate:.0f} a second, {duration(work / counter.count)} each"
    return Row(f"Karate: frames of {what}", ours, target="60 a second", met=rate >= 60)
