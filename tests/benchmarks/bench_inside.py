"""From a choice in Attend or Embed until the window has painted it."""

import itertools
import re
import time

import numpy as np
from PySide6.QtWidgets import QApplication

import explorer
from tests.benchmarks.harness import seconds, within
from tests.benchmarks.offscreen import driven_window

TWO_FRAMES, ONE_FRAME = 0.033, 0.017
LARGE = 100_000


def rows():
    with driven_window() as app:
        app.open("cora")
        run = explorer.train(app.graph, "gat", epochs=40)
        app.workspace.training.adopt([run])
        yield from _changes(app, run)
        yield from _smoothing(app)


def _smoothing(app):
    random = np.random.default_rng(0)
    graph = explorer.Graph.from_edges(
        random.integers(LARGE, size=(5 * LARGE, 2)),
        LARGE,
        features=random.normal(size=(LARGE, 16)).astype(np.float32),
        positions=random.random((LARGE, 2)),
    )
    panel = app.tab("Embed")
    app.open(graph)
    app.click(panel.untrained_button)
    app.wait(lambda: panel.map.isVisible() and app.workspace.is_settled)
    plot = panel.smoothing.plot
    for name, choice in (("2 layers", {"view": "smoothing"}), ("16 layers", {"deep": True})):
        start, before = time.perf_counter(), plot.series
        panel.change(**choice)
        app.wait(lambda last=before: plot.series not in ([], last))
        plot.repaint()
        job = f"Smoothing, GAT of {name}, {LARGE:,} nodes"
        yield within(f"{job}: a first plot", time.perf_counter() - start, 1)
        app.settle()
        yield within(f"{job}: exact", time.perf_counter() - start, 22)


def _changes(app, run):
    workspace, training = app.workspace, app.workspace.training

    def repainted(change, values, words):
        upcoming = itertools.cycle(values)

        def step():
            value = next(upcoming)
            change(value)
            while not re.search(rf"{words(value)}\b", app.look.legend.title):
                QApplication.processEvents()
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
                limit = ONE_FRAME if (title, name) == ("Attend", "epoch") else TWO_FRAMES
                yield within(job, repainted(*change), limit)
