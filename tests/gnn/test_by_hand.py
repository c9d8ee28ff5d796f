"""Hand-set layers against the lecture's equations, written out node by node."""

import math

import numpy as np
import pytest

import explorer
from explorer import Graph, InputError
from explorer.models.hand_weights import hand_kinds
from explorer.models.phases import GATHER, OWN, TRANSFORM, TRAVEL, WEIGH
from explorer.work import finish

# Node 3 has a self-loop, and node 4 no neighbor.
NEIGHBORS = {0: [1, 2], 1: [0, 2], 2: [0, 1, 3], 3: [2, 3], 4: []}
H = np.array([[1, 0], [0, 2], [-1, 1], [30, -1], [2, 2]], dtype=float)
GRAPH = Graph.from_edges([(0, 1), (0, 2), (1, 2), (2, 3), (3, 3)], 5, features=H)
VARIANTS = [
    (name, choices)
    for name, kind in hand_kinds().items()
    for choices in kind.hand_variants.values()
]


def relu(x):
    return np.maximum(x, 0)


def sage(w, h, v, choices):
    around = [h[u] for u in NEIGHBORS[v]]
    if choices["aggregator"] == "max":
        pooled = [relu(w["W_pool"] @ x + w["b_pool"]) for x in around]
        gathered = np.max(pooled, axis=0) if around else np.zeros(2)
    else:
        gathered = np.mean(around, axis=0) if around else np.zeros(2)
    z = np.r_[h[v], gathered]
    if choices["normalize"] == "before" and z.any():
        z = z / math.hypot(*z)
    return relu(w["W"] @ z + w["b"])


def gat(w, h, v, choices):
    heard, sums = sorted({v, *NEIGHBORS[v]}), []
    for k in ["1", "2"] if choices["heads"] == 2 else [""]:
        matrix = w[f"W{k}"]
        s = np.array([w[f"a{k}"] @ np.r_[matrix @ h[v], matrix @ h[u]] for u in heard])
        e = np.where(s > 0, s, 0.2 * s)
        alpha = np.exp(e - e.max()) / np.exp(e - e.max()).sum()
        sent = w.get("W_feature", matrix)
        sums.append(sum(share * sent @ h[u] for share, u in zip(alpha, heard, strict=True)))
    return relu(np.concatenate(sums) + w["b"])


def gin(w, h, v, choices):
    z = (1 + w["epsilon"]) * h[v] + sum(h[u] for u in NEIGHBORS[v])
    for k in ["1", "2"] if choices["mlp_layers"] == 2 else [""]:
        z = relu(w[f"W{k}"] @ z + w[f"b{k}"])
    return z


@pytest.mark.parametrize(("name", "choices"), VARIANTS)
def test_every_variant_computes_its_equation(name, choices):
    random, equation = np.random.default_rng(1), {"sage": sage, "gat": gat, "gin": gin}[name]
    usual = explorer.by_hand(name, layers=2, **choices).hand.layers
    drawn = [
        {k: 0.5 if k == "epsilon" else random.integers(-1, 4, v.shape) for k, v in layer.items()}
        for layer in usual
    ]
    given = {key: value for key, value in choices.items() if key == "normalize"}
    for weights in (usual, drawn):
        trace, h = explorer.apply(explorer.by_hand(name, weights, **given), GRAPH, double=True), H
        for depth, layer in enumerate(weights, start=1):
            h = np.array([equation(layer, h, v, choices) for v in NEIGHBORS])
            np.testing.assert_allclose(trace.embeddings[depth], h, atol=1e-6)
            assert h.any()


def test_a_gat_head_worked_out_on_paper():
    graph = Graph.from_edges([(0, 1), (0, 2)], features=np.array([[1, 0], [0, 1], [1, 1]]))
    model = explorer.by_hand("gat", {"W": [[1, 2], [0, -1]], "a": [1, 0, -1, 0]})
    # W h is (1, 0), (2, -1) and (3, -1), so node 0's scores are 0, -1 and -2 before LeakyReLU.
    alpha = np.array([1, 0.818731, 0.670320]) / 2.489051
    trace = explorer.apply(model, graph)
    np.testing.assert_allclose(trace.attention[0].weight[:3, 0], alpha, atol=1e-6)
    np.testing.assert_allclose(trace.embeddings[1][0], [1.867548, 0], atol=1e-5)


def test_sizes_follow_from_the_weights():
    model = explorer.by_hand("gin", {"W": [[1], [2], [-1]], "b": [[0], [1], [9]], "epsilon": 0})
    star = Graph.from_edges([(0, 1), (0, 2)], features=np.ones((3, 1)))
    assert explorer.apply(model, star).embeddings[1].tolist() == [[3, 7, 6], [2, 5, 7], [2, 5, 7]]
    assert "ε = 0" in model.traits.aggregation.blind_spot


@pytest.mark.parametrize(
    ("name", "weights", "settings", "message"),
    [
        ("gcn", {}, {}, "cannot be set by hand"),
        ("sage", {"V": [1]}, {}, "no weight 'V'. It has: W, b"),
        ("sage", {"W": [[1, 2, 3]] * 2}, {}, "2 × 3, where 2 × 4 would fit"),
        ("gat", {"W": [[1, 2], [3]]}, {}, "rows of one length"),
        ("gat", {"b": [math.nan, 0]}, {}, "must lie between"),
        ("gin", [{"epsilon": 0}, {"epsilon": 1}], {}, "the same epsilon"),
        ("gin", [[1, 2]], {}, "a dict from names"),
        ("gin", {}, {"residual": True}, "not 'residual'"),
        ("gin", {}, {"width": 500}, "1 to 8 numbers wide"),
        ("sage", {}, {"aggregator": "lstm"}, "LSTM"),
    ],
)
def test_what_does_not_fit_is_refused(name, weights, settings, message):
    with pytest.raises(InputError, match=message):
        explorer.by_hand(name, weights, **settings)


def test_numbers_that_would_overflow_are_refused():
    with pytest.raises(InputError, match="after layer 2 pass 1e"):
        explorer.apply(explorer.by_hand("gin", [{"W": np.full((2, 2), 1e6)}] * 8), GRAPH)


def test_a_project_keeps_the_weights(tmp_path):
    model = explorer.by_hand("gat", heads=2, layers=2).with_entry(1, "a2", (3,), -0.3)
    explorer.save_project(GRAPH, tmp_path / "hand.gnnx", [model])
    again = explorer.load_project(tmp_path / "hand.gnnx").run
    assert again.is_by_hand
    assert again.hand.layers[1]["a2"][3] == np.float32(-0.3)
    before, after = (explorer.apply(each, GRAPH).embeddings[2] for each in (model, again))
    np.testing.assert_array_equal(before, after)


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("sage", {}),
        ("sage", {"aggregator": "max", "normalize": "after"}),
        ("sage", {"aggregator": "lstm"}),
        ("gat", {"heads": 3, "gatv2": True}),
        ("gin", {"residual": True, "layer_norm": True}),
        ("gcn", {}),
    ],
)
def test_the_phases_carry_the_numbers_of_the_forward_pass(name, choices):
    weights = {"weight": np.array([1.0, 2, 3, 4, 5])}
    graph = Graph.from_edges(GRAPH.edges, 5, features=H, edge_attributes=weights)
    edges = "none" if "aggregator" in choices else None
    run = explorer.train(graph, name, epochs=1, width=3, edges=edges, **choices)
    for layer, head in ((1, 2), (2, 0)):
        flow, phases = finish(run.flow(graph, run.best_epoch, layer, head)), run.phases(layer)
        assert all(phase.term in phases[-1].term for phase in phases)
        assert set(flow.values) - {OWN} == {phase.name for phase in phases}
        np.testing.assert_allclose(flow.values[TRANSFORM], run.trace.embeddings[layer][:, :8])
        for v, around in NEIGHBORS.items():
            heard = flow.receivers == v
            own = {v} if run.traits.adds_self_loops else set()
            assert sorted(flow.senders[heard]) == sorted({*around, *own})
            if around and WEIGH in flow.values:
                shares = flow.values[WEIGH][heard]
                total = (
                    shares @ flow.values[TRAVEL][heard] / (shares.sum() if name == "sage" else 1)
                )
                np.testing.assert_allclose(flow.values[GATHER][v], total, atol=1e-4)


@pytest.mark.parametrize("name", hand_kinds())
def test_training_starts_from_the_weights(name):
    model = explorer.by_hand(name, layers=2)
    labeled = Graph.from_edges(
        GRAPH.edges, 5, features=H, node_attributes={"target": list("aabbc")}
    )
    run = explorer.train(labeled, model, epochs=2)
    start, by_hand = explorer.apply(run, labeled, 0), explorer.apply(model, labeled)
    np.testing.assert_allclose(start.embeddings[2], by_hand.embeddings[2], rtol=1e-5)
    assert start.scores.shape == (5, 3)
    with pytest.raises(InputError, match="decide 'width'"):
        explorer.train(labeled, model, width=9)


@pytest.mark.parametrize(("name", "classes"), [("sage", 1), ("gat", 1), ("gin", 4)])
def test_only_the_sum_tells_the_counting_examples_nodes_apart(name, classes):
    graph = explorer.load("counting")
    assert graph.attribute("target").tolist() == graph.structure.degrees.astype(str).tolist()
    run = explorer.train(graph, name, layers=3, epochs=2)
    trace = explorer.apply(run, graph, double=True)
    assert len(np.unique(trace.embeddings[1].round(9), axis=0)) == classes
    if classes == 1:
        assert np.ptp(trace.scores, axis=0).max() < 1e-9
        assert run.test_accuracy == 0.25


def test_on_a_collection_training_adds_a_readout_and_no_layer():
    graphs = explorer.Collection.of([GRAPH] * 20, {"target": list("ab") * 10})
    model = explorer.by_hand("gin")
    run = explorer.train(graphs, model, epochs=1)
    start, by_hand = explorer.apply(run, graphs, 0), explorer.apply(model, graphs)
    assert run.depth == 1
    np.testing.assert_allclose(start.embeddings[1], by_hand.embeddings[1])
