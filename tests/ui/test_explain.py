import csv

import numpy as np
import pytest
from PySide6.QtCore import Qt

import explorer
from explorer import Graph
from explorer.graph.planted_motif import planted_motif


def start(app, data=None, model="gat", **settings):
    if data is not None:
        app.open(data)
    run = explorer.train(app.workspace.document.data, model, **{"epochs": 20} | settings)
    app.workspace.training.adopt([run])
    return app.tab("Explain"), run


def ring(count=90):
    classes = ["abc"[at % 3] for at in range(count)]
    edges = [(at, (at + 1) % count) for at in range(count)]
    return Graph.from_edges(edges, node_attributes={"target": classes})


def click_row(app, listing, row):
    middle = listing.visualRect(listing.model().index(row, 0)).center()
    app.click(listing.viewport(), middle)


def click_edge(app, source, target):
    app.click(app.canvas, (app.at(source) + app.at(target)) / 2)


def test_a_click_explains_a_node_with_more_than_color(app):
    panel, run = start(app)
    assert panel.why.overview.list.lines
    app.click_canvas(8)
    why = explorer.explain(run, app.graph, 8)
    assert [row.effect for row in panel.why.list.rows] == pytest.approx(why.effects)
    assert app.look.legend.title == f"Why node 8 is predicted {why.prediction}"
    styles, edges = app.look.edge_styles, why.ranking.items
    assert [bool(styles.styles[code].style[0].dashes) for code in styles.codes[edges]] == list(
        why.effects < 0
    )
    assert styles.widths.argmax() == edges[0]
    app.click(panel.why.rank.buttons["nodes"])
    assert [row.effect for row in panel.why.list.rows] == pytest.approx(why.node_effects)
    app.click(panel.why.rank.buttons["features"])
    assert "no features here" in panel.why.note.text()


def test_a_mistake_comes_up_large_and_is_set_against_its_true_class(app):
    panel, run = start(app, ring(), "gcn", epochs=2)
    click_row(app, panel.why.overview.list, 0)
    node = app.workspace.sheet.focus
    truth = "abc"[node % 3]
    assert app.look.legend.title.endswith(f"and not {truth}")
    why = explorer.explain(run, app.graph, node, against=truth)
    assert [row.effect for row in panel.why.list.rows] == pytest.approx(why.effects)
    in_view = [app.canvas.rect().contains(app.at(each)) for each in range(90)]
    assert np.flatnonzero(in_view).tolist() == sorted((node + np.arange(-3, 4)) % 90)
    app.pick(panel.why.against, "any other class")
    assert "and not" not in app.look.legend.title
    app.click_canvas((node + 1) % 90)
    assert panel.heading.text() == f"Node {(node + 1) % 90}"
    app.click(panel.why.back)
    assert all(app.canvas.rect().contains(app.at(each)) for each in range(90))


def test_what_if_changes_nothing_until_it_is_made_real_and_that_can_be_undone(app):
    panel, run = start(app, ring(), "gcn")
    app.workspace.sheet.select([10])
    app.settle()
    before, view = app.graph, panel.what_if
    click_edge(app, 10, 11)
    assert view.isVisible()
    app.click_canvas(9, 8, 8, 10)  # off; off and on again; the subject itself stays
    assert "Without 1 edge and 1 node" in panel.sentence.text()
    assert (app.graph.content, app.look.label(9)) == (before.content, "off")
    promised = {row.answer: row.after for row in view.chances.rows}
    app.click(view.delete)
    assert (app.graph.node_count, app.graph.edge_count) == (89, 87)
    assert panel.heading.text() == "What if, for node 10?"
    real = explorer.apply(run, app.graph).probabilities[9]
    assert [promised[name] for name in "abc"] == pytest.approx(real, abs=1e-5)
    app.keys("Ctrl+Z")
    assert app.graph.content is before.content


def test_the_edges_that_flip_it_go_on_to_what_if(app):
    panel, _ = start(app, model="gcn", epochs=30)
    app.click_canvas(8)
    app.click(panel.view.buttons["flip"])
    assert "checked on the whole graph" in panel.sentence.text()
    assert "attention" not in panel.view.buttons
    names = {row.name for row in panel.flip.list.rows}
    app.click(panel.flip.try_button)
    assert {row.name for row in panel.what_if.list.rows if row.is_off} == names
    assert "changes its mind" in panel.sentence.text()
    app.click(panel.what_if.all_on)
    assert "With everything on" in panel.sentence.text()


def test_a_dot_of_the_attention_plot_is_an_edge(app):
    panel, _ = start(app)
    app.click_canvas(8)
    app.click(panel.view.buttons["attention"])
    assert "they correlate at" in panel.sentence.text()
    plot = panel.attention.plot
    app.click(plot.viewport(), plot.dot_of(0).toPoint())
    assert [row.is_off for row in panel.what_if.list.rows[:2]] == [True, False]


def test_a_link_is_picked_by_its_two_nodes(app):
    panel, run = start(app, model="gcn", task="links")
    assert panel.why.overview.list.lines
    app.click_canvas(5)
    app.click_canvas(33, modifiers=Qt.KeyboardModifier.ShiftModifier)
    why = explorer.explain(run, app.graph, link=(5, 33))
    assert panel.heading.text() == "The pair 5 – 33"
    click_row(app, panel.why.list, 0)
    app.click(panel.what_if.delete)
    assert app.graph.edge_count == 77
    assert app.graph.structure.find_edge(*why.edges[0]) is None


def test_patterns_lead_to_examples_and_export_as_a_table(app, tmp_path, monkeypatch):
    panel, _ = start(app, planted_motif(count=40), "gin", layers=2, epochs=60)
    path = tmp_path / "table.csv"
    monkeypatch.setattr("explorer.ui.export.exporting.choose_destination", lambda *_: path)

    def exported():
        app.window.commands["export explanation"].trigger()
        app.settle()
        return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))

    assert {row["id"] for row in exported() if row["kind"] == "feature"} >= {"element = N"}
    app.click(panel.view.buttons["patterns"])
    assert exported()[0]["pattern"] == panel.patterns.list.rows[0].name == "N(C, O) – O"
    members = set()
    for _ in range(2):
        click_row(app, panel.patterns.list, 0)
        members.add(app.workspace.document.member)
        ends = app.workspace.sheet.selected_nodes
        assert sorted(app.graph.attribute("element")[ends]) == ["N", "O"]
    assert len(members) == 2


def test_a_hub_shows_its_nearest_edges_and_can_be_cancelled(app):
    star = Graph.from_edges(
        [(0, at) for at in range(1, 3000)], node_attributes={"target": np.arange(3000) % 2}
    )
    positions = np.random.default_rng(0).random((3000, 2))
    panel, _ = start(app, star.with_positions(positions), "gin", epochs=0, inputs="degree")
    app.workspace.sheet.select([0])
    app.wait(lambda: "measured so far" in panel.sentence.text())
    for job in app.workspace.jobs.active:
        job.cancel()
    app.settle()
    assert panel.why.list.rows
    assert "cancelled" in panel.why.note.text()
    app.workspace.sheet.select([1])
    app.wait(lambda: panel.heading.text() == "Node 1")
    app.window.tabs.open("Graph")
    app.window.workspace.document.show(ring())
    assert "Explaining" not in [job.title for job in app.workspace.jobs.active]


def test_a_model_without_predictions_says_so(app):
    panel, _ = start(app, task="unsupervised", epochs=1)
    app.click_canvas(8)
    assert panel.heading.text() == "Nothing to explain"
