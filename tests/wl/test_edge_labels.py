from collections import Counter
from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer import Collection, Graph, InputError
from explorer.wl.comparison import shuffled_copy
from explorer.wl.explain import parting, round_table
from explorer.wl.unfolding import unfolding_tree
from tests.support import graphs, partition, random_graph
from tests.wl.test_comparison import covering, plain_2fwl_round


def labeled(graph, edges, nodes=None):
    return replace(
        graph,
        edge_attributes={"kind": np.array(edges, dtype=float)},
        node_attributes={} if nodes is None else {"atom": np.array(nodes, dtype=float)},
    )


def at_random(graph, kinds, seed):
    return labeled(graph, np.random.default_rng(seed).integers(kinds, size=graph.edge_count))


def plain_rounds(graph):
    heard = [[] for _ in range(graph.node_count)]
    for (a, b), label in zip(graph.edges.tolist(), graph.edge_attributes["kind"], strict=True):
        heard[b].append((label, a))
        if not graph.directed and a != b:
            heard[a].append((label, b))
    rounds = [[0] * graph.node_count]
    while True:
        last = rounds[-1]
        new = partition(
            (last[v], *sorted((label, last[u]) for label, u in pairs))
            for v, pairs in enumerate(heard)
        )
        if new == last:
            return rounds
        rounds.append(new)


def all_rounds(refinement):
    return [partition(refinement.colors(k)) for k in range(refinement.rounds + 1)]


def networkx_says_isomorphic(left, right, nodes=False, edges=False):
    same = lambda a, b: a == b  # noqa: E731
    matches = {"node_match": same if nodes else None, "edge_match": same if edges else None}
    return nx.is_isomorphic(left.to_networkx(), right.to_networkx(), **matches)


def labeled_cover(base, sheets, random):
    """Labels that WL cannot tell from those of another cover, and sometimes one stray label."""
    cover = covering(base, sheets, random)
    table = base.to_networkx()
    kinds = [table.edges[str(a), str(b)]["kind"] for a, b in cover.edges // sheets]
    atoms = np.zeros(cover.node_count)
    atoms[random.integers(len(atoms))] = random.integers(2)
    return shuffled_copy(labeled(cover, kinds, atoms), random.integers(99))


@given(graphs(), st.integers(1, 4))
def test_small_graphs_agree_with_the_definition(graph, kinds):
    graph = at_random(graph, kinds, 0)
    assert all_rounds(explorer.refine(graph, edges="kind")) == plain_rounds(graph)


@pytest.mark.parametrize(("seed", "kinds"), list(enumerate([2, 2, 3, 3, 40, 1000])))
def test_larger_graphs_agree_with_the_definition_in_any_order_of_nodes(seed, kinds):
    graph = at_random(random_graph(300, 280, seed, directed=seed % 2 == 1), kinds, seed)
    refinement = explorer.refine(graph, edges="kind")
    assert all_rounds(refinement) == plain_rounds(graph)
    order = np.random.default_rng(seed).permutation(300)
    shuffled = explorer.refine(graph.subgraph(order), edges="kind")
    np.testing.assert_array_equal(shuffled.last_colors, refinement.last_colors[order])


@pytest.mark.parametrize(
    "values",
    [
        ["b", "", "a", "b"],
        [0.5, None, 0.25, 0.5],
        [7, -2, 3, 7],
        [2**40, 0, 1, 2**40],
        [2, 0, 1, 2],
    ],
)
def test_any_values_are_labels_and_so_is_a_missing_one(values):
    star = Graph.from_edges([(0, leaf) for leaf in range(1, 5)], edge_attributes={"kind": values})
    assert explorer.refine(star, edges="kind").edge_labels.codes.tolist() == [2, 0, 1, 2]
    assert partition(explorer.refine(star, edges=values).last_colors) == [0, 1, 2, 3, 1]


def test_bad_edge_labels_are_refused():
    path = Graph.from_edges([(0, 1), (1, 2)], edge_attributes={"kind": [1, 2]}, name="P")
    with pytest.raises(InputError, match=r"P has no edge attribute 'bond'\. It has: kind"):
        explorer.refine(path, edges="bond")
    with pytest.raises(InputError, match="one label for each of the 2 edges"):
        explorer.refine(path, edges=[1, 2, 3])
    with pytest.raises(InputError, match="no edge attribute 'kind'"):
        explorer.compare(path, random_graph(3, 9), edges="kind")
    lone = Graph.from_edges([], 1)
    assert explorer.compare(lone, lone, edges="kind").verdict == "isomorphic"


@pytest.mark.parametrize("directed", [False, True])
def test_verdicts_agree_with_networkx(directed):
    random, seen = np.random.default_rng(3), Counter()
    for seed in range(120):
        base = at_random(random_graph(3, 5, seed, directed=directed), 2, seed)
        sheets = random.integers(2, 5)
        pair = [labeled_cover(base, sheets, random) for _ in range(2)]
        bare, result = explorer.compare(*pair), explorer.compare(*pair, edges="kind")
        assert (bare.verdict == "isomorphic") == networkx_says_isomorphic(*pair)
        assert (result.verdict == "isomorphic") == networkx_says_isomorphic(*pair, edges=True)
        same = networkx_says_isomorphic(*pair, nodes=True, edges=True)
        for found in (bare, result):
            assert bool(found.labels_match) == same == ("the same graph" in found.sentence)
        if seed < 25:
            expected = plain_2fwl_round(*pair, labels="kind")
            assert explorer.compare(*pair, edges="kind", test="2fwl").round == expected
        seen[bare.verdict, result.verdict, same] += 1
    assert {("isomorphic", "isomorphic", True), ("isomorphic", "isomorphic", False)} < set(seen)
    assert seen["fooled", "fooled", False] > 10


def test_labels_alone_can_fool_wl():
    """In K6, the double bonds make a hexagon or two triangles."""
    pairs = list(combinations(range(6), 2))
    hexagon = [b - a in (1, 5) for a, b in pairs]
    triangles = [a // 3 == b // 3 for a, b in pairs]
    left, right = (labeled(Graph.from_edges(pairs), kinds) for kinds in (hexagon, triangles))
    result = explorer.compare(left, right, edges="kind")
    assert result.verdict == "fooled"
    assert "with these labels" in result.sentence
    assert explorer.compare(left, right, edges="kind", test="2fwl").round == 1
    (group,) = explorer.lookalikes(Collection.of([left, right, shuffled_copy(left)]))
    assert group.text() == "#0 = #2 ≈ #1"
    assert (group.duplicate_pairs, group.relabeled_pairs, group.fooled_pairs) == (1, 2, 0)


@pytest.mark.parametrize("edges", [None, "kind"])
def test_duplicates_agree_with_networkx(edges):
    random = np.random.default_rng(4)
    base = labeled(Graph.from_edges([(0, 1), (1, 2), (2, 0), (0, 0)]), [0, 1, 1, 0])
    members = [labeled_cover(base, 3, random) for _ in range(30)]
    shapes, copies = np.arange(30), np.arange(30)
    for group in explorer.lookalikes(Collection.of(members), edges=edges):
        for shape, indices in zip(group.shapes, group.copies, strict=True):
            shapes[list(indices)] = group.copies[group.shapes.index(shape)][0]
            copies[list(indices)] = indices[0]
    for a, b in combinations(range(30), 2):
        pair = members[a], members[b]
        assert (shapes[a] == shapes[b]) == networkx_says_isomorphic(*pair, edges=bool(edges))
        assert (copies[a] == copies[b]) == networkx_says_isomorphic(*pair, nodes=True, edges=True)
    assert 1 < len(set(shapes)) < len(set(copies)) < 30


def test_features_count_as_labels_and_names_do_not():
    def path(names, features):
        return Graph.from_edges(
            [(0, 1), (1, 2)], node_attributes={"name": names}, features=features
        )

    first = path("abc", np.array([[1.0], [0], [2]]))
    same = explorer.compare(first, path("xyz", np.array([[2.0], [0], [1]])))
    assert same.labels_match
    assert same.images.tolist() == [2, 1, 0]
    other = explorer.compare(first, path("abc", np.array([[1.0], [2], [0]])))
    assert "keeps the node features" in other.sentence


def test_values_that_differ_by_direction_are_matched_by_direction():
    def path(flows):
        arrows = [(0, 1), (1, 0), (1, 2), (2, 1)]
        return Graph.from_edges(arrows, edge_attributes={"flow": flows})

    inward = path([1, -1, -1, 1])
    assert explorer.compare(inward, shuffled_copy(inward, 1)).labels_match
    for edges in (None, "flow"):
        assert explorer.compare(inward, path([-1, 1, 1, -1]), edges=edges).labels_match is False


def test_coded_values_are_compared_by_their_names():
    def bond(code, name):
        graph = labeled(Graph.from_edges([(0, 1)]), [code])
        return replace(graph, value_names={("edge", "kind"): {str(code): name}})

    assert explorer.compare(bond(0, "single"), bond(1, "single")).labels_match
    assert explorer.compare(bond(0, "single"), bond(0, "double"), edges="kind").round == 1


def test_the_table_and_the_trees_show_edge_labels():
    bonds = {"bond": ["single", "double", "single", ""]}
    star = Graph.from_edges([(0, leaf) for leaf in range(1, 5)], edge_attributes=bonds)
    refinement = explorer.refine(star, edges="bond")
    assert {str(row.signature): row.count for row in round_table(star, refinement, 1)} == {
        "(0, {none: 0, double: 0, single: 0, single: 0})": 1,
        "(0, {single: 0})": 2,
        "(0, {double: 0})": 1,
        "(0, {none: 0})": 1,
    }
    assert "1 sees {single: 0} and 2 sees {double: 0}" in parting(star, refinement, 1, 2).sentence
    folded = unfolding_tree(star, refinement, 0, 1, most=4).branches[1:]
    assert [(b.label, b.copies) for b in folded] == [("none", 1), ("double", 1), ("single", 2)]


@pytest.mark.parametrize(
    ("values", "tags"),
    [
        (["single", "double"], ["s", "d"]),
        (["friend", "family"], ["fr", "fa"]),
        (["relation a", "relation b"], ["rela…", "rela…"]),
        ([10, 2.5], ["10", "2.5"]),
    ],
)
def test_labels_in_short(values, tags):
    labels = explorer.refine(Graph.from_edges([(0, 1), (1, 2)]), edges=values).edge_labels
    assert [labels.tag(0), labels.tag(1)] == tags


@pytest.mark.parametrize(
    ("name", "distinct", "correct"),
    [
        ("MUTAG", [77, 107, 180, 183, 188], [175, 180, 187, 188, 188]),
        ("Mutagenicity", [2819, 3634, 4274, 4333, 4337], [4003, 4259, 4332, 4337, 4337]),
    ],
)
def test_known_collections(data_folder, name, distinct, correct):
    collection = explorer.load(data_folder / "tu" / f"{name}.zip")
    labels = {"start": "label", "edges": "label"}
    assert explorer.census(collection, **labels).distinct_graphs[:5] == distinct
    assert explorer.ceiling(collection, **labels).correct[:5] == correct
