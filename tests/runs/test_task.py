import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import explorer
from explorer import Graph, InputError
from explorer.graph.roles import TEST, TRAIN, UNUSED, VALIDATION
from explorer.graph.toy_collections import shapes
from explorer.runs.plan import Plan
from explorer.tasks.communities import louvain
from explorer.tasks.targets import target_classes
from tests.support import graphs


def task_for(labels, split=None, **choices):
    attributes = {"target": labels} | ({"split": split} if split else {})
    graph = Graph.from_edges([], len(labels), node_attributes=attributes)
    return Plan.for_data(graph, "gcn", **choices).task(graph)


def sizes(task, part):
    return np.bincount(task.labels[task.members(part)], minlength=len(task.class_names)).tolist()


def test_a_split_is_stratified_and_seeded_and_leaves_unlabeled_nodes_out():
    labels = ["a"] * 50 + ["b"] * 11 + ["c"] + [None] * 4
    task = task_for(labels)
    assert [sizes(task, part) for part in (TRAIN, VALIDATION, TEST)] == [
        [30, 7, 1],
        [10, 2, 0],
        [10, 2, 0],
    ]
    assert np.flatnonzero(task.parts == UNUSED).tolist() == [62, 63, 64, 65]
    assert task.parts.tolist() == task_for(labels).parts.tolist()
    assert task.parts.tolist() != task_for(labels, seed=1).parts.tolist()


def test_few_labels_per_class_keep_the_same_test_set():
    labels = ["a"] * 50 + ["b"] * 11 + ["c"]
    few = task_for(labels, labels_per_class=2)
    assert sizes(few, TRAIN) == [2, 2, 1]
    assert few.members(TEST).tolist() == task_for(labels).members(TEST).tolist()


def test_too_few_labels_all_train_and_the_summary_says_so():
    task = task_for(["a"] * 6 + ["b"] * 5)
    assert (task.parts == TRAIN).all()
    assert "too few labels" in task.summary()


def test_a_datasets_own_split_comes_first():
    labels, split = ["a", "b", "a", "b", None], ["Train", "val", "test", "", "train"]
    assert task_for(labels, split).parts.tolist() == [TRAIN, VALIDATION, TEST, UNUSED, UNUSED]
    graph = Graph.from_edges([], 5, node_attributes={"target": labels, "split": split})
    random = Plan.for_data(graph, "gcn", split="random").task(graph)
    assert random.parts.tolist() == [TRAIN] * 4 + [UNUSED]


def test_each_graph_is_tested_in_one_fold():
    collection = shapes(40)
    plan = Plan.for_data(collection, "gin", folds=5)
    tasks = [plan.task(collection, fold=fold) for fold in range(5)]
    assert sorted(np.concatenate([task.members(TEST) for task in tasks])) == list(range(40))
    assert all(sizes(task, VALIDATION) == sizes(task, TEST) == [2] * 4 for task in tasks)
    with pytest.raises(InputError, match="no fold 5"):
        plan.task(collection, fold=5)


@given(graphs(min_nodes=1))
def test_triangles_against_networkx(graph):
    reference = nx.empty_graph(graph.node_count)
    reference.add_edges_from(graph.edges.tolist())
    expected = [count > 0 for count in nx.triangles(reference).values()]
    assert target_classes(graph, "triangle").codes.tolist() == expected


@pytest.mark.parametrize(
    "reference", [nx.Graph(nx.karate_club_graph().edges), nx.powerlaw_cluster_graph(500, 2, 0.5, 0)]
)
def test_communities_are_as_good_as_networkx_finds(reference):
    found = louvain(Graph.from_edges(list(reference.edges)).structure.incoming)
    groups = [np.flatnonzero(found == code) for code in range(found.max() + 1)]
    theirs = nx.community.louvain_communities(reference, seed=0)
    modularity = nx.community.modularity
    assert modularity(reference, groups) > modularity(reference, theirs) - 0.015
    assert list(map(len, groups)) == sorted(map(len, groups), reverse=True)


def test_many_small_communities_share_one_class():
    classes = target_classes(Graph.from_edges([(0, 1)], 5000), "community")
    assert (len(classes.names), classes.names[-1]) == (20, "smaller communities")


def test_an_unknown_target_lists_the_known_ones():
    with pytest.raises(InputError, match=r"no target 'age'.*triangle"):
        explorer.train(explorer.load("karate"), "gcn", target="age")
