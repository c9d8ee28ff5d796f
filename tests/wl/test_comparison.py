from collections import Counter
from dataclasses import replace
from itertools import product

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer import Graph, InputError
from explorer.graph.gallery import GALLERY
from explorer.wl import matching, pair_refinement
from explorer.wl.comparison import compare, shuffled_copy
from explorer.wl.remedies import climb, mark_nodes
from explorer.wl.triangles import triangle_counts
from explorer.work import finish
from tests.support import adjacency, graphs, random_graph


def from_networkx(network):
    network = nx.convert_node_labels_to_integers(network)
    return Graph.from_edges(list(network.edges), len(network))


def cycles(*lengths):
    return nx.disjoint_union_all(map(nx.cycle_graph, lengths))


def igraph_says_isomorphic(left, right):
    a, b = (igraph.Graph(g.node_count, g.edges.tolist(), g.directed) for g in (left, right))
    return a.isomorphic_bliss(b)


def assert_mapping_holds(result):
    images = result.images
    assert sorted(images) == list(range(len(images)))
    moved = adjacency(result.joint.right)[np.ix_(images, images)]
    np.testing.assert_array_equal(moved, adjacency(result.joint.left))


def covering(base, sheets, random):
    """Each node becomes several, and each edge a matching. WL sees all such graphs as one."""
    edges = [
        (a * sheets + i, b * sheets + j)
        for a, b in base.edges
        for i, j in enumerate(random.permutation(sheets))
    ]
    return Graph.from_edges(edges, base.node_count * sheets, directed=base.directed)


@pytest.mark.parametrize("directed", [False, True])
def test_verdicts_agree_with_igraph(directed):
    random, verdicts = np.random.default_rng(1), Counter()
    for seed in range(250):
        nodes = random.integers(1, 6)
        base = random_graph(nodes, nodes + random.integers(4), seed, directed=directed)
        sheets = random.integers(2, 7)
        left, right = (shuffled_copy(covering(base, sheets, random), s) for s in (1, 2))
        result = explorer.compare(left, right)
        verdicts[result.verdict] += 1
        assert (result.verdict == "isomorphic") == igraph_says_isomorphic(left, right)
        if result.verdict == "isomorphic":
            assert_mapping_holds(result)
    assert "undecided" not in verdicts
    assert min(verdicts["isomorphic"], verdicts["fooled"]) > 20


@given(graphs(), st.integers(0, 9))
def test_a_shuffled_copy_is_isomorphic(graph, seed):
    result = explorer.compare(graph, shuffled_copy(graph, seed))
    assert (result.verdict, result.round) == ("isomorphic", None)
    assert_mapping_holds(result)


@pytest.mark.parametrize("seed", range(3))
def test_a_copy_is_found_where_first_choices_mislead(seed):
    """Every node of these two strongly regular graphs refines alike, for one level."""
    a, b = (nx.Graph(graph.edges.tolist()) for graph in GALLERY["shrikhande"].build())
    graph, other = (
        from_networkx(nx.complement(nx.disjoint_union_all(parts)))
        for parts in ([a, b, a, b], [a, b, b, b])
    )
    graph = shuffled_copy(graph, seed)
    assert_mapping_holds(explorer.compare(graph, shuffled_copy(graph, seed + 9)))
    assert explorer.compare(graph, other).verdict == "fooled"


@pytest.mark.parametrize("dress", [lambda network: network, nx.complement, nx.mycielskian])
def test_many_triangles_against_a_hexagon_among_them_take_little_search(dress):
    triangles, mixed = (from_networkx(dress(cycles(*c))) for c in ([3] * 8, [3] * 6 + [6]))
    for pair in ((triangles, mixed), (mixed, triangles)):
        assert explorer.compare(*pair, limit=1_000_000).verdict == "fooled"


def test_the_round_and_class_that_show_a_difference():
    result = explorer.compare(from_networkx(nx.cycle_graph(6)), from_networkx(nx.complete_graph(6)))
    assert (result.verdict, result.round, result.mapping) == ("different", 1, None)
    assert result.joint.histograms(1).tolist() == [[6, 0], [0, 6]]
    assert "color 0 has 6 nodes in the first graph and 0 in the second" in result.sentence
    assert explorer.compare(Graph.from_edges([], 0), Graph.from_edges([], 2)).round == 0


def test_a_mapping_respects_the_starting_colors_and_uses_ids():
    def path(ids, kinds):
        return Graph.from_edges([(0, 1), (1, 2)], ids=ids, node_attributes={"kind": kinds})

    result = explorer.compare(path("abc", "xyz"), path("def", "zyx"), start="kind")
    assert result.mapping == {"a": "f", "b": "e", "c": "d"}
    assert explorer.compare(path("abc", "xyz"), path("def", "yxz"), start="kind").round == 1
    with pytest.raises(InputError, match="no node attribute 'kind'"):
        explorer.compare(path("abc", "xyz"), random_graph(3, 2), start="kind")


def test_notes_say_what_was_ignored_and_how_direction_was_read():
    weighted = Graph.from_edges([(0, 1), (1, 0)], edge_attributes={"weight": [1, 2]})
    result = explorer.compare(weighted, Graph.from_edges([(0, 1), (1, 0)], directed=True))
    assert result.verdict == "isomorphic"
    assert "about the structure, without the edge attribute 'weight'" in result.notes[0]
    assert "Repeated edges" in result.notes[1]
    assert "two arrows" in result.notes[2]
    assert explorer.compare(weighted, Graph.from_edges([(0, 1)], directed=True)).round == 1
    assert explorer.compare(*GALLERY["prism"].build()).notes == ()


def test_a_search_at_its_limit_is_undecided():
    result = explorer.compare(*GALLERY["petersen"].build(), limit=0)
    assert (result.verdict, result.mapping, result.pending) == ("undecided", None, False)


def test_a_paused_search_shows_colors_and_resumes(monkeypatch):
    monkeypatch.setattr(matching, "EFFORT_PER_STEP", 1)
    monkeypatch.setattr("explorer.wl.isomorphism.EFFORT_PER_STEP", 1)
    first, second = GALLERY["cfi"].build()
    both = explorer.Collection.of([first, second]).union
    for pair, verdict in (((first, second), "fooled"), ((both, shuffled_copy(both)), "isomorphic")):
        steps = []
        assert finish(compare(*pair), steps.append).verdict == verdict
        assert len(steps) > 5
        assert {(s.partial.verdict, s.partial.pending) for s in steps} == {("undecided", True)}
        np.testing.assert_array_equal(*steps[0].partial.joint.histograms(3))


def plain_2fwl_round(left, right, labels=None):
    def arrows(graph):
        if labels is None:
            return adjacency(graph)
        weights = {"weight": graph.edge_attributes[labels] + 1}
        return replace(graph, edge_attributes=weights).to_scipy().toarray()

    nodes = range(left.node_count)
    colors = {
        (side, u, v): (u == v, matrix[u, v], matrix[v, u])
        for side, matrix in enumerate(map(arrows, (left, right)))
        for u, v in product(nodes, nodes)
    }
    for depth in range(len(nodes) + 2):
        a, b = (Counter(c for key, c in colors.items() if key[0] == side) for side in (0, 1))
        if a != b:
            return depth
        table = {}
        colors = {
            (s, u, v): table.setdefault(
                (own, *sorted((colors[s, u, w], colors[s, w, v]) for w in nodes)), len(table)
            )
            for (s, u, v), own in colors.items()
        }
    return None


@pytest.mark.parametrize("colliding", [False, True])
def test_2fwl_agrees_with_its_definition_even_if_every_hash_collides(monkeypatch, colliding):
    if colliding:
        monkeypatch.setattr(pair_refinement, "_salts", lambda n: np.zeros((2, n), np.uint32))
    random, rounds = np.random.default_rng(2), set()
    pairs = [(from_networkx(cycles(12)), from_networkx(cycles(6, 6)))]
    for seed in range(25):
        base = random_graph(3, 5, seed, directed=seed % 2 == 1)
        pairs.append((covering(base, 3, random), covering(base, 3, random)))
    for pair in pairs:
        rounds.add(expected := plain_2fwl_round(*pair))
        assert explorer.compare(*pair, test="2fwl").round == expected
    assert {None, 1, 2} <= rounds


def test_2fwl_refuses_large_graphs():
    with pytest.raises(InputError, match="up to 500 nodes"):
        explorer.compare(random_graph(501, 9), random_graph(501, 9), test="2fwl")


@given(graphs())
def test_triangle_counts(graph):
    matrix = np.maximum(adjacency(graph), adjacency(graph).T)
    np.fill_diagonal(matrix, 0)
    expected = np.diag(matrix @ matrix @ matrix) / 2
    np.testing.assert_array_equal(finish(triangle_counts(graph.structure)), expected)


def test_marking_can_separate_isomorphic_graphs_and_says_so():
    path = from_networkx(nx.path_graph(3))
    remedy = finish(mark_nodes(path, path, 0, 1))
    assert remedy.joint.witness
    assert "does not prove the graphs different" in remedy.sentence
    assert not finish(mark_nodes(path, path, 0, 2)).joint.witness


@pytest.mark.parametrize(
    ("name", "verdict", "depth", "remedies"),
    [
        ("triangles", "fooled", None, (True, True, True)),
        ("molecules", "fooled", None, (True, False, True)),
        ("prism", "fooled", None, (True, True, True)),
        ("skip-links", "fooled", None, (True, True, True)),
        ("shrikhande", "fooled", None, (False, False, False)),
        ("cfi", "fooled", None, (False, False, False)),
        ("slow-path", "different", 8, (True, True, True)),
        ("petersen", "isomorphic", None, (False, False, False)),
    ],
)
def test_the_gallery_shows_what_it_says(name, verdict, depth, remedies):
    pair = GALLERY[name].build()
    result = explorer.compare(*pair)
    assert (result.verdict, result.round) == (verdict, depth)
    assert igraph_says_isomorphic(*pair) == (verdict == "isomorphic")
    ladder = finish(climb(*pair))
    assert tuple(ladder[test].separates for test in ("marks", "triangles", "2fwl")) == remedies


@pytest.mark.parametrize("name", GALLERY)
def test_no_edge_in_the_gallery_runs_through_a_node(name):
    for graph in GALLERY[name].build():
        points = graph.positions @ [1, 1j]
        for edge in graph.edges:
            along = np.linspace(*points[edge], 200)
            assert np.abs(np.delete(points, edge)[:, None] - along).min() > 0.2


def test_brec(data_folder):
    found = list(explorer.load("brec"))
    pairs = list(zip(found[::2], found[1::2], strict=True))
    assert {explorer.compare(*pair).verdict for pair in pairs} == {"fooled"}
    assert {explorer.compare(a, shuffled_copy(a)).verdict for a, _ in pairs} == {"isomorphic"}
