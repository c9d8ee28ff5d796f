import numpy as np
import pytest
from scipy import sparse

from explorer import Graph, InputError
from explorer.arrays import dense
from explorer.graph.edits import append
from explorer.inputs.new_nodes import SetFeatures, features_text, node_features, parse_features
from explorer.inputs.recipe import Recipe, default_inputs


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
