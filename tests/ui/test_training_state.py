import json

import numpy as np
import pytest
from PySide6.QtTest import QTest

import explorer
from explorer.errors import InputError
from explorer.graph.edits import Remove
from explorer.runs.plan import Plan
from tests.ui.driver import LEFT, NONE


def trained(app, **choices):
    training = app.workspace.training
    training.choose(**{"epochs": 5, **choices})
    training.play()
    app.wait(lambda: not training.is_active)
    return training.run


def trace_of(app):
    training = app.workspace.training
    app.wait(lambda: training.trace() is not None or training.error)
    return training.trace()


def test_choices_lie_over_the_defaults_for_the_data(app, data_folder):
    app.open("cora")
    training = app.workspace.training
    assert training.settings == Plan.for_data(app.graph, "gat").settings
    training.choose(heads=2, epochs=np.int64(7))
    training.choose(model="gcn", inputs="degree")
    assert training.settings == Plan.for_data(app.graph, "gcn", inputs="degree", epochs=7).settings
    saved = json.loads(json.dumps(training.choices()))
    app.open("karate")
    assert training.settings == Plan.for_data(app.graph, "gcn").settings
    training.choose(**saved)
    training.choose(model="gat", epochs=None, target="gone", inputs="features")
    assert training.settings == Plan.for_data(app.graph, "gat", heads=2).settings
    assert (training.target, training.inputs) == ("target", "identity")


@pytest.mark.parametrize("bad", [{"model": "x"}, {"inputs": "x"}, {"layers": 0}, {"nothing": 1}])
def test_a_bad_choice_changes_nothing(app, bad):
    training = app.workspace.training
    before = training.choices()
    with pytest.raises(InputError):
        training.choose(epochs=3, **bad)
    assert training.choices() == before


def test_every_trained_run_is_kept_and_an_untrained_one_gives_way(app, monkeypatch):
    training = app.workspace.training
    training.show_untrained("gin")
    app.wait(lambda: not training.is_active)
    untrained = explorer.train(app.graph, "gin", epochs=0).trace
    np.testing.assert_array_equal(trace_of(app).scores, untrained.scores)
    trained(app, seed=0)
    assert len(training.runs) == 1
    for seed in range(1, 8):
        trained(app, seed=seed)
    training.reset()
    training.show_untrained()
    app.wait(lambda: not training.is_active)
    assert [run.settings.seed for run in training.runs if run.last_epoch] == list(range(8))
    training.show_model(1)
    training.remove_model(0)
    assert training.run is training.runs[0]
    monkeypatch.setattr("explorer.ui.state.model_store._MOST_BYTES", 1)
    newest = trained(app, epochs=20)
    thinned = trained(app) and training.runs[-2]
    assert len(training.runs) == 9
    assert thinned.kept_epochs == sorted({0, newest.best_epoch, 20})
    assert "fewer epochs" in app.window.status.hint.text()


def test_a_click_on_a_view_of_the_last_numbering_selects_nothing(app):
    table, sheet = app.tab("WL").histogram, app.workspace.sheet
    app.keys("Right")
    app.wait(lambda: table.spots)  # painting makes them, and that comes after the refresh
    spot = table.spots[0].box.center().toPoint()
    sheet.edit("delete", Remove(np.array([0]), np.array([], dtype=int)))
    QTest.mouseClick(table, LEFT, NONE, spot)  # before the window has refreshed
    assert not len(sheet.selected_nodes)
    app.settle()
    app.wait(lambda: table.spots)
    app.click(table, spot)
    assert len(sheet.selected_nodes)


def test_a_collection_is_classified_and_the_trace_is_of_the_member(app):
    app.open("shapes")
    document = app.workspace.document
    run = trained(app, model="gin", epochs=2)
    expected = explorer.train(document.data, "gin", epochs=2).trace
    document.show_member(7)
    assert run.task.whole_graphs
    assert not app.workspace.training.is_edited
    np.testing.assert_allclose(trace_of(app).graph_scores[0], expected.graph_scores[7], atol=1e-4)


def test_the_last_model_can_be_applied_to_the_next_graph(app):
    training = app.workspace.training
    run = trained(app, inputs="degree")
    app.open("grid")
    assert training.runs == []
    training.apply_carried()
    assert training.is_edited
    assert training.store.shown.origin == "Karate club"
    np.testing.assert_array_equal(trace_of(app).scores, explorer.apply(run, app.graph).scores)
    fresh = trained(app)
    training.adopt(training.runs, 1, training.edited)
    assert (training.run, training.edited) == (fresh, [True, False])
