"""What tests and models separate, what is a false alarm, and the smallest pair that fools each."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import networkx as nx
import pytest
import torch

import explorer
from explorer import Collection, Graph, InputError
from explorer.analysis.pair_story import model_verdicts
from explorer.analysis.separation import random_pairs, try_models
from explorer.graph.gallery import GALLERY
from explorer.graph.small_graphs import all_graphs
from explorer.models.kinds import settings_for
from explorer.runs.untrained import EXAMPLE_MODELS, untrained_run
from explorer.wl.comparison import shuffled_copy
from explorer.wl.remedies import climb
from explorer.work import finish

SIX = all_graphs(6)[0]


def counts(found):
    return found.pairs, found.separated, found.false_alarms


def copies_of(graph, count=20):
    return Collection.of(shuffled_copy(graph, seed) for seed in range(count))


def as_networkx(graph):
    network = nx.empty_graph(graph.node_count)
    network.add_edges_from(graph.edges.tolist())
    return network


def cfi(base, twisted):
    """A node for each even set of a base node's edges; linked where two agree on their edge."""
    sets = {
        v: [s for size in range(0, base.degree[v] + 1, 2) for s in combinations(base[v], size)]
        for v in base
    }
    network = nx.Graph()
    for at, (u, v) in enumerate(base.edges):
        network.add_edges_from(
            ((u, a), (v, b))
            for a in sets[u]
            for b in sets[v]
            if ((v in a) == (u in b)) != (twisted and at == 0)
        )
    return Graph.from_edges(list(nx.convert_node_labels_to_integers(network).edges))


def test_all_small_graphs_are_there_once():
    assert [len(all_graphs(n)[0]) for n in range(1, 8)] == [1, 2, 4, 11, 34, 156, 1044]
    assert [len(all_graphs(n, True)[0]) for n in range(1, 7)] == [2, 6, 20, 90, 544, 5096]
    atlas = [graph for graph in nx.graph_atlas_g() if len(graph) == 6]
    ours, theirs = (
        Counter(tuple(sorted(dict(graph.degree).values())) for graph in graphs)
        for graphs in (map(as_networkx, SIX), atlas)
    )
    assert ours == theirs


@pytest.mark.parametrize(("nodes", "fooled"), [(5, 0), (6, 4), (7, 22)])
def test_wl_is_fooled_by_so_many_small_pairs(nodes, fooled):
    graphs = all_graphs(nodes)[0]
    found = explorer.power(graphs, test="wl")
    assert (found.pairs - found.separated, found.duplicates) == (fooled, 0)
    sizes = [failure.edges for failure in found.failures]
    assert (len(sizes), sizes) == (fooled, sorted(sizes))
    for failure in found.failures[:4]:
        assert explorer.compare(graphs[failure.first], graphs[failure.second]).verdict == "fooled"


@pytest.mark.parametrize(("test", "separated"), [("triangles", 105), ("walks", 209)])
def test_brec(data_folder, test, separated):
    found = explorer.power(explorer.load("brec"), test=test)
    assert counts(found) == (400, separated, 0)
    assert found.categories["strongly regular"] == (50, 0, 0)
    assert len(found.failures) == 400 - separated


@pytest.mark.parametrize("test", ["wl", "triangles", "walks", "marks", "2fwl"])
def test_tests_read_labels_and_leave_out_duplicates(test):
    ring = [(at, (at + 1) % 6) for at in range(6)]
    graphs = [
        Graph.from_edges(ring, node_attributes={"atom": list(atoms)}, edge_attributes={"b": bonds})
        for atoms, bonds in (("CCCCCC", [1] * 6), ("CCCCCN", [1] * 6), ("CCCCCC", [1, 2] * 3))
    ]
    collection = Collection.of([*graphs, shuffled_copy(graphs[2])])
    assert counts(explorer.power(collection, test=test)) == (0, 0, 0)
    assert counts(explorer.power(collection, test=test, start="atom")) == (3, 3, 0)
    assert counts(explorer.power(collection, test=test, start="atom", edges="b")) == (5, 5, 0)


def test_the_ladder_is_no_strict_order():
    def separating(pair):
        return [test for test, result in finish(climb(*pair)).items() if result.separates]

    dumbbell = nx.barbell_graph(3, 0)
    assert separating([cfi(dumbbell, False), cfi(dumbbell, True)]) == ["triangles", "walks", "2fwl"]
    rings = nx.cycle_graph(18), nx.disjoint_union(nx.cycle_graph(9), nx.cycle_graph(9))
    assert separating(map(Graph.from_networkx, rings)) == ["marks", "2fwl"]
    assert separating(GALLERY["petersen"].build()) == []


def test_a_test_past_its_limit_says_so_and_the_others_run():
    rings = nx.cycle_graph(1200), nx.disjoint_union(nx.cycle_graph(1197), nx.cycle_graph(3))
    pair = list(map(Graph.from_networkx, rings))
    marks = [result.mark for result in finish(climb(*pair)).values()]
    assert marks == ["the same", "different", "different", "too large", "too large"]
    with pytest.raises(InputError, match="up to 2,000,000"):
        explorer.power(Collection.of(pair), test="marks")


def test_a_random_gin_is_as_strong_as_wl_from_the_same_start():
    assert counts(explorer.power(SIX, "gin")) == (12090, 12086, 0)
    assert counts(explorer.power(SIX, "gin", inputs="walks")) == (12090, 12090, 0)
    assert explorer.power(SIX, "gat").separated == 0


def test_chance_is_not_power():
    # On a complete graph, only new ids expose inputs that are drawn from the ids.
    graphs = [Graph.from_networkx(nx.complete_graph(4)), Graph.from_networkx(nx.empty_graph(4))]
    found = explorer.power(Collection.of(graphs), "gin", inputs="random")
    assert counts(found) == (1, 0, 1)
    assert "random numbers" in found.reason
    copies = copies_of(GALLERY["molecules"].build()[0])
    assert counts(explorer.power(copies, "gin", inputs="random"))[:2] == (0, 0)
    assert counts(explorer.power(copies, "gin", inputs="walks")) == (0, 0, 0)
    settings = replace(EXAMPLE_MODELS["gin"][1], layers=2)
    sentence = finish(random_pairs(copies, settings, "random")).sentence("GIN", 2)
    assert "leaves 190 pairs unseparated, and WL 190" in sentence
    assert "false alarms" in sentence


def test_each_false_alarm_has_its_reason():
    pair = Collection.of(GALLERY["prism"].build())
    assert "eigenvalue repeats" in explorer.power(pair, "gin", inputs="spectral").reason
    assert "eigenvalue repeats" in explorer.power(pair, test="wl", start="spectral").reason
    assert "names" in explorer.power(pair, "gin", inputs="identity").reason
    lstm = untrained_run(SIX, settings_for("sage", aggregator="lstm"), "degree")
    assert "order" in explorer.power(SIX, lstm).reason
    verdicts = finish(model_verdicts(finish(try_models(pair[0], pair[0], "random"))))
    assert all(verdict.first_depth is None for verdict in verdicts.values())
    verdicts = finish(model_verdicts(finish(try_models(*pair, "random"))))
    assert verdicts["gin"].mark == "false alarm"


def test_the_pair_view_reads_edge_values():
    ring = [(at, (at + 1) % 6) for at in range(6)]
    pair = [Graph.from_edges(ring, edge_attributes={"b": list(b)}) for b in ("ssssss", "sdsdsd")]
    assert finish(try_models(*pair))["gin"].first_depth is None
    trial = finish(try_models(*pair, edges="b"))["gin"]
    assert (trial.first_depth, trial.wl_round) == (1, 1)
    assert "round_1" in explorer.table(Collection.of(pair), "colors", edges="b")


class Summing(torch.nn.Module):
    def __init__(self, noise):
        super().__init__()
        self.linear, self.noise = torch.nn.Linear(1, 4), noise

    def forward(self, x, edge_index):
        h = x.index_add(0, edge_index[1], x[edge_index[0]])
        return self.linear(h + self.noise * torch.arange(len(x))[:, None])


def test_a_wrapped_module_is_measured_too():
    four = all_graphs(4)[0]
    assert counts(explorer.power(four, Summing(0))) == (55, 55, 0)
    # The order of the nodes matters to all but the four regular graphs.
    assert counts(explorer.power(four, Summing(0.01))) == (55, 6, 49)
    found = explorer.smallest_pair(Summing(0))
    assert (found.cause, found.searched_nodes) == ("unknown", 5)


@pytest.mark.parametrize(
    ("asked", "cause", "nodes"),
    [
        ({"test": "wl"}, "test", 6),
        ({"test": "2fwl"}, "none", 7),
        ({"model": "gin"}, "wl", 7),
        ({"model": "gin", "layers": 1}, "depth", 5),
        ({"model": "gat"}, "layer", 2),
        ({"model": "sage"}, "layer", 3),
        ({"model": "gin-0", "labels": True}, "layer", 4),
        ({"model": "gin", "inputs": "random"}, "false alarm", 1),
    ],
)
def test_the_smallest_pair_and_its_cause(asked, cause, nodes):
    found = explorer.smallest_pair(**asked)
    assert (found.cause, found.searched_nodes) == (cause, nodes)
    assert f"up to {nodes} node" in found.sentence
    if found.pair is not None:
        verdict = explorer.compare(*found.pair, start="kind" if "labels" in asked else None).verdict
        assert verdict == ("fooled" if cause in ("test", "wl") else "different")


def test_a_hand_set_model_gets_constant_features():
    model = explorer.by_hand("gin")
    found = explorer.power(all_graphs(4)[0], model)
    assert counts(found) == (55, 55, 0)  # their degrees differ
    assert "all 1" in found.sentence
    assert explorer.smallest_pair(model).cause == "depth"


def test_dead_weights_are_bad_luck_and_no_blind_spot():
    run = untrained_run(SIX, settings_for("gin"), "constant")
    dead = replace(run, weights={0: {name: 0 * w for name, w in run.weights[0].items()}})
    found = explorer.smallest_pair(dead)
    assert (found.cause, found.searched_nodes) == ("weights", 2)


def test_skip_links_fool_wl_and_not_walks():
    graphs = explorer.load("skip-links")
    assert counts(explorer.power(graphs)) == (18000, 0, 0)
    assert counts(explorer.power(graphs, test="walks")) == (18000, 18000, 0)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"test": "3wl"}, "no test"),
        ({"model": "bert"}, "no model"),
        ({"model": "gin", "test": "wl"}, "not both"),
        ({"test": "wl", "inputs": "walks"}, "does not apply"),
        ({"model": "gin", "inputs": "nope"}, "no inputs"),
        ({"model": "gin", "layers": 0}, "(?i)layers"),
    ],
)
def test_bad_requests_are_named(asked, words):
    with pytest.raises(InputError, match=words):
        explorer.power(SIX, **asked)
