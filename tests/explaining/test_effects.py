"""Each effect is held against really deleting the thing, and applying the model to what is left."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse, special

import explorer
from explorer import Collection, Graph, InputError
from explorer.graph.edits import Remove
from explorer.models.kinds import KINDS

# Every layer gets the same graph, whether or not it reads edge values.
pytestmark = pytest.mark.filterwarnings("ignore:.* ignores the edges")
LAYERS = [
    *((name, {}) for name in KINDS),
    ("sage", {"aggregator": "max"}),
    ("sage", {"aggregator": "lstm"}),
    ("gat", {"gatv2": True}),
]


def tangle(directed=False, count=22, seed=0):
    """Sparse enough that no node hears all others, with loops and values on the edges."""
    random = np.random.default_rng(seed)
    path = np.column_stack([np.arange(1, count), np.arange(count - 1)])
    edges = np.vstack([path, random.integers(count, size=(5, 2)), [(3, 3), (4, 4), (3, 4)]])
    return Graph.from_edges(
        edges,
        directed=directed,
        features=random.normal(size=(count, 3)),
        node_attributes={
            "target": np.arange(count) % 3,
            "kind": random.choice(["a", "b"], count),
        },
        edge_attributes={"weight": random.uniform(0.5, 2, len(edges))},
    )


def log_odds(scores, label):
    return special.logit(special.softmax(scores.astype(float))[label])


def check_edges_and_nodes(model, graph, node):
    why = explorer.explain(model, graph, node)

    def outputs(edited, at):
        return explorer.apply(model, edited).outputs[at or 0]

    label = outputs(graph, node).argmax()
    whole = log_odds(outputs(graph, node), label)
    assert why.prediction == model.task.class_names[label]
    assert why.score == pytest.approx(whole, abs=1e-4)
    assert (np.diff(np.abs(why.effects)) <= 0).all()
    effects = dict(zip(map(tuple, why.edges.tolist()), why.effects, strict=True))
    for edge, pair in enumerate(graph.edges.tolist()):  # those that are not listed have no effect
        left, _ = Remove(edges=np.array([edge])).apply(graph)
        fall = whole - log_odds(outputs(left, node), label)
        assert effects.get(tuple(pair), 0) == pytest.approx(fall, abs=1e-4)
    for other, effect in zip(why.nodes, why.node_effects, strict=True):
        left, _ = Remove(np.array([other])).apply(graph)
        at = None if node is None else node - (other < node)
        assert effect == pytest.approx(whole - log_odds(outputs(left, at), label), abs=1e-4)
    return why


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(("model", "settings"), LAYERS)
def test_a_nodes_effects_are_those_of_deleting(model, settings, directed):
    graph = tangle(directed)
    labels = {"label": np.arange(graph.edge_count) % 3.0}
    graph = replace(graph, edge_attributes={**graph.edge_attributes, **labels})
    run = explorer.train(graph, model, epochs=2, width=6, **settings)
    why = check_edges_and_nodes(run, graph, 4)
    assert np.count_nonzero(why.effects) > 1 or not run.traits.uses_edges
    if not run.traits.reads_in_order:
        assert why.trials.in_copies
        assert len(why.edges) < graph.edge_count


@pytest.mark.parametrize("inputs", ["degree", "identity", "random", "constant", ["kind"]])
@pytest.mark.parametrize("model", ["gin", "gcn", "mlp"])
def test_inputs_are_made_anew_from_what_is_left(model, inputs):
    graph = tangle(directed=model == "gcn")
    run = explorer.train(graph, model, inputs=inputs, epochs=2, width=6)
    assert check_edges_and_nodes(run, graph, 5).trials.in_copies


@pytest.mark.parametrize(("model", "settings"), LAYERS)
def test_a_graphs_effects_are_those_of_deleting(model, settings):
    graphs = Collection.of([tangle(count=6, seed=at) for at in range(4)], {"target": [0, 1] * 2})
    run = explorer.train(graphs, model, epochs=1, width=6, layers=2, **settings)
    why = check_edges_and_nodes(run, graphs[1], None)
    assert (len(why.edges), len(why.nodes)) == (graphs[1].edge_count, 6)


@pytest.mark.parametrize("as_matrix", [np.array, sparse.csr_array])
def test_a_feature_is_set_to_0_or_where_it_is_never_near_0_to_its_mean(as_matrix):
    features = tangle().features + np.float32([0, 0, 30])
    graph = replace(tangle(), features=as_matrix(features))
    run = explorer.train(graph, "sage", epochs=2)
    why = explorer.explain(run, graph, 4)
    label = int(why.prediction)
    effects = dict(zip(why.features, why.feature_effects, strict=True))
    for column, value in enumerate([0, 0, features[:, 2].mean()]):
        without = features.copy()
        without[:, column] = value
        scores = explorer.apply(run, replace(graph, features=without)).scores[4]
        fall = why.score - log_odds(scores, label)
        assert effects[f"feature {column}"] == pytest.approx(fall, abs=1e-4) != 0
    assert (sparse.csr_array(graph.features).toarray() == features).all()


def test_an_attributes_values_are_taken_away_by_name():
    graph = tangle()
    run = explorer.train(graph, "gin", inputs=["kind"], epochs=2)
    why = explorer.explain(run, graph, 4)
    assert sorted(why.features) == ["kind = a", "kind = b"]
    kinds = graph.node_attributes["kind"].copy()
    kinds[kinds == why.features[0][-1]] = ""
    scores = explorer.apply(run, replace(graph, node_attributes={"kind": kinds})).scores[4]
    fall = why.score - log_odds(scores, int(why.prediction))
    assert why.feature_effects[0] == pytest.approx(fall, abs=1e-4)


def test_a_word_is_struck_from_every_text():
    random, words = np.random.default_rng(0), ["Red", "redder", "green", "blue", "gray", "teal"]
    texts = [random.choice(words, 5).tolist() for _ in range(22)]

    def with_texts(struck):
        bios = [" ".join(word for word in text if word != struck) for text in texts]
        attributes = {"bio": bios, "target": np.arange(22) % 3}
        return Graph.from_edges(tangle().edges, node_attributes=attributes)

    run = explorer.train(with_texts(None), "gcn", inputs=["bio"], epochs=2)
    why = explorer.explain(run, with_texts(None), 4)
    after = log_odds(explorer.apply(run, with_texts("Red")).scores[4], int(why.prediction))
    effect = why.feature_effects[why.features.index("“red” in bio")]
    assert effect == pytest.approx(why.score - after, abs=1e-4) != 0


def test_against_a_class_the_score_is_the_difference_of_the_two():
    graph = tangle()
    run = explorer.train(graph, "gcn", epochs=2)
    scores = explorer.apply(run, graph).scores[4]
    own, other = scores.argmax(), scores.argmin()
    why = explorer.explain(run, graph, 4, against=str(other))
    left, _ = Remove(edges=np.array([graph.structure.find_edge(*why.edges[0])])).apply(graph)
    after = explorer.apply(run, left).scores[4]
    fall = scores[own] - scores[other] - after[own] + after[other]
    assert why.effects[0] == pytest.approx(fall, abs=1e-4)


def test_a_removal_takes_the_best_edge_at_each_step():
    graph = tangle()
    run = explorer.train(graph, "gat", epochs=2)
    why = explorer.explain(run, graph, 4)
    gone = []

    def score_without(edge):
        left, _ = Remove(edges=np.array([*gone, edge])).apply(graph)
        return log_odds(explorer.apply(run, left).scores[4], int(why.prediction))

    for pair in why.removal(3):
        edge = graph.structure.find_edge(*pair)
        assert edge not in gone
        best = min(score_without(other) for other in range(graph.edge_count) if other not in gone)
        assert score_without(edge) == pytest.approx(best, abs=1e-4)
        gone.append(edge)
    assert why.removal(0).shape == (0, 2)
    assert len(why.removal(1000)) == len(why.edges)


def test_a_node_alone_has_no_edges_to_explain():
    graph = Graph.from_edges([(0, 1)], 4, node_attributes={"target": [0, 1, 0, 1]})
    why = explorer.explain(explorer.train(graph, "gcn", epochs=1), graph, 3)
    assert (why.edges.shape, why.effects.shape, len(why.nodes)) == ((0, 2), (0,), 0)
    assert why.removal(3).shape == (0, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "Say which node"),
        ({"node": 99}, "no node number 99"),
        ({"node": "4"}, "whole number"),
        ({"node": 4, "against": "x"}, "no class 'x'"),
        ({"node": 4, "epoch": 77}, "not kept"),
        ({"link": (1, 2)}, "predicts nodes"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(arguments, message):
    graph = tangle()
    with pytest.raises(InputError, match=message):
        explorer.explain(explorer.train(graph, "gcn", epochs=1), graph, **arguments)
