import networkx as nx
import numpy as np
import pytest

from explorer.errors import InputError
from explorer.graph.generators import GENERATORS, generate
from tests.graph.drawings import crossings, nearest_distances

RANDOM = [kind for kind, generator in GENERATORS.items() if "seed" in generator.parameters]


def simple(kind, **choices):
    """A generated graph, which must have had no loop and no repeated edge."""
    graph = generate(kind, **choices)
    assert graph.self_loop_count == graph.merged_edges == 0
    return graph


@pytest.mark.parametrize(
    ("kind", "choices", "expected"),
    [
        ("path", {"nodes": 1}, nx.path_graph(1)),
        ("path", {"nodes": 6}, nx.path_graph(6)),
        ("cycle", {"nodes": 7}, nx.cycle_graph(7)),
        ("star", {"leaves": 1}, nx.star_graph(1)),
        ("star", {"leaves": 9}, nx.star_graph(9)),
        ("grid", {"rows": 3, "columns": 5}, nx.grid_2d_graph(3, 5)),
        ("tree", {"children": 3, "height": 3}, nx.balanced_tree(3, 3)),
        ("complete", {"nodes": 6}, nx.complete_graph(6)),
        ("watts-strogatz", {"nodes": 11, "rewiring": 0}, nx.circulant_graph(11, [1, 2])),
        ("watts-strogatz", {"nodes": 5, "rewiring": 1}, nx.complete_graph(5)),
    ],
)
def test_known_graphs_match_networkx_and_come_drawn(kind, choices, expected):
    graph = simple(kind, **choices)
    network = nx.empty_graph(graph.node_count)
    network.add_edges_from(graph.edges.tolist())
    assert nx.is_isomorphic(network, expected)
    assert nearest_distances(graph.positions).min() > 0.99
    assert crossings(graph, graph.positions) == 0 or kind in ("complete", "watts-strogatz")


@pytest.mark.parametrize("kind", GENERATORS)
def test_defaults_and_least_values_give_a_graph_or_say_why_not(kind):
    assert simple(kind).name == GENERATORS[kind].title
    for name, parameter in GENERATORS[kind].parameters.items():
        try:
            assert simple(kind, **{name: parameter.limits[0]}).node_count > 0
        except InputError:
            assert name in ("nodes", "size")  # too few for the default degree


@pytest.mark.parametrize("kind", RANDOM)
def test_the_seed_decides_the_graph(kind):
    first, again, other = (simple(kind, seed=seed).edges.tolist() for seed in (4, 4, 5))
    assert first == again != other


def test_every_possible_small_regular_graph_can_be_made():
    for nodes in range(1, 15):
        for degree in range(0, nodes, 1 + nodes % 2):
            for seed in range(3):
                graph = simple("regular", nodes=nodes, degree=degree, seed=seed)
                assert graph.structure.degrees.tolist() == [degree] * nodes


def test_erdos_renyi_gives_every_pair_the_same_chance():
    counts = np.zeros((6, 6))
    for seed in range(600):
        counts[tuple(simple("erdos-renyi", nodes=6, degree=2, seed=seed).edges.T)] += 1
    np.testing.assert_allclose(counts[np.triu_indices(6, 1)] / 600, 2 / 5, atol=0.07)
    assert simple("erdos-renyi", nodes=30, degree=29).edge_count == 435
    assert simple("erdos-renyi", degree=1e-300).edge_count == 0


def test_barabasi_albert_has_its_known_degree_distribution():
    graph = simple("barabasi-albert", nodes=50_000, links=3)
    assert graph.edge_count == 3 * (50_000 - 3)
    k = np.arange(3, 9)
    shares = np.bincount(graph.structure.degrees)[k] / 50_000
    np.testing.assert_allclose(shares, 2 * 3 * 4 / (k * (k + 1) * (k + 2)), rtol=0.07)


def test_watts_strogatz_moves_its_share_of_the_edges():
    graph = simple("watts-strogatz", nodes=10_000, reach=3, rewiring=0.2)
    assert graph.edge_count == 30_000
    assert np.mean(np.diff(graph.edges) % 10_000 > 3) == pytest.approx(0.2, abs=0.01)


def test_a_block_model_has_the_degrees_asked_for():
    graph = simple("block-model", blocks=4, size=5000, inside=6, outside=1.5)
    block = graph.attribute("target")
    assert np.unique(block, return_counts=True)[1].tolist() == [5000] * 4
    inside = np.equal(*block[graph.edges.T])
    degrees = np.array([inside.sum(), (~inside).sum()]) * 2 / graph.node_count
    np.testing.assert_allclose(degrees, [6, 1.5], rtol=0.03)


@pytest.mark.parametrize(
    ("kind", "choices", "message"),
    [
        ("torus", {}, "no generator 'torus'"),
        ("path", {"seed": 1}, "no parameter 'seed'. It has: nodes"),
        ("cycle", {"nodes": 2}, "Nodes must be a whole number from 3"),
        ("cycle", {"nodes": 4.5}, "whole number"),
        ("erdos-renyi", {"degree": float("nan")}, "Mean degree must be a number"),
        ("regular", {"nodes": 7, "degree": 3}, "both be odd"),
        ("regular", {"nodes": 4, "degree": 4}, "at most 3 neighbors, not 4"),
        ("watts-strogatz", {"nodes": 6, "reach": 3}, "at most 5 neighbors, not 6"),
        ("barabasi-albert", {"nodes": 3, "links": 3}, "at most 2 neighbors"),
        ("block-model", {"blocks": 2, "outside": 21}, "only 20 nodes"),
        ("complete", {"nodes": 100_000}, "4,999,950,000 edges; the limit"),
        ("grid", {"rows": 2000, "columns": 2000}, "4,000,000 nodes; the limit"),
        ("tree", {"children": 1000, "height": 19}, "the limit"),
    ],
)
def test_impossible_and_oversized_choices_are_refused(kind, choices, message):
    with pytest.raises(InputError, match=message):
        generate(kind, **choices)
