"""Comparing two graphs in the window, and going through a collection."""

import time

import networkx as nx
import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

import explorer
from explorer.graph.gallery import GALLERY
from explorer.work import Progress


def choose(app, name):
    app.window.commands[name].trigger()
    app.settle()
    return app.tab("WL")


def put(app, side, text):
    menu = app.tab("WL").sides.buttons[side].menu()
    menu.popup(app.window.rect().center())
    action = next(action for action in menu.actions() if action.text().startswith(text))
    app.click(menu, menu.actionGeometry(action).center())
    app.window.activateWindow()
    app.wait(app.window.isActiveWindow)


def draw(app, canvas, edges):
    app.click_canvas(
        *[(90 + 120 * (at % 3), 180 + 150 * (at // 3) + 40 * (at % 3 == 1)) for at in range(6)],
        canvas=canvas,
    )
    for edge in edges:
        app.drag(*edge, canvas=canvas)


def test_draw_two_graphs_and_learn_whether_wl_separates_them(app):
    app.keys("Ctrl+N")
    app.tool("compare")
    panel, (left, right) = app.tab("WL"), app.window.stage.canvases
    assert panel.heading.text() == "Draw two graphs"
    draw(app, left, [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)])
    draw(app, right, [(0, 1), (1, 2), (2, 5), (5, 4), (4, 3)])
    assert panel.heading.text() == "Different, from round 1"
    app.click(panel.verdict.next_button)
    assert panel.histogram.heights.tolist() == [6, 0, 4, 2]
    app.drag(3, 0, canvas=right)
    assert panel.heading.text() == "WL is fooled"
    app.tool("compare")
    assert right.isHidden()
    app.keys("Ctrl+Z")
    assert right.isVisible()
    assert panel.heading.text() == "Different, from round 1"


def test_the_mapping_moves_one_drawing_onto_the_other(app):
    panel, (left, right) = choose(app, "compare petersen"), app.window.stage.canvases
    assert panel.heading.text() == "Isomorphic"
    assert panel.verdict.about.text() == GALLERY["petersen"].text
    app.click(panel.verdict.next_button)
    panel.morph.setCurrentTime(panel.morph.duration())
    app.settle()

    def lines(canvas):
        points = canvas.positions - canvas.positions.mean(axis=0)
        points = np.round(points / np.abs(points).max(), 6).tolist()
        return {frozenset(tuple(points[end]) for end in edge) for edge in canvas.sheet.graph.edges}

    assert lines(left) == lines(right)
    right.setFocus()
    app.click_canvas(0, canvas=right)
    app.keys("Delete")
    assert left.pane.positions is None
    assert panel.heading.text() == "Different, from round 0"
    assert panel.verdict.about.isHidden()


def test_each_remedy_says_what_it_proves(app):
    panel = choose(app, "compare molecules")
    verdict, right = panel.verdict, app.window.stage.canvases[1]
    for name, words in (
        ("triangles", "does not prove the graphs isomorphic"),
        ("2fwl", "proves the graphs different"),
        ("mark", "does not prove the graphs different"),
    ):
        app.click(verdict.remedies.rows[name])
        assert words in verdict.remedies.outcome.text()
    app.click_canvas(2, (10, 300), canvas=right)
    assert np.flatnonzero(right.pane.look.groups).tolist() == [2]
    assert panel.heading.text() == "WL is fooled"


def test_a_cancelled_search_is_undecided_and_can_be_run_again(app, monkeypatch):
    def endless(*_):
        while True:
            time.sleep(0.001)
            yield Progress("Searching")

    panel = app.tab("WL")
    with monkeypatch.context() as patch:
        patch.setattr("explorer.wl.isomorphism.find_isomorphism", endless)
        app.window.commands["compare prism"].trigger()
        app.wait(lambda: "Cancel" in panel.verdict.next_button.text())
        app.click(panel.verdict.next_button)
    assert panel.heading.text() == "Undecided"
    assert "cancelled" in panel.sentence.text()
    app.click(panel.verdict.next_button)
    assert panel.heading.text() == "WL is fooled"


def test_any_graph_goes_on_either_side_and_undo_brings_the_last_back(app, tmp_path, monkeypatch):
    app.tool("compare")
    panel, document, karate = app.tab("WL"), app.workspace.document, app.graph
    put(app, 1, "Shuffled copy")
    assert panel.heading.text() == "Isomorphic"
    nx.write_edgelist(nx.cycle_graph(34), tmp_path / "ring.txt", data=False)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "ring.txt"), ""))
    put(app, 0, "From a file")
    assert panel.heading.text() == "Different, from round 1"
    app.click(panel.sides.swap_button)
    assert [sheet.graph.edge_count for sheet in document.layouters] == [78, 34]
    put(app, 0, "Empty")
    assert app.graph.node_count == 0
    app.keys(*["Ctrl+Z"] * 4)
    assert app.graph is karate
    assert document.other_sheet.graph.node_count == 0


@pytest.fixture
def members(app):
    networks = [
        nx.path_graph(4),
        nx.cycle_graph(6),
        nx.disjoint_union(nx.cycle_graph(3), nx.cycle_graph(3)),
        nx.path_graph(4),
        nx.star_graph(4),
    ]
    graphs = list(map(explorer.Graph.from_networkx, networks))
    app.open(explorer.Collection.of(graphs, {"target": "aabab"}, "Few"))
    return app.workspace.document


def test_browsing_keeps_edits_and_drawings_and_undo_leads_back(app, members):
    stepper = app.window.timeline.member
    assert "Few: 5 graphs" in app.window.status.hint.text()
    before = members.data
    app.click(stepper.next_button)
    assert (app.graph.edge_count, members.undo_stack.isClean()) == (6, True)
    app.drag(0, (80, 300))
    assert members.data == before
    app.tool("erase")
    app.click_canvas(3)
    edited = app.graph
    app.tab("Graph")
    app.keys("PgDown")
    stepper.number.selectAll()
    QTest.keyClicks(stepper.number, "4")
    QTest.keyClick(stepper.number, Qt.Key.Key_Return)
    app.settle()
    assert app.graph.name == "Few #4"
    assert [graph.node_count for graph in members.data] == [4, 5, 6, 4, 5]
    np.testing.assert_array_equal(members.data[1].positions, edited.positions)
    app.keys("Ctrl+Z")
    assert app.graph is edited
    app.keys("Ctrl+Z")
    assert [graph.node_count for graph in members.data] == [4, 6, 6, 4, 5]


def test_lookalikes_and_conflicts_lead_to_the_comparison(app, members):
    panel = app.tab("WL")
    app.click(panel.views.buttons["graphs"])
    assert panel.lookalikes.groups.lines == ["Fooled:  #1 ≠ #2", "Duplicates:  #0 = #3"]
    app.click(panel.lookalikes.compare_button)
    assert panel.heading.text() == "WL is fooled"
    app.click(panel.sides.swap_button)
    assert (members.member, members.other_member) == (2, 1)
    app.click(app.window.timeline.other_member.next_button)
    assert panel.heading.text() == "Isomorphic"
    app.tool("compare")
    app.click(panel.views.buttons["ceiling"])
    assert panel.heading.text() == "WL ceiling: 80.0%"
    conflicts = panel.ceiling.conflicts
    app.click(conflicts.viewport(), conflicts.visualRect(conflicts.model().index(0)).center())
    assert {members.member, members.other_member} == {1, 2}
    put(app, 0, "Empty")
    assert members.collection is None
    app.keys("Ctrl+Z")
    assert len(members.collection) == 5


def test_browsing_leaves_the_trained_model_as_it_is(app):
    app.open("shapes")
    training = app.workspace.training
    training.adopt([explorer.train(app.workspace.document.data, "gin", epochs=1)])
    run = training.run
    app.keys("PgDown", "PgDown", "PgUp")
    assert app.graph.name == "Shapes #1"
    assert training.run is run
    assert not training.is_edited
