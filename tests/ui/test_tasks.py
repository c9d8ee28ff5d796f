"""Regression and link prediction through the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import explorer
from explorer.graph.edits import Remove
from explorer.graph.roles import TEST
from explorer.graph.toy_collections import shapes
from explorer.ui.saving.snapshot import take_snapshot
from tests.support import CASES, random_graph
from tests.ui.random_user import assert_current
from tests.ui.test_sturdiness import each_view
from tests.ui.test_train_tab import view


def dot(plot, place):
    return QPoint(*plot.pixels()[place].round().astype(int).tolist())


def priced_graph():
    size = np.random.default_rng(0).uniform(1, 9, 60)
    columns = {"kind": list("ab") * 30, "size": size, "price": 9000 * size + np.arange(60) * 700}
    return random_graph(60, 120, node_attributes=columns)


def test_a_quantity_is_learned_by_regression_and_its_errors_are_linked_to_the_canvas(app):
    app.open(priced_graph())
    setup = view(app, "setup")
    app.pick(setup.target, "price")
    assert setup.task_picker.currentText() == "Numbers (regression)"
    panel, training = app.train("sage", epochs=10), app.workspace.training
    run, trace = training.run, training.trace()
    rmse = [f"{scores['rmse']:,.0f}" for scores in (run.scores, run.baseline)]
    assert [row[1] for row in panel.views["curves"].scores.rows] == ["RMSE", *rmse]
    amounts, tested = view(app, "errors").amounts, run.task.members(TEST)
    assert f"RMSE {rmse[0]}" in panel.sentence.text()
    errors = (trace.predictions - run.task.labels)[tested]
    worst = int(np.abs(errors).argmax())
    app.click(amounts.plot.viewport(), dot(amounts.plot, worst))
    assert app.workspace.sheet.selected_nodes.tolist() == [tested[worst]]
    assert f"predicted {trace.predictions[tested[worst]]:,.0f}" in amounts.detail.text()
    red, _, blue, _ = app.look.node_colors[tested[worst]]
    assert (red > blue) == (errors[worst] > 0)
    viewport = amounts.plot.viewport()
    QTest.mousePress(viewport, Qt.MouseButton.LeftButton, pos=QPoint(1, 1))
    QTest.mouseRelease(viewport, Qt.MouseButton.LeftButton, pos=viewport.rect().bottomRight())
    app.settle()
    assert sorted(app.workspace.sheet.selected_nodes) == tested.tolist()
    assert len(amounts.plot.rings.data) == len(tested)


def test_the_task_and_the_target_follow_each_other(app):
    app.open(priced_graph())
    setup, training = view(app, "setup"), app.workspace.training
    app.pick(setup.task_picker, "Numbers (regression)")
    assert training.plan.target == "size"
    app.pick(setup.target, "kind")
    assert setup.task_picker.currentText() == "Classes"
    app.pick(setup.task_picker, "Missing links")
    assert not setup.target.isVisible()
    assert "Hidden from the model: 5 to validate and 11 to test" in setup.split.text()
    assert [swatch.label for swatch in app.look.legend.swatches] == ["validation (5)", "test (11)"]


def test_a_dot_shows_its_graph(app):
    graphs = shapes(40)
    app.open(replace(graphs, graph_attributes={"size": np.diff(graphs.offsets) / 4}))
    assert view(app, "setup").task_picker.findText("Missing links") < 0
    app.train("gin", epochs=3)
    plot = view(app, "errors").amounts.plot
    place = int(plot.residuals.worst_first()[0])
    app.click(plot.viewport(), dot(plot, place))
    assert app.workspace.document.member == plot.residuals.items[place]


def test_several_targets_are_asked_about(app):
    app.open(CASES / "multilabel.npz")
    setup, panel = view(app, "setup"), app.tab("Train")
    assert "5 yes-or-no targets. Choose" in panel.warning.text()
    assert setup.target.currentIndex() == -1
    app.click(panel.train_button)
    app.wait(lambda: not app.workspace.training.is_active)
    app.settle()
    assert app.workspace.training.run is None
    assert "Choose the one" in panel.warning.text()
    app.pick(view(app, "setup").target, "target 1")
    assert not panel.warning.text()


def test_a_selected_node_shows_its_likeliest_missing_links_also_after_an_edit(app):
    app.open("karate")
    app.pick(view(app, "setup").task_picker, "Missing links")
    app.train("gcn", epochs=5)
    run = app.workspace.training.run
    assert app.look.legend.title.startswith("Held-out edges")
    links = view(app, "errors").links
    app.click(links.mistakes.viewport(), QPoint(10, 8))
    assert app.look.arrows.pairs.tolist() == [app.workspace.sheet.selected_nodes.tolist()]
    assert app.look.legend.title == links.mistakes.lines[0]
    card = view(app, "apply").node
    for node in (16, 15):
        app.click_canvas(node)
        likely = explorer.likely_links(run, app.graph, node, 8).nodes
        assert app.look.arrows.pairs.tolist() == [[node, other] for other in likely]
        assert f"1. To {app.graph.node_name(likely[0])}," in card.body.text()
        app.workspace.sheet.edit("delete", Remove(np.array([2])))
        app.settle()


@pytest.mark.parametrize("choices", [{"task": "links"}, {"target": "price"}], ids=str)
def test_it_passes_through_every_view_and_a_saved_project(app, tmp_path, choices):
    app.open(priced_graph())
    training = app.workspace.training
    training.choose(**choices)
    app.train("gat", epochs=3)
    app.workspace.sheet.select([int(training.run.task.members(0)[0])])
    for _ in each_view(app):
        assert_current(app)
        assert training.error is None
    before, scores = training.trace().outputs, training.run.scores
    explorer.save_project(take_snapshot(app.window), tmp_path / "p.gnnx")
    app.open(tmp_path / "p.gnnx")
    app.tab("Train")
    assert (training.run.scores, training.is_edited) == (scores, False)
    assert training.plan.task_type is type(training.run.task)
    np.testing.assert_array_equal(training.trace().outputs, before)
