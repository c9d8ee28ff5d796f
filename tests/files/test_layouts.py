import gzip
import json
import shutil

import numpy as np
import pytest
from scipy import io, sparse

import explorer
from explorer import InputError
from explorer.files.previewing import plan_opening
from explorer.graph import roles
from explorer.work import finish
from tests.support import CASES

PATH = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
OGB = {
    "raw/edge.csv.gz": "0,1\n0,1\n1,2\n",
    "raw/num-node-list.csv.gz": "2\n3\n1\n",
    "raw/num-edge-list.csv.gz": "1\n2\n0\n",
    "raw/graph-label.csv.gz": "1,\n,0\n1,1\n",
    "split/scaffold/train.csv.gz": "2\n",
    "split/scaffold/valid.csv.gz": "0\n",
    "split/scaffold/test.csv.gz": "1\n",
}


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        pack = gzip.compress if name.endswith(".gz") else bytes
        (folder / name).write_bytes(pack(text.encode()))
    return folder


def sizes(graphs):
    return [(graph.node_count, graph.edge_count) for graph in graphs]


def split_sizes(graph, name="split"):
    return [int((graph.attribute(name) == part).sum()) for part in roles.PART_NAMES.values()]


@pytest.mark.parametrize("name", ["", "out1_graph_edges.txt", "out1_node_feature_label.txt"])
def test_geom_gcn(data_folder, name):
    graph = explorer.load(data_folder / "layouts/texas" / name)
    assert (graph.features.shape, graph.edge_count, graph.self_loop_count) == ((183, 1703), 295, 16)
    packed = explorer.load("texas")
    assert np.array_equal(graph.features, packed.features)
    assert np.array_equal(graph.attribute("target"), packed.attribute("target"))


def test_geom_gcn_with_listed_words_and_splits(tmp_path):
    nodes = "node_id\tfeature(feature_amount:2)\tlabel\n1\t0,2\t7\n0\t1\t8\n"
    written(tmp_path, {"o_node_feature_label.txt": nodes, "o_graph_edges.txt": "0\t1\n"})
    for at in range(2):
        np.savez(
            tmp_path / f"o_split_0.6_0.2_{at}", train_mask=[at, 1 - at], test_mask=[1 - at, at]
        )
    graph = explorer.load(tmp_path / "o_graph_edges.txt")
    assert graph.features.tolist() == [[0, 1, 0], [1, 0, 1]]
    assert [graph.attribute(name)[0] for name in roles.splits(graph)] == ["test", "train"]


@pytest.mark.parametrize(
    ("name", "counts"),
    [("ogbg_molbace", (1513, 51_577, 55_768)), ("gin/MUTAG.txt", (188, 3371, 3727))],
)
def test_published_collections(data_folder, name, counts):
    """This MUTAG.txt lists some edges of its first graph from one end only, and they count."""
    graphs = explorer.load(data_folder / "layouts" / name)
    assert (len(graphs), graphs.union.node_count, graphs.union.edge_count) == counts
    assert len(set(graphs.graph_attributes["target"])) == 2
    assert not graphs.union.directed


@pytest.mark.parametrize("name", ["set", "set/raw", "set/raw/graph-label.csv.gz", "set.zip"])
def test_ogb_with_its_split_and_unknown_answers(tmp_path, name):
    shutil.make_archive(written(tmp_path / "set", OGB), "zip", tmp_path, "set")
    graphs = explorer.load(tmp_path / name)
    assert sizes(graphs) == [(2, 1), (3, 2), (1, 0)]
    assert graphs.graph_attributes["split"].tolist() == ["validation", "test", "train"]
    assert np.array_equal(graphs.graph_attributes["target 2"], [np.nan, 0, 1], equal_nan=True)


def test_an_ogb_edge_may_not_leave_its_graph(tmp_path):
    with pytest.raises(InputError, match="edge 1 ends outside its graph"):
        explorer.load(written(tmp_path, OGB | {"raw/edge.csv.gz": "0,2\n0,1\n1,2\n"}))


def test_gin_text_is_told_from_an_edge_list_under_a_count(read):
    text = "2\n2 1\n5 1 1 0.5\n6 1 0 1.5\n1 0\n5 0 2.5\n"
    graphs = read("g.txt", text)
    assert sizes(graphs) == [(2, 1), (1, 0)]
    assert graphs.union.features.tolist() == [[0.5], [1.5], [2.5]]
    assert read("e.txt", "3\n1 2\n2 0\n0 1\n").edge_count == 3
    with pytest.raises(InputError, match="line 6"):
        read("g.txt", text.replace("5 0 2.5", "5 1 4 2.5"))


@pytest.mark.parametrize("name", ["", "cora-G.json", "cora-label_map.json"])
def test_graphsage(data_folder, name):
    graph = explorer.load(data_folder / "layouts/graphsage" / name)
    assert (graph.node_count, graph.edge_count) == (2708, 5278)
    assert split_sizes(graph) == [140, 1568, 1000]
    assert (set(graph.node_attributes), graph.edge_attributes) == ({"split", "target"}, {})
    ends = graph.attribute("target")[graph.edges]
    assert (ends[:, 0] == ends[:, 1]).mean() == pytest.approx(0.810, abs=0.001)


def test_graphsage_features_go_by_the_id_map(tmp_path):
    nodes = [{"id": "a", "val": False, "test": True}, {"id": "b", "val": False, "test": False}]
    files = {
        "t-G.json": {"nodes": nodes, "links": [{"source": "a", "target": "b"}]},
        "t-id_map.json": {"a": 1, "b": 0},
        "t-class_map.json": {"b": [1, 0], "a": [0, 1]},
    }
    np.save(tmp_path / "t-feats.npy", [[10], [11]])
    graph = explorer.load(written(tmp_path, {name: json.dumps(v) for name, v in files.items()}))
    assert graph.features.tolist() == [[11], [10]]
    assert graph.attribute("target").tolist() == [1, 0]
    assert graph.attribute("split").tolist() == ["test", "train"]


def test_graphsaint(tmp_path):
    sparse.save_npz(tmp_path / "adj_full.npz", sparse.csr_array(PATH))
    files = {"class_map.json": '{"0":4,"1":5,"2":4}', "role.json": '{"tr":[2],"va":[0],"te":[1]}'}
    graph = explorer.load(written(tmp_path, files) / "role.json")
    assert graph.attribute("target").tolist() == [4, 5, 4]
    assert graph.attribute("split").tolist() == ["validation", "test", "train"]


def test_the_named_heterophilous_sets_have_ten_splits(data_folder):
    mines, texas = explorer.load("minesweeper"), explorer.load("texas")
    assert split_sizes(mines) == [5000, 2500, 2500]
    masks = np.load(data_folder / "heterophilous/texas.npz")["test_masks"]
    assert np.array_equal([texas.attribute(name) == "test" for name in roles.splits(texas)], masks)


@pytest.mark.parametrize(
    ("name", "counts"),
    [("chameleon_filtered_directed", (890, 13_584, True)), ("actor", (7600, 26_659, False))],
)
def test_heterophilous_files(data_folder, name, counts):
    graph = explorer.load(data_folder / f"heterophilous/{name}.npz")
    assert (graph.node_count, graph.edge_count, graph.directed) == counts


@pytest.mark.parametrize("name", ["dgl_multi", "dgl_multi/edges.csv"])
def test_a_graph_id_makes_a_collection(name):
    assert sizes(explorer.load(CASES / name)) == [(3, 2), (3, 3)]
    assert not finish(plan_opening([CASES / name])).is_table


@pytest.mark.parametrize("name", ["", "edges.csv", "nodes.csv", "graphs.csv", "meta.yaml"])
def test_a_dgl_folder_of_many_graphs(tmp_path, name):
    files = {
        "meta.yaml": "dataset_name: toy\n",
        "edges.csv": "graph_id,src_id,dst_id\n7,0,1\n3,1,0\n",
        "nodes.csv": 'graph_id,node_id,feat\n7,1,"1, 1"\n3,0,"2, 2"\n3,1,"3, 3"\n'
        '7,0,"4, 4"\n7,2,"5, 5"\n',
        "graphs.csv": "graph_id,label\n3,0\n7,1\n",
    }
    graphs = explorer.load(written(tmp_path, files) / name)
    assert sizes(graphs) == [(2, 1), (3, 1)]
    assert graphs[1].features[:, 0].tolist() == [4, 1, 5]
    assert graphs[1].edges.tolist() == [[0, 1]]
    assert graphs.graph_attributes[roles.default_target(graphs)].tolist() == [0, 1]


@pytest.mark.parametrize("name", ["edges.csv", "nodes.csv"])
def test_one_file_of_a_dgl_folder_opens_the_folder(name):
    graph = explorer.load(CASES / "dgl_csv" / name)
    assert (graph.features.shape, split_sizes(graph)) == ((100, 4), [10, 30, 60])


def test_meta_yaml_opens_its_folder_and_one_graph_id_is_one_graph(tmp_path):
    files = {
        "meta.yaml": "dataset_name: toy\n",
        "edges_0.csv": "graph_id,src_id,dst_id\n0,0,1\n",
        "nodes_0.csv": "graph_id,node_id,label\n0,0,1\n0,1,1\n0,2,0\n",
    }
    graph = explorer.load(written(tmp_path, files) / "meta.yaml")
    assert graph.attribute(roles.default_target(graph)).tolist() == [1, 1, 0]


def test_a_tu_set_whose_values_differ_by_direction_is_undirected():
    assert not explorer.load(CASES / "ASYM").union.directed


def test_mat(tmp_path):
    path, links = tmp_path / "g.mat", sparse.csc_array(PATH * 2.0)
    labels = sparse.csc_array(np.eye(2)[[0, 1, 1]])
    io.savemat(
        path, {"Network": links, "group": labels, "Attributes": PATH[:, :2], "age": [1, 2, 3]}
    )
    graph = explorer.load(path)
    assert np.array_equal(graph.to_scipy().toarray(), PATH * 2)
    assert (graph.attribute("target").tolist(), graph.features.shape) == ([0, 1, 1], (3, 2))
    assert "not used: age" in graph.remarks
    io.savemat(path, {"Problem": {"title": "path", "M": links}})
    assert explorer.load(path).edge_count == 2
    io.savemat(path, {"calls": links, "mails": links})
    with pytest.raises(InputError, match="several square matrices: calls, mails"):
        explorer.load(path)
    damaged = bytearray(path.read_bytes())
    damaged[184] = 200  # no type of number, on which scipy may crash
    path.write_bytes(damaged)
    with pytest.raises(InputError, match="not a readable MATLAB file"):
        explorer.load(path)


def test_a_mat_of_many_graphs(tmp_path):
    structs = np.zeros(2, dtype=[("am", object), ("nl", object)])
    structs[0] = sparse.csc_array(PATH * 1.0), {"values": [4, 5, 4]}
    structs[1] = np.zeros((1, 1)), {"values": [6]}
    io.savemat(tmp_path / "g.mat", {"TOY": structs, "ltoy": [1, -1]})
    graphs = explorer.load(tmp_path / "g.mat")
    assert sizes(graphs) == [(3, 2), (1, 0)]
    assert graphs.union.attribute("label").tolist() == [4, 5, 4, 6]
    assert graphs.graph_attributes["target"].tolist() == [1, -1]


@pytest.mark.parametrize("name", ["", "raw/ind.cora.x", "raw/ind.cora.test.index"])
def test_planetoid_files_point_to_the_named_datasets(tmp_path, name):
    written(tmp_path, {"raw/ind.cora.x": "?", "raw/ind.cora.test.index": "1\n2\n"})
    with pytest.raises(InputError, match="named datasets cora or citeseer"):
        explorer.load(tmp_path / name)
