import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractSpinBox,
    QApplication,
    QHeaderView,
    QTabBar,
)

import explorer
from explorer.graph.edits import Remove
from explorer.models.phases import GATHER, TRAVEL
from explorer.ui.tabs import TABS
from explorer.ui.widgets.controls import Segments
from explorer.work import finish
from tests.ui.awkward_graphs import AWKWARD
from tests.ui.driver import LEFT, NONE
from tests.ui.random_user import STANDARD, RandomUser, assert_current, controls


def test_a_random_user_meets_no_error(qapp, tmp_path, caplog):
    with RandomUser(0, tmp_path).at_work() as user:
        for _ in range(150):
            user.act()
            errors = [record.exc_text for record in caplog.records if record.exc_info]
            assert not errors, (errors[0], user.done[-12:])


def test_a_key_that_outruns_the_refresh_finds_the_window_up_to_date(app):
    app.open("shapes")
    stepper = app.window.timeline.member
    stepper.findChild(QAbstractSpinBox).setFocus()
    app.workspace.document.show(AWKWARD["no edges"]())
    up = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Up, NONE)
    QApplication.sendEvent(app.window.windowHandle(), up)  # it was for the next graph of Shapes
    assert not stepper.isVisible()
    assert app.graph.node_count == 12


def test_a_drag_on_a_number_ends_when_its_node_is_gone(app):
    app.window.commands["new"].trigger()
    app.window.commands["gin by hand"].trigger()
    app.settle()
    cell = app.window.tabs.panel("Embed").editor.boxes["h"].cells[0, 4]
    QTest.mousePress(cell, LEFT)
    app.workspace.sheet.edit("delete", Remove(np.array([0]), np.array([], dtype=int)))
    app.workspace.catch_up()
    before = app.graph
    QTest.mouseMove(cell, QPoint(0, -40))
    assert app.graph is before
    QTest.mouseRelease(app.window, LEFT)


def test_changing_the_theme_leaves_no_delegates_behind(app):
    picker, counts = app.tab("WL").start, []
    for scheme in ("dark", "light", "dark"):
        app.window.set_scheme(scheme)
        app.settle()
        counts.append(len(picker.findChildren(QAbstractItemDelegate)))
    assert counts == [1, 1, 1]


def test_messages_that_hold_an_edge_label_can_be_animated():
    graph = explorer.Graph.from_edges(
        [(0, 1), (1, 2), (2, 3), (0, 2)],
        node_attributes={"target": list("abab")},
        edge_attributes={"tie": list("xyyx")},
    )
    flow = finish(explorer.train(graph, "gin", epochs=1, edges="tie").flow(graph, 0, 1, 0))
    sums = np.eye(4)[flow.receivers].T @ flow.values[TRAVEL]
    assert sums.any()
    np.testing.assert_allclose(sums, flow.values[GATHER], atol=1e-5)


def each_view(app):
    for title in TABS:
        panel = app.tab(title)
        yield
        for views in panel.findChildren(Segments):
            if views.isVisible() and views.accessibleName() == "View":
                for key in list(views.buttons):
                    app.click(views.buttons[key])
                    yield


@pytest.mark.parametrize("name", AWKWARD)
def test_every_view_copes(app, name):
    app.open(AWKWARD[name]())
    training = app.workspace.training
    if app.graph.node_count:
        # Exact effects cost a pass per edge of the field, so the hub gets one layer, and a leaf.
        training.choose(model="gat", epochs=2, layers=1 if name == "hub" else None)
        training.play()
        app.wait(lambda: not training.is_active)
        assert training.run is not None, training.error
        app.workspace.sheet.select([1 if name == "hub" else 0])
    app.workspace.set_depth(1)
    for _ in each_view(app):
        assert_current(app)
        assert not app.window.grab().isNull()
        assert (app.window.width(), app.window.height()) == (1280, 720)


def test_every_control_has_a_name_and_a_tooltip(app):
    app.train("gat", epochs=2)
    app.click_canvas(0)
    unexplained = {
        (app.window.tabs.title, type(widget).__name__, widget.accessibleName())
        for _ in each_view(app)
        for widget in controls(app.window.centralWidget())
        if not isinstance(widget.parent(), QAbstractSpinBox | QTabBar)
        and not isinstance(widget, QHeaderView)
        and isinstance(widget, STANDARD)  # pictures explain each of their parts instead
        and not (widget.accessibleName() and widget.toolTip())
    }
    assert not unexplained


def test_an_error_from_numpy_in_a_mouse_handler_does_not_crash_the_process():
    code = """
import numpy as np
from explorer.ui.canvas.tools.select import SelectTool
from tests.benchmarks.offscreen import driven_window
SelectTool.drag = lambda *_: np.zeros(1)[np.array([5])]
with driven_window() as app:
    app.open("karate")
    try:
        app.drag(0, (300, 300))
    except IndexError:
        print(app.graph.node_count)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "34\n"
