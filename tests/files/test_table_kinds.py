"""A table opens as what it is, or the reader asks."""

from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

import explorer
from explorer.files.sources import describe
from explorer.files.tables.pasted import parse_edge_list
from explorer.files.tables.questions import question_behind
from tests.files.samples import named_edges, workbook
from tests.support import CASES


def pairs(graph):
    return {frozenset(edge) for edge in named_edges(graph)}


def assert_same(graph, network):
    assert set(graph.ids.tolist()) == set(map(str, network))
    assert pairs(graph) == {frozenset(map(str, edge)) for edge in network.edges}


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def question(read, text, name="g.csv"):
    with pytest.raises(explorer.InputError) as caught:
        read(name, text)
    assert question_behind(caught.value), caught.value
    return question_behind(caught.value)


@pytest.mark.parametrize(
    ("name", "nodes", "edges"),
    [
        ("adjacency_rows.csv", 6, 6),
        ("edge_index_rows.csv", 5, 6),
        ("float_ids.csv", 3, 3),
        ("header_node_id.csv", 3, 3),
    ],
)
def test_the_small_cases(name, nodes, edges):
    graph = explorer.load(CASES / name)
    assert (graph.node_count, graph.edge_count, dict(graph.edge_attributes)) == (nodes, edges, {})


NETWORKS = {
    "karate": nx.karate_club_graph(),
    "families": nx.florentine_families_graph(),
    "petersen": nx.petersen_graph(),
    "sparse": nx.gnm_random_graph(300, 330, seed=1),
    "hubs": nx.barabasi_albert_graph(400, 2, seed=1),
    "named": nx.relabel_nodes(nx.gnm_random_graph(500, 2000, seed=2), "n{}".format),
}
STYLES = {
    "spaces": lambda node, others: " ".join([node, *others]),
    "commas": lambda node, others: ",".join([node, *others]),
    "tabs": lambda node, others: "\t".join([node, *others]),
    "colon": lambda node, others: f"{node}: {' '.join(others)}",
    "colon and commas": lambda node, others: f"{node}: {', '.join(others)}",
    "tab and commas": lambda node, others: f"{node}\t{','.join(others)}",
    "pandas": lambda node, others: f'{node},"{others}"',
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", NETWORKS)
def test_lists_of_neighbors(read, name, style):
    network = NETWORKS[name]
    text = "\n".join(STYLES[style](str(v), list(map(str, network[v]))) for v in network)
    assert_same(read("g.txt", text), network)


@pytest.mark.parametrize("file", ["g.adjlist", "g.txt"])
@pytest.mark.parametrize("network", [*NETWORKS.values(), nx.path_graph(4), nx.complete_graph(3)])
def test_lists_that_networkx_wrote(tmp_path, network, file):
    nx.write_adjlist(network, tmp_path / file)
    assert_same(explorer.load(tmp_path / file), network)


def test_its_multiline_lists_are_refused(tmp_path):
    nx.write_multiline_adjlist(nx.cycle_graph(5), tmp_path / "g.adjlist")
    with pytest.raises(explorer.InputError, match="multiline"):
        explorer.load(tmp_path / "g.adjlist")


@pytest.mark.parametrize(
    "text",
    [
        "hub k l m\nk l\nm n o\n",
        "node,neighbors\nhub,k,l,m\nk,l\nm,n,o\n",
        "id,neighbor 1,neighbor 2,neighbor 3\nhub,k,l,m\nk,l,,\nm,n,o,\n",
        "Who knows whom\nhub;k;l;m\nk;l\nm;n;o\n",
        "sep=;\nhub;k;l;m\nk;l\nm;n;o\n",
        "o\nhub;k;l;m\nk;l\nm;n;o\n",
    ],
)
def test_lists_under_titles_and_headers(read, text):
    expected = {"hub": "klm", "k": "l", "m": "no"}
    assert_same(read("g.csv", text), nx.Graph({v: list(others) for v, others in expected.items()}))


def test_lists_in_a_sheet_can_be_arrows(read):
    graph = read("g.xlsx", workbook({"g": [[1, 2, 3, 4], [2, 1], [3, 4, 2]]}), directed=True)
    assert (graph.edge_count, graph.directed) == (6, True)


def test_a_hub_among_many_short_lists(read):
    graph = read(
        "g.adjlist", lines([range(5000), *([at] for at in range(1, 9000))], " "), rows="neighbors"
    )
    assert (graph.node_count, graph.edge_count) == (9000, 4999)


@pytest.mark.parametrize("name", ["karate", "hubs", "named"])
@pytest.mark.parametrize("style", ["bare", "row names", "pandas", "weights"])
def test_sources_over_targets(read, name, style):
    sources, targets = zip(*NETWORKS[name].edges, strict=True)
    rows = {
        "bare": [sources, targets],
        "row names": [["source", *sources], ["target", *targets]],
        "pandas": [["", *range(len(sources))], [0, *sources], [1, *targets]],
        "weights": [sources, targets, [0.5] * len(sources)],
    }
    graph = read("g.csv", lines(rows[style]))
    assert_same(graph, NETWORKS[name])
    assert list(graph.edge_attributes) == (["weight"] if style == "weights" else [])


def test_two_very_long_rows(read):
    graph = read("g.csv", lines([range(30_000), range(1, 30_001)]))
    assert named_edges(graph)[-1] == ["29999", "30000"]


def test_an_edge_index_that_numpy_saved(tmp_path):
    np.savetxt(tmp_path / "g.txt", [[0, 1, 1, 2], [1, 0, 2, 1]])
    assert_same(explorer.load(tmp_path / "g.txt"), nx.path_graph(3))


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("from,to\n1.0,2\n2.0,3\n", ["1", "2", "3"]),
        ("from,to\n1,2\n1.0,3.0\n", ["1", "2", "1.0", "3.0"]),
        ("from,to\n1,2.0\n2,1\n", ["1", "2.0", "2"]),
        ("from,to\n1.0,2.0\n", ["1.0", "2.0"]),
        ("from;to\n1;2,0\n2;1,0\n", ["1", "2"]),
        ("```csv\na,b\nb,c\n```\n", ["a", "b", "c"]),
        ("id,id.1\n1,2\n2,3\n", ["1", "2", "3"]),
        ("user,user\na,b\nb,c\n", ["a", "b", "c"]),
        ("4 5\n1 2\n2 3\n3 4\n4 1\n1 3\n", ["1", "2", "3", "4"]),
        ("date,who,whom\n2020-01-01,a,b\n2020-01-02,b,c\n", ["a", "b", "c"]),
    ],
)
def test_which_cells_are_ids(read, text, ids):
    assert read("g.csv", text).ids.tolist() == ids


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("from,to\na,b\nc,\n", {}),
        ("from,to\n1,2.0\n2,\n", {}),
        ('a,b\n"",c\n', {}),
        (",b\nb,c\n", {}),
        ("a,\na,c\nc,d\n", {}),
        ("a,b,1\nc,,2\n", {}),
        ("a,b,c\n,d,e\n", {"rows": "neighbors"}),
        ("0,1,2,3,4,0\n1,2,,4,0,2\n", {}),
    ],
)
def test_an_empty_end_is_refused(read, text, choices):
    with pytest.raises(explorer.InputError, match=r"line \d: (an edge needs two|cell 3 is empty)"):
        read("g.csv", text, **choices)


RANDOM = np.random.default_rng(0)
UNCLEAR = {
    "ragged": ("a,b,c,d\na,e\nb,f,g\n", "from 2 to 4 cells", {"rows": "neighbors"}),
    "ragged late": (
        lines([*([at, at + 1] for at in range(99)), [99, 1, 2, 3, 4]]),
        "from 2 to 5 cells",
        {"rows": "neighbors"},
    ),
    "weights or neighbors": ("1,2,3\n2,3\n3,4,1\n", "from 2 to 3", {"rows": "neighbors"}),
    "nearest neighbors": (
        lines([at, *RANDOM.choice(200, 3, replace=False)] for at in range(200)),
        "may be more nodes",
        {"rows": "neighbors"},
    ),
    "gaps": ("from,to\n1,2\n2,NA\n", "'NA' among the numbers", {"rows": "edges"}),
    "headings or nodes": (
        lines([["hunter", "prey"], *pairwise("abcdefghij")]),
        "first row, 'hunter prey'",
        {"header": True},
    ),
    "rows or columns": ("0,1,2\n1,2,0\n", "one in each column", {"rows": "edge_index"}),
    "measurements": (lines(RANDOM.random((30, 4)).round(3)), "measurements", {"rows": "nodes"}),
    "whole measurements": (
        lines([["age", "income"], *RANDOM.integers(20, 40, (80, 2))]),
        "'age' seems to hold measurements",
        {"rows": "edges"},
    ),
    "people": ("name,city,age\nAnn,Rome,3\nBo,Oslo,4\nCy,Rome,5\n", "no ids", {"rows": "nodes"}),
    "flags": (lines(RANDOM.integers(0, 2, (30, 8))), "few values", {"rows": "biadjacency"}),
    "counts": (
        "plant,bee,fly,moth\nrose,3,0,0\nlily,0,2,1\n",
        "different names",
        {"rows": "biadjacency"},
    ),
    "other columns": (
        "line,caller,callee,cost\nL1,a,b,1\nL1,b,c,2\nL2,c,a,3\n",
        "'caller' and 'callee' share many",
        {"source_column": "caller", "target_column": "callee"},
    ),
    "numbered edges": (
        "id,winner,loser\n1,a,b\n2,b,c\n3,c,a\n",
        "name the same things",
        {"source_column": "winner", "target_column": "loser"},
    ),
}


@pytest.mark.parametrize("name", UNCLEAR)
def test_an_unclear_table_is_asked_about_and_every_answer_opens(read, name):
    text, cause, likeliest = UNCLEAR[name]
    asked = question(read, text)
    assert cause in asked.cause
    assert asked.readings[0].choices == likeliest
    for reading in asked.readings:
        assert reading.as_keywords() in str(asked)
        assert read("g.csv", text, **reading.choices).node_count


@pytest.mark.parametrize(
    ("text", "nodes", "edges"),
    [
        ("woman,event\nAnn,1\nAnn,2\nBo,2\n", 4, 3),
        ("user,item\nu1,i1\nu2,i1\nu3,i2\n", 5, 3),
        ("u1 i1 5 881\nu1 i2 3 882\nu2 i1 1 883\n", 4, 3),
        ("user_id,movie_id,rating,time\n1,101,5,7\n1,102,3,8\n2,101,1,9\n", 4, 3),
        (lines([0, at] for at in range(1, 20)), 20, 19),
        (lines([at, 0] for at in range(1, 20)), 20, 19),
        ("1 7 2\n1 8 3\n2 8 1\n3 7 1\n", 5, 4),
        ("a b 1.5\nb c\nc d 2\n", 4, 3),
        ("1 2 5\n1 3\n2 3 7\n", 3, 3),
        ("a,b,friend\nb,c\nc,d,friend\n", 4, 3),
        ("1 2 1\n2 3 2\n3 1 3\n", 3, 3),
        ("1 2 5\n2 3 7\n", 3, 2),
        ("0704.0001,0704.0002\n0704.0002,0801.1234\n", 3, 2),
        ("GO:1\tGO:2\nGO:2\tGO:3\n", 3, 2),
        ("Smith, J\tDoe, K\nDoe, K\tRoe, L\n", 3, 2),
    ],
)
def test_edge_lists_that_open_unasked(read, text, nodes, edges):
    graph = read("g.txt", text)
    assert (graph.node_count, graph.edge_count) == (nodes, edges)


@pytest.mark.parametrize("seed", range(12))
def test_random_edge_lists_open_unasked(read, seed):
    random = np.random.default_rng(seed)
    count = int(random.integers(6, 200))
    network = nx.gnm_random_graph(count, 2 * count, seed=seed)
    network.remove_nodes_from(list(nx.isolates(network)))
    rows = [[*edge, *random.integers(1, 9, seed % 4)] for edge in network.edges]
    assert_same(read("g.txt", lines(rows, " ")), network)


def test_a_file_of_labels_is_not_passed_off_as_edges(read):
    assert "labels" in question(read, "0 1\n1 1\n2 0\n", "labels.txt").cause
    assert read("groups.txt", "0 1\n0 2\n").edge_count == 2


def test_pasted_text_is_not_asked_about_in_options():
    assert parse_edge_list("a x\nb x\nc y\nd y").edge_count == 4
    with pytest.raises(explorer.InputError, match="Save it as a file"):
        parse_edge_list(UNCLEAR["ragged"][0])


def test_an_unknown_kind_of_row(read):
    with pytest.raises(explorer.InputError, match="one of edges, neighbors"):
        read("g.csv", "a,b\n", rows="lists")


def test_the_kind_is_told(read):
    assert "a node and its neighbors" in describe(explorer.load(CASES / "adjacency_rows.csv"))
    assert "'2.0' read as '2'" in describe(explorer.load(CASES / "float_ids.csv"))


def test_a_matrix_of_two_kinds_of_node(read):
    network = nx.davis_southern_women_graph()
    women, events = network.graph["top"], network.graph["bottom"]
    rows = [[woman, *(int(network.has_edge(woman, e)) for e in events)] for woman in women]
    graph = read("g.csv", lines([["", *events], *rows]))
    assert_same(graph, network)
    assert not graph.directed
    bare = read("g.csv", "1,0,2\n0,1,0\n", rows="biadjacency")
    assert sorted(map(sorted, named_edges(bare))) == [
        ["column 1", "row 1"], ["column 2", "row 2"], ["column 3", "row 1"],
    ]  # fmt: skip


def test_user_1_is_not_movie_1(read):
    text = "userId,movieId,rating\n1,1,4.5\n1,2,3\n2,1,5\n"
    expected = [["user 1", "movie 1"], ["user 1", "movie 2"], ["user 2", "movie 1"]]
    assert named_edges(read("g.csv", text)) == expected
    assert read("g.csv", text, bipartite=False).node_count == 2
    assert read("g.txt", "1 1\n1 2\n", bipartite=True).ids.tolist() == [
        "left 1",
        "right 1",
        "right 2",
    ]


def test_a_series_of_numbered_columns_are_no_ends(read):
    graph = read("g.csv", "id,feat_0,feat_1,feat_2\na,1,0,1\nb,0,1,1\n")
    assert (graph.ids.tolist(), graph.edge_count) == (["a", "b"], 0)
