"""Graphs with many values: a very wide node table, and edges with weights and labels."""

import time
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from explorer import Graph
from explorer.graph.generators import generate
from explorer.graph.geometry import typical_spacing
from explorer.looks.camera import Camera
from explorer.looks.look import blank_look
from explorer.looks.scene import build_scene
from explorer.looks.theme import LIGHT
from explorer.ui.canvas.painting import render_image
from tests.benchmarks.harness import Row, duration, seconds, within
from tests.benchmarks.offscreen import driven_window

RANDOM = np.random.default_rng(0)


def longest_pause(app, deeds):
    beats, timer = [time.perf_counter()], QTimer(interval=1)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    for deed in deeds:
        deed()
        app.settle()
    timer.stop()
    return float(np.diff([*beats, time.perf_counter()]).max())


def wide_table(app):
    """Open it, select, scroll to the far end, sort there, and type a value."""
    columns = {f"gene {at}": RANDOM.random(200) for at in range(5000)}
    edges, positions = RANDOM.integers(200, size=(400, 2)), RANDOM.random((200, 2))
    graph = Graph.from_edges(edges, 200, positions=positions, node_attributes=columns)
    app.open("karate")
    table = app.tab("Graph").table

    def type_a_value():
        table.setCurrentIndex(table.rows.index(0, 4990))
        QTest.keyClick(table, "7")
        QTest.keyClick(table.indexWidget(table.currentIndex()), Qt.Key.Key_Return)
        app.wait(lambda: 7 in app.graph.attribute("gene 4989"))

    deeds = (
        lambda: app.open(graph),
        lambda: app.click_canvas(3),
        lambda: table.scrollTo(table.rows.index(0, 5000)),
        lambda: table.horizontalHeader().sectionClicked.emit(5000),
        type_a_value,
    )
    job = "Graph tab, 200 nodes with 5,000 columns, longest pause"
    yield within(job, longest_pause(app, deeds), 0.25)
    app.workspace.document.undo_stack.setClean()


def edge_values():
    plain = generate("block-model", blocks=10, size=10_000, inside=9.0, outside=1.0)
    count = plain.edge_count
    values = {
        "weight": RANDOM.exponential(size=count),
        "label": RANDOM.integers(4, size=count) * 1.0,
    }
    blocks = np.arange(plain.node_count) // 10_000
    positions = 3 * np.c_[np.cos(blocks), np.sin(blocks)] + RANDOM.normal(0, 0.4, (len(blocks), 2))
    spacing, look = typical_spacing(positions), blank_look(plain.node_count, LIGHT, "")
    camera = Camera(880, 555).fitted(positions, spacing)

    def draw(graph):
        render_image(build_scene(graph, positions, spacing, look, camera, LIGHT))

    without, ours = (
        seconds(partial(draw, g)) for g in (plain, replace(plain, edge_attributes=values))
    )
    job, ratio = "Draw 500k edges with weights and labels", ours / without
    peer = f"without them {duration(without)}"
    yield Row(job, duration(ours), peer, f"{ratio:.2f}x the time", "1.2x", ratio <= 1.2)


def rows():
    with driven_window() as app:
        yield from wide_table(app)
        yield from edge_values()
