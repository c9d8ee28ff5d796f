import subprocess
import sys

import pytest
from PySide6.QtWidgets import QAbstractSpinBox, QHeaderView, QTabBar

from explorer.ui.tabs import TABS
from explorer.ui.widgets.controls import Segments
from tests.ui.awkward_graphs import AWKWARD
from tests.ui.random_user import STANDARD, RandomUser, assert_current, controls


def test_a_random_user_meets_no_error(qapp, tmp_path, caplog):
    with RandomUser(0, tmp_path).at_work() as user:
        for _ in range(300):
            user.act()
            errors = [record.exc_text for record in caplog.records if record.exc_info]
            assert not errors, (errors[0], user.done[-12:])


def each_view(app, titles=TABS):
    for title in titles:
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
        training.choose(model="gat", epochs=2)
        training.play()
        app.wait(lambda: not training.is_active)
        assert training.run is not None, training.error
        app.workspace.sheet.select([0])
    app.workspace.set_depth(1)
    # Explaining 10,000 edges takes minutes. test_explain.py follows a hub's progress instead.
    for _ in each_view(app, [title for title in TABS if (name, title) != ("hub", "Explain")]):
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
