import networkx as nx
import pytest

import explorer
from tests.support import CASES


@pytest.fixture
def hexagons(tmp_path):
    """Two triangles, a 6-cycle, the same cycle numbered differently, and a path."""
    triangles = nx.disjoint_union(nx.cycle_graph(3), nx.cycle_graph(3))
    cycle = nx.empty_graph(6)
    nx.add_cycle(cycle, [0, 2, 4, 1, 3, 5])
    members = triangles, nx.cycle_graph(6), cycle, nx.path_graph(6)
    path = tmp_path / "six.g6"
    path.write_bytes(b"".join(nx.to_graph6_bytes(graph, header=False) for graph in members))
    return path


def test_compare(cli, cli_json, hexagons):
    def facts(a, b, *options):
        result = cli_json("compare", f"{hexagons}#{a}", f"{hexagons}#{b}", *options)
        return result["verdict"], result["round"], result["mapping"] and len(result["mapping"])

    assert facts(0, 1) == ("fooled", None, None)
    assert facts(0, 1, "--test", "2fwl") == ("different", 1, None)
    assert facts(1, 2) == ("isomorphic", None, 6)
    assert facts(1, 2, "--limit", 0) == ("undecided", None, None)
    assert facts(1, 3) == ("different", 1, None)
    assert cli("compare", f"{hexagons}#0", f"{hexagons}#1")[1].startswith("WL is fooled.")
    assert "Pick one" in cli("compare", hexagons, "karate")[2]


def test_wl_on_a_collection(cli, cli_json, hexagons):
    result = cli_json("wl", hexagons, "--groups")
    assert result["distinct_graphs"] == [1, 2, 2, 2]
    assert result["unseparated_pairs"] == [6, 3, 3, 3]
    assert result["groups"] == [{"copies": [[0], [1, 2]], "undecided": [], "shapes": [0, 1]}]
    assert "ceiling" not in result
    assert "#0 != #1 = #2" in cli("wl", hexagons, "--groups")[1]


def test_the_ceiling_is_for_target_unless_another_is_named(cli_json):
    assert cli_json("wl", "karate")["ceiling"][0] == 0.5
    assert cli_json("wl", "karate", "--target", "degree")["ceiling"][1:] == [1, 1]


def test_many_rounds_print_briefly(cli, tmp_path):
    nx.write_graph6(nx.path_graph(200), tmp_path / "path.g6")
    out = cli("wl", tmp_path / "path.g6")[1]
    assert out.count("\n") < 35
    assert "Stable from round 99" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("compare karate karate --test 3wl", "'3wl'"),
        ("compare karate karate --start age", "'age'"),
        ("wl karate --target age", "'age'"),
        ("wl karate --edges bond", "no edge attribute 'bond'"),
        ("wl karate --groups", "single graph"),
    ],
)
def test_bad_input(cli, arguments, cause):
    status, out, err = cli(*arguments.split())
    assert (status, out) == (2, "")
    assert cause in err


def test_benzene_is_not_cyclohexane(cli, cli_json):
    files = CASES / "benzene.graphml", CASES / "cyclohexane.graphml"
    bare = cli_json("compare", *files)
    assert (bare["verdict"], bare["labels_match"]) == ("isomorphic", False)
    assert "same structure, but no mapping also keeps the edge attribute 'bond'" in bare["sentence"]
    assert "same graph" not in cli("compare", *files)[1]
    assert "not isomorphic with these labels" in cli("compare", *files, "--edges", "bond")[1]
    assert "the same graph" in cli("compare", files[0], files[0])[1]


def test_mutag_has_no_duplicates(data_folder, cli):
    out = cli("compare", "mutag#0", "mutag#43", "--start", "label")[1]
    assert "no mapping also keeps the edge attribute 'label'" in out
    assert "same graph" not in out
    out = cli("wl", "mutag", "--start", "label", "--groups")[1]
    assert "15 pairs: 0 of true duplicates, 15 that differ only in labels" in out
    out = cli("wl", "mutag", "--start", "label", "--edges", "label", "--groups")[1]
    assert "WL tells every graph from every other" in out


@pytest.fixture
def staff(tmp_path):
    graph = nx.path_graph(6)
    for node, values in graph.nodes.items():
        values.update({"class": "ab"[node in (0, 5)], "salary": 1000.5 * node})
    nx.write_graphml(graph, tmp_path / "staff.graphml")
    return tmp_path / "staff.graphml"


def test_the_ceiling_is_for_the_target_that_training_takes(cli_json, staff):
    result = cli_json("wl", staff)
    assert (result["target"], result["ceiling_correct"]) == ("class", [4, 6, 6])
    assert explorer.ceiling(explorer.load(staff)).correct == [4, 6, 6]


def test_a_quantity_has_no_ceiling_of_accuracy(cli, cli_json, staff):
    assert cli_json("wl", staff, "--target", "salary")["ceiling"] is None
    text = cli("wl", staff, "--target", "salary")[1]
    assert "does not apply to 'salary', which is a quantity" in text
    assert "%" not in text
    path = explorer.load(staff)
    paths = explorer.Collection.of([path] * 3, graph_attributes={"mass": [0.5, 1.5, 2.5]})
    for source, target in ((path, "salary"), (paths, "salary"), (paths, "mass")):
        with pytest.raises(explorer.InputError, match="is a quantity"):
            explorer.ceiling(source, target)
