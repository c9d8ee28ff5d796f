import networkx as nx
import pytest

import explorer


@pytest.mark.parametrize(
    "text",
    [
        "a b\nb 007\n",
        "# note\r\na\tb\r\n\r\nb\t007",
        "\ufeffSource;Target\ra;b\rb;007\r",
        "a, b\nb, 007",
    ],
)
def test_edge_lists_as_people_save_them(tmp_path, text):
    (tmp_path / "g.txt").write_bytes(text.encode())
    graph = explorer.load(tmp_path / "g.txt")
    assert graph.ids[graph.edges].tolist() == [["a", "b"], ["b", "007"]]


def test_a_broken_line_is_named(tmp_path):
    (tmp_path / "g.txt").write_text("a b\nb c\nlonely\nc d\n")
    with pytest.raises(explorer.InputError, match=r"g\.txt.*line 3"):
        explorer.load(tmp_path / "g.txt")


def test_graphml_written_by_networkx(tmp_path):
    network = nx.DiGraph([("a", "b", {"weight": 2.5})])
    network.add_node("c", team="red")
    nx.write_graphml(network, tmp_path / "g.graphml")
    graph = explorer.load(tmp_path / "g.graphml")
    assert graph.directed
    assert graph.node_attributes["team"].tolist() == ["", "", "red"]
    assert graph.edge_attributes["weight"].tolist() == [2.5]
