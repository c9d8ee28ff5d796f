"""The Embed, Attend and vs WL tabs, worked by mouse and keyboard."""

import json

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from explorer import Graph
from explorer.files.project import write_project
from explorer.graph.collection import Collection
from explorer.ui.saving.snapshot import take_snapshot
from explorer.ui.state.plain import as_plain
from explorer.work import finish
from tests.support import partition
from tests.ui.driver import LEFT, NONE


def start(app, title, trained=False):
    panel = app.tab(title)
    app.click(panel.train_button if trained else panel.untrained_button)
    app.wait(lambda: not app.workspace.training.is_active)
    app.settle()
    return panel


def test_the_plot_and_the_canvas_share_pointer_and_selection(app):
    view = start(app, "Embed").map
    scatter, sheet = view.scatter, app.workspace.sheet
    QTest.mouseMove(app.canvas, app.at(16))
    assert scatter.hovered == 16
    app.click(scatter, scatter.pixel_of(11).toPoint())
    assert sheet.selected_nodes.tolist() == [11]
    assert "node 11" in view.card.title.text()
    middle, bottom = scatter.width() // 2, scatter.height() - 1
    QTest.mousePress(scatter, LEFT, NONE, QPoint(1, 1))
    for corner in (QPoint(middle, 1), QPoint(middle, bottom)):
        QTest.mouseMove(scatter, corner)
    QTest.mouseRelease(scatter, LEFT, NONE, QPoint(1, bottom))
    app.settle()
    left = [node for node in range(34) if scatter.pixel_of(node).x() < middle]
    assert 0 < len(left) < 34
    assert sheet.selected_nodes.tolist() == left
    sides = app.graph.attribute("target")[left]
    assert f"{sides[0]} ({np.mean(sides == sides[0]):.0%})" in view.card.body.text()


def test_the_graph_morphs_into_the_plot_and_back(app):
    view, drawing = start(app, "Embed").map, app.graph.positions
    view.morph.glide.setDuration(30)
    for button, percent in ((view.morph.forth, 100), (view.morph.back, 0)):
        app.click(button)
        app.wait(lambda at=percent: view.morph.slider.value() == at and app.workspace.is_settled)
        plotted = [view.scatter.pixel_of(node).x() for node in range(34)]
        likeness = np.corrcoef(plotted, app.canvas.positions[:, 0])[0, 1]
        assert (likeness > 0.9999) == (percent == 100)
    assert app.canvas.positions is app.graph.positions is drawing


def test_every_coloring_says_what_it_shows(app):
    panel = start(app, "Embed")
    app.click_canvas(16)
    for choice, title in {
        "one dimension": "Dimension 1 after layer 1",
        "similarity to the selected node": "Similarity to node 16",
        "the selected node's receptive field": "Node 16 sees 3 of 34",
        "confidence": "Confidence",
        "the true class": "True classes",
        "error": "wrong classes",
    }.items():
        app.pick(panel.color, choice)
        assert title in app.look.legend.title


def test_the_arithmetic_follows_the_selection_and_gives_exact_values(app):
    panel = start(app, "Embed")
    app.click(panel.view.buttons["arithmetic"])
    app.click_canvas(16)
    app.pick(panel.arithmetic.head, "2 of 8")
    strips, attention = panel.arithmetic.strips, app.workspace.training.trace().attention[0]
    text, node = strips.describe(strips.cell(3, 0, 1).center())
    assert node == 5
    assert float(text.split()[-1]) == pytest.approx(
        attention.weight[attention.given_by(16)][0, 1], 1e-4
    )


def test_a_picture_in_the_grid_enlarges_and_a_head_switches_off(app):
    panel = start(app, "Attend")
    app.click(panel.view.buttons["grid"])
    assert all(button.image is not None for button in panel.grid.heads.buttons.values())
    app.click(panel.grid.heads.buttons[0, 5])
    assert "layer 1, head 6" in app.look.legend.title
    app.click(panel.view.buttons["switch"])
    app.click(panel.switches.heads.buttons[1, 0])
    assert panel.state.off == ((1, 0),)
    assert len(set(app.look.groups)) == 1
    changed = app.workspace.training.trace().predictions != app.look.groups
    assert panel.switches.outcome.text().startswith(f"{changed.sum()} of 34 predictions change")
    app.click(panel.switches.all_on)
    assert not app.look.rings.any()


def test_the_colors_and_the_plot_reopen_as_they_were_saved(app, tmp_path):
    app.workspace.training.choose(epochs=10)
    scatter = start(app, "Embed", trained=True).map.scatter
    for depth in (0, 2, 1):  # each picture is turned toward the one before
        app.workspace.set_depth(depth)
        app.settle()
    colors, points = app.look.node_colors, scatter.picture.value[0]
    finish(write_project(take_snapshot(app.window), tmp_path / "p.gnnx"))
    app.keys("Left")
    app.open(tmp_path / "p.gnnx")
    np.testing.assert_array_equal(app.look.node_colors, colors)
    np.testing.assert_allclose(scatter.picture.value[0], points, atol=1e-6)


@pytest.mark.parametrize("name", ["witness", "lookup"])
def test_the_attention_examples_are_large_enough_to_read(app, name):
    app.open(name)
    app.tab("Attend")
    texts = app.canvas.frames.latest.scene.texts
    assert [text[2] for text in texts] == app.graph.attribute("name").tolist()
    assert app.canvas.radius >= 11


def test_the_lookup_example_trains_with_the_settings_that_show_its_point(app):
    app.open("lookup")
    app.workspace.training.choose(model="gin")
    panel = start(app, "Attend", trained=True)
    assert panel.heading.text().startswith("GATv2")
    assert app.workspace.training.run.test_accuracy >= 0.95
    app.click(panel.weights.rival)
    app.wait(lambda: not app.workspace.training.is_active and app.workspace.is_settled)
    assert panel.heading.text().startswith("GAT,")
    assert app.workspace.training.run.test_accuracy < 0.5


def test_models_stand_beside_wl_without_training(app):
    view = app.tab("vs WL").nodes
    app.keys("Right", "Right")
    left, right = (canvas.frames.latest.look for canvas in app.window.stage.shown)
    assert partition(left.groups) == partition(right.groups)
    assert view.panel.heading.text() == "27 of WL's 27 classes"
    assert {s.label: s.values[2] for s in view.plot.series} == {
        "WL": 27,
        "GIN": 27,
        "SAGE": 1,
        "GAT": 1,
    }
    app.pick(view.model, "Mean GraphSAGE (random)")
    app.click_canvas(11)
    assert view.panel.heading.text() == "1 of WL's 27 classes"
    assert "A mean keeps" in view.merge.body.text()
    assert [str(row[1]) for row in view.merge.multisets.rows] == ["(0, {0})", "(0, {0, 0})"]


def test_inputs_that_say_it_all_offer_constant_ones(app):
    start(app, "Embed")
    view = app.tab("vs WL").nodes
    assert "inputs alone" in view.panel.sentence.text()
    app.click(view.constant)
    assert view.panel.heading.text() == "1 of WL's 11 classes"
    assert not view.constant.isVisible()


def test_a_ready_pair_opens_with_its_verdicts(app):
    panel = app.tab("vs WL")
    app.pick(panel.examples, "Where a mean fails")
    verdicts = panel.pair.verdicts
    assert app.graph.name == "Path"
    assert verdicts.wl.accessibleDescription() == "✓ from round 1"
    assert verdicts.models["gin"].accessibleDescription() == "✓ from layer 1"
    assert verdicts.models["sage"].separates is False
    assert len(set(app.look.groups)) == 1
    app.click(verdicts.models["gin"])
    assert len(set(app.look.groups)) == 2


ODD = {
    "one node": Graph.from_edges([], 1),
    "no edges": Graph.from_edges([], 6),
    "loops and arrows": Graph.from_edges([(0, 0), (0, 1), (2, 1)], 5, directed=True),
    "collection": "shapes",
}
STALE = {
    "head": 99,
    "dimension": "x",
    "off": [[9, 9], [0, 0], 3],
    "morph": 500,
    "model": [],
    "seed": -1,
    "hues_turn": [[1, "x"], None],
    "plane_turn": [[1e300, 0], [0, 0]],
}


@pytest.mark.parametrize("name", ODD)
def test_every_view_copes_with_odd_graphs_and_stale_choices(app, name):
    app.open(ODD[name])
    start(app, "Attend")
    for title in ("Embed", "Attend", "vs WL"):
        panel = app.tab(title)
        app.restore_tab(**STALE)
        for view in [None] if title == "vs WL" else panel.views:
            for nodes in ([0], []):
                app.restore_tab(view=view)
                app.workspace.sheet.select(nodes)
                app.settle()
                assert len(app.look.node_colors) == app.graph.node_count
                assert app.look.legend.title not in ("", app.graph.name)
                panel.grab()
        json.dumps(as_plain(panel.saved_state()))
    app.workspace.document.show(Graph.from_edges([]))
    for title in ("Embed", "Attend"):
        assert "first" in app.tab(title).sentence.text()
    assert "first" in app.tab("vs WL").sentence.text()


def test_a_collection_counts_its_unseparated_pairs(app):
    path, star = (
        Graph.from_edges([(0, 1), (1, 2), (2, 3)]),
        Graph.from_edges([(0, 1), (0, 2), (0, 3)]),
    )
    app.open(Collection.of([path, star, path]))
    view = app.tab("vs WL").nodes
    app.keys("Right")
    assert view.census.text().endswith("GIN leaves 1 pair unseparated, and WL 1.")
    app.pick(view.model, "GAT (random)")
    assert view.census.text().endswith("GAT leaves 3 pairs unseparated, and WL 1.")


def test_colors_and_the_plot_hold_steady_from_epoch_to_epoch(app):
    app.workspace.training.choose(epochs=30)
    view, pictures = start(app, "Embed", trained=True).map, []
    for epoch in range(10, 31):
        app.workspace.training.show_epoch(epoch)
        app.settle()
        dots = [view.scatter.pixel_of(node).toTuple() for node in range(34)]
        pictures.append(np.c_[app.look.node_colors[:, :3], dots])
    assert 0 < np.abs(np.diff(pictures, axis=0)).mean(axis=1).max() < 12
