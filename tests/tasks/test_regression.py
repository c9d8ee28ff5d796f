from dataclasses import replace

import numpy as np
import pytest

import explorer
from explorer import InputError
from explorer.files.project import Project
from explorer.graph.roles import TEST, TRAIN
from explorer.graph.toy_collections import shapes
from explorer.runs.inductive import agreement
from explorer.runs.verdicts import verdict
from explorer.work import finish
from tests.support import CASES


@pytest.fixture(scope="module")
def staff():
    return explorer.load(CASES / "staff")


def salaries(graph, column=None):
    if column is not None:
        graph = replace(graph, node_attributes={**graph.node_attributes, "salary": column})
    return explorer.train(graph, "sage", target="salary", inputs=["dept", "age"], epochs=40)


def test_a_salary_is_predicted_in_its_own_units_and_scored_beside_the_mean(staff, tmp_path):
    run, actual = salaries(staff), staff.attribute("salary")
    tested = run.task.members(TEST)
    errors = (run.trace.predictions - actual)[tested]
    assert (run.task.name, run.test_accuracy) == ("regression", None)
    assert run.scores["rmse"] == pytest.approx(np.sqrt(np.mean(errors**2)))
    guess = actual[run.task.members(TRAIN)].mean()
    assert run.baseline["mae"] == pytest.approx(np.abs(actual[tested] - guess).mean())
    assert run.scores["r2"] > 0.7
    assert "no better" not in verdict(run)
    assert f"by {np.abs(run.trace.predictions - actual).mean():,.0f}" in agreement(
        run.task, run.trace
    )
    *_, output, converted = finish(run.work_out(staff, run.best_epoch, 5, 2, 0))
    assert converted.values == pytest.approx(guess + run.task.spread * output.values.astype(float))
    assert converted.formula.startswith(f"{guess:,.0f} + ")
    explorer.save_project(Project(staff, (run,)), tmp_path / "p.gnnx")
    (opened,) = explorer.load_project(tmp_path / "p.gnnx").runs
    assert (opened.scores, opened.baseline) == (run.scores, run.baseline)
    table = explorer.table(staff, "predictions", opened)
    np.testing.assert_array_equal(table["predicted"], run.trace.predictions)


@pytest.mark.parametrize(("factor", "shift"), [(1e-9, 9.0), (1e6, -1e12)])
def test_the_targets_units_change_nothing(staff, factor, shift):
    run, other = salaries(staff), salaries(staff, staff.attribute("salary") * factor + shift)
    assert other.best_epoch == run.best_epoch
    assert other.scores["r2"] == pytest.approx(run.scores["r2"], abs=1e-4)
    in_first_units = (other.trace.predictions - shift) / factor
    np.testing.assert_allclose(in_first_units, run.trace.predictions, rtol=1e-4)
    low, high = np.quantile(other.task.labels, [0.4, 0.6])
    assert other.task.label_text(low) != other.task.label_text(high)


def test_missing_and_infinite_amounts_are_only_predicted(staff):
    column = staff.attribute("salary").copy()
    column[:100], column[100] = np.nan, np.inf
    run = salaries(staff, column)
    assert sum(run.task.split_sizes) == staff.node_count - 101
    assert np.isfinite(run.trace.predictions).all()


def test_a_number_per_graph():
    graphs = shapes(60)
    sizes = 1000 + np.diff(graphs.offsets) / 4
    graphs = replace(graphs, graph_attributes={"size": sizes})
    run = explorer.train(graphs, "gin", inputs="constant", epochs=150)
    assert (run.task.name, run.task.target) == ("regression", "size")
    assert run.scores["rmse"] < run.baseline["rmse"] / 2
    alone = explorer.apply(run, graphs[3]).graph_predictions
    assert alone == pytest.approx([sizes[3]], abs=sizes.std())


def test_a_stray_word_among_amounts_is_named_and_makes_no_classes(staff):
    column = staff.attribute("salary").astype("T")
    column[7] = "unknown"
    with pytest.raises(InputError, match="'salary' holds 'unknown'"):
        salaries(staff, column)


def test_text_is_refused_with_the_cause(staff):
    with pytest.raises(InputError, match="needs numbers, and 'dept' holds 'eng'"):
        explorer.train(staff, task="regression", target="dept")
