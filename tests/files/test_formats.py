"""Files as other programs write them."""

import bz2
import gzip
import io
import json
import lzma
import tarfile

import igraph
import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse

import explorer
from explorer.files.project import Project, write_project
from explorer.files.sources import load
from explorer.work import finish
from tests.files.samples import SAMPLES, named_edges, zipped
from tests.support import random_graph


@pytest.mark.parametrize("name", SAMPLES)
def test_dialects(read, name):
    sample = SAMPLES[name]
    graph = read(name, sample.text)
    a, b, c = sample.names
    assert (graph.node_count, graph.directed) == (3, sample.directed)
    assert named_edges(graph) == [[a, b], [b, c]]
    if sample.weight:
        assert graph.edge_attributes[sample.weight].tolist() == [1.5, 2]
    if sample.first_position:
        assert tuple(graph.positions[0]) == sample.first_position


def edge_set(pairs, directed):
    return {tuple(map(str, pair if directed else sorted(map(str, pair)))) for pair in pairs}


def random_network(directed):
    network = nx.gnm_random_graph(12, 30, seed=1, directed=directed)
    network.add_edge(3, 3)
    for number, (*_, values) in enumerate(network.edges(data=True)):
        values["weight"] = number + 0.5
    return network


def write_json(to_data):
    return lambda network, path: path.write_text(json.dumps(to_data(network)))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("g.graphml", nx.write_graphml),
        ("g.gexf", nx.write_gexf),
        ("g.gml", nx.write_gml),
        ("g.net", nx.write_pajek),
        ("g.edgelist", nx.write_edgelist),
        ("g.txt", nx.write_weighted_edgelist),
        ("g.json", write_json(lambda network: nx.node_link_data(network, edges="edges"))),
        ("g.cyjs", write_json(nx.cytoscape_data)),
    ],
)
def test_what_networkx_writes(tmp_path, name, write, directed):
    network = nx.relabel_nodes(random_network(directed), "n{}".format)
    write(network, tmp_path / name)
    is_list = name in ("g.edgelist", "g.txt")
    graph = explorer.load(tmp_path / name, directed=directed if is_list else None)
    assert graph.directed == directed
    weights = graph.edge_attributes["weight"].tolist()
    assert len(weights) == network.number_of_edges()
    assert weights == [network.edges[ends]["weight"] for ends in named_edges(graph)]


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("suffix", ["graphml", "gml", "net", "dot", "ncol", "edgelist"])
def test_what_igraph_writes(tmp_path, suffix, directed):
    network = random_network(directed)
    written = igraph.Graph(12, list(network.edges), directed=directed)
    written.vs["name"] = written.vs["id"] = [str(node) for node in range(12)]
    written.es["weight"] = 2
    if suffix != "net":
        del written.vs["id"]
    written.write(str(tmp_path / f"g.{suffix}"), format="pajek" if suffix == "net" else suffix)
    is_list = suffix in ("ncol", "edgelist")
    graph = explorer.load(tmp_path / f"g.{suffix}", directed=directed if is_list else None)
    assert graph.directed == directed
    assert edge_set(named_edges(graph), directed) == edge_set(network.edges, directed)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.mtx", scipy.io.mmwrite),
        ("dense.mtx", lambda path, matrix: scipy.io.mmwrite(path, matrix.toarray())),
        ("csr.npz", scipy.sparse.save_npz),
        ("coo.npz", lambda path, matrix: scipy.sparse.save_npz(path, matrix.tocoo())),
        ("dense.npz", lambda path, matrix: np.savez(path, matrix.toarray())),
        ("a.txt", lambda path, matrix: np.savetxt(path, matrix.toarray())),
    ],
)
def test_what_scipy_and_numpy_write(tmp_path, name, write, directed):
    matrix = nx.to_scipy_sparse_array(random_network(directed))
    write(tmp_path / name, matrix)
    graph = explorer.load(tmp_path / name)
    assert graph.directed == directed
    np.testing.assert_array_equal(graph.to_scipy().toarray(), matrix.toarray())


def test_an_npz_with_pyg_names(tmp_path):
    np.savez(tmp_path / "g.npz", edge_index=[[0, 1], [1, 0]], x=np.eye(3), y=[4, 5, 4])
    graph = explorer.load(tmp_path / "g.npz")
    assert (graph.summary(), graph.features.shape) == ("3 nodes, 1 edge, undirected", (3, 3))
    assert graph.attribute("target").tolist() == [4, 5, 4]


def test_an_undirected_edge_among_arrows_is_two_arrows(read):
    graph = read("g.net", "*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3\n")
    assert sorted(graph.edges.tolist()) == [[0, 1], [1, 2], [2, 1]]


@pytest.mark.parametrize(
    ("suffix", "pack"),
    [
        (".gz", gzip.compress),
        (".bz2", bz2.compress),
        (".xz", lzma.compress),
        (".zip", lambda c: zipped({"d/g.gml": c})),
    ],
)
def test_packed_files(read, suffix, pack):
    graph = read(f"g.gml{suffix}", pack(SAMPLES["yed.gml"].text.encode()))
    assert (graph.name, graph.edge_count) == ("g", 2)


def test_gzipped_graphml_under_its_own_suffix(read):
    assert read("g.graphmlz", gzip.compress(SAMPLES["yed.graphml"].text.encode())).edge_count == 2


def test_an_encoding_can_be_named_for_any_plain_text(read):
    content = '*Vertices 1\n1 "Čadež"\n'.encode("cp1250")
    assert read("g.net", content, encoding="cp1250").node_name(0) == "Čadež"


def test_xml_in_an_undeclared_encoding_is_refused(read):
    content = '<graphml><graph><node id="Иван"/></graph></graphml>'.encode("cp1251")
    with pytest.raises(explorer.InputError, match=r"line 1: .*another encoding"):
        read("g.graphml", content)


def test_a_project_gives_its_graph(tmp_path):
    finish(write_project(Project(explorer.load("karate")), tmp_path / "k.gnnx"))
    assert explorer.load(tmp_path / "k.gnnx").edge_count == 78


def test_a_suitesparse_archive_gives_its_main_matrix(read):
    stream, text = io.BytesIO(), SAMPLES["suitesparse.mtx"].text.encode()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, content in (
            ("tiny_coord.mtx", b"?"),
            ("tiny.mtx", text),
            ("tiny_name.txt", b"?"),
        ):
            entry = tarfile.TarInfo(f"tiny/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    assert read("tiny.tar.gz", stream.getvalue()).edge_count == 2


def test_a_snap_archive_gives_its_edges_with_their_targets(read):
    files = {
        "fm/README.txt": "About",
        "fm/fm_edges.csv": "node_1,node_2\n0,1\n1,2\n",
        "fm/fm_target.csv": "id,target\n0,8\n1,17\n2,3\n",
        "fm/fm_features.json": '{"0": [1, 2]}',
    }
    assert read("fm.zip", zipped(files)).attribute("target").tolist() == [8, 17, 3]
    assert not read("fm.zip", zipped(files), node_table="").node_attributes


def test_a_tu_folder_opens_by_itself_or_by_one_of_its_files(tmp_path):
    parts = {"A": "1, 2\n2, 1\n", "graph_indicator": "1\n1\n2\n", "graph_labels": "1\n-1\n"}
    for part, text in parts.items():
        (tmp_path / f"T_{part}.txt").write_text(text)
    for path in (tmp_path, tmp_path / "T_A.txt"):
        graphs = explorer.load(path)
        assert graphs.summary() == "2 graphs, 3 nodes, 1 edge, undirected"
        assert graphs.graph_attributes["target"].tolist() == [1, -1]


@pytest.mark.parametrize("name", ["g.csv", "g.graphml", "g.gexf"])
def test_a_long_read_reports_its_progress_in_small_steps(tmp_path, name):
    explorer.export(random_graph(2000, 30_000), tmp_path / name)
    steps = []
    finish(load(tmp_path / name), steps.append)
    parsing = [
        s.fraction for s in steps if s.message in ("Reading rows", "Reading nodes and edges")
    ]
    assert 0 < np.diff(parsing).min() <= np.diff([0, *parsing, 1]).max() < 0.2
