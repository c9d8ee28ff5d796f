import numpy as np
import pytest

import explorer
from explorer import InputError
from explorer.files.project import Project
from explorer.models.kinds import KINDS, option_named
from explorer.runs.sweep import SweepLines, checked_values, sweep_options, sweep_story, usual_values


@pytest.fixture(scope="module")
def karate():
    return explorer.load("karate")


@pytest.mark.parametrize(
    ("setting", "values"),
    [("layers", [1, 3]), ("labels_per_class", [1, 4]), ("balance", ["on", "off"])],
)
def test_a_sweep_is_the_runs_that_one_would_train_in_turn(karate, setting, values):
    board = explorer.sweep(karate, "gcn", setting, values, seeds=2, epochs=4)
    for value, score in zip(values, board.scores, strict=True):
        runs = [explorer.train(karate, "gcn", epochs=4, seed=s, **{setting: value}) for s in (0, 1)]
        assert score.test == tuple(run.scores[board.scores[0].metric.name] for run in runs)


def test_validation_picks_the_value_and_a_failure_spares_the_others(karate, tmp_path):
    board = explorer.sweep(karate, "gin", "learning_rate", [0, 0.01, 1000], seeds=2, epochs=15)
    assert list(SweepLines.of(board).lines["GIN"]) == [0, 0.01]
    assert np.mean(board.scores[1].validation) > np.mean(board.scores[0].validation)
    story = sweep_story(board)
    assert story.startswith("Validation picks GIN with learning rate 0.01")
    assert "GIN, learning rate 1000: The loss grew without bound" in story
    explorer.save_project(Project(karate, comparison=board), tmp_path / "sweep.gnnx")
    saved = explorer.load_project(tmp_path / "sweep.gnnx").comparison
    assert (saved.scores, sweep_story(saved)) == (board.scores, story)


@pytest.mark.parametrize(
    ("setting", "text", "values"),
    [
        ("layers", "4, 1 2;2", [1, 2, 4]),
        ("layers", "[1-3, 8]", [1, 2, 3, 8]),
        ("layers", "2 .. 4", [2, 3, 4]),
        ("layers", "1,2, 4 8", [1, 2, 4, 8]),
        ("learning_rate", "1e-3,0.1", [0.001, 0.1]),
        ("aggregator", "Max, mean", ["max", "mean"]),
        ("residual", "on off", [False, True]),
    ],
)
def test_values_are_read_as_people_type_them(setting, text, values):
    assert checked_values(text, option_named(setting)) == values


@pytest.mark.parametrize(
    ("setting", "text", "cause"),
    [
        ("layers", "2", "from 2 to 40"),
        ("width", "1-999999999", "from 2 to 40"),
        ("layers", "1, 2.5", "cannot be '2.5'"),
        ("layers", "0, 2", "Layers"),
        ("dropout", "0,1, 0,5", "decimals with a point"),
        ("heads", "1, 2", "cannot be swept"),
        ("seed", "1, 2", "cannot be swept"),
    ],
)
def test_a_sweep_that_cannot_be_made_names_the_cause(karate, setting, text, cause):
    with pytest.raises(InputError, match=cause):
        explorer.sweep(karate, "gcn", setting, text)


def test_every_setting_has_values_to_start_with():
    for is_collection in (False, True):
        for name, option in sweep_options(KINDS.values(), is_collection).items():
            text = ", ".join(map(option.text, usual_values(name, option)))
            assert checked_values(text, option) == checked_values(
                usual_values(name, option), option
            )
