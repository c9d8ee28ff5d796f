import networkx as nx
import pytest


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
