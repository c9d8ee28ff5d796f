"""Tables of nodes and labels find their edges, and are joined on the right column."""

import pytest

import explorer
from explorer.files.previewing import plan_opening
from explorer.files.sources import describe
from explorer.work import finish
from tests.support import CASES

PATH = "0 1\n1 2\n2 3\n"


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return tmp_path

    return write


def by_id(graph, name="target"):
    return dict(zip(graph.ids.tolist(), graph.attribute(name).tolist(), strict=True))


def test_of_two_columns_that_match_the_one_called_an_id_wins():
    graph = explorer.load(CASES / "id_column")
    assert by_id(graph) == {"0": "a", "1": "a", "2": "b", "3": "b"}
    assert "nodes from 'nodes.csv', joined on 'new_id'" in describe(graph)


def test_the_whole_column_counts_not_its_first_rows_or_its_name(folder):
    edges = "".join(f"{at} {at + 1}\n" for at in range(199))
    nodes = "id,code,target\n" + "".join(f"{2 * at},{at},c{at}\n" for at in range(200))
    graph = explorer.load(folder({"edges.txt": edges, "nodes.csv": nodes}))
    assert (graph.node_count, by_id(graph)["198"]) == (200, "c198")


def test_columns_that_match_equally_are_asked_about(folder):
    nodes = "target,posts,rank\na,3,0\na,2,1\nb,1,2\nb,0,3\n"
    path = folder({"edges.txt": PATH, "nodes.csv": nodes})
    with pytest.raises(explorer.InputError, match=r"id_column='posts'.*id_column='rank'"):
        explorer.load(path)
    assert by_id(explorer.load(path, id_column="rank"))["0"] == "a"


def test_a_column_that_matches_by_chance_is_asked_about(folder):
    path = folder({"edges.txt": PATH, "nodes.csv": "id,posts\np,3\nq,20\nr,11\ns,40\n"})
    with pytest.raises(explorer.InputError, match="names 1 of 4 nodes"):
        explorer.load(path)


@pytest.mark.parametrize(
    ("edges", "nodes"),
    [
        (PATH, ",score,target\n0,9,a\n1,8,a\n2,7,b\n3,6,b\n"),
        (PATH, "id,target\n0.0,a\n1.0,a\n2.0,b\n3.0,b\n"),
        ("0.0 1.0\n1.0 2.0\n2.0 3.0\n", "id,target\n0,a\n1,a\n2,b\n3,b\n"),
    ],
)
def test_ids_as_pandas_saves_them(folder, edges, nodes):
    graph = explorer.load(folder({"edges.txt": edges, "nodes.csv": nodes}))
    assert (graph.edge_count, graph.attribute("target").tolist()) == (3, list("aabb"))


@pytest.mark.parametrize(
    ("edges", "labels", "text"),
    [
        ("edges.txt", "labels.txt", "3 7\n2 7\n1 5\n0 5\n"),
        ("graph.txt", "labels.txt", "5\n5\n7\n7\n"),
        ("mail.edgelist", "mail_labels.csv", "target\n5\n5\n7\n7\n"),
        ("mail.edgelist", "labels-mail.txt", "node target\n0 5\n1 5\n2 7\n3 7\n"),
        ("mail_edges.txt", "mail_target.csv", "id,target\n0,5\n1,5\n2,7\n3,7\n"),
        ("email-Eu-core.txt", "email-Eu-core-department-labels.txt", "0 5\n1 5\n2 7\n3 7\n"),
    ],
)
def test_labels_beside_the_edges(folder, edges, labels, text):
    path = folder({edges: PATH, labels: text})
    expected = {"0": 5, "1": 5, "2": 7, "3": 7}
    assert by_id(explorer.load(path)) == expected
    assert by_id(explorer.load(path / edges, node_table=path / labels)) == expected
    assert f"node table: '{labels}'" in describe(explorer.load(path / edges))
    for name in (edges, labels):
        opening = finish(plan_opening([path / name]))
        assert (opening.path.name, opening.node_table.name) == (edges, labels)


def test_a_column_of_words_labels_nodes_counted_from_one(folder):
    graph = explorer.load(folder({"edges.txt": "3 2\n2 1\n", "labels.txt": "red\nred\nblue\n"}))
    assert by_id(graph) == {"1": "red", "2": "red", "3": "blue"}


@pytest.mark.parametrize(
    ("text", "cause"), [("5\n5\n7\n", "one column and 3 rows"), ("0 5\n0 6\n", "second row")]
)
def test_labels_that_do_not_fit_are_told_and_the_edges_open(folder, text, cause):
    graph = explorer.load(folder({"edges.txt": PATH, "labels.txt": text}))
    assert (graph.edge_count, dict(graph.node_attributes)) == (3, {})
    assert "could not join labels.txt" in describe(graph)
    assert cause in describe(graph)


def test_the_labels_of_other_things_are_left_alone(folder):
    path = folder({"mail.txt": PATH, "web_labels.txt": "0 1\n", "edge_labels.txt": "1\n1\n2\n"})
    assert "labels" not in describe(explorer.load(path / "mail.txt"))


def test_rows_without_an_id_are_skipped_and_counted(folder):
    nodes = "party,handle\nred,NA\nblue,a\nred,\nred,b\nblue,NA\n"
    graph = explorer.load(folder({"edges.txt": "a b\n", "nodes.csv": nodes}))
    assert by_id(graph, "party") == {"a": "blue", "b": "red"}
    assert "skipped 3 rows without an id" in describe(graph)


def test_lists_of_labels_are_a_target_each(folder):
    graph = explorer.load(folder({"edges.txt": PATH, "labels.txt": "0 10 2\n1 2\n2 10\n3 2 10\n"}))
    assert {name: column.tolist() for name, column in graph.node_attributes.items()} == {
        "target 2": [1, 1, 0, 1],
        "target 10": [1, 0, 1, 1],
    }


def test_two_features_are_not_a_decimal_comma(folder):
    graph = explorer.load(
        folder({"edges.txt": "a b\n", "nodes.csv": 'id,feat\na,"1,0"\nb,"0,2"\n'})
    )
    assert graph.features.tolist() == [[1, 0], [0, 2]]


def test_a_table_of_molecules_can_describe_the_nodes(folder):
    path = folder({"pairs.csv": "from,to\na,b\n", "drugs.csv": "id,smiles\na,CCO\nb,CC\n"})
    opening = finish(plan_opening([path / "drugs.csv", path / "pairs.csv"]))
    assert (opening.path.name, opening.node_table.name) == ("pairs.csv", "drugs.csv")
