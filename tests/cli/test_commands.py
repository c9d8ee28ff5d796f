import subprocess
import sys

import pytest


def test_info(cli_json):
    expected = {"graphs": 1, "nodes": 34, "edges": 78, "self_loops": 0, "directed": False}
    assert expected.items() <= cli_json("info", "karate").items()


def test_wl(cli, cli_json):
    assert cli_json("wl", "karate")["classes"] == [1, 11, 27]
    assert cli_json("wl", "karate", "--start", "target")["classes"][0] == 2
    assert "Stable from round 2" in cli("wl", "karate")[1]


def test_train_gives_an_accuracy_per_seed(cli_json):
    result = cli_json("train", "karate", "--model", "gin", "--seeds", 2, "--epochs", 30)
    assert len(result["test_accuracy"]) == 2
    assert min(result["test_accuracy"]) > 0.6


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("info nowhere.csv", "nowhere.csv"),
        ("info karate#2", "single graph"),
        ("wl karate --start age", "'age'"),
        ("wl", "source"),
        ("train karate --model lstm", "'lstm'"),
        ("train karate --epochs -1", "Epochs"),
        ("train karate --model gin --heads 2", "does not apply"),
    ],
)
def test_bad_input_gives_one_line_and_status_2(cli, arguments, cause):
    status, out, err = cli(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_importing_the_package_loads_neither_qt_nor_torch():
    code = "import sys, explorer; print({'torch', 'PySide6', 'numba'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
