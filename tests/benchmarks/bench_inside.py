"""On Cora: from choosing another head, layer or epoch until the window has painted it."""

import itertools
import os
import re
import tempfile
import time
from pathlib import Path

import explorer
from tests.benchmarks.harness import seconds, within

TWO_FRAMES = 0.033


def rows():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QSettings

    from explorer.ui.app import kept_responsive
    from explorer.ui.application import application
    from explorer.ui.window import Window
    from tests.ui.driver import Driver

    qt = application()
    with tempfile.TemporaryDirectory() as folder:
        window = Window(QSettings(str(Path(folder) / "p.ini"), QSettings.Format.IniFormat))
        window.resize(1280, 720)
        with kept_responsive(window):
            window.show()
            app = Driver(window)
            app.open("cora")
            run = explorer.train(app.graph, "gat", epochs=40)
            app.workspace.training.adopt([run])
            yield from _changes(qt, app, run)
            window.hide()


def _changes(qt, app, run):
    workspace, training = app.workspace, app.workspace.training

    def repainted(change, values, words):
        upcoming = itertools.cycle(values)

        def step():
            value = next(upcoming)
            change(value)
            while not re.search(rf"{words(value)}\b", app.look.legend.title):
                qt.processEvents()
                time.sleep(0.0002)
            app.canvas.repaint()

        return seconds(step, repeats=21)

    for title, node in (("Attend", []), ("Attend", [1358]), ("Embed", [])):
        panel = app.tab(title)
        workspace.sheet.select(node)
        changes = {
            "layer": (workspace.set_depth, (2, 1), lambda at: f"layer {at}"),
            "head": (panel.choose("head"), range(1, 8), lambda at: f"head {at + 1}"),
            "epoch": (training.show_epoch, run.kept_epochs[1:-1], lambda at: f"epoch {at}"),
        }
        for name, change in changes.items():
            if (title, name) != ("Embed", "head"):
                workspace.set_depth(1)
                panel.choose("head")(0)
                training.show_epoch(0)
                app.settle()
                job = f"{title}{', hub selected' * len(node)}: another {name} on Cora"
                yield within(job, repainted(*change), TWO_FRAMES)
