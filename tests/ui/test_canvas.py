"""Drawing, selecting and getting around, through real events."""

import gc
import time

import networkx as nx
import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QTreeWidget

from explorer import Graph
from explorer.graph.generators import generate
from explorer.work import Progress
from tests.support import assert_same_graph
from tests.ui.driver import LEFT, NONE

SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
RIGHT = Qt.MouseButton.RightButton


@pytest.fixture
def grid(app):
    """Nodes 0 to 3, 4 to 7 and 8 to 11 in three rows."""
    app.open(generate("grid", rows=3, columns=4))
    return app


def selected(app):
    return sorted(app.workspace.sheet.selected_nodes.tolist())


def near(app, node, right, down):
    return (app.at(node) + QPoint(right, down)).toTuple()


def type_in(app, text, *keys):
    QTest.keyClicks(QApplication.focusWidget(), text)
    app.settle()
    app.keys(*keys)


def choose_from_menu(app, point, text):
    QTest.mouseClick(app.canvas, RIGHT, NONE, point)
    menu = app.canvas.findChild(QMenu)
    (action,) = (each for each in menu.actions() if each.iconText() == text)
    QTest.mouseClick(menu, LEFT, NONE, menu.actionGeometry(action).center())
    app.wait(lambda: app.canvas.findChild(QMenu) is None and app.workspace.is_settled)


def test_a_rubber_band_selects_and_the_selection_moves_as_one_step(grid):
    before = grid.graph.positions
    grid.drag(near(grid, 0, -40, -40), near(grid, 5, 40, 40))
    assert selected(grid) == [0, 1, 4, 5]
    grid.drag(near(grid, 11, 40, 40), near(grid, 11, -40, -40), modifiers=SHIFT)
    grid.click_canvas(0, modifiers=CTRL)
    assert selected(grid) == [1, 4, 5, 11]
    grid.drag(4, near(grid, 4, 20, 0), near(grid, 4, 44, 0))
    moved = (grid.graph.positions - before) * grid.canvas.camera.scale
    np.testing.assert_allclose(moved[:, 0], 44 * np.isin(range(12), [1, 4, 5, 11]), atol=1e-6)
    grid.keys("Ctrl+Z")
    np.testing.assert_array_equal(grid.graph.positions, before)


def test_copy_paste_duplicate_and_cut(app):
    karate = app.graph
    app.click_canvas(0, 1, 33, modifiers=SHIFT)
    app.keys("Ctrl+C", "Ctrl+V", "Ctrl+D")
    assert QApplication.clipboard().text() == "0-1\n33"
    assert app.graph.edges[78:].tolist() == [[34, 35], [37, 38]]
    assert app.graph.attribute("target")[37:].tolist() == ["Mr. Hi", "Mr. Hi", "Officer"]
    assert selected(app) == [37, 38, 39]
    assert app.canvas.camera.shows(app.graph.positions[37:])
    app.keys("Ctrl+X")
    assert app.graph.node_count == 37
    app.keys(*["Ctrl+Z"] * 3)
    assert_same_graph(app.graph, karate)


def test_pasted_text_is_an_edge_list_and_other_text_is_refused(app):
    app.keys("Ctrl+N")
    QApplication.clipboard().setText("a->b\nb->c")
    app.keys("Ctrl+V")
    assert list(app.graph.to_networkx().edges) == [("a", "b"), ("b", "c")]
    assert app.graph.directed
    QApplication.clipboard().setText("a-b\nc-")
    app.keys("Ctrl+V")
    assert "Line 2" in app.window.banner.message.text()
    assert app.graph.node_count == 3


def test_renaming_in_place(grid):
    QTest.mouseDClick(grid.canvas, LEFT, NONE, grid.at(5))
    type_in(grid, "sled", "Return")  # each letter is also a shortcut
    assert grid.graph.node_name(5) == "sled"
    assert "sled" in [text.text for text in grid.canvas.frames.latest.scene.texts]
    grid.click_canvas(6)
    grid.keys("F2")
    type_in(grid, "x", "Escape", "F2")
    type_in(grid, "sled", "Return")
    assert "already called" in grid.window.banner.message.text()
    assert grid.workspace.document.undo_stack.count() == 1


def test_context_menus(grid):
    choose_from_menu(grid, grid.at(0), "Add a self-loop")
    assert grid.graph.edges[-1].tolist() == [0, 0]
    choose_from_menu(grid, QPoint(90, 200), "Add a node")
    assert (grid.at(12) - QPoint(90, 200)).manhattanLength() <= 1
    choose_from_menu(grid, (grid.at(1) + grid.at(2)) / 2, "Delete")
    assert grid.graph.structure.find_edge(1, 2) is None


def test_an_eraser_stroke_is_one_step(grid):
    grid.tool("erase")
    grid.drag(near(grid, 1, 55, -40), near(grid, 9, 55, 40))
    assert nx.number_connected_components(grid.graph.to_networkx()) == 2
    assert (grid.graph.node_count, grid.graph.edge_count) == (12, 14)
    assert grid.workspace.document.undo_stack.count() == 1


def test_an_edge_snaps_to_a_near_node_and_a_slip_makes_no_loop(grid):
    grid.tool("draw")
    grid.drag(0, near(grid, 5, -28, 0))
    grid.drag(3, near(grid, 3, 24, 0), 3)
    assert grid.graph.edges[17:].tolist() == [[0, 5]]


def test_direction_can_be_switched_back_and_arrows_reversed(app):
    app.keys("Ctrl+N")
    panel = app.tab("Graph")
    app.click(panel.directed, QPoint(8, panel.directed.height() // 2))
    app.click_canvas((200, 200), 0, (400, 200), 0, (200, 400))
    app.keys("Escape", "S")
    app.click(app.canvas, (app.at(0) + app.at(2)) / 2)
    app.keys("R")
    for edges in ([[0, 1], [2, 0]], [[0, 1], [1, 0], [2, 0]]):
        app.click(panel.directed, QPoint(8, panel.directed.height() // 2))
        assert app.graph.edges.tolist() == edges


def test_wheel_trackpad_pinch_and_right_drag(grid):
    canvas, at, none = grid.canvas, grid.canvas.pixel_of(5), Qt.MouseButton.NoButton

    def scroll(pixels, phase):
        event = QWheelEvent(at, at, pixels, QPoint(0, 120), none, NONE, phase, False)
        QApplication.sendEvent(canvas, event)

    scale = canvas.camera.scale
    scroll(QPoint(), Qt.ScrollPhase.NoScrollPhase)
    pinch = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice(), 2
    QApplication.sendEvent(canvas, QNativeGestureEvent(*pinch, at, at, at, 0.5, QPointF()))
    assert canvas.pixel_of(5).toTuple() == pytest.approx(at.toTuple())
    scroll(QPoint(7, 30), Qt.ScrollPhase.ScrollUpdate)
    QTest.mousePress(canvas, RIGHT, NONE, QPoint(50, 100))
    QTest.mouseMove(canvas, QPoint(90, 100))
    QTest.mouseRelease(canvas, RIGHT, NONE, QPoint(90, 100))
    assert canvas.pixel_of(5).toTuple() == pytest.approx((at + QPointF(47, 30)).toTuple())
    assert canvas.camera.scale == pytest.approx(scale * 1.2 * 1.5)
    assert canvas.findChild(QMenu) is None


def test_find_then_focus_on_the_neighborhood(app):
    app.keys("Ctrl+F")
    type_in(app, "3")
    assert (selected(app), app.canvas.find_bar.tally.text()) == ([3], "1 of 7")
    app.keys("Return", "Escape", "H")
    network = nx.karate_club_graph()
    assert set(app.canvas.spotlit) == set(nx.ego_graph(network, 30, 1))
    assert app.canvas.camera.shows(app.graph.positions[app.canvas.spotlit])
    app.click(app.canvas.spotlight_bar.more_button)
    assert set(app.canvas.spotlit) == set(nx.ego_graph(network, 30, 2))
    app.keys("Escape")
    assert app.canvas.spotlit is None
    assert app.canvas.camera.shows(app.graph.positions)


@pytest.fixture
def focused(app):
    """The path 0-1-2 in focus. Faded 3 nearly covers 2, and the faded edge 4-5 crosses 0-1."""
    positions = [(0, 0), (1, 0), (2, 0), (2.05, 0), (0.5, 1), (0.5, -1), (1.5, 0.7)]
    app.open(Graph.from_edges([(0, 1), (1, 2), (4, 5), (3, 6)], positions=positions))
    app.click_canvas(1)
    app.keys("H")
    return app


def test_erase_hits_what_is_in_focus_and_the_focus_stays(focused):
    focused.tool("erase")
    focused.click_canvas(4, 3)
    assert focused.graph.ids.tolist() == ["0", "1", "3", "4", "5", "6"]
    assert focused.canvas.spotlit.tolist() == [0, 1]
    crossing = (focused.at(0) + focused.at(1)) / 2
    focused.click(focused.canvas, crossing + QPoint(0, 3))
    assert focused.graph.edges.tolist() == [[3, 4], [2, 5]]
    focused.drag(3, 4, 2, 5)
    assert (focused.graph.node_count, focused.graph.edge_count) == (6, 2)


def test_no_other_tool_reaches_faded_nodes(focused):
    focused.drag(near(focused, 4, -120, -30), near(focused, 3, 50, 140))
    assert selected(focused) == [0, 1, 2]
    focused.tool("draw")
    focused.click_canvas(4)
    focused.drag(0, 6)
    assert (focused.graph.node_count, focused.graph.edge_count) == (7, 4)
    focused.tool("paint")
    focused.drag(6, 3)
    assert np.flatnonzero(focused.graph.attribute("target") != "").tolist() == [2]


def test_the_drawing_ends_at_the_legend(grid):
    canvas, top = grid.canvas, grid.canvas.camera.clear_rows[0]
    before = canvas.grab().toImage().copy(0, 0, canvas.width(), top - 1)
    canvas.look_through(canvas.camera.panned(0, 15 - grid.at(0).y()))
    grid.settle()
    assert canvas.grab().toImage().copy(before.rect()) == before
    for tool in ("erase", "draw"):
        grid.tool(tool)
        grid.click_canvas(0, near(grid, 0, 55, 0))
    assert (grid.graph.node_count, grid.graph.edge_count) == (12, 17)


def test_a_bent_edge_is_hit_where_it_is_drawn(app):
    app.open(Graph.from_edges([(0, 2)], positions=[(0, 0), (1, 0), (2, 0)]))
    app.click_canvas(near(app, 1, 0, 26))
    assert app.workspace.sheet.selected_edges.tolist() == [0]


def test_an_edges_value_is_typed_in_place(grid):
    def values():
        return {key: str(column[edge]) for key, column in grid.graph.edge_attributes.items()}

    edge = grid.graph.structure.find_edge(1, 2)
    for text, expected in (
        ("2.5", {"weight": "2.5"}),
        ("-3 likes", {"weight": "-3.0", "label": "likes"}),
        ("1,5", {"weight": "-3.0", "label": "likes"}),
        ("old friend", {"label": "old friend"}),
    ):
        QTest.mouseDClick(grid.canvas, LEFT, NONE, (grid.at(1) + grid.at(2)) / 2)
        type_in(grid, text, "Return")
        assert values() == expected
    assert "reads two ways" in grid.window.banner.message.text()
    assert grid.canvas.frames.latest.scene.legend.edge_keys[0].title == "label"
    grid.keys("Ctrl+Z", "Ctrl+Z")
    assert values() == {"weight": "2.5"}
    grid.click(grid.canvas, (grid.at(1) + grid.at(2)) / 2)
    grid.keys("F2")
    type_in(grid, "4", "Return")
    assert values() == {"weight": "4.0"}


def test_magnification_enlarges_nodes_and_legend_and_keeps_all_in_view(grid):
    radius, (top, _) = grid.canvas.radius, grid.canvas.camera.clear_rows
    grid.window.stage.set_magnification(1.5)
    grid.settle()
    scene = grid.canvas.frames.latest.scene
    assert (scene.radius, scene.camera.clear_rows[0]) == pytest.approx((1.5 * radius, 1.5 * top))
    assert not scene.is_cut


def test_a_moving_view_sheds_edges_and_a_resting_one_has_all(app, monkeypatch):
    monkeypatch.setattr("explorer.ui.canvas.view._MOST_EDGES_IN_MOTION", 30)
    app.canvas.zoom(0.9)
    app.wait(lambda: not app.canvas.frames.latest.scene.is_complete)
    app.settle()
    assert len(app.canvas.frames.latest.scene.edges) == 78


def test_a_chosen_layout_is_one_step_of_undo(grid):
    before = grid.graph.positions
    grid.window.commands["circular layout"].trigger()
    grid.settle()
    assert np.ptp(np.linalg.norm(grid.graph.positions, axis=1)) < 1e-9
    grid.keys("Ctrl+Z")
    np.testing.assert_array_equal(grid.workspace.sheet.positions, before)


def test_a_small_graph_can_be_used_while_its_layout_is_held_up(app, monkeypatch):
    def held_up(*_):
        while True:
            time.sleep(0.01)
            yield Progress("Laying out")

    monkeypatch.setattr("explorer.ui.state.layouter.lay_out", held_up)
    app.workspace.document.layouters[app.workspace.sheet]._patience.setInterval(10)
    app.window.open(generate("regular", nodes=10))
    app.wait(lambda: app.canvas.frames.latest and len(app.look.node_colors) == 10)
    app.wait(app.window.status.cancel_button.isVisible)
    app.click(app.window.status.cancel_button)
    app.click_canvas(7)
    assert selected(app) == [7]


def test_help_lists_every_shortcut_once_and_the_toolbar_fits(app):
    commands = app.window.commands
    keys = [key.toString() for action in commands.values() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))
    assert commands.toolbar.sizeHint().width() <= 1280
    app.keys("F1")
    (table,) = (t for t in app.window.findChildren(QTreeWidget) if "gestures" in t.accessibleName())
    for text in ("Ctrl+D", "Drag a node", "Shift+click, Shift+drag"):
        assert table.findItems(text, Qt.MatchFlag.MatchRecursive)


def test_opening_menus_again_leaves_no_actions_behind(app):
    app.tool("compare")
    window, counts = app.window, []
    menus = window.tabs.panel("WL").sides.buttons[0].menu(), window.opener.recent_menu
    for _ in range(3):
        for menu in menus:
            menu.popup(QPoint())
            menu.close()
        QTest.mouseClick(app.canvas, RIGHT, NONE, app.at(0))
        app.canvas.findChild(QMenu).close()
        app.wait(lambda: app.canvas.findChild(QMenu) is None)
        gc.collect()
        counts.append(sum(type(each) is QAction for each in gc.get_objects()))
    assert counts[1] == counts[2]
