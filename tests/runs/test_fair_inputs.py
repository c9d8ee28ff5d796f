"""Inputs that do not depend on units, and that keep the answers out."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

import explorer
from explorer import Collection, Graph, InputError
from explorer.arrays import dense
from explorer.graph.columns import as_column
from explorer.runs.plan import Plan
from tests.support import CASES

PEOPLE = {
    "name": ["a", "b", "c", "d"],
    "target": [0, 0, 1, 1],
    "side": ["left", "left", "right", "right"],
    "split": ["train", "test", "train", "train"],
    "color": ["red", "blue", None, "red"],
    "height": [1.5, None, 2.5, 2.0],
}
TALL = 1.5**0.5
COUNT = 120
CLASSES = np.arange(COUNT) % 3
SPLIT = np.repeat(["train", "validation", "test"], [60, 30, 30])
NOISE = np.random.default_rng(0).normal(size=(4, COUNT))


def recipe_for(data, target=None, inputs=None, **settings):
    plan = Plan.for_data(data, "gcn", target, inputs, **settings)
    return plan.recipe(data, plan.task(data))


def table(features=None, **columns):
    edges = np.random.default_rng(1).integers(COUNT, size=(200, 2))
    columns = {"target": CLASSES, "split": SPLIT, **columns}
    return Graph.from_edges(edges, COUNT, node_attributes=columns, features=features)


def outputs(graph):
    return explorer.train(graph, "sage", epochs=8).trace.scores


def measurements(seed):
    """Fine, whole, few-valued, yes-or-no, constant, and with gaps."""
    random = np.random.default_rng(seed)
    fine = CLASSES + random.normal(size=COUNT)
    gaps = np.where(random.random(COUNT) < 0.2, np.nan, random.normal(size=COUNT))
    wholes = (random.integers(top, size=COUNT) for top in (90, 5, 2, 1))
    return np.column_stack([fine, *wholes, gaps]), random


@pytest.mark.parametrize("seed", range(3))
def test_the_unit_of_a_feature_or_an_attribute_changes_no_prediction(seed):
    columns, random = measurements(seed)
    scales, shifts = 10.0 ** random.uniform(-4, 5, 6), random.uniform(-50, 50, 6)
    for make in (table, lambda rows: table(**dict(zip("abcdef", rows.T, strict=True)))):
        expected = outputs(make(columns))
        for other in (9 + columns / 100, (columns + shifts) * scales):
            found = outputs(make(other))
            np.testing.assert_allclose(found, expected, atol=5e-3)
            assert (found.argmax(1) == expected.argmax(1)).all()


def test_one_hot_features_stay_as_they_are_and_constant_ones_stay_one():
    one_hot = np.eye(5)[np.arange(COUNT) % 4]
    for features, expected in ((one_hot, one_hot), (np.full((COUNT, 1), 7e9), 1)):
        graph = table(features)
        assert (recipe_for(graph).inputs(graph) == expected).all()


def test_a_measurement_among_words_is_standardized_apart_from_them():
    words = sparse.random_array((COUNT, 200), density=0.05, rng=0).toarray()
    for age in (40 + 10 * NOISE[0], NOISE[0] / 100):
        graph = table(np.column_stack([words, age]))
        inputs = dense(recipe_for(graph).inputs(graph))
        np.testing.assert_allclose(inputs[:, :-1], words / words.sum(1)[:, None], atol=1e-6)
        np.testing.assert_allclose(inputs[:, -1], (age - age.mean()) / age.std(), atol=1e-4)


def test_attributes_leave_out_the_target_its_copies_the_split_and_names():
    graph = Graph.from_edges([], 4, node_attributes=PEOPLE)
    recipe = recipe_for(graph)
    assert recipe.choice == ("color", "height")
    expected = [[0, 1, -TALL], [1, 0, 0], [0, 0, TALL], [0, 1, 0]]
    np.testing.assert_allclose(recipe.inputs(graph), expected, rtol=1e-6)
    other = Graph.from_edges([], 2, node_attributes={"color": ["red", "pink"], "height": [2, 2]})
    assert recipe.inputs(other).tolist() == [[0, 1, 0], [0, 0, 0]]
    for name, cause in (("target", "is the target"), ("split", "tells the split")):
        with pytest.raises(InputError, match=cause):
            recipe_for(graph, inputs=["color", name])


def test_literal_coding_scales_only_large_features_and_those_with_gaps():
    features = np.array([[0, 1000, 1, 2], [0, 3000, np.nan, 3], [1, 1000, 3, 4], [1, 3000, 2, 5]])
    graph = Graph.from_edges([], 4, node_attributes=PEOPLE, features=features)
    inputs = recipe_for(graph, input_coding="literal").inputs(graph)
    expected = [[0, 0, 0, 0], [-1, 1, -1, 1], [-TALL, 0, TALL, 0], [2, 3, 4, 5]]
    np.testing.assert_allclose(inputs.T, expected, rtol=1e-6)


def test_masks_ids_and_other_targets_are_no_inputs():
    graph = table(
        size=NOISE[0],
        val_mask=SPLIT == "validation",
        user_id=np.arange(COUNT),
        **{"split 2": SPLIT[::-1], "target 2": NOISE[1] > 0, "label": NOISE[2] > 0},
    )
    assert recipe_for(graph).choice == ("size",)


@pytest.mark.parametrize(
    "column", [np.ones(COUNT), [f"n{at}" for at in range(COUNT)], ["a", "b"] + [None] * 118]
)
def test_a_constant_a_name_or_a_few_painted_values_are_not_enough_to_start_from(column):
    assert recipe_for(table(other=column)).kind == "identity"


def test_staff_start_from_their_columns_and_words_without_their_team(tmp_path):
    staff = explorer.load(CASES / "staff")
    with pytest.warns(UserWarning, match="‘team’ is left out: each of its values lies within one"):
        run = explorer.train(staff, "sage", target="dept", epochs=40)
    assert run.recipe.choice == ("age", "score", "salary", "bio", "churn", "hours")
    assert run.test_accuracy > 0.9
    bio = run.recipe.attributes[3]
    words = staff.attribute("bio")[0].split()
    counts = np.array([words.count(word) for word in bio.values])
    np.testing.assert_allclose(dense(bio.encode(staff))[0], counts / np.linalg.norm(counts), 1e-6)
    explorer.save_project(staff, tmp_path / "staff.gnnx", [run])
    (saved,) = explorer.load_project(tmp_path / "staff.gnnx").runs
    assert saved.recipe.remark == run.recipe.remark
    np.testing.assert_array_equal(explorer.apply(saved, staff).scores, run.trace.scores)
    named = recipe_for(staff, "dept", ["team"])
    assert named.choice == ("team",)
    assert "‘team’ gives the answer away" in named.remark


def test_a_measurement_stays_however_well_it_separates_the_classes():
    graph = table(fine=CLASSES + NOISE[0] / 100, coded=7 * (np.arange(COUNT) % 24))
    recipe = recipe_for(graph)
    assert (recipe.choice, list(recipe.giveaways)) == (("fine",), ["coded"])


def test_a_near_copy_of_a_quantity_is_left_out_and_a_good_predictor_is_not():
    pay = np.exp(NOISE[0])
    columns = {"rounded": (1000 * pay).round(-1), "log": NOISE[0], "fair": pay + NOISE[1] / 2}
    recipe = recipe_for(table(target=pay, **columns))
    assert recipe.choice == ("fair",)
    assert "‘log’ is left out: it is nearly a copy of ‘target’" in recipe.remark
    graph = table(np.column_stack([9 + pay / 100, columns["fair"]]), target=pay)
    assert recipe_for(graph).inputs(graph).any(axis=0).tolist() == [False, True]


def test_test_labels_have_no_say_in_the_inputs():
    shuffled = np.r_[CLASSES[:90], np.random.default_rng(0).permutation(CLASSES[90:])]
    copies = table(np.column_stack([CLASSES, NOISE[0]])), table(copy=CLASSES + 5, size=NOISE[0])
    for graph in copies:
        other = replace(graph, node_attributes={**graph.node_attributes})
        other.node_attributes["target"] = as_column(shuffled)
        with pytest.warns(UserWarning, match="is left out"):
            np.testing.assert_array_equal(outputs(other), outputs(graph))


def test_with_nothing_fair_left_the_model_starts_from_identity_and_says_why():
    recipe = recipe_for(table(copy=CLASSES + 5))
    assert (recipe.kind, list(recipe.giveaways)) == ("identity", ["copy"])


def test_a_node_attribute_may_give_away_the_class_of_its_graph():
    graphs = [
        Graph.from_edges(
            [(0, 1)], node_attributes={"lab": [at % 4] * 2, "mass": [NOISE[0, at]] * 2}
        )
        for at in range(40)
    ]
    data = replace(Collection.of(graphs), graph_attributes={"target": np.arange(40.0) % 2})
    assert recipe_for(data).choice == ("mass",)


def test_molecules_start_from_all_that_their_atoms_have(tmp_path):
    (tmp_path / "few.csv").write_text("smiles,y\nCCO,1\nCc1ccccc1,0\nC[NH3+],1\n")
    molecules = explorer.load(tmp_path / "few.csv")
    assert recipe_for(molecules).choice == tuple(molecules.union.node_attributes)
    assert "label" in recipe_for(molecules[0], "triangle").choice
