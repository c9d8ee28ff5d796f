from pathlib import Path

import numpy as np
import pytest

import explorer
from explorer.files.sources import describe
from explorer.files.tables.pasted import parse_edge_list
from tests.files.samples import named_edges, workbook


@pytest.mark.parametrize(
    "text",
    [
        "NA b\nb 007\n",
        "# note\r\nNA\tb\r\n\r\nb\t007",
        "\ufeffSource;Target\rNA;b\rb;007\r",
        "NA, b\nb, 007",
        'sep=;\n"from";"to"\n"NA";"b"\n;\n"b";"007"\n',
        "Calls in March\n\nSource,Target\nNA,b\nb,007\n",
        "id,valid_from,valid_to,user_from,user_to\n1,3,4,NA,b\n2,5,6,b,007\n",
        "to|from\nb|NA\n007|b\n",
        "score,gene2,gene1\n0.5,b,NA\n0.25,007,b\n",
    ],
)
def test_edge_lists_as_people_save_them(read, text):
    assert named_edges(read("g.txt", text)) == [["NA", "b"], ["b", "007"]]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", "→ Bob"),
        ("utf-8", "Иван ß"),
        ("utf-16", "José 中国"),
        ("cp1252", "Ångström José Müller François Zoë"),
        ("cp1251", "Иван Мария Ольга Сергей Анна"),
        ("cp932", "田中 さくら 鈴木 タロウ 高橋"),
    ],
)
def test_encodings(read, encoding, names):
    first, *others = names.split()
    text = "Source,Target\n" + "".join(f"{first},{other}\n" for other in others)
    assert read("g.csv", text.encode(encoding)).ids.tolist() == names.split()


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("g.csv", "from,to\n" + "a,b\n" * 2000 + "{},a\n"),
        ("g.txt", "{} a {{'weight': 2}}\n"),
        ("g.net", '*Vertices 1\n1 "{}"\n'),
        ("g.json", '{{"nodes": [{{"id": "{}"}}]}}'),
    ],
    ids=["table", "networkx", "pajek", "json"],
)
@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1250", "Łukasz"), ("cp1251", "Иван"), ("shift_jis", "田中"), ("utf-16-le", "Jiří")],
)
def test_an_encoding_is_certain_or_the_guess_is_told(read, file, text, encoding, name):
    content = text.format(name).encode(encoding)
    graph = read(file, content)
    read_as = max(map(graph.node_name, range(graph.node_count)), key=len)
    if encoding.startswith("utf"):
        assert read_as == name
    else:
        assert f"check that {read_as!r} is right" in describe(graph)
    graph = read(file, content, encoding=encoding)
    assert name in map(graph.node_name, range(graph.node_count))
    assert "guess" not in describe(graph)


def test_a_guess_at_the_node_table_is_told_too(read, tmp_path):
    (tmp_path / "n.csv").write_bytes("id,name\na,José\n".encode("cp1252"))
    assert "'José'" in describe(read("g.csv", "from,to\na,b\n", node_table=tmp_path / "n.csv"))


@pytest.mark.parametrize("encoding", ["utf_8", "klingon", "hex", "utf_16"])
def test_a_wrong_encoding_is_refused(read, encoding):
    with pytest.raises(explorer.InputError, match="encoding"):
        read("g.csv", b"Jos\xe9,a\n", encoding=encoding)


@pytest.mark.parametrize("suffix", [".xls", ".ods"])
def test_other_kinds_of_workbook(suffix):
    graph = explorer.load(Path(__file__).with_name("workbooks") / f"calls{suffix}")
    assert named_edges(graph) == [["007", "2"], ["2", "Zoë"]]
    assert graph.edge_attributes["weight"].tolist() == [1.5, 2]
    assert sorted(graph.attribute("team")) == ["blue", "red", "red"]


def test_a_rare_encoding_can_be_named(read):
    assert read("g.csv", "Łukasz,Jiří\n".encode("cp1250"), encoding="cp1250").ids[1] == "Jiří"


@pytest.mark.parametrize(
    ("separator", "cells", "numbers"),
    [
        (";", ["1,5", "1,234"], [1.5, 1.234]),
        (";", ["1.234,5", "-2"], [1234.5, -2]),
        (",", ['"1,234.5"', "−2"], [1234.5, -2]),
        ("\t", ["1 234,5", "#DIV/0!"], [1234.5, np.nan]),
        (",", ["NA", "1e3"], [np.nan, 1000]),
    ],
)
def test_numbers(read, separator, cells, numbers):
    rows = [["from", "to", "Weight"], ["a", "b", cells[0]], ["b", "c", cells[1]]]
    graph = read("g.csv", "\n".join(map(separator.join, rows)))
    np.testing.assert_array_equal(graph.edge_attributes["weight"], numbers)


def test_a_number_with_two_readings_is_not_guessed(read):
    text = 'from,to,weight\na,b,"1,234"\n'
    assert "kept as text" in describe(read("g.csv", text))
    assert read("g.csv", text, decimal=".").edge_attributes["weight"] == 1234
    assert read("g.csv", text, decimal=",").edge_attributes["weight"] == 1.234


def test_one_line_says_what_was_read_and_merged(read):
    assert describe(read("g.csv", "Calls\nfrom,to\na,b\nb,a\nb,b\n")) == (
        "g: 2 nodes, 2 edges, undirected; 1 self-loop; 1 repeated edge merged; "
        "edges from 'from' and 'to'; skipped 'Calls'."
    )


@pytest.mark.parametrize("pair", [("Ann", "ANN"), ("7", "7.0"), ("Zoë", "Zoe\u0308")])
def test_ids_that_look_alike_stay_apart_and_are_pointed_out(read, pair):
    graph = read("g.csv", "from,to\n{},x\nx,{}\n".format(*pair))
    assert graph.node_count == 3
    assert "look alike" in describe(graph)


def test_a_large_table_with_quotes_here_and_there(read):
    rows = [f'"a\n{at}",b{at}' if at % 997 == 0 else f"a{at},b{at}" for at in range(30_000)]
    text = "from,to\n" + "\n".join(rows)
    graph = read("g.csv", text)
    assert (graph.node_count, graph.ids[2 * 29_910]) == (60_000, "a\n29910")
    with pytest.raises(explorer.InputError, match="line 30033:"):
        read("g.csv", text + "\nlonely")


def test_a_node_table_gives_order_attributes_and_positions(read, tmp_path):
    (tmp_path / "n.csv").write_text("team;who;x;y\nred;c;0,5;1\nblue;a;2;3\nred;d;4;5\nred;b;6;7\n")
    graph = read("g.csv", "from,to\na,b\nb,c\n", node_table=tmp_path / "n.csv")
    assert graph.ids.tolist() == ["c", "a", "d", "b"]
    assert named_edges(graph) == [["a", "b"], ["b", "c"]]
    assert graph.attribute("team").tolist() == ["red", "blue", "red", "red"]
    assert graph.positions[0].tolist() == [0.5, 1]
    assert "1 node in the node table only" in describe(graph)


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        ("id,k\n1,x\n1,y\n", "n.csv: line 3: column 'id' has a second row for '1'"),
        ("id,k\nn1,x\nn2,y\n", "such as 'n1', is a node of the graph, such as '1'"),
    ],
)
def test_a_node_table_that_does_not_fit(read, tmp_path, nodes, cause):
    (tmp_path / "n.csv").write_text(nodes)
    with pytest.raises(explorer.InputError, match=cause):
        read("g.csv", "from,to\n1,2\n", node_table=tmp_path / "n.csv")


def test_a_workbook_with_a_cover_and_a_sheet_of_nodes(read):
    content = workbook(
        {
            "Cover": [["Our study"]],
            "Nodes": [["id", "k"], [2, "x"], ["007", "y"]],
            "March": [["from", "to"], ["007", 2]],
            "April": [["from", "to"], [2, 2]],
        }
    )
    graph = read("g.xlsx", content)
    assert (named_edges(graph), graph.attribute("k").tolist()) == ([["007", "2"]], ["x", "y"])
    assert read("g.xlsx", content, sheet="April", node_table="").ids.tolist() == ["2"]
    with pytest.raises(explorer.InputError, match="no sheet 'May'"):
        read("g.xlsx", content, sheet="May")


def test_a_matrix_in_another_order_and_with_a_gap(read):
    graph = read("m.csv", ",a,b,c\nc,NA,2,0\na,0,1,\nb,1,0,2\n")
    np.testing.assert_array_equal(graph.to_scipy().toarray(), [[0, 1, 0], [1, 0, 2], [0, 2, 0]])


@pytest.mark.parametrize(
    "text", ["a b\nb c", "a-b-c", "a - b, b - c", "[('a', 'b'), ('b', 'c')]", "a -> b\nb → c"]
)
def test_typed_edges(text):
    graph = parse_edge_list(text)
    assert (named_edges(graph), graph.directed) == ([["a", "b"], ["b", "c"]], ">" in text)
