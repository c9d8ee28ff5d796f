"""The app's main job from end to end."""

import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from PySide6.QtWidgets import QFileDialog

import explorer
from explorer.looks.colors import to_oklab
from explorer.ui.importing.dialog import PreviewDialog
from tests.support import partition


def draw_path(app, count=5):
    app.keys("Ctrl+N")
    app.click_canvas(*[(120 + 130 * at, 250 + 60 * (at % 2)) for at in range(count)])
    app.drag(0, 1)
    app.click_canvas(*range(1, count))
    app.keys("Escape")


def test_draw_move_delete_undo_and_redo(app):
    draw_path(app)
    assert app.graph.edges.tolist() == [[0, 1], [1, 2], [2, 3], [3, 4]]
    app.drag(4, (700, 100), 4)
    assert app.graph.self_loop_count == 1
    app.tool("select")
    app.drag(2, (400, 420))
    assert (app.at(2) - app.at((400, 420))).manhattanLength() <= 2
    app.keys("Delete")
    assert app.graph.ids[app.graph.edges].tolist() == [["0", "1"], ["3", "4"], ["4", "4"]]
    app.tool("erase")
    app.click(app.canvas, (app.at(0) + app.at(1)) / 2)
    final = app.graph
    assert final.edge_count == 2
    app.keys(*["Ctrl+Z"] * 13)
    assert app.graph.node_count == 0
    app.keys(*["Ctrl+Shift+Z"] * 13)
    np.testing.assert_array_equal(app.graph.edges, final.edges)
    np.testing.assert_array_equal(app.graph.positions, final.positions)


def test_undo_in_the_middle_of_a_path_drops_the_pending_edge(app):
    app.keys("Ctrl+N")
    app.click_canvas((200, 200), 0, (300, 300))
    app.keys("Ctrl+Z")
    app.click_canvas((400, 200))
    assert (app.graph.node_count, app.graph.edge_count) == (2, 0)


@pytest.mark.parametrize("write", [nx.write_edgelist, nx.write_graphml])
def test_open_a_file(app, tmp_path, monkeypatch, write):
    path = tmp_path / ("g.graphml" if write is nx.write_graphml else "g.txt")
    write(nx.petersen_graph(), path)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    app.keys("Ctrl+O")
    if write is nx.write_edgelist:
        app.window.findChild(PreviewDialog).open_button.click()
    app.wait(lambda: app.graph.node_count == 10 and app.workspace.is_settled)
    assert app.window.status.summary.text() == "10 nodes, 15 edges, undirected"


def test_a_file_that_fails_leaves_the_graph_and_says_why(app):
    app.open("nowhere.csv")
    assert app.window.banner.isVisible()
    assert "nowhere.csv" in app.window.banner.message.text()
    assert app.graph.node_count == 34


def test_cora_opens_by_name_and_is_refined(app, data_folder):
    app.open("cora")
    app.keys("Right", "Right")
    assert len(set(app.look.groups)) == 1589


def test_wl_steps_scrubs_plays_and_follows_edits(app):
    draw_path(app)
    panel, timeline = app.tab("WL"), app.window.timeline
    app.click(timeline.forward_button)
    assert partition(app.look.groups) == [0, 1, 1, 1, 0]
    assert "stable" not in panel.heading.text()
    app.click(timeline.depth_slider, timeline.depth_slider.point_of(2).toPoint())
    assert partition(app.look.groups) == [0, 1, 2, 1, 0]
    assert "stable" in panel.heading.text()
    assert sorted(panel.histogram.heights) == [1, 2, 2]
    assert app.color_on_screen(0) == app.color_on_screen(4) != app.color_on_screen(2)
    app.click(timeline.first_button)
    app.click(timeline.play_button)
    assert timeline.is_playing
    app.wait(lambda: not timeline.is_playing)
    assert app.workspace.depth == 2
    app.drag(4, 0)
    assert partition(app.look.groups) == [0] * 5


@pytest.mark.parametrize("model", ["sage", "gat", "gin"])
def test_training_a_drawn_graph_can_be_stepped_paused_stopped_and_reset(app, model):
    draw_path(app, 6)
    panel, training = app.tab("Train"), app.workspace.training
    assert "community" in panel.target.currentText()
    app.click(panel.model.buttons[model])
    panel.settings.controls["epochs"].setValue(100_000)
    for epoch in (1, 2):
        app.click(panel.bar.step_button)
        app.wait(lambda epoch=epoch: training.epoch == epoch)
    app.click(panel.train_button)
    app.wait(lambda: training.epoch > 60)
    app.click(panel.train_button)
    assert panel.train_button.text() == "Resume"
    app.click(panel.bar.stop_button)
    assert not training.is_active
    np.testing.assert_array_equal(app.look.groups, training.run.task.labels)
    app.click(panel.bar.reset_button)
    assert training.run is None
    assert app.look.groups is None


def test_embeddings_and_attention(app):
    app.train("gat", epochs=60)
    trace = explorer.train(app.graph, "gat", epochs=60).trace
    panel = app.tab("Embed")
    for depth in (2, 1):
        assert f"layer {depth}" in app.look.legend.title
        rows, lab = trace.embeddings[depth], to_oklab(app.look.node_colors)
        apart = [np.linalg.norm(x[:, None] - x, axis=2).ravel() for x in (rows, lab)]
        assert np.corrcoef(*apart)[0, 1] > 0.8
        app.keys("Left")
    app.pick(panel.color, "the predicted class")
    np.testing.assert_array_equal(app.look.groups, trace.predictions)

    panel = app.tab("Attend")
    app.pick(panel.head, "3 of 8")
    app.click_canvas(8)
    attention = trace.attention[0]
    edges = attention.target == 8
    assert app.look.arrows.pairs.tolist() == [[source, 8] for source in attention.source[edges]]
    assert [8, 8] in app.look.arrows.pairs.tolist()
    shown = [float(app.look.label(source)) for source in attention.source[edges]]
    np.testing.assert_allclose(shown, attention.weight[edges, 2], atol=0.0051)


def test_editing_opening_and_closing_during_training(app):
    panel, training = app.tab("Train"), app.workspace.training
    panel.settings.controls["epochs"].setValue(100_000)
    app.click(panel.train_button)
    app.wait(lambda: training.epoch > 2)
    app.tool("erase")
    app.click_canvas(0)
    app.wait(lambda: app.look.groups is not None and len(app.look.groups) == 33)
    assert "before your edit" in panel.sentence.text()
    app.open("grid")
    assert training.run is None
    app.click(panel.train_button)
    app.wait(lambda: training.epoch > 2)
    app.workspace.document.undo_stack.setClean()
    assert app.window.close()
    assert not app.workspace.jobs.active


def test_the_window_is_painted_before_torch_is_imported(tmp_path):
    code = f"""
import sys
from PySide6.QtCore import QSettings
from explorer.ui.application import application
from explorer.ui.window import Window
from tests.ui.driver import Driver
app = application()
window = Window(QSettings({str(tmp_path / "p.ini")!r}, QSettings.Format.IniFormat))
window.show()
Driver(window).open("karate")
print(len(Driver(window).look.node_colors), "torch" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "34",
        "False",
    ]
