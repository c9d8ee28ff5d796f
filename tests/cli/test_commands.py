import os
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


@pytest.fixture
def process(tmp_path):
    """Run a command line in a process of its own."""

    def run(*arguments, stdout=subprocess.PIPE, start=("-m", "explorer"), **variables):
        command = [sys.executable, *start, *map(str, arguments)]
        variables = os.environ | {"XDG_STATE_HOME": str(tmp_path)} | variables
        return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=variables)

    return run


def test_output_in_an_encoding_that_lacks_its_characters(process, tmp_path):
    (path := tmp_path / "東京 é.edgelist").write_text("1 2\n")
    for arguments, text in ((("info", path), rb"\u6771\u4eac"), (("train", "--help"), b"--model")):
        done = process(*arguments, PYTHONIOENCODING="cp1252")
        assert (done.returncode, done.stderr) == (0, b"")
        assert text in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", ["info karate", "--help"])
def test_output_that_cannot_be_written_gives_one_line(process, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    full = os.open("/dev/full", os.O_WRONLY)
    for target, cause in ((full, "No space left on device"), (writer, "Broken pipe")):
        with os.fdopen(target, "wb") as stream:
            done = process(*arguments.split(), stdout=stream, PYTHONUNBUFFERED="")
        assert done.stderr.decode() == f"gnn-explorer: Could not write the output: {cause}.\n"
        assert done.returncode == 2


@pytest.mark.skipif(sys.platform != "linux", reason="moves the state folder by XDG's rules")
def test_a_crash_of_a_command_leaves_a_trace(process, tmp_path):
    code = "import os, explorer.cli as cli, explorer.files.sources as s\n"
    code += "s.load = lambda *_: os.abort()\ncli.main()"
    assert process("info", "karate", start=("-c", code)).returncode < 0
    assert "in open_source" in (tmp_path / "gnn-explorer" / "errors.log").read_text()


@pytest.mark.parametrize("arguments", ["wl karate", "compare karate karate"])
def test_a_small_graph_loads_no_slow_library(process, arguments):
    done = process(*arguments.split(), start=("-X", "importtime", "-m", "explorer"))
    loaded = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    assert done.returncode == 0
    assert loaded & {"numpy", "numba", "scipy", "torch", "PySide6", "networkx"} == {"numpy"}
