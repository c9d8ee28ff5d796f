"""Stronger starts, the ladder and the Power view, worked by mouse and keyboard."""

import threading

import networkx as nx

from explorer import Collection, Graph
from explorer.analysis.bound import random_against_wl
from explorer.graph.gallery import GALLERY
from explorer.work import Progress


def marks(rows):
    return [row.accessibleDescription() for row in rows.values()]


def power_view(app):
    panel = app.tab("vs WL")
    app.click(panel.view.buttons["power"])
    return panel, panel.power


def test_the_ladder_gives_each_test_its_result(app):
    panel = app.tab("WL")
    app.window.commands["compare molecules"].trigger()
    app.settle()
    ladder = panel.verdict.remedies
    assert marks(ladder.rows) == ["✗ the same"] * 2 + ["✓ different"] * 3
    assert ladder.search.accessibleDescription() == "✓ different"
    assert len(set(app.look.groups)) == 1
    app.click(ladder.rows["walks"])
    assert len(set(app.look.groups)) > 1
    assert panel.heading.text() == "A stronger test tells them apart"
    app.pick(panel.start, "cycle counts")
    assert panel.heading.text() == "Different, from round 0"
    assert not ladder.isVisible()
    assert panel.start.findText("eigenvectors") < 0


def test_starts_color_the_canvas(app):
    triangles = nx.triangles(nx.karate_club_graph())
    panel = app.tab("WL")
    app.pick(panel.start, "triangle counts")
    assert len(set(app.look.groups)) == len(set(triangles.values()))
    app.click(panel.views.buttons["table"])
    rows = panel.table.rows
    assert rows.index(rows.rowCount() - 1, 0).data() == str(max(triangles.values()))
    app.pick(app.tab("Graph").color, "3-cycles")
    assert app.look.describe(0) == f"3-cycles: {triangles[0]}"


def test_power_lists_failures_that_open_side_by_side(app):
    app.open(Collection.of([*GALLERY["molecules"].build(), *GALLERY["triangles"].build()]))
    panel, view = power_view(app)
    assert panel.heading.text() == "4 of 6 pairs separated"
    assert view.failures.lines == ["#2 and #3: 6 nodes, 6 edges", "#0 and #1: 10 nodes, 11 edges"]
    app.pick(view.inputs, "random numbers")
    assert panel.heading.text() == "0 of 6 pairs separated"
    assert "6 false alarms" in panel.sentence.text()
    app.pick(view.method, "the test WL with triangles")
    assert panel.heading.text() == "5 of 6 pairs separated"
    first = view.failures.visualRect(view.failures.model().index(0, 0)).center()
    app.click(view.failures.viewport(), first)
    document = app.workspace.document
    assert (document.member, document.other_member, panel.pair.isVisible()) == (0, 1, True)
    assert panel.pair.verdicts.models["gin"].accessibleDescription() == "✗ false alarm"
    app.pick(panel.pair.inputs, "closed walks")
    assert panel.pair.verdicts.models["gin"].separates


def test_the_smallest_pair_opens_with_the_users_own_model(app):
    app.workspace.training.choose(inputs="constant")
    app.train("sage", epochs=3)
    panel, view = power_view(app)
    app.click(view.search_button)
    assert "blind spot of the layer" in view.found.body.text()
    app.click(view.open_button)
    assert [sheet.graph.edge_count for sheet in app.workspace.document.sheets] == [2, 3]
    assert panel.pair.verdicts.own.accessibleDescription() == "✗ at no depth"
    assert panel.pair.verdicts.models["gin"].separates


def test_a_pair_is_told_apart_by_its_edge_labels(app):
    ring = [(at, (at + 1) % 6) for at in range(6)]
    left, right = (
        Graph.from_edges(ring, edge_attributes={"label": list(b)}) for b in ("ssssss", "aaaaaa")
    )
    app.workspace.document.show(left, other=right)
    view = app.tab("vs WL").pair
    assert view.verdicts.wl.separates
    assert view.verdicts.models["gin"].separates
    app.pick(view.edges, "all alike")
    assert not view.verdicts.models["gin"].separates


def test_a_large_graph_shows_wl_while_the_model_is_at_work(app, monkeypatch):
    may_go_on = threading.Event()

    def held_back(*arguments):
        while not may_go_on.wait(0.001):
            yield Progress("Waiting")
        return (yield from random_against_wl(*arguments))

    monkeypatch.setattr("explorer.ui.tabs.versus.nodes._LARGE", 1)
    monkeypatch.setattr("explorer.ui.tabs.versus.nodes.random_against_wl", held_back)
    app.workspace.set_depth(1)
    app.window.tabs.open("vs WL")
    app.wait(lambda: app.canvas.frames.latest and app.look.legend.title.startswith("WL, round"))
    assert app.look.legend.title == "WL, round 1: 11 classes"
    may_go_on.set()
    app.settle()
    assert app.window.stage.canvases[1].pane.look.legend.title == "GIN, layer 1: 11 classes"
