import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

import explorer
from explorer import Collection, Graph, InputError
from explorer.graph.columns import as_column
from explorer.graph.pyg.reading import from_any
from tests.pyg import pyg

Data = pyg.data.Data
# A path of three nodes, in the order in which to_pyg lists its arrows.
PATH = torch.tensor([[0, 1, 1, 2], [1, 2, 0, 1]])
NAN = float("nan")


def path(**keys):
    return Data(edge_index=PATH, num_nodes=3, **keys)


def values(columns):
    return {name: column.tolist() for name, column in columns.items()}


def assert_same_tensor(actual, expected):
    torch.testing.assert_close(actual, expected, rtol=0, atol=0, equal_nan=True)


@pytest.mark.parametrize(
    ("key", "tensor"),
    [
        ("x", torch.tensor([[1e-3, 900], [-4, 0], [7, 7]])),
        ("x", torch.tensor([[1, 2**24 + 1], [2, 2**60 + 1], [3, 0]])),
        ("x", torch.tensor([5, 0, 2])),
        ("x", torch.tensor([[0.5], [1.5], [3]], dtype=torch.bfloat16)),
        ("y", torch.tensor([-1.0, 0, 1])),
        ("y", torch.tensor([-1.0, 0.5, NAN])),
        ("y", torch.tensor([-1, 0, 1])),
        ("y", torch.tensor([[0], [2], [1]])),
        ("y", torch.tensor([[0.0, 1], [0, 0], [1, 0]])),
        ("y", torch.tensor([[1, 1], [0, 1], [1, 0]])),
        ("y", torch.tensor([[0.5, -1, 7, 2]])),
        ("y", torch.tensor([4])),
        ("pos", torch.tensor([[0.0, 1, 2], [3, 4, 5], [6, 7, 8]])),
        ("user", torch.tensor([2**24 + 1, 2**53 + 1, -(2**62) - 1])),
        ("time", torch.tensor([1_700_000_001, 2, 3])),
        ("flags", torch.tensor([[True, False]] * 3)),
        ("weight", torch.tensor([0.5, 2, 0.5, 2])),
        ("edge_weight", torch.tensor([0.5, 2, 0.25, 2])),
        ("edge_type", torch.tensor([0, 1, 2, 1])),
        ("edge_attr", torch.tensor([[0.5, 1], [2, 3], [-0.5, 1], [2, 3]])),
        ("edge_attr", torch.tensor([[1], [2], [1], [2]])),
        ("edge_attr", torch.tensor([[1, 0], [0, 1]] * 2, dtype=torch.bfloat16)),
    ],
)
def test_a_tensor_comes_back_with_its_values_type_and_shape(key, tensor):
    graph = Graph.from_pyg(path(**{key: tensor}))
    assert graph.summary() == "3 nodes, 2 edges, undirected"
    assert_same_tensor(graph.to_pyg()[key], tensor)
    for back in explorer.from_pyg_dataset([path(**{key: tensor})] * 2).to_pyg():
        assert_same_tensor(back[key], tensor)


def test_minus_one_is_unlabeled_among_integers_only():
    targets = [Graph.from_pyg(path(y=torch.tensor([-1, 0, one]))) for one in (1, 1.0)]
    np.testing.assert_equal([g.attribute("target") for g in targets], [[NAN, 0, 1], [-1, 0, 1]])


def test_a_graphs_own_values_and_its_weights_are_kept():
    data = path(y=torch.tensor([[0.5, 2]]), weight=torch.tensor([3.0, 4, 3, 4]), smiles="CCO")
    expected = {"target 1": [0.5], "target 2": [2], "smiles": ["CCO"]}
    graph = Graph.from_pyg(data)
    assert graph.graph_attributes == {name: value for name, (value,) in expected.items()}
    assert values(graph.edge_attributes) == {"weight": [3, 4]}
    assert graph.to_pyg().edge_weight.tolist() == [3, 4, 3, 4]
    assert values(explorer.from_pyg_dataset([data]).graph_attributes) == expected


def test_what_fits_nothing_is_named():
    graph = Graph.from_pyg(path(face=torch.zeros(7), edge_label_index=PATH))
    assert graph.remarks[0].endswith("left out: face, edge_label_index")


@pytest.mark.parametrize(
    "keys",
    [
        {"train_mask": torch.tensor([2, 0]), "test_mask": torch.tensor([1])},
        {"train_idx": [0, 2], "test_idx": [1]},
        {"train_mask": torch.tensor([1, 0, 1]), "test_mask": torch.tensor([False, True, False])},
    ],
)
def test_a_split_as_masks_or_as_indices(keys):
    graph = Graph.from_pyg(path(**keys))
    assert values(graph.node_attributes) == {"split": ["train", "test", "train"]}
    assert graph.to_pyg().train_mask.tolist() == [True, False, True]


def test_several_splits():
    train = torch.tensor([[True, False], [False, True], [True, True]])
    graph = Graph.from_pyg(path(train_mask=train, val_mask=~train))
    assert graph.attribute("split 2").tolist() == ["validation", "train", "train"]
    assert_same_tensor(graph.to_pyg().val_mask, ~train)


def test_a_split_of_graphs():
    dataset = [
        path(y=torch.tensor([0]), train_mask=torch.tensor([is_in])) for is_in in (True, False)
    ]
    many = explorer.from_pyg_dataset(dataset)
    assert many.graph_attributes["split"].tolist() == ["train", ""]
    assert [data.train_mask.tolist() for data in many.to_pyg()] == [[True], [False]]


def test_no_nodes():
    nothing = torch.empty(0, dtype=torch.long)
    empty = Data(torch.empty(0, 5), nothing.reshape(2, 0), torch.empty(0, 2), y=nothing)
    empty.train_mask = nothing.bool()
    graph = Graph.from_pyg(empty)
    assert (graph.node_count, graph.to_pyg().x.shape) == (0, (0, 5))
    assert Graph.from_pyg(Graph.from_edges([]).to_pyg()).node_count == 0
    full = path(x=torch.ones(3, 5), edge_attr=torch.ones(4, 2), y=torch.tensor([0, 1, 0]))
    assert [d.num_nodes for d in explorer.from_pyg_dataset([empty, full]).to_pyg()] == [0, 3]


def test_large_integers_and_negative_targets_from_a_file_keep_their_values():
    columns = {"user": [2**24 + 1, 5], "seen": [2**31 + 1, None], "target": [-1, 3]}
    data = Graph.from_edges([(0, 1)], node_attributes=columns).to_pyg()
    assert (data.user.tolist(), data.seen[0].item()) == ([2**24 + 1, 5], 2**31 + 1)
    assert_same_tensor(data.y, torch.tensor([-1.0, 3]))


def test_sparse_features_stay_sparse_and_tensors_are_not_shared():
    x = torch.eye(3)
    sparse, dense = (Graph.from_pyg(path(x=each)) for each in (x.to_sparse(), x))
    x += 1
    dense.to_pyg().x.add_(1)
    assert sparse.features.toarray().tolist() == dense.features.tolist() == np.eye(3).tolist()


def test_every_graph_of_a_collection_has_x_and_y_in_one_coding():
    parts = [Graph.from_edges([(0, 1)], node_attributes={"label": kinds}) for kinds in ("CC", "NO")]
    many = Collection.of(parts, {"target": ["toxic", "safe"]})
    for dataset in (many.to_pyg(), [graph.to_pyg() for graph in many]):
        batch = pyg.data.Batch.from_data_list(dataset)
        assert batch.x.tolist() == [[1, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
        assert batch.y.tolist() == [1, 0]
        back = explorer.from_pyg_dataset(dataset)
        assert values(back.graph_attributes) == {"target": ["toxic", "safe"]}
    edited = replace(many[0], node_attributes={"target": as_column([0, 1])})
    assert edited.to_pyg().y.tolist() == [0, 1]
    assert many[0].with_positions(np.eye(2)).to_pyg().pos.tolist() == [[1, 0], [0, 1]]


def test_mutag_is_as_pyg_reads_it(data_folder, tmp_path):
    shutil.unpack_archive(data_folder / "tu/MUTAG.zip", tmp_path)
    folder = next(tmp_path.rglob("MUTAG_A.txt")).parent
    theirs = pyg.io.read_tu_data(str(folder), "MUTAG")[0]
    ours = pyg.data.Batch.from_data_list(explorer.load(folder).to_pyg())
    assert_same_tensor(ours.x, theirs.x)
    assert_same_tensor(ours.y, theirs.y)
    assert_same_tensor(ours.edge_attr.sum(0), theirs.edge_attr.sum(0))


def test_anything_becomes_ours_with_x_as_it_was():
    karate = pyg.datasets.KarateClub()
    for graph in map(from_any, (karate, karate[0])):
        assert from_any(graph) is graph
        assert (graph.node_count, graph.features.tolist()) == (34, karate[0].x.tolist())
    dataset = [path(x=torch.full((3, 1), 100.0 + at), y=torch.tensor([at])) for at in range(2)]
    for many in map(from_any, (dataset, pyg.data.Batch.from_data_list(dataset))):
        assert many[1].features.tolist() == [[101]] * 3
        assert values(many.graph_attributes) == {"target": [0, 1]}


@pytest.mark.parametrize(
    ("thing", "cause"),
    [
        (7, "Expected a PyG dataset"),
        ("karate", "Expected a PyG dataset"),
        (pyg.data.HeteroData(), "to_homogeneous"),
        (Data(x=torch.ones(3, 1)), "with an edge_index"),
        (Data(edge_index=PATH.T, num_nodes=3), r"shape \(2, m\)"),
        (Data(edge_index=PATH, num_nodes=2), "does not have"),
        (path(x=torch.ones(2, 1)), "a row for each node"),
        (path(train_mask=torch.tensor([5])), "train set"),
    ],
)
def test_a_refusal_names_the_cause(thing, cause):
    with pytest.raises(InputError, match=cause):
        from_any(thing)


def test_to_pyg_names_the_cause_when_pyg_does_not_fit_torch():
    program = """
import sys, explorer, explorer.graph.pyg.reading, explorer.graph.pyg.writing
assert "torch" not in sys.modules
import torch
vars(torch.jit).pop("script", None)
for attempt in range(2):
    try:
        explorer.Graph.from_edges([(0, 1)]).to_pyg()
    except explorer.InputError as error:
        print(error)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    messages = done.stdout.splitlines()
    assert len(messages) == 2, done.stderr
    assert f"cannot be imported with torch {torch.__version__}" in messages[0]
    assert "script" in messages[0]
    assert "cannot be imported" in messages[1]
