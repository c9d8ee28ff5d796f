import zipfile

import networkx as nx
import numpy as np
import pytest

import explorer


@pytest.mark.parametrize(
    ("name", "counts", "classes"),
    [
        ("mutag", (188, 3371, 3721), [63, 125]),
        ("proteins", (1113, 43471, 81044), [663, 450]),
        ("imdb-binary", (1000, 19773, 96531), [500, 500]),
    ],
)
def test_tu_sets_have_their_published_counts(data_folder, name, counts, classes):
    graphs = explorer.load(name)
    assert (len(graphs), graphs.union.node_count, graphs.union.edge_count) == counts
    assert np.unique(graphs.graph_attributes["target"], return_counts=True)[1].tolist() == classes
    assert not graphs.union.directed


@pytest.mark.parametrize(
    ("name", "file", "step"),
    [("graph8c", "graph8c", 501), ("sr25", "sr251256", 1), ("brec", "brec", 19)],
)
def test_graph6_sets_agree_with_networkx(data_folder, name, file, step):
    lines = (data_folder / "graph6" / f"{file}.g6").read_bytes().split()
    graphs = explorer.load(name)
    assert len(graphs) == len(lines)
    for index in range(0, len(lines), step):
        expected = nx.from_graph6_bytes(lines[index])
        assert graphs[index].node_count == len(expected)
        assert set(map(tuple, graphs[index].edges.tolist())) == set(expected.edges)


def test_a_tu_zip_packed_anew_is_checked_by_its_counts(data_folder, tmp_path, monkeypatch):
    zipfile.ZipFile(data_folder / "tu/MUTAG.zip").extractall(tmp_path)
    assert len(explorer.load(tmp_path / "MUTAG")[0].attribute("label")) == 17
    (tmp_path / "tu").mkdir()
    with zipfile.ZipFile(tmp_path / "tu/MUTAG.zip", "w") as archive:
        for path in (tmp_path / "MUTAG").iterdir():
            archive.write(path, path.name)
    (tmp_path / "tu/PROTEINS.zip").write_bytes((tmp_path / "tu/MUTAG.zip").read_bytes())
    monkeypatch.setenv("GNN_EXPLORER_DATA", str(tmp_path))
    assert len(explorer.load("mutag")) == 188
    with pytest.raises(explorer.InputError, match="not the expected file"):
        explorer.load("proteins")
