"""The labels and splits that a source brings are the ones that are used."""

from dataclasses import replace

import numpy as np
import pytest

import explorer
from explorer import Graph, InputError
from explorer.graph.roles import TEST, TRAIN, VALIDATION
from explorer.graph.toy_collections import shapes
from explorer.runs.comparison import compare_models
from explorer.runs.plan import Plan
from explorer.work import finish
from tests.support import CASES, random_graph


def task_of(data, **choices):
    return Plan.for_data(data, "gcn", **choices).task(data)


def table(**columns):
    return Graph.from_edges([], len(next(iter(columns.values()))), node_attributes=columns)


@pytest.mark.parametrize(("case", "target"), [("masks.npz", "target"), ("dgl_csv", "label")])
def test_masks_are_the_split(case, target):
    task = task_of(explorer.load(CASES / case))
    assert (task.target, task.split_sizes) == (target, (10, 30, 60))


def test_unknown_labels_are_no_class():
    task = task_of(explorer.load(CASES / "unlabeled_minus1.npz"))
    assert (len(task.class_names), (~task.is_labeled).sum()) == (2, 40)
    task = task_of(explorer.load(CASES / "onehot_zero_rows.npz"))
    assert (task.target, len(task.class_names), task.is_labeled.sum()) == ("target", 2, 90)


def test_of_several_targets_the_user_must_choose():
    graph = explorer.load(CASES / "multilabel.npz")
    with pytest.raises(InputError, match=r"5 yes-or-no targets. Choose.*'target 1'.*'target 5'"):
        explorer.train(graph)
    assert task_of(graph, target="target 3").class_names == ("0", "1")


def test_a_source_with_a_split_is_asked_for_its_target_and_not_given_communities():
    with pytest.raises(InputError, match="'topic'"):
        task_of(table(topic=list("abab"), split=["train", "train", "test", "test"]))


def test_seed_s_takes_split_s():
    columns = {"split": ["train", "test", "val"], "split 2": ["test", "val", "train"]}
    graph = table(target=list("aba"), **columns)
    parts = [task_of(graph, seed=seed).parts.tolist() for seed in range(3)]
    assert parts == [[TRAIN, TEST, VALIDATION], [TEST, VALIDATION, TRAIN], parts[0]]


@pytest.mark.parametrize("first", ["", "train"])
def test_a_supplied_test_set_never_trains_even_if_no_label_is_marked_to(first):
    graph = table(target=[None, *"abab"], split=[first, "", "", "test", "test"])
    assert task_of(graph).parts.tolist() == [-1, TRAIN, TRAIN, TEST, TEST]
    with pytest.raises(InputError, match="holds back"):
        task_of(table(target=[None, "a", "b"], split=[first, "test", "test"]))


def test_a_collections_own_split_replaces_the_folds():
    graphs = shapes(40)
    split = np.repeat(["train", "validation", "test"], [24, 6, 10]).astype("T")
    graphs = replace(graphs, graph_attributes={**graphs.graph_attributes, "split": split})
    assert task_of(graphs).members(TEST).tolist() == list(range(30, 40))
    plans = [Plan.for_data(graphs, "gin", epochs=0)]
    assert len(finish(compare_models(graphs, plans, 1)).scores[0].test) == 1
    assert task_of(graphs, split="random").split_sizes == (32, 4, 4)
    with pytest.raises(InputError, match="own split"):
        explorer.train(graphs, fold=1)


@pytest.mark.parametrize(
    ("name", "values", "task"),
    [
        ("t", np.arange(60) * 1700, "regression"),
        ("t", np.arange(60) % 3 / 2, "regression"),
        ("age", 20 + np.arange(200) % 40, "regression"),
        ("t", [12, 40, 7, 95, 31], "regression"),
        ("t", np.arange(200) % 40, "classes"),
        ("t", np.arange(60) % 3 * 10, "classes"),
        ("t", np.arange(60) % 2 / 2, "classes"),
        ("t", [0, 1, 2], "classes"),
        ("class", 100 + np.arange(200) % 40 * 7, "classes"),
    ],
)
def test_a_quantity_is_learned_by_regression(name, values, task):
    assert task_of(table(**{name: values}), target=name).name == task


@pytest.mark.filterwarnings("ignore:‘copy’ is left out")
@pytest.mark.parametrize("kind", ["balanced", "skewed", "amounts"])
@pytest.mark.parametrize("seed", range(2))
def test_permuting_the_test_labels_changes_no_prediction(kind, seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=90)
    y = {"balanced": (x > 0) * 1.0, "skewed": (x > 0.9) * 1.0, "amounts": 3 * x + 50}[kind]
    split = random.permutation(np.repeat(["train", "val", "test"], 30))
    permuted, tested = y.copy(), split == "test"
    permuted[tested] = random.permutation(y[tested])
    outputs, noisy = [], x + random.normal(size=90)
    for labels in (y, permuted):
        columns = {"target": labels, "split": split, "x": noisy, "copy": y}
        graph = random_graph(90, 200, seed, node_attributes=columns)
        outputs.append(explorer.train(graph, "sage", epochs=8).trace.scores)
    np.testing.assert_array_equal(*outputs)
