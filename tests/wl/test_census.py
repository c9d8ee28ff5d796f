from collections import Counter, defaultdict
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer import Collection, Graph
from explorer.graph.gallery import GALLERY
from explorer.wl.census import lookalikes_sentence, sort_lookalikes
from explorer.wl.comparison import shuffled_copy
from explorer.work import finish
from tests.support import graphs, partition


def best_fit(colors, labels):
    tallies = defaultdict(Counter)
    for color, label in zip(colors, labels, strict=True):
        if label is not None:
            tallies[color][label] += 1
    return sum(max(tally.values()) for tally in tallies.values())


@given(st.lists(graphs(max_nodes=4), min_size=1, max_size=14))
def test_counts_and_ceiling_agree_with_plain_histograms(members):
    labels = [index % 3 for index in range(len(members))]
    collection = Collection.of(members, {"target": labels})
    census, ceiling = explorer.census(collection), explorer.ceiling(collection)
    for depth in range(census.nodes.rounds + 1):
        colors = census.nodes.colors(depth)
        histograms = [tuple(sorted(colors[a:b])) for a, b in pairwise(collection.offsets)]
        equal = {
            p for p in combinations(range(len(members)), 2) if len({histograms[i] for i in p}) == 1
        }
        assert partition(census.graphs.colors(depth)) == partition(histograms)
        assert census.distinct_graphs[depth] == len(set(histograms))
        assert census.unseparated_pairs[depth] == len(equal)
        assert {p for group in census.groups(depth) for p in combinations(group, 2)} == equal
        assert ceiling.correct[depth] == best_fit(histograms, labels)


@given(graphs(min_nodes=1), st.lists(st.sampled_from(["a", "b", "c", None]), min_size=14))
def test_node_ceiling_and_conflicts_leave_out_unlabeled_nodes(graph, labels):
    labels = ["a", *labels][: graph.node_count]
    graph = Graph.from_edges(
        graph.edges, len(labels), directed=graph.directed, node_attributes={"target": labels}
    )
    ceiling = explorer.ceiling(graph)
    for depth, correct in enumerate(ceiling.correct):
        colors = ceiling.refinement.colors(depth)
        assert correct == best_fit(colors, labels)
        conflicts = ceiling.conflicts(depth)
        assert sum(c.lost for c in conflicts) == len(labels) - labels.count(None) - correct
        for conflict in conflicts:
            assert set(colors[conflict.examples]) == {conflict.color}
            assert (conflict.labels != conflict.labels[0]).sum() == conflict.lost > 0


def test_the_ceiling_of_a_long_path():
    """Round k isolates the k outermost pairs of nodes, and each pair shares a label."""
    count = 20_000
    from_end = np.minimum(np.arange(count), np.arange(count)[::-1])
    path = Graph.from_edges(list(pairwise(range(count))), node_attributes={"target": from_end})
    ceiling = explorer.ceiling(path)
    assert ceiling.correct == list(range(2, count + 1, 2))
    assert ceiling.shuffled[-1] == pytest.approx(0.5, abs=0.01)
    assert "no bound on test accuracy" in ceiling.sentence(3)


def test_duplicates_are_told_from_fooled_pairs():
    prism, bipartite = GALLERY["prism"].build()
    members = [prism, bipartite, GALLERY["cfi"].build()[0], shuffled_copy(prism)]
    census = explorer.census(Collection.of(members))
    (group,) = finish(sort_lookalikes(census))
    assert (group.copies, group.duplicate_pairs, group.fooled_pairs) == (((0, 3), (1,)), 1, 2)


def test_a_search_at_its_limit_leaves_a_graph_undecided():
    first, second = GALLERY["cfi"].build()
    census = explorer.census(Collection.of([first, second, first]))
    (group,) = finish(sort_lookalikes(census, limit=0))
    assert (group.copies, group.undecided, group.fooled_pairs) == (((0, 2),), (1,), 0)
    assert "reached its limit on 2" in lookalikes_sentence([group])


@pytest.mark.parametrize(
    ("name", "start", "distinct", "correct"),
    [
        ("mutag", None, [19, 51, 121, 135, 139], [162, 172, 181, 182, 182]),
        ("mutag", "label", [77, 90, 167, 171, 175], [175, 180, 187, 188, 188]),
        ("proteins", "label", [745, 1069, 1069], [1023, 1110, 1110]),
        ("imdb-binary", None, [51, 537, 537], [606, 886, 886]),
    ],
)
def test_known_collections(data_folder, name, start, distinct, correct):
    collection = explorer.load(name)
    assert explorer.census(collection, start=start).distinct_graphs[: len(distinct)] == distinct
    assert explorer.ceiling(collection, start=start).correct[: len(correct)] == correct


def test_the_ceiling_of_cora(data_folder):
    ceiling = explorer.ceiling(explorer.load("cora"))
    assert ceiling.correct == [818, 851, 2069, 2563, 2606, 2607]
    assert ceiling.shuffled[-1] == pytest.approx(0.90, abs=0.01)


@pytest.mark.parametrize(
    ("name", "by_round", "fool_2fwl"),
    [("graph8c", [61788286, 293364, 3752, 478, 320, 312], 0), ("sr25", [105], 105)],
)
def test_known_unseparated_pairs(data_folder, name, by_round, fool_2fwl):
    collection = explorer.load(name)
    census = explorer.census(collection)
    assert census.unseparated_pairs[: len(by_round)] == by_round
    assert census.unseparated_pairs[-1] == by_round[-1]
    verdicts = Counter(
        explorer.compare(collection[a], collection[b], test="2fwl").verdict
        for group in census.groups()
        for a, b in combinations(group, 2)
    )
    assert verdicts == Counter(fooled=fool_2fwl, different=by_round[-1] - fool_2fwl)


def test_all_unseparated_pairs_of_imdb_are_duplicates(data_folder):
    groups = explorer.lookalikes(explorer.load("imdb-binary"))
    assert sum(len(group.copies[0]) - 1 for group in groups) == 1000 - 537
    assert {group.fooled_pairs for group in groups} == {0}
