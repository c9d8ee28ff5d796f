"""Other windows, signals, crashes and slow disks must not cost any work."""

import json
import os
import signal
import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QMessageBox

import explorer
from explorer.files.project import working_copy
from explorer.ui.saving.slots import Slot
from explorer.work import finish
from tests.ui.saving.test_saving import answer, copied, copies, erase_a_node, guarded  # noqa: F401

Button = QMessageBox.StandardButton

_EDIT_AND_WAIT = """
import sys
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication
import explorer
from explorer.ui import app
from explorer.ui.saving import recovery
from tests.ui.driver import Driver

def edit(window):
    driver = Driver(window)
    driver.settle()
    window.commands["erase"].trigger()
    driver.settle()
    driver.click_canvas(0)
    if sys.argv[1] == "logout":
        qt = QApplication.instance()
        qt.commitDataRequest.emit(qt.findChild(QSessionManager))
    print(flush=True)

recovery._SHORTEST_WAIT_SECONDS, app.get_ready = 1000, edit
explorer.show("karate")
"""


def nodes_in(path):
    return explorer.load_project(path).data.node_count


@pytest.fixture
def contested(app, tmp_path):
    """A project of which this window has 33 nodes, and another has since saved 5."""
    explorer.save_project(app.graph, path := tmp_path / "club.gnnx")
    app.open(path)
    erase_a_node(app)
    explorer.save_project(app.graph.subgraph(np.arange(5)), path)
    return path


@pytest.fixture(scope="module")
def run():
    return explorer.train(explorer.load("karate"), "mlp", epochs=1)


def test_a_project_that_changed_is_saved_as_a_copy(app, contested, names_to_type, tmp_path):
    app.keys("Ctrl+S")
    answer(app, Button.Cancel)
    assert app.window.isWindowModified()
    app.keys("Ctrl+S")
    names_to_type.append("mine")
    answer(app, Button.Save)
    assert (nodes_in(contested), nodes_in(tmp_path / "mine.gnnx")) == (5, 33)
    assert not app.window.isWindowModified()


def test_it_is_replaced_on_request_and_a_new_date_is_no_change(app, contested):
    app.keys("Ctrl+S")
    answer(app, Button.Discard)
    assert nodes_in(contested) == 33
    os.utime(contested, (0, 0))
    erase_a_node(app)
    app.keys("Ctrl+S")
    assert (app.window.saver.question, nodes_in(contested)) == (None, 32)


def test_a_save_that_another_overtakes_gives_way(app, contested, monkeypatch):
    theirs = contested.read_bytes()
    explorer.save_project(app.graph, contested)
    app.open(contested)
    monkeypatch.setattr(os, "fsync", lambda _: contested.write_bytes(theirs))
    app.keys("Ctrl+S")
    assert nodes_in(contested) == 5
    assert "Not saved" in app.window.banner.message.text()
    assert app.window.isWindowModified()


def test_restored_work_knows_that_its_project_has_changed(app, contested, tmp_path):
    slot = Slot.new(tmp_path / "recovery")
    project = replace(explorer.load_project(contested), data=app.graph)
    finish(slot.write_edits(project, "club", app.window.saver.home))
    slot.release()
    app.open("grid")
    app.window.guard_work(tmp_path / "recovery")
    app.click(app.window.recovery.restore_button)
    app.keys("Ctrl+S")
    answer(app, Button.Discard)
    assert nodes_in(contested) == 33
    assert app.window.close()


def test_edits_do_not_wait_for_weights_and_nothing_is_written_twice(
    guarded,  # noqa: F811
    run,
    tmp_path,
    monkeypatch,
):
    def slowly(run):
        written.append(run)
        disk.wait(20)
        return entry(run)

    def has_copied(count):
        return lambda: not recovery.jobs.active[1:] and written and node_count() == count

    def node_count():
        return None if recovery._edits_job.is_active else copied(tmp_path).data.node_count

    app, recovery, disk, written = guarded, guarded.window.recovery, threading.Event(), []
    entry = working_copy.model_entry
    monkeypatch.setattr(working_copy, "model_entry", slowly)
    explorer.save_project(app.graph, tmp_path / "p.gnnx", [run])
    app.open(tmp_path / "p.gnnx")
    for count in (33, 32):
        erase_a_node(app)
        app.wait(has_copied(count))
    assert not copied(tmp_path).runs
    disk.set()
    app.wait(lambda: not recovery.jobs.active)
    erase_a_node(app)
    recovery.copy_now()
    back = copied(tmp_path)
    assert (back.data.node_count, back.stale_runs, len(written)) == (31, (0,), 1)
    np.testing.assert_equal(back.run.weights, run.weights)


def test_moving_nodes_writes_only_the_positions(tmp_path):
    graph, copy = explorer.load("karate"), working_copy.WorkingCopy(tmp_path)
    seen = []
    for shift in (0.0, 1.0):
        moved = replace(graph, positions=np.full((34, 2), shift))
        finish(copy.write_edits(working_copy.Project(moved)))
        seen.append(set(tmp_path.iterdir()))
    (new,), (_,) = seen[1] - seen[0], seen[0] - seen[1]
    np.testing.assert_array_equal(np.load(new), moved.positions)


def test_a_copy_that_lacks_runs_is_not_saved_over_the_project(app, run, tmp_path):
    explorer.save_project(app.graph, path := tmp_path / "p.gnnx", [run])
    app.open(path)
    slot = Slot.new(tmp_path / "recovery")
    finish(slot.write_edits(explorer.load_project(path), "p", app.window.saver.home))
    slot.release()
    app.window.guard_work(tmp_path / "recovery")
    app.click(app.window.recovery.restore_button)
    assert "1 run had not been copied" in app.window.banner.message.text()
    assert app.window.saver.path is None
    app.window.saver.asks = False
    app.window.close()


def test_a_copy_by_the_first_release_is_offered_and_carried_on(app, run, tmp_path):
    (folder := tmp_path / "recovery" / "0123456789abcdef").mkdir(parents=True)
    explorer.save_project(app.graph, folder / "work.gnnx", [run])
    (folder / "label.json").write_text(json.dumps(["Old club", str(tmp_path / "p.gnnx")]))
    app.window.guard_work(tmp_path / "recovery")
    assert "Old club" in app.window.recovery.message.text()
    app.click(app.window.recovery.restore_button)
    erase_a_node(app)
    app.window.recovery.copy_now()
    back = finish(Slot(folder).read())
    assert (back.data.node_count, len(back.runs)) == (33, 1)
    app.window.saver.asks = False
    app.window.close()


@pytest.mark.skipif(sys.platform != "linux", reason="moves the state folder by XDG's rules")
@pytest.mark.parametrize(
    ("cause", "ending"), [("signal", "SIGTERM"), ("signal", "SIGHUP"), ("logout", "SIGSEGV")]
)
def test_the_last_edit_outlives_the_process(tmp_path, cause, ending):
    folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_STATE_HOME"), str(tmp_path))
    command, state = [sys.executable, "-c", _EDIT_AND_WAIT, cause], tmp_path / "gnn-explorer"
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | folders) as window:
        try:
            window.stdout.readline()
            assert bool(copies(state)) == (cause == "logout")
            window.send_signal(signal.Signals[ending])
            assert window.wait(60) == -signal.Signals[ending]
        finally:
            window.kill()
    (slot,) = Slot.abandoned(state / "recovery")
    assert finish(slot.read()).data.node_count == 33
    assert ("in run_app" in (state / "errors.log").read_text()) == (ending == "SIGSEGV")
