from dataclasses import replace

import pytest

from explorer import Graph
from explorer.errors import InputError
from explorer.graph.edge_edits import edge_text, set_edge_text


def two_edges(**attributes):
    return Graph.from_edges([(0, 1), (1, 2)], edge_attributes=attributes)


@pytest.mark.parametrize(
    ("attributes", "text", "expected"),
    [
        ({"bond": ["single", "single"]}, "2", {"bond": ["double", "single"]}),
        ({"label": [0, 1]}, "7", {"label": [7, 1]}),
        ({"label": [0, 1]}, "x", {"label": ["x", "1"]}),
        (
            {"label": ["a", "b"], "weight": [1, 2]},
            "−4, c",
            {"label": ["c", "b"], "weight": [-4, 2]},
        ),
        ({"label": ["a", ""]}, "", {}),
    ],
)
def test_typed_values_go_where_the_graph_keeps_them(attributes, text, expected):
    graph = two_edges(**attributes)
    edited, undo = set_edge_text(graph, 0, text).apply(graph)
    assert {key: column.tolist() for key, column in edited.edge_attributes.items()} == expected
    assert edge_text(undo.apply(edited)[0], 0) == edge_text(graph, 0)


def test_a_coded_label_is_shown_and_typed_by_its_name():
    names = {("edge", "label"): {"0": "aromatic", "1": "single", "2": "double"}}
    graph = replace(two_edges(label=[0, 1]), value_names=names)
    assert edge_text(graph, 0) == "aromatic"
    for text, code in (("double", 2), ("1", 1)):
        assert set_edge_text(graph, 0, text).apply(graph)[0].edge_attributes["label"][0] == code


@pytest.mark.parametrize("text", ["inf", "nan", "2,5"])
def test_what_is_no_plain_weight_is_refused(text):
    with pytest.raises(InputError, match=text):
        set_edge_text(two_edges(), 0, text)
