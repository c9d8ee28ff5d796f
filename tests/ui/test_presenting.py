import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest

from explorer.tours.shipped import shipped_tours
from explorer.ui.presenting import magnification_for
from explorer.ui.tabs.wl.state import WLState


@pytest.fixture(autouse=True)
def large_screen(monkeypatch):
    monkeypatch.setattr("explorer.ui.presenting.magnification_for", lambda _: 1.5)


def test_it_grows_with_the_screen_and_never_shrinks():
    assert magnification_for(QSize(1920, 1080)) == pytest.approx(1.8, abs=0.02)
    assert magnification_for(QSize(1024, 768)) == 1


@pytest.mark.parametrize("key", ["F11", "Esc"])
def test_leaving_brings_back_what_was_there(app, key):
    window = app.window
    bars = window.menuBar(), window.commands.toolbar, window.statusBar()

    def state():
        parts = window, window.tabs, window.timeline, app.canvas, *bars
        selected = app.workspace.sheet.selected_nodes.tolist()
        boxes = [(each.geometry(), each.isVisible()) for each in parts]
        return boxes, app.canvas.camera, app.workspace.tool, selected, app.canvas.hasFocus()

    app.click_canvas(3)
    window.splitter.setSizes([750, 525])
    app.tool("erase")
    app.canvas.setFocus()
    app.canvas.zoom(1.7)
    app.settle()
    before = state()
    app.keys("F11")
    assert window.isFullScreen()
    assert not any(bar.isVisible() for bar in bars)
    assert app.workspace.tool == "select"
    assert app.canvas.camera.magnification > 1.5
    app.keys(key)
    assert not window.isFullScreen()
    assert state() == before


def test_the_enlarged_timeline_takes_clicks(app):
    app.keys("F11")
    button = app.window.timeline.forward_button
    _, lens, _ = app.window.presenter.lenses
    assert lens.height() == pytest.approx(1.5 * app.window.timeline.height(), abs=2)
    point = button.mapTo(button.window(), button.rect().center()) * 1.5
    QTest.mouseClick(lens.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert app.workspace.depth == 1


def test_the_clicker_steps_through_phases_and_otherwise_browses(app):
    app.open("motif")
    document, clock = app.workspace.document, app.workspace.clock
    app.keys("F11", "PgDown", "PgDown")
    assert (document.member, clock.depth, clock.position) == (0, 1, 2)
    app.keys("PgDown", "PgDown", "PgUp")
    assert (clock.depth, clock.position) == (1, None)
    app.keys("Esc", "PgDown")
    assert document.member == 1


def test_the_clicker_reveals_plays_and_goes_on_in_a_tour(app):
    app.open(next(iter(shipped_tours())))
    player, clock = app.window.guide.bar.player, app.workspace.clock
    app.keys("F11")
    seen = []
    for key in ["PgDown"] * 3 + ["PgUp"] + ["PgDown"] * 2 + ["PgUp"]:
        app.keys(key)
        seen.append((player.index, player.is_revealed, clock.position))
    phases = [(0, True, position) for position in (1, 2, None, 2, None)]
    assert seen == [*phases, (1, False, None), (0, False, None)]


def test_a_tour_keeps_the_chosen_speed(app):
    app.workspace.set_state(WLState(speed="off"))
    app.open(next(iter(shipped_tours())))
    assert app.workspace.clock.seconds == 0
