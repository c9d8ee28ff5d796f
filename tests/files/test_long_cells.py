"""One very long cell costs its own length, not that of every row."""

import tracemalloc

import numpy as np
import pytest

import explorer
from explorer.files.writing import write_columns
from explorer.graph.columns import TEXT
from explorer.work import finish


def peak_bytes(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("suffix", [".csv", ".tsv"])
@pytest.mark.parametrize("part", ["x", "a, b ", 'say "so"\n', "1"])
def test_an_export_with_a_long_cell_opens_again(tmp_path, suffix, part):
    cell = (part * 150_000)[:149_999] + "."
    graph = explorer.Graph.from_edges(
        [(0, 1), (1, 2)], ids=["a", cell, "c"], edge_attributes={"note": ["short", cell + "!"]}
    )
    explorer.export(graph, tmp_path / f"g{suffix}")
    back = explorer.load(tmp_path / f"g{suffix}")
    assert back.ids.tolist() == graph.ids.tolist()
    assert back.edge_attributes["note"].tolist() == ["short", cell + "!"]


def test_a_long_name_leaves_an_npz_small(tmp_path):
    ids = np.array(["é" * 10_000, *map(str, range(1500))], dtype=TEXT)  # 60 MB once padded
    path = tmp_path / "c.npz"
    assert peak_bytes(lambda: finish(write_columns({"id": ids}, path))) < 15e6
    assert path.stat().st_size < 1e6
    with np.load(path, allow_pickle=False) as back:
        assert back["id"].tolist() == ids.tolist()


def test_an_npz_that_nobody_could_load_is_refused(tmp_path):
    ids = np.array(["x" * 10**6, *map(str, range(5000))], dtype=TEXT)
    with pytest.raises(explorer.InputError, match=r"1,000,000 characters.*csv"):
        finish(write_columns({"id": ids}, tmp_path / "c.npz"))
    assert list(tmp_path.iterdir()) == []


def test_a_long_name_in_a_matrix_is_not_padded(read):
    names = ["x" * 100_000, *(f"n{at}" for at in range(99))]
    text = ",".join(["", *names]) + "".join(f"\n{name}{',0' * 100}" for name in names)
    assert read("m.csv", text).ids.tolist() == names
    assert peak_bytes(lambda: read("m.csv", text)) < 20e6  # padded, the names alone are 40 MB
