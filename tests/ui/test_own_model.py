"""The window on the user's own torch module."""

import numpy as np
import pytest
import torch
from PySide6.QtWidgets import QLabel

import explorer
from explorer.api.window import what_to_show
from explorer.files.project.working_copy import WorkingCopy
from explorer.ui.saving.snapshot import take_snapshot
from explorer.ui.tabs import TABS
from explorer.ui.widgets.controls import Segments
from explorer.work import finish
from tests.gnn.wrapped.modules import (
    WIDTH,
    Data,
    GraphClassifier,
    Two,
    gat,
    gnn,
    graph_data,
    node_data,
    node_model,
    own_output,
    without,
)


def texts(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def every_view(app):
    """What each view of each tab with a model says, at the last layer."""
    said = {}
    app.workspace.set_depth(2)
    for title in list(TABS)[2:]:
        panel = app.tab(title)
        choosers = (s for s in panel.findChildren(Segments) if s.accessibleName() == "View")
        chooser = next((each for each in choosers if each.isVisible()), None)
        for view in list(chooser.buttons) if chooser else [None]:
            if view is not None:
                app.click(chooser.buttons[view])
            said[title, view] = texts(panel)
    return said


def unsplit():
    data = node_data()
    return Data(x=data.x, edge_index=data.edge_index, y=data.y)


CASES = {
    "attention without self-loops, no split": lambda: (unsplit(), gat(gnn.TransformerConv)),
    "graphs, attention in one layer": lambda: (graph_data(), GraphClassifier()),
    "a quantity, no labels": lambda: (
        Data(x=node_data().x, edge_index=node_data().edge_index),
        Two(gnn.GCNConv(WIDTH, 4), gnn.GCNConv(4, 1)),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_every_view_shows_it_or_says_why_not(app, case):
    data, module = CASES[case]()
    app.open(what_to_show(data, model=module))
    app.workspace.sheet.select([app.graph.node_count - 1])  # which has no edge
    said = every_view(app)
    assert "It is run as" in said["Train", "curves"]
    assert "its own code" in said["Embed", "arithmetic"]
    assert any("no bound is claimed" in text for (tab, _), text in said.items() if tab == "vs WL")
    assert not [view for view, text in said.items() if "went wrong" in text]
    if "graphs" in case:
        assert "attention in layer 2" in said["Attend", "weights"]
    if "labels" not in case:
        assert "right in the labeled set" in said["Train", "errors"]


def test_scores_follow_the_epoch_and_predictions_an_edit(app):
    module, data = node_model("cached gcn")[0], node_data()
    model, right = explorer.wrap(module), {}
    optimizer = torch.optim.Adam(module.parameters(), 0.1)
    for epoch in range(1, 9):
        optimizer.zero_grad()
        scores = module(data.x, data.edge_index, data.edge_weight)
        torch.nn.functional.cross_entropy(scores, data.y).backward()
        optimizer.step()
        model.keep_epoch()
        own = own_output(module, data.x, data.edge_index, data.edge_weight)
        right[epoch] = (own.argmax(axis=1) == data.y.numpy())[data.train_mask].mean()
    app.open(what_to_show(data, model=model))
    measured, training = app.tab("Train").views["curves"].measured, app.workspace.training
    epochs, curve = measured.plot.lines["training"].getData()
    assert dict(zip(epochs, curve, strict=True)) == pytest.approx(right)
    app.click(app.window.timeline.first_button)
    assert measured.table.rows[1][:2] == ["Train", f"{right[1]:.1%}"]
    app.click(app.window.timeline.last_button)
    edge = app.graph.structure.find_edge(1, 2)
    app.workspace.sheet.select([], [edge])
    app.tab("Graph")
    app.canvas.setFocus()
    app.keys("Del")
    assert "before your edit" in texts(app.tab("Train"))
    for layer in (module.first, module.second):
        layer._cached_edge_index = None
    cut = without(data, 1, 2, directed=False)
    own = own_output(module, cut.x, cut.edge_index, cut.edge_weight)
    np.testing.assert_allclose(training.trace().scores, own, atol=1e-4)


def test_an_error_in_the_module_is_shown_in_place(app):
    def fussy(rows):
        if len(rows) != 14:
            raise ValueError("I take <b>14</b> nodes")
        return rows

    app.open(what_to_show(node_data(), model=gat(end=fussy)))
    app.workspace.sheet.select([3])
    app.tab("Graph")
    app.canvas.setFocus()
    app.keys("Del")
    for title in ("Train", "Embed", "Attend"):
        assert "Two raised ValueError in fussy (test_own_model.py" in texts(app.tab(title))
    app.keys("Ctrl+Z")
    assert app.workspace.training.trace() is not None


def test_a_saved_project_shows_the_results_and_says_what_needs_the_module(app, tmp_path):
    app.open(what_to_show(node_data(), model=gat()))
    scores = app.workspace.training.trace().scores
    explorer.save_project(take_snapshot(app.window), tmp_path / "own.gnnx")
    app.open(tmp_path / "own.gnnx")
    app.workspace.sheet.select([1])
    said = every_view(app)
    assert np.array_equal(app.workspace.training.trace().scores, scores)
    assert "attention in layer" in said["Attend", "weights"]
    assert "need the live model" in said["Explain", "why"]
    assert "need the live model" in said["Train", "curves"]
    assert "need the live model" in said["Train", "apply"]


def test_positions_reach_the_module_as_they_were_given(app):
    data, module = node_data(), gat()
    data.pos = 1e-3 * data.x[:, :3]
    model = explorer.wrap(module, call=lambda m, x, edge_index, pos: 1e3 * pos * m(x, edge_index))
    app.open(what_to_show(data, model=model))
    own = data.x[:, :3].numpy() * own_output(module, data.x, data.edge_index)
    np.testing.assert_allclose(app.workspace.training.trace().scores, own, atol=1e-4)


def test_the_copy_of_unsaved_work_has_its_results(app, tmp_path):
    app.open(what_to_show(node_data(), model=gat()))
    project, copy = take_snapshot(app.window), WorkingCopy(tmp_path)
    finish(copy.write_edits(project))
    finish(copy.write_runs(project.runs))
    back = finish(WorkingCopy(tmp_path).read())
    scores = explorer.apply(back.run, back.data).scores
    assert np.array_equal(scores, app.workspace.training.trace().scores)
    app.window.refresh()
    assert app.window.commands["export attention"].isEnabled()
