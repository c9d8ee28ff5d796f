"""Files saved in format version 2. They are never regenerated: every release must open them."""

import json
from pathlib import Path

import numpy as np
import pytest

import explorer

FOLDER = Path(__file__).parent / "version_2"
SCORES = json.loads((FOLDER / "scores.json").read_text())


@pytest.mark.parametrize("name", SCORES)
def test_every_model_gives_the_outputs_that_it_gave_then(name):
    project = explorer.load_project(FOLDER / name)
    for model, then in zip(project.runs, SCORES[name], strict=True):
        trace = explorer.apply(model, project.data)
        now = trace.embeddings[-1] if trace.graph_scores is None else trace.graph_scores
        np.testing.assert_allclose(now[:4, :4].ravel(), then, rtol=1e-4, atol=1e-5)


def test_the_tasks_and_the_edge_values_are_whole():
    project = explorer.load_project(FOLDER / "graph.gnnx")
    assert [run.task.name for run in project.runs[:3]] == ["regression", "links", "classes"]
    assert list(project.data.edge_attributes) == ["weight", "label"]
    ethanal = explorer.load_project(FOLDER / "molecules.gnnx").data[2]
    assert ethanal.edge_attributes["bond"].tolist() == ["single", "double"]
