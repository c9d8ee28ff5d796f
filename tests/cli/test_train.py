import networkx as nx
import pytest

import explorer
from explorer.cli import COMMANDS
from explorer.cli.app import run
from explorer.files.project import Project
from tests.support import CASES


def test_a_collection_gives_an_accuracy_per_fold(cli_json, data_folder):
    result = cli_json("train", "mutag", "--model", "gin", "--epochs", 2, "--folds", 3)
    assert (len(result["test_accuracy"]), result["inputs"]) == (3, "attributes")


def test_chosen_attributes_are_the_inputs(cli_json, tmp_path):
    graph = nx.empty_graph(60)
    for node in graph:
        graph.nodes[node].update(target=node % 2, remainder=node % 4, third=node % 3)
    nx.write_graphml(graph, tmp_path / "numbers.graphml")
    command = "train", tmp_path / "numbers.graphml", "--model", "mlp", "--epochs", 20, "--attribute"
    assert cli_json(*command, "remainder")["test_accuracy"] == [1]
    assert cli_json(*command, "third")["test_accuracy"][0] < 0.8


def test_without_labels_there_is_no_accuracy(cli, cli_json):
    command = "train", "karate", "--target", "none", "--epochs", 1
    assert cli_json(*command)["test_accuracy"] == []
    assert "No labels" in cli(*command)[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--readout max", "a single graph"),
        ("--attribute target", "is the target"),
        ("--attribute age", "'age'"),
        ("--attribute age --inputs degree", "--attribute"),
        ("--inputs features", "no features"),
    ],
)
def test_bad_options_name_the_cause(cli, options, cause):
    status, out, err = cli("train", "karate", *options.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_training_a_project_into_itself_adds_the_run(tmp_path):
    graph, path = explorer.load("karate"), tmp_path / "p.gnnx"
    old = explorer.train(graph, "gin", epochs=2)
    held = Project(graph, (old,), other=explorer.load("grid"), about="Mine", view={"tab": "WL"})
    explorer.save_project(held, path)
    assert (
        run(["train", str(path), "--model", "gcn", "--epochs", "2", "-o", str(path)], COMMANDS) == 0
    )
    now = explorer.load_project(path)
    assert [each.title for each in now.runs] == ["GIN", "GCN"]
    assert (now.runs[0].trace.scores == old.trace.scores).all()
    assert (now.other.name, now.about, now.view) == (held.other.name, "Mine", {"tab": "WL"})


@pytest.mark.parametrize(
    ("options", "task", "metrics", "sizes"),
    [
        ("--target salary", "regression", {"mae", "rmse", "r2"}, [360, 120, 120]),
        ("--target churn", "classes", {"accuracy", "macro_f1", "roc_auc"}, [362, 119, 119]),
        ("--task links", "links", {"roc_auc", "average_precision"}, [3060, 180, 360]),
    ],
)
def test_each_score_stands_beside_its_baseline(cli, cli_json, options, task, metrics, sizes):
    command = "train", CASES / "staff", *options.split(), "--epochs", 1, "--inputs", "constant"
    result = cli_json(*command, "--seeds", 2)
    assert (result["task"], result["split_sizes"]) == (task, sizes)
    for key in ("scores", "baseline"):
        assert {name: len(values) for name, values in result[key].items()} == dict.fromkeys(
            metrics, 2
        )
    assert result.get("test_accuracy") == result["scores"].get("accuracy")
    text = cli(*command)[1]
    assert text.count(", baseline ") == len(metrics)
    assert "no better than" in text


def test_of_several_targets_one_must_be_named(cli):
    status, _, err = cli("train", CASES / "multilabel.npz")
    assert status != 0
    assert "5 yes-or-no targets" in err
