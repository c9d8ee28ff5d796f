import csv
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer
from explorer import Collection, Graph
from explorer.files.writing import write_columns, write_graph
from explorer.graph.columns import TEXT, as_column
from explorer.work import finish
from tests.support import assert_same_graph, graphs, random_graph

AWKWARD = [
    '"q"', "it's", "<b>", "&amp;", "=1+1", "'=1", "@a", "-x", "007", "1.0", "NA", "nan", "a,b",
    "a;b", " a ", "a\tb", "a\nb", "#a", "# a", "%", "//", "a {}", "{'a': 1}", "中国",
    "Иван", "שלום", "😀", "Source", "\\",
]  # fmt: skip
LETTERS = st.characters(exclude_categories=["Cc", "Cs", "Cn"])
NAMES = st.sampled_from(AWKWARD) | st.text(LETTERS, min_size=1, max_size=4)
NUMBERS = st.floats(-1e15, 1e15) | st.just(1e300)


@st.composite
def awkward_graphs(draw):
    graph = draw(graphs(min_nodes=2, max_nodes=7))

    def values(kind, count, **options):
        return draw(st.lists(kind, min_size=count, max_size=count, **options))

    def columns(count):
        # Text that is all numbers has no way to say that it is text in an edge list.
        texts = ["word", *values(NAMES | st.just(""), max(count - 1, 0))]
        both = {f"{draw(NAMES)}.": as_column(texts), "weight": as_column(values(NUMBERS, count))}
        return both if count else {}

    count = graph.node_count
    return replace(
        graph,
        ids=np.array(values(NAMES, count, unique=True), TEXT),
        node_attributes=columns(count),
        edge_attributes=columns(graph.edge_count),
        positions=np.reshape(values(NUMBERS, 2 * count, unique=True), (-1, 2)),
        features=np.reshape(values(st.floats(-8, 8, width=32), 2 * count), (-1, 2)).astype("f4"),
    )


def written_and_read(graph, name, *readers):
    with tempfile.TemporaryDirectory() as folder:
        explorer.export(graph, path := Path(folder) / name)
        return [read(path) for read in (explorer.load, *readers)]


@pytest.mark.parametrize(
    ("name", "peer"), [("g.graphml", nx.read_graphml), ("g.gexf", nx.read_gexf)]
)
@settings(max_examples=40)
@given(graph=awkward_graphs())
def test_xml_reads_back_equal_here_and_in_networkx(name, peer, graph):
    ours, theirs = written_and_read(graph, name, peer)
    assert_same_graph(ours, graph)
    assert (list(theirs), theirs.is_directed()) == (graph.ids.tolist(), graph.directed)
    weights = [theirs.edges[ends]["weight"] for ends in graph.ids[graph.edges].tolist()]
    assert weights == list(graph.edge_attributes.get("weight", []))


@pytest.mark.parametrize("name", ["g.csv", "g.tsv"])
@settings(max_examples=40)
@given(graph=awkward_graphs())
def test_an_edge_list_reads_back_equal(name, graph):
    (back,) = written_and_read(graph, name)
    assert sorted(back.ids.tolist()) == sorted(graph.ids.tolist())
    assert back.ids[back.edges].tolist() == graph.ids[graph.edges].tolist()
    assert back.directed == (graph.directed and graph.edge_count > 0)
    np.testing.assert_equal(dict(back.edge_attributes), graph.edge_attributes)


@pytest.mark.parametrize("count", [1, 2, 7, 62, 63, 200])
def test_graph6_reads_back_equal_here_and_in_networkx(count):
    network = nx.gnp_random_graph(count, 0.3, seed=count)
    ours, theirs = written_and_read(Graph.from_networkx(network), "g.g6", nx.read_graph6)
    assert nx.utils.graphs_equal(theirs, network)
    assert (ours.node_count, sorted(map(tuple, ours.edges))) == (count, sorted(network.edges))


def test_a_collection_as_graph6():
    many = Collection.of([Graph.from_edges([(0, 1)], count) for count in (2, 5, 3)])
    assert written_and_read(many, "g.g6")[0].offsets.tolist() == [0, 2, 7, 10]


def test_igraph_reads_our_graphml():
    graph = Graph.from_edges([(0, 1)], directed=True, node_attributes={"name": ["<b>", "中国"]})
    theirs = written_and_read(graph, "g.graphml", lambda p: igraph.Graph.Read_GraphML(str(p)))[1]
    assert (theirs.is_directed(), theirs.vs["name"]) == (True, ["<b>", "中国"])


def weighted_edges(network):
    return {frozenset(ends): weight for *ends, weight in network.edges(data="weight")}


def from_igraph(path):
    theirs = igraph.read(str(path), directed=False)
    named = "name" in theirs.vs.attributes()
    return nx.Graph(theirs.to_networkx(vertex_attr_hashable="name" if named else None))


@pytest.mark.parametrize("weighted", [False, True])
def test_ncol_opens_in_networkx_and_igraph(weighted):
    columns = {"weight": [1.5, -2, 1e-9], "kind": "abc"} if weighted else {}
    ids = ["Zoë", "007", "中国"]
    graph = Graph.from_edges([(0, 1), (1, 2), (2, 2)], ids=ids, edge_attributes=columns)
    ours, *theirs = written_and_read(graph, "g.ncol", nx.read_weighted_edgelist, from_igraph)
    for network in (ours.to_networkx(), *theirs):
        assert weighted_edges(network) == weighted_edges(graph.to_networkx())


def test_a_bare_edgelist_opens_in_networkx_and_igraph():
    network = nx.petersen_graph()
    readers = partial(nx.read_edgelist, nodetype=int), from_igraph
    ours, *theirs = written_and_read(Graph.from_networkx(network), "g.edgelist", *readers)
    assert ours.edge_count == 15
    for other in theirs:
        assert weighted_edges(other) == weighted_edges(network)


@settings(max_examples=40)
@given(graph=awkward_graphs().filter(lambda graph: graph.edge_count and not graph.directed))
def test_an_edgelist_brings_its_edge_attributes_to_networkx(graph):
    graph = replace(graph, ids=np.arange(graph.node_count).astype(TEXT))
    ours, theirs = written_and_read(graph, "g.edgelist", nx.read_edgelist)
    np.testing.assert_equal(dict(ours.edge_attributes), graph.edge_attributes)
    assert nx.utils.edges_equal(theirs.edges(data=True), graph.to_networkx().edges(data=True))


def test_edge_attributes_with_names_that_networkx_uses():
    columns = {"key": ["a", "b"], "key_": [1, 2], "id": ["x", "y"]}
    graph = Graph.from_edges([(0, 1), (1, 2)], edge_attributes=columns)
    ours, theirs = written_and_read(graph, "g.gexf", nx.read_gexf)
    assert_same_graph(ours, graph)
    assert theirs.edges["1", "2"] == {"key__": "b", "key_": 2, "id_": "y", "id": "1"}
    assert written_and_read(graph, "g.graphml", nx.read_graphml)[1].edges["1", "2"]["key"] == "b"


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_formulas_stay_text_and_negative_numbers_stay_numbers(tmp_path):
    ids = np.array(["=1+1", "@a", "+b", "-3", "\t=c"], TEXT)
    finish(write_columns({"id": ids, "=h": -np.ones((5, 2))}, tmp_path / "c.csv"))
    header, *rows = csv_rows(tmp_path / "c.csv")
    assert header == ["id", "'=h_0", "'=h_1"]
    assert [row[0] for row in rows] == ["'=1+1", "'@a", "'+b", "-3", "'\t=c"]
    assert rows[0][1:] == ["-1", "-1"]
    explorer.export(Graph.from_edges([(0, 1)], ids=ids[:2]), tmp_path / "g.csv")
    assert csv_rows(tmp_path / "g.csv")[1] == ["'=1+1", "'@a", "Undirected"]


def test_columns_as_npz_need_no_pickle(tmp_path):
    columns = {"id": np.array(AWKWARD, TEXT), "h": np.arange(2.0 * len(AWKWARD)).reshape(-1, 2)}
    finish(write_columns(columns, tmp_path / "c.npz"))
    with np.load(tmp_path / "c.npz", allow_pickle=False) as back:
        assert back["id"].tolist() == AWKWARD
        np.testing.assert_array_equal(back["h"], columns["h"])


def test_columns_come_back_as_a_node_table(tmp_path):
    graph = Graph.from_edges([(0, at) for at in range(len(AWKWARD))], ids=AWKWARD)
    explorer.export(graph, tmp_path / "g.csv")
    colors = np.arange(len(AWKWARD))
    finish(write_columns({"id": graph.ids, "color": colors}, tmp_path / "c.csv"))
    back = explorer.load(tmp_path / "g.csv", node_table=tmp_path / "c.csv")
    assert_same_graph(back, replace(graph, node_attributes={"color": colors}))


@pytest.mark.parametrize(
    ("name", "graph", "cause"),
    [
        ("g.g6", Graph.from_edges([(0, 1)], directed=True), "neither directions"),
        ("g.graphml", Graph.from_edges([(0, 1)], ids=["a", "\x01"]), "control character"),
        ("g.ncol", Graph.from_edges([(0, 1)], ids=["a", "New York"]), "'New York' holds a space"),
        ("g.edgelist", Graph.from_edges([(0, 1)], ids=["a", "C#"]), "comment mark"),
        ("g.gexf", Graph.from_edges([(0, 1)], ids=["a", ""]), "id is empty"),
        ("g.docx", Graph.from_edges([]), "must end in"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, name, graph, cause):
    (tmp_path / name).write_text("old")
    with pytest.raises(explorer.InputError, match=cause):
        explorer.export(graph, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_cancelling_leaves_the_old_file(tmp_path):
    (tmp_path / "g.gexf").write_text("old")
    work = write_graph(random_graph(100, 5000), tmp_path / "g.gexf")
    next(work), next(work), work.close()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
