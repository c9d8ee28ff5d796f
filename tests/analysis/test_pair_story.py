import networkx as nx
import numpy as np
import pytest

from explorer import Graph, compare
from explorer.analysis.bound import random_against_wl
from explorer.analysis.pair_story import head_start, model_verdicts, pair_story
from explorer.analysis.separation import try_models, unseparated_pairs
from explorer.graph.blind_spots import BLIND_SPOTS
from explorer.graph.collection import Collection
from explorer.runs.untrained import EXAMPLE_MODELS
from explorer.work import finish


def verdicts_on(left, right, start=None):
    witness = compare(left, right, start=start).joint.witness
    wl_round = witness and witness.round
    return finish(model_verdicts(finish(try_models(left, right, start)))), wl_round


@pytest.mark.parametrize("name", BLIND_SPOTS)
def test_a_blind_spot_is_not_blamed_on_too_few_layers(name):
    spot = BLIND_SPOTS[name]
    verdicts, _ = verdicts_on(*spot.build(), spot.start)
    assert verdicts[spot.contender].mark == "at no depth"
    _, sentence = pair_story(verdicts, spot.contender)
    assert "color" not in sentence  # WL's colors are not on the canvas
    assert "isomorphic" not in sentence


def test_a_model_that_is_earlier_than_wl_says_why():
    path = Graph.from_edges([(0, 1), (1, 2), (2, 3), (3, 4)])
    edge_and_triangle = Graph.from_edges([(0, 1), (2, 3), (3, 4), (4, 2)])
    verdicts, wl_round = verdicts_on(path, edge_and_triangle)
    assert (verdicts["gcn"].mark, wl_round) == ("from layer 1", 2)
    assert "neighbors' degrees" in verdicts["gcn"].sentence
    assert head_start(verdicts, wl_round, "gin").startswith("GCN reads its neighbors' degrees")


def test_no_depth_is_only_claimed_where_a_much_deeper_model_fails_too():
    claims = 0
    for seed in range(6):
        random = np.random.default_rng(seed)
        pair = [
            Graph.from_edges(
                list(nx.gnm_random_graph(4, 5, 2 * seed + side).edges),
                4,
                node_attributes={"kind": random.permutation([0, 0, 1, 1])},
            )
            for side in (0, 1)
        ]
        union = Collection.of(pair)
        for name, verdict in verdicts_on(*pair, "kind")[0].items():
            if verdict.mark == "at no depth":
                work = random_against_wl(union.union, EXAMPLE_MODELS[name][1], ["kind"], 8, 1)
                assert all(unseparated_pairs(each, union.offsets) for each in finish(work).classes)
                claims += 1
    assert claims
