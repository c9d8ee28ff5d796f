import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import networkx as nx
import pytest
from PIL import Image

import explorer
from explorer.api.projects import load_project, save_project


def texts(path):
    return [each.text for each in ElementTree.parse(path).iterfind(".//{*}text")]


@pytest.fixture
def project(cli, tmp_path):
    assert cli("train", "karate", "--epochs", 3, "-o", tmp_path / "p.gnnx")[0] == 0
    return tmp_path / "p.gnnx"


def test_train_saves_the_run_that_it_reports_on(cli_json, tmp_path):
    options = "--model", "sage", "--epochs", 4, "--seed", 3, "--seeds", 2
    facts = cli_json("train", "karate", *options, "-o", tmp_path / "p.gnnx")
    run = load_project(tmp_path / "p.gnnx").run
    assert (run.settings.seed, run.test_accuracy) == (3, facts["test_accuracy"][0])


@pytest.mark.parametrize(("name", "cause"), [("p.csv", ".gnnx"), ("nowhere/p.gnnx", "no folder")])
def test_train_refuses_a_bad_name_before_it_trains(cli, tmp_path, name, cause):
    status, _, err = cli("train", "karate", "--epochs", 100_000, "-o", tmp_path / name)
    assert status == 2
    assert cause in err


def test_it_needs_no_display(tmp_path):
    environment = os.environ | {"QT_QPA_PLATFORM": "xcb", "DISPLAY": ""}
    command = "render", "tree", "--size", "300x200", "--scale", "3", "-o", tmp_path / "t.png"
    subprocess.run([sys.executable, "-m", "explorer", *command], env=environment, check=True)
    with Image.open(tmp_path / "t.png") as image:
        assert image.size == (900, 600)


@pytest.mark.parametrize("depth", [1, 9])
def test_wl_colors_are_those_of_the_round(cli, tmp_path, depth):
    cli("render", "karate", "--depth", depth, "-o", tmp_path / "k.svg")
    colors = explorer.refine(explorer.load("karate")).colors(depth)
    written = texts(tmp_path / "k.svg")
    title = written.index(f"WL colors in round {depth}")
    assert written[title - 34 : title] == list(map(str, colors))
    assert written[title + 1] == "In a node: its WL color. Beside it: its name."


def test_a_project_brings_its_model_and_heads_count_from_one(cli, project, tmp_path):
    options = "--color", "attention", "--head", 3, "--node", 11
    assert cli("render", project, *options, "-o", tmp_path / "a.svg")[0] == 0
    attention = load_project(project).run.trace.attention[0]
    weights = attention.weight[attention.target == 11, 2]
    assert {f"{weight:.2f}"[1:] for weight in weights} <= set(texts(tmp_path / "a.svg"))
    assert any("layer 1, head 3" in text for text in texts(tmp_path / "a.svg"))


def test_films_go_through_the_rounds_or_the_epochs(cli_json, project, tmp_path):
    for color, frames in (("wl", 3), ("embedding", 4), ("attention", 4)):
        cli_json("render", project, "--color", color, "--size", "600x300", "-o", tmp_path / "f.gif")
        with Image.open(tmp_path / "f.gif") as film:
            assert film.n_frames == frames


def test_another_source_gets_a_model_trained(cli, tmp_path):
    cli("render", "tree", "--color", "embedding", "--model", "gcn", "-o", tmp_path / "e.svg")
    assert any("layer 2" in text for text in texts(tmp_path / "e.svg"))


def test_bad_choices_give_one_line_and_no_file(cli, project, tmp_path):
    attention = project, "--color", "attention"
    for arguments, cause in (
        ((*attention, "--head", 0), "from 1"),
        ((*attention, "--head", 9), "only 8 heads"),
        ((*attention, "--depth", 0), "no attention"),
        ((*attention, "--depth", 3), "2 layers"),
        ((*attention, "--model", "gin"), "no attention"),
        ((*attention, "--node", "x"), "no node"),
        (("karate", "--head", 1), "goes with --color attention"),
        (("karate", "--size", "big"), "880x600"),
        (("karate", "--scale", 100), "limit"),
        (("shapes",), "shapes#0"),
        (("karate", "--pages"), ".pdf"),
        (("karate", "--picture", "tree"), "--node"),
        (("karate", "--picture", "table", "--depth", 0), "no table"),
        ((*attention, "--picture", "table"), "--color wl"),
    ):
        status, _, err = cli("render", *arguments, "-o", tmp_path / "x.png")
        assert (status, err.count("\n")) == (2, 1)
        assert cause in err
    assert list(tmp_path.iterdir()) == [project]


def test_a_projects_model_is_applied_to_any_graph_of_its_collection(cli, tmp_path):
    shapes = explorer.load("shapes")
    save_project(shapes, tmp_path / "p.gnnx", [explorer.train(shapes, "gin", epochs=0, layers=3)])
    cli("render", tmp_path / "p.gnnx#7", "--color", "embedding", "-o", tmp_path / "e.svg")
    *names, title, _, _ = texts(tmp_path / "e.svg")
    assert "layer 3 at epoch 0" in title
    assert sorted(names) == sorted(shapes[7].ids.tolist())


def test_pages_go_through_the_rounds_or_the_layers(cli_json, project, tmp_path):
    for options, count in (
        ((), 3),
        (("--depth", 1), 2),
        (("--picture", "table"), 2),
        (("--color", "embedding"), 3),
        (("--color", "attention"), 2),
    ):
        facts = cli_json("render", project, *options, "--pages", "-o", tmp_path / "p.pdf")
        pages = re.findall(rb"/Type\s*/Page\b", (tmp_path / "p.pdf").read_bytes())
        assert facts["frames"] == len(pages) == count


def test_size_title_legend_and_cropping_can_be_chosen(cli, tmp_path):
    def picture(*options):
        assert (
            cli("render", "grid", "--size", "1200x400", *options, "-o", tmp_path / "g.svg")[0] == 0
        )
        box = ElementTree.parse(tmp_path / "g.svg").getroot().get("viewBox").split()
        return list(map(int, box[2:])), [t for t in texts(tmp_path / "g.svg") if not t.isdecimal()]

    size, words = picture("--title", "A <grid>")
    assert (size, words[0]) == ([1200, 400], "A <grid>")
    size, words = picture("--title", "", "--no-legend", "--crop")
    assert (size[0] < 600, words) == (True, [])


def test_tikz_is_written_with_the_graphs_edges(cli, tmp_path):
    assert cli("render", "karate", "-o", tmp_path / "k.tex")[0] == 0
    edges = re.findall(r"draw\[link\] \((\d+)\) .+ \((\d+)\);", (tmp_path / "k.tex").read_text())
    assert {frozenset(map(int, e)) for e in edges} == set(
        map(frozenset, nx.karate_club_graph().edges)
    )


def test_the_table_and_a_tree_are_pictures(cli, tmp_path):
    (tmp_path / "path.txt").write_text("a b\nb c\n")
    source = "render", tmp_path / "path.txt", "--depth", 1, "-o", tmp_path / "p.svg"
    assert cli(*source, "--picture", "table")[0] == 0
    written = "".join(texts(tmp_path / "p.svg")).replace(" ", "")
    assert "(0,{0})(0,{00})" in written
    assert written.endswith("→02→11")
    assert cli(*source, "--picture", "tree", "--node", "b")[0] == 0
    assert texts(tmp_path / "p.svg")[-4:] == ["Node b", "1", "0", "0"]
