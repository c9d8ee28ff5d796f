import errno
import os
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

import explorer
from explorer.api.projects import load_project, save_project
from explorer.files.project import Project
from explorer.files.project.working_copy import WorkingCopy
from explorer.ui.app import errors_logged
from explorer.ui.saving.slots import Slot
from explorer.ui.saving.snapshot import take_snapshot
from explorer.work import finish
from tests.files.project.test_version_1 import FOLDER
from tests.ui.driver import LEFT, NONE

Button = QMessageBox.StandardButton


@pytest.fixture
def guarded(app, tmp_path, monkeypatch):
    """The window as users get it: it asks about unsaved work and autosaves."""
    monkeypatch.setattr("explorer.ui.saving.recovery._SHORTEST_WAIT_SECONDS", 0.0)
    app.window.guard_work(tmp_path / "recovery")
    yield app
    app.window.saver.asks = False
    app.window.close()


def erase_a_node(app):
    app.window.commands["erase"].trigger()  # its button may not have been laid out yet
    app.settle()
    app.click_canvas(0)


def answer(app, button):
    app.click(app.window.saver.question.button(button))
    app.window.activateWindow()
    app.settle()


def train(app, model, epochs):
    training = app.workspace.training
    training.choose(model=model, epochs=epochs)
    training.play()
    app.wait(lambda: not training.is_active)
    app.settle()


def copies(tmp_path):
    return [label.parent for label in tmp_path.glob("recovery/*/label.json")]


def copied(tmp_path):
    return finish(WorkingCopy(*copies(tmp_path)).read())


def test_a_project_reopens_to_the_same_picture_and_numbers(app, names_to_type, tmp_path):
    training = app.workspace.training
    train(app, "sage", 3)
    erase_a_node(app)
    train(app, "gat", 10)
    app.tool("select")
    app.tab("Attend").choose("head")(2)
    app.workspace.set_depth(1)
    training.show_epoch(4)
    app.click_canvas(7)
    app.keys("Ctrl+=")
    picture, trace, choices = app.canvas.frames.latest.image, training.trace(), training.choices()
    names_to_type.append("club")
    app.keys("Ctrl+S")

    app.tab("Attend").choose("head")(0)
    app.tab("WL")
    app.open("grid")
    app.open(tmp_path / "club.gnnx")
    assert app.canvas.frames.latest.image == picture
    np.testing.assert_array_equal(training.trace().scores, trace.scores)
    assert (training.edited, training.epoch, training.choices()) == ([True, False], 4, choices)
    assert app.window.windowTitle().startswith("club")
    assert not app.window.isWindowModified()


def test_a_comparison_and_a_collection_come_back(app, names_to_type, tmp_path):
    document = app.workspace.document
    document.show(explorer.load("shapes"), other=explorer.load("tree"), member=5)
    app.settle()
    drawn = app.graph.positions
    names_to_type.append("p.gnnx")
    app.keys("Ctrl+S")
    app.open("grid")
    app.open(tmp_path / "p.gnnx")
    assert (len(document.collection), document.member, document.is_comparing) == (200, 5, True)
    assert document.other_sheet.graph.name == "Binary tree"
    np.testing.assert_array_equal(app.graph.positions, drawn)


def test_two_graphs_of_a_collection_come_back_as_its_members(app, names_to_type, tmp_path):
    document = app.workspace.document
    app.open("shapes")
    document.show_members(5, 9)
    app.settle()
    names_to_type.append("p")
    app.keys("Ctrl+S")
    app.open("grid")
    app.open(tmp_path / "p.gnnx")
    assert (document.member, document.other_member, document.is_comparing) == (5, 9, True)
    np.testing.assert_array_equal(document.other_sheet.graph.edges, document.collection[9].edges)


def test_a_view_that_makes_no_sense_is_passed_over(app, tmp_path):
    sheet = {"selected_nodes": [1, 10**6], "selected_edges": [], "spacing": -1}
    view = {"tab": "Gone", "epoch": "x", "sheets": [sheet], "cameras": [{"scale": 0}]}
    save_project(Project(explorer.load("tree"), view=view), tmp_path / "p.gnnx")
    app.open(tmp_path / "p.gnnx")
    assert (app.graph.name, app.workspace.sheet.focus) == ("Binary tree", 1)


def test_the_title_is_marked_until_the_work_is_saved(app, names_to_type, tmp_path):
    erase_a_node(app)
    assert app.window.isWindowModified()
    app.keys("Ctrl+Z")
    assert not app.window.isWindowModified()
    names_to_type.append("p")
    app.tool("save")
    erase_a_node(app)
    assert app.window.isWindowModified()
    app.keys("Ctrl+S")
    assert not app.window.isWindowModified()
    assert load_project(tmp_path / "p.gnnx").data.node_count == 33


def test_saving_leaves_an_imported_file_alone(app, names_to_type, tmp_path):
    nx.write_graphml(nx.path_graph(3), path := tmp_path / "g.graphml")
    before = path.read_bytes()
    app.open(path)
    erase_a_node(app)
    names_to_type.append("g.graphml")
    app.keys("Ctrl+S")
    assert path.read_bytes() == before
    assert load_project(tmp_path / "g.graphml.gnnx").data.node_count == 2


def test_a_suffix_that_is_added_replaces_nothing_unasked(app, names_to_type, tmp_path):
    (tmp_path / "p.gnnx").write_text("old")
    names_to_type.append("p")
    app.keys("Ctrl+S")
    assert (tmp_path / "p.gnnx").read_text() == "old"


def test_a_full_disk_keeps_the_old_file_and_the_window(
    guarded, names_to_type, tmp_path, monkeypatch
):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    app = guarded
    names_to_type.append("p")
    app.keys("Ctrl+S")
    erase_a_node(app)
    app.wait(lambda: copies(tmp_path) and not app.window.recovery.jobs.active)
    monkeypatch.setattr(os, "fsync", fail)
    app.keys("Ctrl+Q")
    answer(app, Button.Save)
    assert app.window.isVisible()
    assert app.window.isWindowModified()
    assert "No space left" in app.window.banner.message.text()
    assert load_project(tmp_path / "p.gnnx").data.node_count == 34
    assert copied(tmp_path).data.node_count == 33


def test_unsaved_edits_are_asked_about(guarded, names_to_type, tmp_path):
    app = guarded
    erase_a_node(app)
    app.keys("Ctrl+N")
    answer(app, Button.Cancel)
    app.keys("Ctrl+N")
    answer(app, Button.Save)  # and then no name is chosen
    assert (app.graph.node_count, app.workspace.tool) == (33, "erase")
    app.keys("Ctrl+N")
    answer(app, Button.Discard)
    assert (app.graph.node_count, app.workspace.tool) == (0, "draw")
    app.click_canvas((200, 200))
    names_to_type.append("dot")
    assert not app.window.close()
    answer(app, Button.Save)
    assert not app.window.isVisible()
    assert load_project(tmp_path / "dot.gnnx").data.node_count == 1
    assert not list((tmp_path / "recovery").iterdir())


@pytest.mark.parametrize(("epochs", "closes"), [(0, True), (2, False)])
def test_a_trained_run_is_asked_about(guarded, epochs, closes):
    assert not guarded.window.saver.must_wait
    train(guarded, "sage", epochs)
    assert guarded.window.close() == closes


def test_work_is_offered_back_after_a_kill_but_not_while_its_window_lives(app, tmp_path):
    code = f"""
from pathlib import Path
from PySide6.QtCore import QSettings
from explorer.ui.application import application
from explorer.ui.saving import recovery
from explorer.ui.window import Window
from tests.ui.driver import Driver
recovery._SHORTEST_WAIT_SECONDS, qt, folder = 0, application(), Path({str(tmp_path)!r})
app = Driver(Window(QSettings(str(folder / "other.ini"), QSettings.Format.IniFormat)))
app.window.guard_work(folder / "recovery")
app.window.resize(1280, 720)
app.window.show()
app.open("karate")
app.window.commands["erase"].trigger()
app.settle()
app.click_canvas(0)
app.wait(lambda: list(folder.glob("recovery/*/label.json")))
print(flush=True)
input()
"""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", code], stdin=pipe, stdout=pipe) as other:
        other.stdout.readline()
        assert copies(tmp_path)
        assert not Slot.abandoned(tmp_path / "recovery")
        other.kill()
    app.window.guard_work(tmp_path / "recovery")
    offer = app.window.recovery
    assert "Karate club" in offer.message.text()
    assert not Slot.abandoned(tmp_path / "recovery")  # a second window does not offer it too
    app.click(offer.restore_button)
    assert (app.graph.node_count, offer.isVisible()) == (33, False)
    assert app.window.isWindowModified()
    assert len(copies(tmp_path)) == 1
    app.window.close()
    answer(app, Button.Discard)
    assert not copies(tmp_path)


def test_an_offer_that_is_put_off_stays_for_the_next_start(app, tmp_path):
    for _ in range(2):
        slot = Slot.new(tmp_path / "recovery")
        finish(slot.write_edits(Project(app.graph), "Club", None))
        slot.release()
    app.window.guard_work(tmp_path / "recovery")
    app.click(app.window.recovery.discard_button)
    app.click(app.window.recovery.later_button)
    assert app.window.close()
    assert len(Slot.abandoned(tmp_path / "recovery")) == 1


def test_an_unexpected_error_is_logged_and_shown_and_the_work_survives(app, tmp_path, caplog):
    app.window.guard_work(tmp_path / "recovery")
    erase_a_node(app)
    with errors_logged(app.window, log := tmp_path / "state" / "errors.log"):
        sys.excepthook(ZeroDivisionError, ZeroDivisionError("surprise"), None)
    caplog.clear()
    assert "ZeroDivisionError: surprise" in log.read_text()
    assert "surprise" in app.window.banner.message.text()
    assert str(log) in app.window.status.hint.text()
    app.wait(lambda: copies(tmp_path))
    assert copied(tmp_path).data.node_count == app.graph.node_count == 33
    app.window.saver.asks = False
    app.window.close()


def test_dropped_files_folders_and_recent_ones_open(app, tmp_path, monkeypatch):
    def is_open(node_count):
        return lambda: app.graph.node_count == node_count and app.workspace.is_settled

    save_project(explorer.Graph.from_edges([(0, 1)]), tmp_path / "a&b.gnnx")
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(tmp_path / "a&b.gnnx")])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(app.canvas, kind(QPointF(9, 9), actions, dragged, LEFT, NONE))
    app.wait(is_open(2))

    (folder := tmp_path / "set").mkdir()
    nx.write_graphml(nx.path_graph(5), folder / "g.graphml")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    app.keys("Ctrl+Shift+O")
    app.wait(is_open(5))

    menu = app.window.opener.recent_menu
    menu.popup(QPoint())
    assert [entry.text().split()[0] for entry in menu.actions()[:2]] == ["set", "a&&b.gnnx"]
    app.click(menu, menu.actionGeometry(menu.actions()[1]).center())
    app.wait(is_open(2))


def test_a_file_of_the_first_release_opens_to_its_view(app):
    app.open(FOLDER / "graph.gnnx")
    assert (app.window.tabs.title, app.workspace.training.epoch) == ("Attend", 1)
    assert "<b>" in app.look.legend.title
    assert "layer 1, head 2" in app.look.legend.title


def test_any_number_of_runs_opens_whole(app, tmp_path, monkeypatch):
    monkeypatch.setattr("explorer.ui.state.model_store._MOST_BYTES", 1)
    save_project(app.graph, tmp_path / "p.gnnx", [explorer.train(app.graph, "mlp", epochs=4)] * 9)
    app.open(tmp_path / "p.gnnx")
    train(app, "mlp", 2)
    assert [len(run.kept_epochs) for run in app.workspace.training.runs] == [5] * 9 + [3]


def test_the_table_of_compared_models_is_saved(app, tmp_path):
    app.workspace.training.choose(epochs=2)
    panel = app.tab("Train")
    panel.change(view="compare", models=("gcn", "mlp"), seeds=2)
    app.settle()
    view = panel.views["compare"]
    app.click(view.button)
    row, sentence = view.rows["gcn"].text(1), panel.sentence.text()
    assert "±" in row
    assert app.window.saver.is_modified
    save_project(take_snapshot(app.window), tmp_path / "p.gnnx")
    app.open("grid")
    assert not view.rows["gcn"].text(1)
    app.open(tmp_path / "p.gnnx")
    assert (view.rows["gcn"].text(1), panel.sentence.text()) == (row, sentence)
