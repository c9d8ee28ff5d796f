import pytest

import explorer
from explorer.graph.roles import PART_NAMES
from explorer.runs.plan import Plan


@pytest.mark.parametrize(
    ("name", "nodes", "edges", "words", "training", "unlabeled"),
    [("cora", 2708, 5278, 1433, 140, 0), ("CiteSeer", 3327, 4552, 3703, 120, 15)],
)
def test_counts_and_the_public_split(data_folder, name, nodes, edges, words, training, unlabeled):
    graph = explorer.load(name)
    task = Plan.for_data(graph, "gcn").task(graph)
    assert (graph.node_count, graph.edge_count, graph.features.shape[1]) == (nodes, edges, words)
    assert [len(task.members(part)) for part in PART_NAMES] == [training, 500, 1000]
    assert (task.labels < 0).sum() == unlabeled
