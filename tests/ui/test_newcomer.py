"""The slips that a newcomer makes, and what the window says to them."""

import subprocess
import sys

import numpy as np
from PySide6.QtWidgets import QFileDialog
from scipy.spatial.distance import pdist

import explorer


def test_undo_gives_a_run_its_graph_back(app):
    app.train("mlp", epochs=1)
    training = app.workspace.training
    app.click_canvas(0)
    app.keys("Del")
    assert training.is_edited
    edited = app.graph.content
    app.keys("Ctrl+Z")
    assert not training.is_edited
    assert app.window.status.hint.text() == "Undone: delete."
    app.keys("Ctrl+Y")
    assert app.graph.content is edited
    app.keys("Ctrl+Z", "A")
    assert training.is_edited
    assert app.graph.content is not edited
    assert "Undone" not in app.window.status.hint.text()


def test_undo_gives_an_edited_collection_back(app):
    app.open(explorer.Collection.of([app.graph, app.graph]))
    document, seen = app.workspace.document, []
    for key in ("A", "A", "Ctrl+Z", "Ctrl+Y"):
        app.keys(key)
        seen.append(document.collection)
    assert seen[0] == seen[2] != seen[1] == seen[3]


def test_two_graphs_are_drawn_and_compared_by_keyboard(app):
    path = "A", "A", "A", "Ctrl+A", "J"
    app.keys("Ctrl+N", *path, "C", *path)
    left, right = app.window.stage.canvases
    assert app.window.tabs.panel("WL").heading.text() == "Isomorphic"
    assert (left.is_marked, right.is_marked) == (False, True)
    assert right.camera.shows(right.positions)
    assert pdist(right.camera.to_pixels(right.positions)).min() > 2 * right.radius
    app.keys("Shift+Tab", "A")
    assert app.window.status.summary.text() == "First: 4 nodes, 2 edges, undirected"


def test_the_table_selects_scattered_nodes_by_keyboard(app):
    table = app.tab("Graph").table
    app.click_canvas(0)
    table.setFocus()
    app.keys("Ctrl+Down", "Ctrl+Down", "Ctrl+Space")
    assert app.workspace.sheet.selected_nodes.tolist() == [0, 2]


def test_compare_leads_back_to_both_graphs_from_a_tab_that_shows_one(app):
    app.tool("compare")
    app.tab("Embed")
    assert not app.window.commands["compare"].isChecked()
    app.tool("compare")
    assert len(app.window.stage.shown) == 2


def test_round_0_shows_what_round_1_will_do(app):
    panel = app.tab("WL")
    assert panel.histogram.isHidden()
    panel.primer.grab()
    app.click(panel.primer, panel.primer.spots[0].box.center().toPoint())
    degrees = app.graph.structure.degrees
    commonest = np.flatnonzero(degrees == np.bincount(degrees).argmax())
    assert app.workspace.sheet.selected_nodes.tolist() == commonest.tolist()
    names = [text.text for text in app.canvas.frames.latest.scene.texts if text.backdrop]
    assert str(commonest[0]) in names


def test_a_graph_to_compare_is_looked_for_in_the_last_folder(app, tmp_path, monkeypatch):
    path, folders = tmp_path / "path.edges", []
    path.write_text("a b\nb c\n")

    def choose(parent, title, folder):
        folders.append(folder)
        return str(path), ""

    monkeypatch.setattr(QFileDialog, "getOpenFileName", choose)
    app.tool("compare")
    menu = app.tab("WL").sides.buttons[1].menu()
    for _ in range(2):
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text() == "From a file…").trigger()
        app.settle()
    assert folders[1] == str(tmp_path)
    assert "3 nodes" not in app.window.status.hint.text()
    assert app.window.status.summary.text() == "Second: 3 nodes, 2 edges, undirected"


def test_the_first_picture_does_not_wait_for_scipy_to_load():
    code = """
import sys, threading
from tests.benchmarks.offscreen import driven_window
def note(event, details):
    if event == "import" and details[0] == "scipy":
        print(threading.current_thread() is threading.main_thread())
sys.addaudithook(note)
with driven_window() as app:
    app.open("karate")
    app.tab("WL").primer.grab()
"""
    on_window_thread = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert on_window_thread == ["False"]
