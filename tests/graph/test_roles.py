import networkx as nx
import numpy as np
import pytest

import explorer
from explorer import Graph, InputError
from explorer.graph import roles
from explorer.graph.collection import Collection
from explorer.graph.columns import is_missing
from explorer.graph.roles import TEST, TRAIN, VALIDATION
from explorer.graph.supervision import from_labels, from_parts, part_named, with_roles
from tests.support import CASES


def nodes(**columns):
    count = len(next(iter(columns.values())))
    return with_roles(Graph.from_edges([], count, node_attributes=columns))


def graphs(**columns):
    count = len(next(iter(columns.values())))
    return with_roles(Collection.of([Graph.from_networkx(nx.path_graph(2))] * count, columns))


@pytest.mark.parametrize(("name", "target"), [("masks.npz", "target"), ("dgl_csv", "label")])
def test_masks_become_the_split(name, target):
    graph = explorer.load(CASES / name)
    assert roles.splits(graph) == ["split"]
    assert np.bincount(roles.split_parts(graph.attribute("split"))).tolist() == [10, 30, 60]
    assert roles.default_target(graph) == target
    assert set(graph.node_attributes) == {target, *roles.split_attributes(graph)}


@pytest.mark.parametrize(
    ("name", "labeled"), [("unlabeled_minus1.npz", 60), ("onehot_zero_rows.npz", 90)]
)
def test_unlabeled_nodes_are_no_class(name, labeled):
    target = explorer.load(CASES / name).attribute("target")
    assert (~is_missing(target)).sum() == labeled
    assert set(target[~is_missing(target)]) == {0, 1}


@pytest.mark.parametrize("values", [[-1, 1, 1], [-1, 0.5, 2], [-2, -1, 0], [-1, 5, 9]])
def test_minus_one_stays_where_it_is_a_class_or_a_quantity(values):
    assert nodes(y=values).attribute("y").tolist() == values


def test_several_yes_or_no_columns_are_offered():
    graph = explorer.load(CASES / "multilabel.npz")
    assert roles.default_target(graph) is None
    columns = [graph.attribute(name) for name in roles.target_candidates(graph)]
    assert np.array_equal(np.column_stack(columns), np.load(CASES / "multilabel.npz")["y"])
    assert "5 yes-or-no targets to choose from" in graph.remarks[-1]


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ({"Class": [0, 1, 0, 1], "target": [1, 1, 0, 0]}, "target"),
        ({"LABEL": ["a", "b", "a", "b"]}, "LABEL"),
        ({"label": ["Ann", "Bo", "Cy", "Di"]}, None),
        ({"label": [1, 2, 3, 4], "class": [0, 0, 1, 1]}, "class"),
        ({"label": ["C", "C", "O", "C"]}, None),
        ({"y": [0.5, 1.5, 2, 3]}, "y"),
        ({"x": [0, 1, None, 3], "y": [0.5, 1.5, 2, 3]}, None),
        ({"age": [1, 1, 2, 2]}, None),
    ],
)
def test_the_default_target_of_nodes(columns, target):
    assert roles.default_target(nodes(**columns)) == target


def test_graphs_have_a_default_target_only_if_there_is_no_other():
    shared = {"name": ["a", "b", "c"], "set": ["Train", "valid", "TEST"]}
    assert roles.default_target(graphs(logp=[1.5, 2, 3], **shared)) == "logp"
    several = graphs(logp=[1.5, 2, 3], mass=[1, 2, 3], **shared)
    assert roles.default_target(several) is None
    assert roles.target_candidates(several) == ["logp", "mass"]
    assert roles.splits(several) == ["set"]


def test_masks_and_index_lists_give_the_same_splits():
    lists = {TRAIN: [[0, 1], [3, 4]], VALIDATION: [[2], [2]], TEST: [[3, 4], [0, 1]]}
    masks = {part: np.eye(6, dtype=bool)[rows].any(axis=1) for part, rows in lists.items()}
    lists[VALIDATION] = [2]
    for parts in (lists, masks, {part: rows.T.astype(int) for part, rows in masks.items()}):
        found = from_parts({part: np.array(rows) for part, rows in parts.items()}, 6).columns
        assert {name: column.tolist() for name, column in found.items()} == {
            "split": ["train", "train", "validation", "test", "test", ""],
            "split 2": ["test", "test", "validation", "train", "train", ""],
        }


def test_what_is_held_out_is_never_trained_on():
    found = from_parts({TRAIN: np.array([0, 1, 2]), TEST: np.array([2, 3])}, 5)
    assert found.columns["split"].tolist() == ["train", "train", "test", "test", ""]
    assert "overlap" in found.remarks[0]
    assert nodes(is_test=["no", "yes"]).attribute("split").tolist() == ["train", "test"]


def test_what_does_not_fit_is_refused_or_mentioned():
    with pytest.raises(InputError, match="train set"):
        from_parts({TRAIN: np.array([0, 7])}, 5)
    with pytest.raises(InputError, match="labels have the shape"):
        from_labels(np.zeros(4), 5)
    assert "not used as a split: split" in nodes(split=[0, 1, 2]).remarks[0]


def test_the_names_of_parts():
    names = ["idx_train", "valid_idx", "val_masks", "test.index", "valid", "x"]
    assert list(map(part_named, names)) == [TRAIN, VALIDATION, VALIDATION, TEST, VALIDATION, None]
