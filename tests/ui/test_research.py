"""A researcher's own tables, runs and modules in the window."""

import numpy as np
import pytest
import torch
from PySide6.QtWidgets import QLabel

import explorer
from explorer.api.window import what_to_show
from explorer.explaining.suggestions import suggestions
from explorer.graph.roles import TEST
from explorer.ui.importing import open_with_preview
from explorer.ui.importing.dialog import PreviewDialog
from tests.pyg import pyg
from tests.support import random_graph


@pytest.fixture
def staff():
    random = np.random.default_rng(0)
    columns = {
        "team": random.choice(["red", "blue"], 34),
        "age": random.integers(20, 60, 34),
        "salary": random.normal(5e4, 9e3, 34),
    }
    edges = explorer.load("karate").edges
    return explorer.Graph.from_edges(
        edges, node_attributes=columns, edge_attributes={"weight": random.integers(1, 9, 78)}
    )


def test_held_out_edges_are_set_apart_wherever_the_model_is_at_work(app, staff):
    run = explorer.train(staff, "gat", task="links", inputs="constant", epochs=1)
    app.open(what_to_show(staff, [run]))
    sent = {frozenset(edge) for edge in run.trace.graph.edges.tolist()}
    hidden = [frozenset(edge) not in sent for edge in app.graph.edges.tolist()]
    assert 0 < sum(hidden) < len(hidden)
    for title in ("Embed", "Attend", "Explain", "vs WL"):
        app.tab(title)
        for pane in app.window.display.panes:
            styles = pane.look.styles_on(app.graph)
            assert [styles.styles[code].label == "no messages" for code in styles.codes] == hidden
            assert [key.title for key in styles.keys] == ["held out", "weight"]
    app.tab("WL")
    assert app.look.edge_styles is None


@pytest.mark.parametrize(
    "choices",
    [
        {"target": "salary", "layers": 3},
        {"target": "team", "inputs": ["age"], "edges": "none", "seed": 4},
        {"task": "links", "inputs": "degree"},
    ],
)
def test_a_run_from_outside_the_window_is_what_train_would_train_again(app, staff, choices):
    run = explorer.train(staff, "gin", epochs=2, **choices)
    app.open(what_to_show(staff, [run]))
    training, panel = app.workspace.training, app.tab("Train")
    assert "GIN" in panel.train_button.text()
    assert set(training.setup.changes) == {"epochs", *choices} & set(run.settings.options())
    app.click(panel.train_button)
    app.wait(lambda: not training.is_active)
    assert len(training.runs) == 2
    assert training.run.scores == pytest.approx(run.scores)


def test_the_wl_tab_gives_no_ceiling_for_a_quantity(app, staff):
    app.open(staff)
    panel = app.tab("WL")
    app.restore_tab(view="ceiling")
    app.settle()
    app.pick(panel.ceiling.target, "salary")
    assert panel.heading.text() == "No ceiling"
    assert "'salary', which is a quantity" in panel.sentence.text()


def test_where_only_training_nodes_are_marked_the_others_test(app):
    data, module = pyg.datasets.KarateClub()[0], pyg.nn.GCNConv(34, 4)
    with torch.no_grad():
        is_right = module(data.x, data.edge_index).argmax(1) == data.y
    app.open(what_to_show(data, model=module))
    rows = app.tab("Train").views["curves"].measured.table.rows
    assert rows[2][:2] == ["Test", f"{is_right[~data.train_mask].float().mean():.1%}"]
    assert explorer.train(data, epochs=1).task.split_sizes == (4, 0, 30)


def test_a_single_number_is_mapped_along_a_level_line(app, staff):
    run = explorer.train(staff, "gcn", target="salary", epochs=1)
    app.open(what_to_show(staff, [run]))
    scatter = app.tab("Embed").map.scatter
    x, y = np.array([scatter.pixel_of(node).toTuple() for node in range(34)]).T
    assert np.ptp(y) == 0
    assert np.corrcoef(x, run.trace.outputs[:, 0])[0, 1] == pytest.approx(1)


def test_a_node_table_opened_alone_says_how_to_join_it(app, tmp_path):
    path = tmp_path / "people.csv"
    path.write_text("id,team,age\nann,red,31\nbo,red,45\ncy,blue,28\n")
    open_with_preview(app.window, [path])
    app.settle()
    dialog = app.window.findChild(PreviewDialog)
    assert any("as its Node table" in label.text() for label in dialog.findChildren(QLabel))
    app.click(dialog.cancel_button)


@pytest.mark.parametrize(("nodes", "are_tested"), [(40, False), (200, True)])
def test_the_largest_errors_say_when_they_are_of_the_test_set_alone(nodes, are_tested):
    amounts = np.random.default_rng(0).normal(size=nodes)
    run = explorer.train(random_graph(nodes, 0, node_attributes={"target": amounts}), epochs=1)
    found = suggestions(run.trace, True)
    assert (run.task.parts[found.nodes] == TEST).all() == are_tested
    assert found.title.endswith("in the test set") == are_tested
