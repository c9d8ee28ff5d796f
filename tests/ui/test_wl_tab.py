"""The WL tab on one graph."""

import networkx as nx
import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import explorer
from explorer.looks.wl_motion import messages, moment
from tests.support import partition

SHIFT = Qt.KeyboardModifier.ShiftModifier
KARATE = nx.karate_club_graph()


def view(app, name):
    panel = app.tab("WL")
    app.click(panel.views.buttons[name])
    panel.grab()  # figures learn where their parts are by painting
    return panel


def spot(figure, tip):
    return next(s for s in figure.spots if s.tip.startswith(tip)).box.center().toPoint()


def test_the_table_and_the_canvas_lead_to_each_other(app):
    app.keys("Right")
    panel = view(app, "table")
    table, degrees = panel.table, app.graph.structure.degrees
    app.click_canvas(33)
    (row,) = table.selectionModel().selectedRows()
    assert row.data(Qt.ItemDataRole.AccessibleTextRole).startswith("(0, {0×17}) →")
    table.scrollToTop()
    first = table.visualRect(table.rows.index(0, 0)).center()
    QTest.mouseMove(table.viewport(), first)
    commonest = np.flatnonzero(degrees == 2).tolist()
    assert app.workspace.lit[app.workspace.sheet].tolist() == commonest
    app.click(table.viewport(), first)
    assert app.workspace.sheet.selected_nodes.tolist() == commonest


def test_a_block_of_the_splits_selects_its_class_in_its_round(app):
    splits = view(app, "splits").splits
    app.click(splits, spot(splits, "Round 1, color 0"))
    assert app.workspace.depth == 1
    assert set(app.graph.structure.degrees[app.workspace.sheet.selected_nodes]) == {2}


def test_two_nodes_show_their_trees_and_where_they_part(app):
    panel = view(app, "tree")
    app.click_canvas(9, 12, modifiers=SHIFT)  # both have two neighbors
    assert "round 2" in panel.node.title.text()
    app.click(panel.node.go_button)
    assert app.workspace.depth == 2
    for node, tree in zip((9, 12), panel.trees.trees, strict=True):
        leaves = sum(branch.copies for branch in tree.branches if branch.level == 2)
        assert leaves == sum(KARATE.degree[other] for other in KARATE[node])
    app.click_canvas(14)
    app.click_canvas(15, modifiers=SHIFT)
    assert "never differ" in panel.node.body.text()


def test_starting_from_an_attribute_and_a_stale_choice(app):
    panel = app.tab("WL")
    app.pick(panel.start, "target")
    assert partition(app.look.groups) == partition(app.graph.attribute("target").tolist())
    app.restore_tab(start="gone", view="graphs", speed=[], target=7)
    app.keys("Right")
    assert panel.heading.text() == "11 color classes"


def test_colors_travel_with_the_arrows_and_gather_in_order():
    graph = explorer.Graph.from_edges([(0, 2), (1, 2), (2, 2)], directed=True)
    points, sent = np.array([(0.0, 0), (200, 0), (100, 200)]), messages(graph, np.array([2, 0, 1]))
    assert np.abs(moment(sent, points, 10, 0).dots[[0, 2]] - points[[1, 0]]).max() < 25
    gathered = moment(sent, points, 10, 2)
    (left, top, width, height) = gathered.trays[0]
    assert (np.diff(np.r_[left, gathered.dots[:, 0], left + width]) > 0).all()
    assert top + height < 200
    np.testing.assert_allclose(moment(sent, points, 10, 3).results, points)


def test_the_ceiling_and_its_conflicts(app):
    app.keys("Right")
    panel = view(app, "ceiling")
    clubs = [(KARATE.degree[node], KARATE.nodes[node]["club"]) for node in KARATE]
    best = {d: max(clubs.count((d, club)) for _, club in clubs) for d, _ in clubs}
    assert f"{sum(best.values()) / 34:.1%}" in panel.heading.text()
    assert "no bound on test accuracy" in panel.sentence.text()
    conflicts = panel.ceiling.conflicts
    app.click(conflicts.viewport(), conflicts.visualRect(conflicts.model().index(0)).center())
    chosen = {clubs[node] for node in app.workspace.sheet.selected_nodes}
    assert chosen == {(2, "Mr. Hi"), (2, "Officer")}


def drawn(network):
    graph = explorer.Graph.from_networkx(network)
    return graph.with_positions(np.random.default_rng(0).random((graph.node_count, 2)))


@pytest.mark.parametrize(
    "network",
    [
        nx.empty_graph(0),
        nx.empty_graph(1),
        nx.DiGraph([(0, 0), (0, 1), (2, 1)]),
        nx.star_graph(10_000),
        nx.path_graph(3000),
    ],
    ids=["empty", "one node", "directed", "hub", "long path"],
)
def test_every_view_copes_alone_and_in_a_pair(app, network):
    graph = drawn(network)
    for other in (None, drawn(nx.gnm_random_graph(300, 400, seed=0))):
        app.workspace.document.show(graph, other=other)
        app.workspace.sheet.select(range(min(graph.node_count, 2)))
        app.workspace.set_depth(700)
        app.settle()
        for name in app.tab("WL").views.buttons:
            assert view(app, name).heading.text()
            assert len(app.look.node_colors) == graph.node_count
    assert not app.window.banner.isVisible()
