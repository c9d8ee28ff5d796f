"""Embed's dot per graph of a collection."""

import numpy as np
import pytest

from explorer import Graph, train
from explorer.graph.collection import Collection


def open_dots(app):
    panel = app.tab("Embed")
    app.wait(lambda: "graphs" in panel.view.buttons and panel.view.isVisible())
    app.click(panel.view.buttons["graphs"])
    app.settle()
    return panel.graphs


def test_a_click_on_a_dot_opens_its_graph(app):
    app.open("shapes")
    document = app.workspace.document
    run = train(document.collection, "gin", epochs=2)
    app.workspace.training.adopt([run])
    view = open_dots(app)
    scatter = view.scatter
    points = scatter.picture.value.points
    centered = run.trace.graph_embeddings - run.trace.graph_embeddings.mean(axis=0)
    spread = np.linalg.svd(centered, compute_uv=False)[:2]
    assert np.linalg.svd(points, compute_uv=False) == pytest.approx(spread, 1e-3)
    far = int(np.linalg.norm(points, axis=1).argmax())
    app.click(scatter, scatter.pixel_of(far).toPoint())
    assert points[document.member] == pytest.approx(points[far], 1e-4)
    wrong = run.trace.graph_predictions != run.task.labels
    assert (scatter.picture.value.look.rings[:, 3] > 0).tolist() == wrong.tolist()
    app.pick(view.color, "the label")
    dots = scatter.picture.value.look
    assert dots.groups.tolist() == run.task.labels.tolist()
    assert (app.look.node_colors[0] == dots.node_colors[document.member]).all()


def test_a_collection_without_labels_has_dots_too_and_a_single_graph_has_none(app):
    assert "graphs" not in app.tab("Embed").view.buttons
    paths = [Graph.from_edges([(at, at + 1) for at in range(length)]) for length in (2, 3, 9)]
    app.open(Collection.of(paths))
    app.click(app.tab("Embed").untrained_button)
    scatter = open_dots(app).scatter
    app.click(scatter, scatter.pixel_of(2).toPoint())
    assert app.graph.node_count == 10
