"""Which edge attributes a model reads, and that they follow it everywhere."""

from dataclasses import replace

import numpy as np
import pytest

import explorer
from explorer import Graph
from explorer.errors import InputError
from explorer.gnn import feed
from explorer.graph.attention_examples import witnesses
from explorer.graph.columns import as_column
from explorer.graph.roles import TEST
from explorer.inputs.edge_recipe import EdgeRecipe, chosen_attributes
from explorer.models.edge_use import edge_use
from explorer.models.kinds import settings_for
from explorer.models.model import Intervention
from explorer.runs.resampling import resample
from explorer.runs.untrained import untrained_run
from explorer.work import finish
from tests.support import CASES


def path(**columns):
    return Graph.from_edges([(0, 1), (1, 2), (2, 3)], edge_attributes=columns)


@pytest.fixture
def valued():
    graph, random = explorer.load("karate"), np.random.default_rng(0)
    weights, kinds = random.uniform(1, 9, 78), as_column(random.choice(["kin", "work"], 78))
    return replace(graph, edge_attributes={"weight": weights, "type": kinds})


def outputs(run, graph):
    return explorer.apply(run, graph, double=True).embeddings[-1]


@pytest.mark.parametrize(
    ("columns", "read"),
    [
        ({"Weight": [1, 2, 3], "bond": "aab", "year": [1, 2, 3]}, ("Weight", "bond")),
        ({"weight": [2, 2, 2], "label": "aaa"}, ()),
        ({"weight": [2, None, None]}, ("weight",)),
        ({"weight": [1, None, None]}, ()),
        ({"attr 0": [0, 1, 0], "attr 1": [0.5, 1, 2], "color": "rgb"}, ("attr 0", "attr 1")),
        ({"count": [1, 2, 1], "weight (forward)": [1, 2, 3]}, ()),
    ],
)
def test_the_default_is_the_weight_the_label_and_the_features(columns, read):
    assert chosen_attributes(path(**columns), None) == read


def test_an_attribute_that_marks_the_answer_is_not_read_unless_chosen():
    use = edge_use(witnesses(), settings_for("gat"))
    assert not use.recipe.names
    assert "'informative'" in use.summary


def test_names_for_the_edges_are_no_labels():
    ring = [(n, (n + 1) % 20) for n in range(20)]
    graph = Graph.from_edges(ring, edge_attributes={"label": [f"e{n}" for n in range(20)]})
    assert chosen_attributes(graph, None) == ()


def test_choosing():
    graph = path(**{"attr 0": [0, 1, 0], "attr 1": [1, 1, 2], "calls": [1, 2, 6]})
    assert chosen_attributes(graph, "attr") == ("attr 0", "attr 1")
    assert chosen_attributes(graph, "none") == chosen_attributes(graph, []) == ()
    assert edge_use(graph, settings_for("gcn"), "calls").recipe == EdgeRecipe("calls", 3.0)
    assert chosen_attributes(Graph.from_edges([], 1), "calls") == ()
    with pytest.raises(InputError, match=r"no edge attribute 'cals'.*calls, none"):
        explorer.train(graph, edges="cals")


def test_missing_and_negative_weights_are_explained():
    graph = path(weight=[-4, None, 1])
    use = edge_use(graph, settings_for("gcn"))
    assert use.recipe.values(graph).weights.tolist() == [-2, 0.5, 0.5]
    assert "negative" in use.summary
    assert "missing" in use.summary


@pytest.mark.parametrize(
    ("model", "choices", "ignored"),
    [("gcn", {}, "'type'"), ("sage", {"aggregator": "lstm"}, "'weight', 'type'")],
)
def test_a_layer_that_cannot_use_them_says_why(valued, model, choices, ignored):
    with pytest.warns(UserWarning, match=f"ignores the edges' {ignored}: its aggregation"):
        explorer.train(valued, model, epochs=0, **choices)


@pytest.mark.parametrize("model", ["gcn", "sage", "gin", "gat"])
def test_weights_count_and_their_unit_does_not(valued, model):
    def with_weights(weights, edges="weight"):
        graph = replace(valued, edge_attributes={"weight": weights})
        return outputs(untrained_run(graph, settings_for(model), "degree", edges=edges), graph)

    weights = valued.edge_attributes["weight"]
    np.testing.assert_allclose(with_weights(weights * 1e6), with_weights(weights), atol=1e-5)
    assert not np.allclose(with_weights(weights[::-1]), with_weights(weights), atol=1e-3)
    np.testing.assert_array_equal(
        with_weights(weights, "none"), with_weights(weights[::-1], "none")
    )


def test_they_are_saved_with_the_run(valued, tmp_path):
    run = explorer.train(valued, "gin", epochs=2, residual=True, layer_norm=True)
    explorer.save_project(valued, tmp_path / "a.gnnx", [run])
    project = explorer.load_project(tmp_path / "a.gnnx")
    assert project.runs[0].recipe.edges == run.recipe.edges
    np.testing.assert_array_equal(outputs(project.runs[0], project.data), outputs(run, valued))


def test_other_graphs_and_new_edges(valued):
    run = untrained_run(valued, settings_for("gin"), "degree", edges=None)
    values = run.recipe.edges.values(path(weight=[None, 2, 2], type=["", "kin", "foe"]))
    assert values.weights[0] == 1 / run.recipe.edges.unit
    assert values.vectors.tolist() == [[0, 0], [1, 0], [0, 0]]
    assert len(outputs(run, Graph.from_edges([], 2))) == 2
    with pytest.raises(InputError, match="reads each edge's 'type'"):
        outputs(run, path())
    without = finish(run.apply(valued, None, Intervention(edges=(0,)), double=True))
    expected = outputs(run, valued.keeping_edges(np.arange(1, 78)))
    np.testing.assert_array_equal(without.embeddings[-1], expected)


@pytest.mark.parametrize("inputs", ["identity", "random"])
def test_samples_and_pieces_carry_weights_and_residuals(valued, inputs, monkeypatch):
    settings = settings_for("sage", fan_out=3, layers=3, residual=True, layer_norm=True)
    run = untrained_run(valued, settings, inputs, edges="weight")
    whole = outputs(run, valued)
    np.testing.assert_allclose(resample(run, valued, 5).full.embedding, whole[5], atol=1e-5)
    monkeypatch.setattr(feed, "PIECE", 40)
    np.testing.assert_allclose(outputs(run, valued), whole, atol=1e-12)


def test_residuals_and_layer_norm_against_the_formula(valued):
    settings = settings_for("mlp", layers=3, width=5, residual=True, layer_norm=True)
    run = untrained_run(valued, settings, "random", outputs=2)
    h, weights = explorer.apply(run, valued, double=True).embeddings, run.weights[0]

    def linear(name, rows):
        return rows @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def norm(rows):
        return (rows - rows.mean(1, keepdims=True)) / np.sqrt(rows.var(1, keepdims=True) + 1e-5)

    first, second, last = (linear(f"layers.{at}.linear", h[at].astype(float)) for at in range(3))
    np.testing.assert_allclose(h[1], norm(first.clip(0) + linear("skips.0", h[0].astype(float))))
    np.testing.assert_allclose(h[2], norm(second.clip(0) + h[1]))
    np.testing.assert_allclose(h[3], last + linear("skips.2", h[2]))
    steps = finish(run.work_out(valued, 0, 4, 2, 0))
    assert [step.title for step in steps[-3:]] == ["Skip the layer", "Residual", "Layer norm"]
    np.testing.assert_allclose(steps[-1].values[0], h[2][4], atol=1e-5)


@pytest.mark.parametrize(
    ("model", "choices"),
    [("gin", {}), ("gcn", {}), ("sage", {}), ("gat", {}), ("gat", {"gatv2": True})],
)
def test_the_equation_and_the_arithmetic_show_them(valued, model, choices):
    run = untrained_run(valued, settings_for(model, **choices), "random", edges=None)
    edges, equation = run.recipe.edges, run.settings.equation(edges=run.recipe.edges)
    steps = {step.title: step.values for step in finish(run.work_out(valued, 0, 4, 1, 0))}
    assert ("w(u, v)" in equation) == ("Its edges' weights" in steps) == (model != "gat")
    assert ("x(u, v)" in equation) == ("Its edges' vectors" in steps) == (model in ("gin", "gat"))
    if model == "gin":
        own = [valued.structure.find_edge(4, u) for u in valued.structure.neighbors(4)]
        w = steps["Its edges' weights"]
        np.testing.assert_allclose(w[:, 0] * edges.unit, valued.edge_attributes["weight"][own])
        np.testing.assert_allclose(w.T @ steps["Messages"], steps["Aggregate"], atol=1e-5)


@pytest.mark.parametrize("batch_size", [4, 100], ids=["in batches", "all colors at once"])
def test_a_graphs_amount_is_learned_from_its_bonds_alone(batch_size):
    bonds = np.random.default_rng(0).choice(["single", "double"], (60, 3))
    doubles = (bonds == "double").sum(axis=1)
    graphs = explorer.Collection.of([path(bond=row) for row in bonds], {"target": doubles**2 / 3})
    run = explorer.train(
        graphs, "gin", task="regression", epochs=batch_size + 16, batch_size=batch_size, layers=1
    )
    assert (run.settings.predictor, run.settings.schedule) == ("mlp", "cosine")
    assert run.scores["rmse"] < run.baseline["rmse"] / 4
    tested = run.task.members(TEST)
    errors = run.trace.graph_predictions[tested] - run.task.labels[tested]
    assert np.sqrt(np.mean(errors**2)) == pytest.approx(run.scores["rmse"], abs=1e-4)


def test_gcn_finds_the_departments_by_the_weights():
    staff = explorer.load(CASES / "staff")
    weighted, plain = (
        explorer.train(staff, "gcn", target="dept", inputs=["score"], edges=edges).test_accuracy
        for edges in (None, "none")
    )
    assert weighted > 0.8
    assert plain < 0.6
