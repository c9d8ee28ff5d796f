import pytest


def test_power_counts_pairs(cli_json):
    found = cli_json("power", "skip-links", "--test", "walks")
    assert (found["pairs"], found["separated"], found["false_alarms"]) == (18000, 18000, 0)
    found = cli_json("power", "skip-links", "--model", "gin", "--inputs", "random", "--layers", 1)
    assert (found["separated"], found["false_alarms"]) == (0, 19900)


def test_skip_links_are_learned_only_with_walks_and_the_saved_model_has_that_power(
    cli_json, tmp_path
):
    def accuracy(inputs):
        options = "--model", "gin", "--epochs", 30, "--folds", 4, "-o", tmp_path / "p.gnnx"
        return cli_json("train", "skip-links", "--inputs", inputs, *options)["scores"]["accuracy"]

    assert accuracy("constant") == pytest.approx([0.1] * 4)
    assert min(accuracy("walks")) >= 0.95
    assert cli_json("power", tmp_path / "p.gnnx", "--model", "trained")["separated"] == 18000


def test_the_search_needs_no_source(cli):
    status, out, _ = cli("power", "--smallest")
    assert status == 0
    assert "6 nodes" in out
    assert "fails on 4 pairs" in out


def test_wl_and_compare_start_from_counts(cli_json):
    assert cli_json("wl", "skip-links", "--start", "walks")["distinct_graphs"] == [10]
    pair = "skip-links#0", "skip-links#1"
    assert cli_json("compare", *pair)["verdict"] == "fooled"
    assert cli_json("compare", *pair, "--start", "triangles")["verdict"] == "different"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("karate", "single graph"),
        ("", "Name a collection"),
        ("shapes --model trained", "project"),
        ("shapes --test wl --model gin", "not both"),
    ],
)
def test_bad_requests(cli, arguments, words):
    status, _, err = cli("power", *arguments.split())
    assert status == 2
    assert words in err
