"""Files saved by the first release. They are never regenerated: every release must open them."""

import json
from pathlib import Path

import numpy as np
import pytest

from explorer.api.projects import load_project

FOLDER = Path(__file__).parent / "version_1"
SCORES = json.loads((FOLDER / "scores.json").read_text())


@pytest.mark.parametrize("name", SCORES)
def test_every_model_gives_the_scores_that_it_gave_then(name):
    for run, then in zip(load_project(FOLDER / name).runs, SCORES[name], strict=True):
        now = run.trace.graph_scores if run.task.whole_graphs else run.trace.scores
        np.testing.assert_allclose(now.ravel(), then, rtol=1e-4, atol=1e-5)


def test_the_graphs_are_whole():
    project = load_project(FOLDER / "graph.gnnx")
    graph = project.data
    assert graph.ids.tolist() == ["007", "NA", "<b>", "=1+1", "é"]
    assert graph.edges.tolist() == [[0, 1], [1, 2], [2, 0], [2, 3], [3, 4], [4, 4]]
    assert graph.positions[2].tolist() == [1, 0.5]
    np.testing.assert_array_equal(graph.attribute("size"), [1.5, np.nan, 30, 4, 5])
    assert project.other.edge_count == 3
    assert [each.node_count for each in load_project(FOLDER / "collection.gnnx").data] == [5, 3]
