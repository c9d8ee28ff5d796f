from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import explorer
from explorer.graph.edits import Replace
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST, TRAIN


def view(app, name):
    panel = app.tab("Train")
    app.click(panel.view.buttons[name])
    return panel.views[name]


def type_into(app, field, text):
    app.click(field)
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)
    app.settle()


def draw_node(app, place=(60, 90)):
    app.click(app.tab("Train").views["apply"].draw_button)
    app.click_canvas(place)
    return app.graph.node_count - 1


def with_attributes(graph, **columns):
    return Graph.from_edges(
        graph.edges, node_attributes={"target": graph.attribute("target"), **columns}
    )


def test_the_canvas_shows_the_labels_and_split_that_training_then_uses(app):
    panel = app.tab("Train")
    app.pick(panel.target, "triangle (found from the edges)")
    triangles = nx.triangles(nx.Graph(app.graph.edges.tolist()))
    assert app.look.groups.tolist() == [triangles[node] > 0 for node in range(34)]
    ringed = app.look.rings[:, 3] > 0
    app.click(panel.views["setup"].show_split)
    parts = app.look.groups
    app.train("gcn", epochs=2)
    np.testing.assert_array_equal(app.workspace.training.run.task.parts, parts)
    np.testing.assert_array_equal(ringed, parts == TRAIN)


def test_the_equation_follows_the_settings(app):
    setup = view(app, "setup")
    app.click(app.tab("Train").model.buttons["gin"])
    app.click(setup.fold.handle)
    app.pick(setup.settings.controls["aggregation"], "Max")
    assert "max{" in setup.equation.body.text()
    app.click(setup.defaults_button)
    assert "sum{" in setup.equation.body.text()


def test_attributes_can_be_chosen_and_the_target_is_not_among_them(app):
    answers = app.graph.attribute("target")
    app.open(with_attributes(app.graph, age=np.arange(34) / 3, odd=np.arange(34) % 2, copy=answers))
    setup = view(app, "setup")
    app.pick(setup.inputs, "node attributes")
    assert (setup.attributes.count(), setup.attributes.ticked) == (3, ["age", "odd"])
    for row in (0, 1):  # the last one stays
        setup.attributes.setCurrentRow(row)
        QTest.keyClick(setup.attributes, Qt.Key.Key_Space)
        app.settle()
    assert setup.attributes.ticked == ["odd"]
    app.train("mlp", epochs=1)
    assert app.workspace.training.run.recipe.title == "'odd'"


def test_two_labels_are_enough_and_claim_no_test_accuracy(app):
    labels = np.full(34, np.nan)
    labels[[0, 33]] = 0, 1
    sides = app.graph.attribute("target") == app.graph.attribute("target")[33]
    app.open(Graph.from_edges(app.graph.edges, node_attributes={"target": labels}))
    panel = app.train("gcn", epochs=40)
    assert "2 of 2 training nodes" in panel.sentence.text()
    assert "no test accuracy" in panel.sentence.text()
    assert (app.look.groups == sides).mean() > 0.85
    assert not view(app, "compare").button.isEnabled()


def test_painted_labels_become_the_target(app):
    app.open(Graph.from_networkx(nx.barbell_graph(5, 0)))
    app.tool("paint")
    for node, name in ((0, "A"), (9, "B")):
        app.workspace.brush.choose(name)
        app.click_canvas(node)
    assert app.tab("Train").target.currentText() == "target"
    assert app.look.groups.tolist() == [0] + [-1] * 8 + [1]
    app.train("gat", epochs=200)
    assert app.look.groups.tolist() == [0] * 5 + [1] * 5


def test_runs_are_overlaid_only_on_the_same_data(app):
    app.train("gcn", epochs=3)
    panel = app.train("gin", epochs=3)
    curves, training = panel.views["curves"], app.workspace.training
    np.testing.assert_array_equal(
        curves.loss.lines["1: GCN"].getData()[1], training.runs[0].curves.loss[:, 1]
    )
    assert curves.loss.lines["1: GCN"].opts["pen"].color().saturationF() > 0.5
    app.tool("erase")
    app.click_canvas(0)
    assert "before your edit" in panel.sentence.text()
    assert not view(app, "errors").matrix.isVisible()
    app.train("mlp", epochs=3)
    view(app, "curves")
    assert list(curves.loss.lines) == ["training", "validation"]
    app.pick(curves.panel.bar.models, "1: GCN, before an edit")
    app.click(curves.panel.bar.remove_button)
    assert [run.settings.model for run in training.runs] == ["gin", "mlp"]


def test_a_cell_of_the_confusion_matrix_selects_its_nodes(app):
    labels = np.arange(600) % 100
    app.open(Graph.from_edges(np.c_[range(599), range(1, 600)], node_attributes={"target": labels}))
    app.train("mlp", epochs=1)
    errors, training = view(app, "errors"), app.workspace.training
    tested, predicted = training.run.task.parts == TEST, training.trace().predictions
    np.testing.assert_array_equal(app.look.rings[:, 3] > 0, tested & (predicted != labels))
    cell = 42, predicted[tested & (labels == 42)][0]
    center = errors.matrix.box_of(cell).center()
    app.click(errors.matrix, QPoint(round(center.x()), round(center.y())))
    expected = np.flatnonzero(tested & (labels == cell[0]) & (predicted == cell[1]))
    np.testing.assert_array_equal(app.workspace.sheet.selected_nodes, expected)
    errors.matrix.setFocus()
    app.keys("Down")
    assert app.tab("Train").state.cell == (43, cell[1])


def test_a_cell_shows_the_graphs_of_a_collection(app):
    app.open("shapes")
    app.train("gin", epochs=2)
    errors, document = view(app, "errors"), app.workspace.document
    run = explorer.train(document.data, "gin", epochs=2)
    member = run.task.members(TEST)[-1]
    cell = run.task.labels[member], run.trace.graph_predictions[member]
    app.click(errors.matrix, errors.matrix.box_of(cell).center().toPoint())
    app.pick(errors.graphs, f"Graph {member}")
    assert document.member == member
    assert f"truly {run.task.class_names[cell[0]]} (test set)" in app.look.legend.title
    app.tool("erase")
    app.click_canvas(0)
    assert "truly" not in app.look.legend.title


def test_models_are_compared_over_seeds(app):
    app.workspace.training.choose(epochs=3)
    app.tab("Train").change(models=("gcn", "mlp"), seeds=3)
    compare = view(app, "compare")
    app.click(compare.button)
    scores = [explorer.train(app.graph, "mlp", epochs=3, seed=s).test_accuracy for s in range(3)]
    assert compare.rows["mlp"].text(1) == f"{np.mean(scores):.1%} ± {np.std(scores, ddof=1):.1%}"
    app.click(compare.copy_button)
    copied = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert [(row[0], row[3]) for row in copied] == [("Model", "Runs"), ("GCN", "3"), ("MLP", "3")]
    app.workspace.training.choose(epochs=100_000)
    app.settle()
    assert compare.rows["mlp"].text(1) == ""
    QTest.mouseClick(compare.button, Qt.MouseButton.LeftButton)
    app.wait(lambda: compare.button.text() == "Cancel" and compare.comparison.fraction > 0)
    app.click(compare.button)
    assert not app.workspace.jobs.active


def test_a_sample_lies_within_the_full_neighborhood_and_can_be_redrawn(app):
    app.train("sage", epochs=3)
    sample = view(app, "sample")
    app.click_canvas(0)
    distance = nx.single_source_shortest_path_length(nx.Graph(app.graph.edges.tolist()), 0, 2)
    assert set(np.flatnonzero(app.look.groups != -1)) == set(distance)
    drawn = np.flatnonzero(app.look.groups > 0)
    assert [app.look.label(node) for node in drawn] == [str(distance[node]) for node in drawn]
    assert any(app.look.describe(node) == "1 hop away, drawn in step 2" for node in drawn)
    app.keys("Left")
    first = set(np.flatnonzero(app.look.groups == 1))
    assert [distance[node] for node in first] == [1, 1, 1]
    app.click(sample.resample_button)
    assert set(np.flatnonzero(app.look.groups == 1)) != first
    sample.fan_out.setValue(40)
    app.settle()
    assert sample.shifts.heights.max() < 1e-5


def test_a_new_node_gets_features_typed_or_copied(app):
    features = np.random.default_rng(0).random((34, 3), np.float32)
    app.open(replace(app.graph, features=features))
    panel = app.train("mlp", epochs=5)
    apply, training = view(app, "apply"), app.workspace.training
    node = draw_node(app)
    type_into(app, apply.inputs.value, "1, 2")
    assert "3 features" in panel.warning.text()
    type_into(app, apply.inputs.value, "1, 2, 3")
    type_into(app, apply.inputs.source, "7")
    np.testing.assert_allclose(*training.trace().scores[[7, node]], atol=1e-6)
    app.workspace.document.undo_stack.undo()
    assert app.graph.features[node].tolist() == [1, 2, 3]
    assert len(training.runs) == 1


def test_a_new_node_gets_attributes_typed_or_copied(app):
    app.open(with_attributes(app.graph, age=np.arange(34) / 2))
    app.workspace.training.choose(inputs=["age"])
    app.train("mlp", epochs=1)
    apply = view(app, "apply")
    node = draw_node(app)
    type_into(app, apply.inputs.value, "old")
    assert "holds numbers" in apply.problem()
    type_into(app, apply.inputs.value, "2.5")
    type_into(app, apply.inputs.source, "8")
    assert app.graph.attribute("age")[node] == 4
    app.workspace.document.undo_stack.undo()
    assert app.graph.attribute("age")[node] == 2.5


@pytest.mark.parametrize("inputs", ["degree", "identity"])
def test_the_last_model_is_offered_where_its_inputs_carry_over(app, inputs):
    app.workspace.training.choose(inputs=inputs)
    app.train("gcn", epochs=3)
    run = app.workspace.training.run
    app.open(Graph.from_networkx(nx.path_graph(5)))  # its ids are among the club's
    apply = view(app, "apply")
    if inputs == "identity":
        assert not apply.offer_button.isVisible()
        assert "one for each node of Karate club" in apply.refusal.body.text()
    else:
        app.click(apply.offer_button)
        np.testing.assert_array_equal(app.look.groups, explorer.apply(run, app.graph).predictions)
        assert app.look.rings is None


@pytest.mark.parametrize(
    ("choices", "advice"),
    [
        ({"model": "gin", "layers": 6, "learning_rate": 1000}, "lower learning rate"),
        ({"model": "gat", "layers": 64, "width": 4096, "heads": 64}, "GB of memory"),
    ],
)
def test_a_run_that_cannot_go_on_says_why(app, choices, advice):
    app.workspace.training.choose(**choices)
    panel = app.train(choices["model"], epochs=50)
    assert panel.warning.isVisible()
    assert advice in panel.warning.text()


@pytest.mark.parametrize("target", [None, "none"])
def test_every_view_copes_with_tiny_graphs_and_stale_choices(app, target):
    app.open(Graph.from_edges([], 1))
    app.workspace.training.choose(target=target, inputs="constant")
    panel = app.train("sage", epochs=1)
    app.restore_tab(part="x", cell=[9, 9], models=3, seeds="x", fan_out=-1, draw=None)
    app.workspace.sheet.select([0])
    for count in (1, 0):
        for name in list(panel.view.buttons):
            view(app, name)
            assert panel.sentence.text()
            assert not count or len(app.look.node_colors) == count
        app.workspace.sheet.edit("empty", Replace(app.graph.subgraph(np.arange(0))))
