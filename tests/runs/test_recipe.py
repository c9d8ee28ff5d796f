import numpy as np
import pytest
from scipy import sparse

from explorer import Graph, InputError
from explorer.arrays import dense
from explorer.graph.edits import append
from explorer.inputs.new_nodes import SetFeatures, features_text, node_features, parse_features
from explorer.inputs.recipe import Recipe, default_inputs

PEOPLE = {
    "name": ["a", "b", "c", "d"],
    "target": [0, 0, 1, 1],
    "side": ["left", "left", "right", "right"],
    "split": ["train", "test", "train", "train"],
    "color": ["red", "blue", None, "red"],
    "height": [1.5, None, 2.5, 2.0],
}


def test_attributes_leave_out_the_target_its_copies_the_split_and_names():
    graph = Graph.from_edges([], 4, node_attributes=PEOPLE)
    recipe = Recipe.for_data(graph, "attributes", "target")
    assert [code.name for code in recipe.attributes] == ["color", "height"]
    tall = 1.5**0.5
    expected = [[0, 1, -tall], [1, 0, 0], [0, 0, tall], [0, 1, 0]]
    np.testing.assert_allclose(recipe.inputs(graph), expected, rtol=1e-6)
    other = Graph.from_edges([], 2, node_attributes={"color": ["red", "pink"], "height": [2, 2]})
    assert recipe.inputs(other).tolist() == [[0, 1, 0], [0, 0, 0]]
    with pytest.raises(InputError, match="is the target"):
        Recipe.for_data(graph, ["color", "target"], "target")


def test_features_are_scaled_and_filled_in_and_hide_a_copy_of_the_target():
    features = np.array([[0, 1000, 1, 2], [0, 3000, np.nan, 3], [1, 1000, 3, 4], [1, 3000, 2, 5]])
    graph = Graph.from_edges([], 4, node_attributes=PEOPLE, features=features)
    inputs = Recipe.for_data(graph, target="target").inputs(graph)
    tall = 1.5**0.5
    expected = [[0, 0, 0, 0], [-1, 1, -1, 1], [-tall, 0, tall, 0], [2, 3, 4, 5]]
    np.testing.assert_allclose(inputs.T, expected, rtol=1e-6)


def test_bags_of_words_sum_to_one_whether_given_dense_or_sparse():
    words = sparse.random_array((20, 300), density=0.03, rng=0, format="csr")
    for features in (words, words.toarray()):
        graph = Graph.from_edges([], 20, features=features)
        inputs = Recipe.for_data(graph).inputs(graph)
        np.testing.assert_allclose(
            inputs.toarray(), (words / words.sum(1)[:, None]).toarray(), 1e-5
        )


def test_a_node_keeps_its_random_inputs_through_edits():
    graph = Graph.from_edges([(0, 1), (1, 2)])
    recipe = Recipe.for_data(graph, "random")
    edited = append(graph, [(0, 0)]).apply(graph)[0].subgraph(np.array([3, 2, 0]))
    np.testing.assert_array_equal(recipe.inputs(edited)[1:], recipe.inputs(graph)[[2, 0]])
    assert (Recipe.for_data(graph, "random", seed=1).inputs(graph) != recipe.inputs(graph)).any()


def test_default_inputs_stay_narrow_on_a_large_graph():
    assert default_inputs(Graph.from_edges([], 10)) == "identity"
    assert default_inputs(Graph.from_edges([], 150_000)) == "random"
    assert default_inputs(Graph.from_edges([], 10), "degree") == "constant"


@pytest.mark.parametrize("store", [np.array, sparse.csr_array])
def test_features_can_be_copied_to_a_node_and_undone(store):
    graph = Graph.from_edges([], 3, features=store(np.eye(3)))
    edited, undo = SetFeatures(2, node_features(graph, 0)).apply(graph)
    assert dense(edited.features).tolist() == [[1, 0, 0], [0, 1, 0], [1, 0, 0]]
    assert dense(undo.apply(edited)[0].features).tolist() == np.eye(3).tolist()


@pytest.mark.parametrize(
    ("text", "values"), [("0.1, -2, 0", [0.1, -2, 0]), ("3: 1.5", [0, 0, 0, 1.5, 0]), ("", [0, 0])]
)
def test_features_can_be_typed(text, values):
    assert parse_features(text, len(values)).tolist() == np.float32(values).tolist()
    assert features_text(np.float32(values)) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1 2", "3 features"), ("3: 1", "no feature '3'"), ("1 x 2", "'x'"), ("0:1e99", "'1e99'")],
)
def test_mistyped_features_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_features(text, 3)
