"""Edge labels in the WL tab."""

import csv

import networkx as nx
import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

import explorer
from explorer.looks.links import Routes
from explorer.looks.motion import MOVING_SHARE, bends_of
from explorer.looks.shapes import along
from explorer.looks.wl_motion import messages, moment
from tests.support import CASES, partition
from tests.ui.test_wl_compare import choose, put


@pytest.fixture
def panel(app, tmp_path):
    """On the path a = b - c - d."""
    network = nx.Graph()
    for a, b, bond in (("a", "b", "double"), ("b", "c", "single"), ("c", "d", "single")):
        network.add_edge(a, b, bond=bond)
    nx.write_graphml(network, tmp_path / "butene.graphml")
    assert not app.tab("WL").edges.isVisible()  # the karate club's edges have no attributes
    app.open(tmp_path / "butene.graphml")
    return app.tab("WL")


def test_the_choice_of_edges_reaches_colors_table_card_and_trees(app, panel):
    app.workspace.set_depth(1)
    app.settle()
    assert partition(app.look.groups) == [0, 1, 1, 0]
    app.pick(panel.edges, "bond")
    assert partition(app.look.groups) == [0, 1, 2, 3]
    assert panel.edge_key.text() == "d = double, s = single"

    app.click(panel.views.buttons["table"])
    rows = panel.table.rows
    texts = [rows.index(at, 0).data(Qt.ItemDataRole.AccessibleTextRole) for at in range(4)]
    assert any(text.startswith("(0, {double: 0, single: 0})") for text in texts)
    app.click_canvas(0)
    assert panel.node.steps.accessibleName() == "(0, {double: 0})"
    app.click(panel.views.buttons["tree"])
    panel.trees.grab()
    assert "edge is labeled double" in panel.trees.spots[1].tip


def test_the_exported_colors_are_those_on_screen(app, panel, tmp_path, monkeypatch):
    app.pick(panel.edges, "bond")
    path = tmp_path / "colors.csv"
    monkeypatch.setattr("explorer.ui.export.exporting.choose_destination", lambda *_: path)
    choose(app, "export colors")
    with path.open(encoding="utf-8-sig") as file:
        assert len({row["round_1"] for row in csv.DictReader(file)}) == 4


def test_messages_carry_their_edges_labels():
    pair = [explorer.load(CASES / f"{name}.graphml") for name in ("cyclohexane", "benzene")]
    joint = explorer.compare(*pair, edges="bond").joint
    refinement = joint.refinement
    sent = messages(joint.union, refinement.colors(0), refinement.edge_labels, slice(6, 12))
    bonds = pair[1].edge_attributes["bond"]
    for sender, receiver, tag in zip(sent.senders, sent.receivers, sent.tags, strict=True):
        assert bonds[pair[1].structure.find_edge(sender, receiver)][0] == tag
    assert len(sent.tags) == 12


def test_colors_travel_around_a_node_as_their_edge_does():
    graph = explorer.Graph.from_edges([(0, 2)])
    points = np.array([[0.0, 0], [200, 0], [400, 0]])
    routes = Routes(graph, points, 20).around(np.arange(1), np.arange(3))
    height = along(routes.curves(np.arange(1)), 0.5)[0, 1]
    sent = messages(graph, np.zeros(3, int))
    halfway = moment(
        sent, points, 20, MOVING_SHARE / 2, bends=bends_of(sent.senders, sent.receivers, routes)
    )
    assert abs(height) > 20
    assert np.abs(halfway.dots[:, 1] - height).max() < halfway.dot_radius


def test_verdicts_say_what_they_cover(app, monkeypatch):
    app.open(CASES / "benzene.graphml")
    app.tool("compare")
    other = str(CASES / "cyclohexane.graphml")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, **__: (other, ""))
    put(app, 1, "From a file")
    panel = app.tab("WL")
    assert panel.heading.text() == "Isomorphic, but the labels differ"
    assert "'bond'" in panel.sentence.text()
    app.pick(panel.edges, "bond")
    assert "not isomorphic with these labels" in panel.sentence.text()


def test_2fwl_differing_is_not_shown_above_equal_counts_of_something_else(app):
    panel = choose(app, "compare triangles")
    app.workspace.set_depth(1)
    app.settle()
    assert "equal in round 1" in panel.histogram.caption
    app.click(panel.verdict.remedies.rows["2fwl"])
    assert "differ" in panel.verdict.remedies.outcome.text()
    assert "equal" not in panel.histogram.caption
    assert "not 2-FWL's" in panel.histogram.caption
