"""Attend on a graph that is too crowded for all of its arrows."""

import networkx as nx
import numpy as np
import pytest
from PySide6.QtTest import QTest

from explorer import Graph, train


@pytest.fixture
def attend(app):
    random = np.random.default_rng(0)
    graph = Graph.from_edges(
        list(nx.barabasi_albert_graph(500, 2, 0).edges),
        features=random.normal(size=(500, 4)).astype(np.float32),
        node_attributes={"target": random.integers(2, size=500)},
        positions=random.random((500, 2)),
    )
    app.open(graph)
    app.workspace.training.adopt([train(app.graph, "gat", epochs=2)])
    app.workspace.set_depth(2)
    return app.tab("Attend")


def test_it_opens_on_several_heads_and_the_largest_departures(app, attend):
    attention = app.workspace.training.trace().attention[0]
    assert "minus uniform in layer 1" in app.look.legend.title
    gaps = abs(attention.weight[:, 0] - 1 / (app.graph.structure.degrees + 1)[attention.target])
    largest = np.argsort(gaps)[-200:]
    wanted = np.c_[attention.source, attention.target][largest[gaps[largest] > 0.01]]
    assert sorted(app.look.arrows.pairs.tolist()) == sorted(wanted.tolist()) != []
    app.keys("Right")
    app.tab("WL")
    app.tab("Attend")
    assert "layer 2" in app.look.legend.title  # the user's own choice stands


def test_a_hub_shows_its_largest_weights_and_says_so(app, attend):
    attention, hub = (
        app.workspace.training.trace().attention[0],
        app.graph.structure.degrees.argmax(),
    )
    app.workspace.sheet.select([hub])
    app.settle()
    edges = attention.given_by(hub)
    largest = attention.source[edges][np.argsort(-attention.weight[edges, 0])[:24]]
    assert app.look.arrows.pairs[:, 0].tolist() == largest.tolist()
    assert "the largest 24 of" in app.look.legend.note
    assert app.canvas.camera.shows(app.canvas.positions[largest])


def test_the_most_focused_node_comes_up_at_a_readable_size(app, attend):
    attention, listing = app.workspace.training.trace().attention[0], attend.weights.focused
    rows = [attention.weight[attention.given_by(node), 0] for node in range(500)]
    node = np.argmin([-(row * np.log(row)).sum() / np.log(len(row)) for row in rows])
    drawing, camera = app.graph.positions, app.canvas.camera
    first = listing.visualRect(listing.model().index(0)).center()
    QTest.mouseMove(listing.viewport(), first)
    app.click(listing.viewport(), first)
    assert not app.workspace.lit
    assert app.workspace.sheet.focus == node
    assert f"Node {node}: {rows[node].max():.3f} to" in listing.lines[0]
    neighbors = app.graph.structure.neighbors(node)
    assert app.canvas.camera.shows(app.canvas.positions[neighbors])
    assert app.canvas.radius > 12
    app.click_canvas(neighbors[0])
    assert app.workspace.sheet.focus == neighbors[0]
    app.keys("Esc")
    assert app.canvas.positions is app.graph.positions is drawing
    assert app.canvas.camera == camera
