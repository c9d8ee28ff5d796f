"""What all tabs share: the model bar, the stage, and a window that fits a small screen."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from explorer.looks.theme import LIGHT
from explorer.models.arithmetic import ArithmeticStep
from explorer.runs.run import Run
from explorer.ui.canvas import view
from explorer.ui.tabs import TABS
from explorer.ui.tabs.embed.strips import Strips
from explorer.ui.tabs.panel import WORKING
from explorer.ui.widgets.controls import Segments
from tests.ui.driver import LEFT, NONE


def train_from_bar(app, bar, title):
    app.workspace.training.choose(epochs=4)
    next(each for each in bar.kinds.actions() if each.text() == f"Train {title}").trigger()
    app.wait(lambda: not app.workspace.training.is_active)
    app.settle()


def test_two_runs_are_compared_in_embed_without_a_trip_to_train(app):
    panel, training = app.tab("Embed"), app.workspace.training
    for title in ("GCN", "GIN"):
        train_from_bar(app, panel.bar, title)
    assert panel.heading.text().startswith("GIN")
    app.pick(panel.bar.models, "1: GCN")
    assert panel.heading.text().startswith("GCN")
    assert panel.bar.score.text() == f"Test accuracy {training.run.test_accuracy:.1%}"
    training.show_epoch(next(at for at in range(5) if at != training.run.best_epoch))
    app.settle()
    assert panel.bar.score.text().startswith("Validation accuracy")
    other = app.tab("Attend").bar
    assert (other.models.currentText(), other.train_button.text()) == ("1: GCN", "Train GAT")
    app.click(other.remove_button)
    assert [run.title for run in training.runs] == ["GIN"]
    assert app.tab("WL").bar is None


def test_a_plot_takes_the_stage_and_gives_it_back(app):
    panel, showcase = app.tab("Embed"), app.window.showcase
    app.click(panel.untrained_button)
    app.wait(lambda: panel.map.scatter.isVisible() and app.workspace.is_settled)
    scatter = panel.map.scatter
    small, canvas = scatter.size(), app.canvas.size()
    app.click(app.window.tabs.enlarge_buttons[scatter])
    app.settle()
    assert scatter.width() > 2 * small.width()
    app.click(scatter, scatter.pixel_of(11).toPoint())
    assert app.workspace.sheet.focus == 11
    app.click_canvas(16)  # which is small now, and still works
    assert "node 16" in panel.map.card.title.text()
    app.click(showcase.back_button)
    assert (scatter.width(), app.canvas.size()) == (small.width(), canvas)
    app.keys("B")
    assert showcase.exhibit is scatter
    app.click(panel.view.buttons["smoothing"])
    assert showcase.exhibit is None
    assert not scatter.isVisible()


def test_all_heads_open_large_until_sent_back(app):
    panel, showcase = app.tab("Attend"), app.window.showcase
    train_from_bar(app, panel.bar, "GAT")
    app.click(panel.view.buttons["grid"])
    app.settle()
    assert panel.grid.heads.buttons[0, 0].width() > 150
    app.click(showcase.back_button)
    app.click_canvas(0)
    assert showcase.exhibit is None
    app.keys("B")
    app.tab("WL")
    assert showcase.exhibit is None
    assert app.canvas.width() > 800


def test_a_table_can_take_the_stage_too(app):
    app.tab("Graph")
    ((table, button),) = app.window.tabs.enlarge_buttons.items()
    app.click(button)
    assert table.isVisible()
    assert table.width() > 800


def test_the_panel_is_resized_by_dragging_and_stays_so(app):
    window, handle = app.window, app.window.splitter.handle(1)
    before = window.tabs.width()
    QTest.mousePress(handle, LEFT, NONE, QPoint(2, 50))
    QTest.mouseMove(handle, QPoint(-148, 50))
    QTest.mouseRelease(handle, LEFT, NONE, QPoint(2, 50))
    app.settle()
    assert window.tabs.width() == before + 150
    assert window.preferences.value("panel_width", type=int) == before + 150


def test_everything_fits_a_small_screen(app):
    window = app.window
    app.open("shapes")  # a collection has the fullest timeline
    train_from_bar(app, app.tab("Embed").bar, "GAT")
    for title in TABS:
        window.resize(1024, 640)
        panel = app.tab(title)
        assert window.size().toTuple() == (1024, 640), title
        for chooser in filter(Segments.isVisible, panel.findChildren(Segments)):
            for each in chooser.buttons.values():
                app.wait(each.width, 5)  # a button that has just been made is not laid out yet
                assert each.fontMetrics().horizontalAdvance(each.text()) < each.width()
    toolbar, bar = window.commands.toolbar, window.tabs.tabBar()
    buttons = [toolbar.widgetForAction(action) for action in toolbar.actions()]
    assert all(each.isVisible() for each in buttons if isinstance(each, QToolButton))
    assert bar.tabRect(bar.count() - 1).right() < window.tabs.width()
    assert window.tabs.width() <= 420


@pytest.mark.parametrize("tool", ["draw", "erase"])
def test_inspecting_never_edits(app, tool):
    app.tool(tool)
    graph, panel = app.graph, app.tab("Embed")
    app.click_canvas(16, 25)
    assert app.graph is graph
    app.tool(tool)
    app.click(panel.untrained_button)
    app.click_canvas(16, 25)
    assert app.graph is graph
    app.tool("draw")  # on purpose
    app.click_canvas(16, 25)
    assert app.graph.edge_count == graph.edge_count + 1


def test_a_slow_picture_does_not_leave_the_last_tabs_in_its_place(app, monkeypatch):
    gate, render = threading.Event(), view.render_frame
    monkeypatch.setattr(view, "render_frame", lambda *parts: gate.wait(30) and render(*parts))
    try:
        app.window.tabs.open("Graph")
        app.wait(lambda: app.canvas.frames.latest is None, 10)
    finally:
        gate.set()
    app.settle()
    assert "round" not in app.look.legend.title.lower()


def test_a_slow_model_says_that_work_is_going_on(app, monkeypatch):
    train_from_bar(app, app.tab("Embed").bar, "GCN")
    app.tab("WL")
    gate, apply = threading.Event(), Run.apply
    monkeypatch.setattr(Run, "apply", lambda *given: gate.wait(30) and apply(*given))
    try:
        app.workspace.training.reset()
        app.workspace.training.show_model(0)
        app.window.tabs.open("Embed")
        app.wait(lambda: app.canvas.frames.latest and app.look.legend.title == WORKING, 10)
        assert app.window.tabs.panel("Embed").heading.text() == "Applying GCN…"
    finally:
        gate.set()


def test_a_tour_does_not_inherit_the_view_that_was_left_open(app):
    panel = app.tab("Attend")
    train_from_bar(app, panel.bar, "GAT")
    app.click(panel.view.buttons["switch"])
    app.window.commands["tour 4-attention"].trigger()
    app.wait(lambda: not app.workspace.training.is_active and app.workspace.is_settled)
    app.tab("Attend")
    assert app.look.arrows is not None


def test_a_step_of_arithmetic_is_shaded_on_one_scale(app):
    strips = Strips(lambda nodes: None)
    values = np.array([[0.02, 0.36]])
    strips.show_steps([ArithmeticStep("Score", "", ("v",), values, columns=("a", "b"))], LIGHT)
    strips.resize(400, strips.height())
    image = strips.grab().toImage()
    small, large = (
        image.pixelColor(strips.cell(0, 0, column).topLeft().toPoint() + QPoint(6, 4))
        for column in (0, 1)
    )
    assert small.saturationF() < 0.3 * large.saturationF()
