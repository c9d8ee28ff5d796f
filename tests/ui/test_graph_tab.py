"""The node table, painting, and the dialogs that make graphs."""

import networkx as nx
import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from explorer import Graph
from explorer.graph.generators import GENERATORS, generate
from explorer.looks.colors import class_colors
from explorer.ui.makers import EdgeListDialog, GeneratorDialog
from tests.ui.driver import NONE


def column_of(table, title):
    return [column.title for column in table.rows.columns].index(title)


def click_cell(app, table, row, title, modifiers=NONE):
    index = table.rows.index(row, column_of(table, title))
    table.scrollTo(index)
    app.click(table.viewport(), table.visualRect(index).center(), modifiers)


def click_header(app, table, title):
    header = table.horizontalHeader()
    left = header.sectionViewportPosition(column_of(table, title))
    app.click(header.viewport(), QPoint(left + 20, 10))


def enter(app, text):
    for letter in text:
        QTest.keyClick(QApplication.focusWidget(), letter)
    app.keys("Return")


def test_the_table_sorts_and_shares_the_selection(app):
    table, sheet = app.tab("Graph").table, app.workspace.sheet
    click_header(app, table, "Neighbors")
    click_header(app, table, "Neighbors")
    click_cell(app, table, 0, "Node")
    click_cell(app, table, 2, "Node", Qt.KeyboardModifier.ShiftModifier)
    degrees = dict(nx.karate_club_graph().degree)
    assert sheet.selected_nodes.tolist() == sorted(degrees, key=degrees.get, reverse=True)[:3]
    app.click_canvas(11)
    assert table.currentIndex().row() == 33
    assert table.viewport().rect().intersects(table.visualRect(table.currentIndex()))
    assert table.currentIndex().data(Qt.ItemDataRole.BackgroundRole) is not None


def test_attributes_and_features_are_edited_in_the_table(app):
    panel = app.tab("Graph")
    table = panel.table
    app.click(panel.new_attribute)
    enter(app, "age")
    click_cell(app, table, 1, "age")
    app.keys("Shift+Down")
    enter(app, "41")
    np.testing.assert_array_equal(app.graph.attribute("age")[:4], [np.nan, 41, 41, np.nan])
    click_cell(app, table, 0, "target")
    enter(app, "self")
    assert (app.graph.attribute("target")[0], app.workspace.tool) == ("self", "select")
    app.keys("Up", "Delete")
    assert (app.graph.attribute("target")[0], app.graph.node_count) == ("", 34)
    click_cell(app, table, 2, "Features")
    enter(app, "1, 0.5")
    click_cell(app, table, 3, "Features")
    enter(app, "1 2 3")
    assert "2 features" in panel.problem.text()
    assert panel.problem.isVisible()
    assert app.graph.features[1:4].tolist() == [[0, 0], [1, 0.5], [0, 0]]
    header = table.horizontalHeader()
    header.customContextMenuRequested.emit(QPoint(header.sectionViewportPosition(2) + 9, 9))
    table.findChild(QMenu).actions()[0].trigger()
    table.findChild(QMenu).close()
    assert list(app.graph.node_attributes) == ["target"]
    for _ in range(6):
        app.tool("undo")
    assert (app.graph.features, list(app.graph.node_attributes)) == (None, ["target"])


def test_enter_moves_down_a_column_of_features_unless_the_entry_is_refused(app):
    table = app.tab("Graph").table
    click_cell(app, table, 0, "Features")
    for text in ("[2, 3]", "(4, -1)", "1 2 3", "-5, 6"):
        enter(app, text)
    assert app.graph.features[:4].tolist() == [[2, 3], [4, -1], [-5, 6], [0, 0]]
    assert app.workspace.sheet.selected_nodes.tolist() == [table.currentIndex().row()] == [3]


def test_typing_down_a_sorted_column_reaches_each_node_once(app):
    app.open(Graph.from_edges([(0, 1), (1, 2), (2, 3)], node_attributes={"age": [1, 2, 3, 4]}))
    table = app.tab("Graph").table
    click_header(app, table, "age")
    click_cell(app, table, 0, "age")
    for text in ("50", "60", "70"):
        enter(app, text)
    assert app.graph.attribute("age").tolist() == [50, 60, 70, 4]


def test_the_table_holds_100_000_rows(app):
    panel, count = app.tab("Graph"), 100_000
    score, positions = np.random.default_rng(0).random(count), np.indices((250, 400)).reshape(2, -1)
    app.open(Graph.from_edges([], count, node_attributes={"score": score}, positions=positions.T))
    app.workspace.sheet.select(np.arange(0, count, 2))
    click_header(app, panel.table, "score")
    click_cell(app, panel.table, count - 1, "Node")
    assert app.workspace.sheet.selected_nodes.tolist() == [score.argmax()]
    app.pick(panel.color, "score")
    assert app.look.legend.ramp is not None


def test_painted_classes_are_seen_at_once_and_trained_on(app):
    app.open(generate("grid", rows=3, columns=6))
    app.tool("paint")
    classes = app.window.tabs.panel("Graph").classes
    app.keys("1")
    app.drag(5, 17)
    assert app.color_on_screen(11) == class_colors(np.array(1)).tolist()
    first = classes.classes.visualItemRect(classes.classes.item(0))
    app.click(classes.classes.viewport(), first.center())
    app.drag(0, 12)
    app.click(classes.entry)
    enter(app, "middle")
    app.click_canvas(2, 2)
    assert app.graph.attribute("target")[:7].tolist() == ["A", "", "middle", "", "", "B", "A"]
    assert app.workspace.document.undo_stack.count() == 3
    app.keys("Ctrl+Z")
    app.train("gat", epochs=3)
    assert app.workspace.tool == "select"
    assert app.workspace.training.run.task.labels.tolist() == [0, -1, -1, -1, -1, 1] * 3


def test_text_and_numbers_mix_as_classes_and_all_can_be_cleared(app):
    app.open(Graph.from_edges([(0, 1)], node_attributes={"target": [2, 10]}, positions=np.eye(2)))
    app.keys("P")
    classes = app.window.tabs.panel("Graph").classes
    app.click(classes.add_button)
    assert app.workspace.brush.classes == ("2", "3", "10")
    app.click(classes.entry)
    enter(app, "x")
    app.click_canvas(0)
    assert app.graph.attribute("target").tolist() == ["x", "10"]
    app.click(classes.clear_button)
    assert app.look.groups.tolist() == [-1, -1]


def test_the_generator_dialog_previews_explains_and_opens(app):
    app.keys("Ctrl+G")
    dialog = app.window.findChild(GeneratorDialog)
    assert not dialog.isModal()
    for kind, generator in GENERATORS.items():
        app.pick(dialog.family, generator.title)
        assert dialog.summary.text() == generate(kind).summary()
        assert not dialog.picture.pixmap().isNull()
    app.pick(dialog.family, "Regular graph")
    boxes = dialog.boxes["regular"]
    boxes["nodes"].setValue(15)
    app.settle()
    assert "both be odd" in dialog.problem.text()
    assert not dialog.open_button.isEnabled()
    boxes["degree"].setValue(4)
    app.settle()
    boxes["seed"].selectAll()
    QTest.keyClicks(boxes["seed"], "7")
    app.click(dialog.open_button)
    expected = generate("regular", nodes=15, degree=4, seed=7)
    np.testing.assert_array_equal(app.graph.edges, expected.edges)
    assert dialog.isHidden()


def test_typed_edges_join_the_graph_or_replace_a_compared_one(app):
    app.keys("Ctrl+L")
    dialog = app.window.findChild(EdgeListDialog)
    QTest.keyClicks(dialog.entry, "0-new-33")
    app.click(dialog.add_button)
    assert set(app.graph.to_networkx()["new"]) == {"0", "33"}
    app.tool("compare")
    app.tab("Graph")
    app.click_canvas((200, 200), canvas=app.window.stage.canvases[1])
    app.window.commands["edge list"].trigger()
    app.settle()
    app.click(dialog.open_button)
    assert app.workspace.document.other_sheet.graph.ids.tolist() == ["0", "new", "33"]
    assert app.window.tabs.panel("Graph").table.rows.rowCount() == 3
    assert app.graph.node_count == 35
