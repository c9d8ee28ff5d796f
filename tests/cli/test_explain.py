import csv
from xml.etree import ElementTree

import pytest

import explorer
from explorer import Graph
from explorer.graph.planted_motif import planted_motif


@pytest.fixture
def trained(tmp_path):
    graph = Graph.from_edges(
        [(at, (at + 1) % 70) for at in range(70)],
        ids=[f"n{at}" for at in range(70)],
        node_attributes={"target": ["abc"[at % 3] for at in range(70)]},
    )
    run = explorer.train(graph, "gcn", epochs=2)
    explorer.save_project(graph, tmp_path / "p.gnnx", [run])
    return tmp_path / "p.gnnx", run, graph


def test_it_gives_the_edges_by_id_as_python_does(cli_json, trained, tmp_path):
    path, run, graph = trained
    facts = cli_json("explain", path, "--node", "n5", "--flip", "-o", tmp_path / "why.csv")
    why = explorer.explain(run, graph, 5)
    assert (facts["prediction"], facts["actual"]) == (why.prediction, "c")
    assert [[e["source"], e["target"]] for e in facts["edges"]] == graph.ids[why.edges].tolist()
    assert [edge["effect"] for edge in facts["edges"]] == pytest.approx(why.effects)
    rows = list(csv.DictReader((tmp_path / "why.csv").read_text(encoding="utf-8").splitlines()))
    assert [row["kind"] for row in rows] == ["edge"] * 6 + ["node"] * 6
    assert float(rows[0]["effect"]) == pytest.approx(why.effects[0])


def test_a_graph_of_a_collection_is_named_by_its_number(cli, tmp_path):
    molecules = planted_motif(count=10)
    run = explorer.train(molecules, "gin", epochs=1)
    explorer.save_project(molecules, tmp_path / "p.gnnx", [run])
    status, out, _ = cli("explain", f"{tmp_path}/p.gnnx#3", "--top", 2)
    assert (status, len(out.splitlines())) == (0, 6)
    assert out.startswith("Planted motif #3: GIN says")


def test_the_picture_holds_the_receptive_field_alone(cli, trained, tmp_path):
    options = "--color", "explanation", "--node", "n5"
    assert cli("render", trained[0], *options, "-o", tmp_path / "why.svg")[0] == 0
    texts = {each.text for each in ElementTree.parse(tmp_path / "why.svg").iterfind(".//{*}text")}
    assert {text for text in texts if text[0] == "n"} == {f"n{at}" for at in range(2, 9)}
    assert {"speaks for it", "speaks against it"} <= texts
    assert cli("render", trained[0], *options, "-o", tmp_path / "why.tex")[0] == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [((), "which node"), (("--node", "5"), "id '5'"), (("--node", "n5", "--against", "z"), "'z'")],
)
def test_a_bad_question_is_refused(cli, trained, options, cause):
    status, _, err = cli("explain", trained[0], *options)
    assert status == 2
    assert cause in err


def test_it_needs_a_project_with_a_model(cli, tmp_path):
    explorer.save_project(explorer.load("karate"), tmp_path / "p.gnnx")
    assert "holds no model" in cli("explain", tmp_path / "p.gnnx", "--node", 1)[2]
    assert "is no project" in cli("explain", "karate", "--node", 1)[2]
