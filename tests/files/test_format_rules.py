"""What the formats' own rules say, where a plain reading of the file goes wrong."""

import json

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse

import explorer
from tests.support import CASES


def case(name):
    return explorer.load(CASES / name)


def values(columns):
    return {name: column.tolist() for name, column in columns.items()}


def ends(graph):
    return graph.ids[graph.edges].tolist()


@pytest.mark.parametrize(
    ("name", "summary"),
    [
        ("tuple_nodes.edgelist", "9 nodes, 12 edges, undirected"),
        ("links_by_place.json", "3 nodes, 2 edges, undirected"),
        ("jgf.json", "2 nodes, 1 edge, directed"),
        ("thresholded.mtx", "3 nodes, 2 edges, undirected"),
        ("graphlabels.graphml", "2 graphs, 3 nodes, 1 edge, undirected"),
        ("twonets.paj", "3 nodes, 1 edge, undirected"),
        ("partfirst.paj", "3 nodes, 2 edges, undirected"),
        ("noid.gml", "3 nodes, 1 edge, undirected"),
        ("pad.gml", "2 nodes, 1 edge, undirected"),
    ],
)
def test_counts(name, summary):
    assert case(name).summary() == summary


@pytest.mark.parametrize(
    ("name", "attributes"),
    [
        ("portdata.graphml", {"color": ["red", ""]}),
        ("bool.graphml", {"ok": ["true", "true", "false", "false"]}),
        ("twonets.paj", {"class.clu": [1, 2, 2]}),
        ("partfirst.paj", {"label": ["a", "b", "c"], "p.clu": [1, 2, 1]}),
        ("noid.gml", {"label": ["", "", "isolated"]}),
        ("subattr.dot", {}),
        ("reopen.dot", {"color": ["red", "red"]}),
    ],
)
def test_node_attributes(name, attributes):
    assert values(case(name).node_attributes) == attributes


@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
@pytest.mark.parametrize("data", [False, True, ["weight"]])
@pytest.mark.parametrize(
    "nodes",
    [
        [(0, 0), (0, 1), (1, 1)],
        [((0, 1), 2), ((0, 1), 3), (4, (5, (6, 7)))],
        [("a", 1), "b", ("c", 2)],
        [(np.int64(0), np.int64(at)) for at in range(3)],
    ],
)
def test_tuples_as_nodes(tmp_path, nodes, data, delimiter):
    network = nx.path_graph(nodes)
    nx.set_edge_attributes(network, 2.5, "weight")
    nx.write_edgelist(network, tmp_path / "g.edgelist", data=data, delimiter=delimiter)
    graph = explorer.load(tmp_path / "g.edgelist")
    assert ends(graph) == [[str(u), str(v)] for u, v in network.edges]
    assert values(graph.edge_attributes) == ({"weight": [2.5, 2.5]} if data else {})


def node_link(ids, pairs, **more):
    links = [{"source": source, "target": target} for source, target in pairs]
    return json.dumps({"nodes": [{"id": each} for each in ids], "links": links, **more})


def test_links_by_place_keep_the_nodes_ids(read):
    assert ends(case("links_by_place.json")) == [["70", "80"], ["80", "90"]]
    for pair in ((1, 0), (1.0, 0.0), ("1", "0")):
        assert ends(read("g.json", node_link("xy", [pair]))) == [["y", "x"]]
    # Only the last link shows that the ends are not ids.
    late = read("g.json", node_link(range(1, 201), [(at, at - 1) for at in range(199, 0, -1)]))
    assert (late.node_count, ends(late)[-1]) == (200, ["2", "1"])


def test_links_that_fit_the_ids_name_ids_unless_networkx_1_wrote_them(read):
    assert ends(read("g.json", node_link([2, 0, 1], [(0, 1)]))) == [["0", "1"]]
    assert ends(read("g.json", node_link([2, 0, 1], [(0, 1)], graph=[]))) == [["2", "0"]]


def test_jgf_may_say_undirected_and_may_hold_many_graphs(read):
    graph = {
        "directed": False,
        "nodes": {"a": {}, "b": {}},
        "edges": [{"source": "a", "target": "b"}],
    }
    assert not read("g.json", json.dumps({"graph": graph})).directed
    graphs = [{**graph, "metadata": {"target": target}} for target in (3, 4)]
    many = read("g.json", json.dumps({"graphs": graphs}))
    assert values(many.graph_attributes) == {"target": [3, 4]}


@pytest.mark.parametrize("entries", [[0, 2, 3.5], [0, 2j, 3.5]])
def test_a_stored_zero_is_no_edge(tmp_path, entries):
    matrix = scipy.sparse.coo_array((entries, ([0, 1, 2], [1, 2, 0])))
    for stored in (matrix, matrix.toarray()):
        scipy.io.mmwrite(tmp_path / "g.mtx", stored)
        graph = explorer.load(tmp_path / "g.mtx")
        assert graph.edge_count == 2
        np.testing.assert_array_equal(graph.to_scipy().toarray(), abs(matrix.toarray()))


def test_graphml_data_belongs_to_the_element_that_holds_it(read):
    assert values(case("graphlabels.graphml").graph_attributes) == {"target": ["x", "y"]}
    group = '<node id="a"><graph><data key="k">in</data><node id="b"/></graph>{}</node>{}'
    graph = group.format('<data key="k">of a</data>', '<data key="k">of all</data>')
    many = read("g.graphml", f"<graphml><graph>{graph}</graph><graph/></graphml>")
    assert many.graph_attributes["k"].tolist() == ["of all", ""]
    assert many[0].attribute("k").tolist() == ["of a", ""]


def test_booleans_have_one_spelling_in_gexf_and_xgmml(read):
    spellings = list(enumerate(["1", "True", "0", "false"]))
    nodes = "".join(f'<node id="{n}"><attvalue for="ok" value="{v}"/></node>' for n, v in spellings)
    gexf = f'<gexf><graph><attribute id="ok" type="boolean"/>{nodes}</graph></gexf>'
    xgmml = "<graph>" + nodes.replace("attvalue for", 'att type="boolean" name') + "</graph>"
    for graph in (read("g.gexf", gexf), read("g.xgmml", xgmml)):
        assert graph.attribute("ok").tolist() == ["true", "true", "false", "false"]


@pytest.mark.parametrize("encoding", ["Shift_JIS", "EUC-JP", "GB18030", "Big5", "UTF-16", "utf8"])
@pytest.mark.parametrize("kind", ["graphml", "gexf"])
def test_xml_is_read_in_the_encoding_that_it_declares(read, kind, encoding):
    declaration = f"<?xml version='1.0' encoding='{encoding}'?>"
    text = f"{declaration}<{kind}><graph><node id='東京'/></graph></{kind}>"
    assert read(f"g.{kind}", text.encode(encoding)).ids.tolist() == ["東京"]
    assert case("sjis.graphml").ids.tolist() == ["東京"]


def test_a_partition_for_another_network_is_named_and_left_out(read):
    text = "*Vector v\n*Vertices 2\n.5\n1\n*Vertices 2\n*Edges\n1 2\n*Partition p\n*Vertices 1\n7\n"
    graph = read("g.paj", text)
    assert (graph.edge_count, values(graph.node_attributes)) == (1, {"v": [0.5, 1]})
    assert graph.remarks == ("left out, for another number of nodes: p",)


def test_gml_ids_are_numbers_unless_quoted_and_may_be_left_out(read):
    nodes = 'node [ label "1" ] node [ ] node [ id 1 ] node [ id "01" ] node [ id -02 ]'
    graph = read("g.gml", f"graph [ {nodes} edge [ source +001 target -2 ] ]")
    assert graph.ids.tolist() == ["node 1", "node 2", "1", "01", "-2"]
    assert ends(graph) == [["1", "-2"]]


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ((CASES / "strict.dot").read_text(), [5]),
        ("strict graph { a -- b [weight=2]; edge [weight=9]; a -- b }", [2]),
        ("strict digraph { a -> b [weight=1]; b -> a [weight=5] }", [1, 5]),
        ("graph { a -- b [weight=1]; a -- b [weight=5] }", [6]),
        ("graph { a -- b [key=k, weight=1]; a -- b [key=k, weight=5] }", [5]),
        ("graph { subgraph s { edge [weight=3] } subgraph s { a -- b } }", [3]),
        ("graph { subgraph s { a } edge [weight=4]; subgraph s { a -- b } }", [4]),
        (
            "graph { edge [weight=4]; { subgraph s { edge [weight=3] } } subgraph s { a -- b } }",
            [4],
        ),
        ("graph { {a b} -- c [weight=2] }", [2, 2]),
    ],
)
def test_dot_weights(read, text, weights):
    assert read("g.dot", text).edge_attributes["weight"].tolist() == weights


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.graphml", '<graphml><graph><edge source="a" target=""/></graph></graphml>'),
        ("g.gexf", '<gexf><graph><edge source="" target="a"/></graph></gexf>'),
        ("g.xgmml", '<graph><edge source="" target="a"/></graph>'),
        ("g.gml", 'graph [ edge [ source 1 target "" ] ]'),
        ("g.dot", 'graph { a -- "" }'),
        ("g.json", '{"nodes": [], "links": [{"source": "a", "target": ""}]}'),
        ("g.json", '{"nodes": [], "links": [{"source": "a", "target": {}}]}'),
        ("g.json", '[{"source": "a", "target": "b"}, {"source": "a", "target": null}]'),
        ("g.edgelist", "a b {'weight': 1}\na  {'weight': 1}\n"),
        ("g.edgelist", "a b {'weight': 1}\na {}\n"),
        ("g.edgelist", "(0, 0) (0, 1)\n(0, 1)\n"),
        ("g.net", "*Vertices 2\n*Edges\n1\n"),
        ("g.csv", "from,to\na,b\nc,\n"),
    ],
)
def test_an_edge_with_an_empty_end_is_refused(read, name, text):
    with pytest.raises(explorer.InputError, match="two nodes"):
        read(name, text)
