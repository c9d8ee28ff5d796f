from dataclasses import replace

import numpy as np

import explorer
from explorer import Graph
from explorer.graph.collection import Collection
from explorer.graph.edits import append
from explorer.graph.value_edits import remove_attribute, set_value
from explorer.graph.value_names import coded, named_categories
from explorer.looks.attributes import graph_look
from explorer.looks.theme import LIGHT


def named(*names):
    graph = Graph.from_edges([(0, 1), (1, 2)], node_attributes={"target": [1, 0, 1]})
    return replace(graph, value_names={("node", "target"): coded(names)})


def shown(data):
    return named_categories(data, "target").names


def test_names_survive_edits_subgraphs_collections_and_saving(tmp_path):
    graph = named("zebra", "ant")
    assert named_categories(graph, "target").codes.tolist() == [1, 0, 1]
    assert shown(graph.subgraph(np.array([0]))) == ("ant",)
    assert shown(append(graph, edges=[(0, 2)]).apply(graph)[0]) == ("zebra", "ant")
    painted, _ = set_value(graph, "target", np.array([2]), "bee").apply(graph)
    assert shown(painted) == ("zebra", "ant", "bee")
    both = Collection.of([graph, graph]).with_member(0, graph)
    explorer.save_project(both, tmp_path / "p.gnnx")
    assert shown(explorer.load(tmp_path / "p.gnnx")[1]) == ("zebra", "ant")


def test_names_go_where_they_would_mislead():
    graph = named("zebra", "ant")
    assert shown(Collection.of([graph, named("cat", "dog")])) == ("0", "1")
    without, undo = remove_attribute(graph, "target").apply(graph)
    assert not without.value_names
    assert shown(undo.apply(without)[0]) == ("zebra", "ant")


def test_the_graph_tab_shows_them():
    look = graph_look(named("zebra", "ant"), "target", LIGHT)
    assert [swatch.label for swatch in look.legend.swatches] == ["ze: zebra", "an: ant"]
    assert look.describe(0) == "ant"


def test_coras_topics_agree_with_those_of_linqs(data_folder):
    def sizes(graph):
        classes = named_categories(graph, "target")
        names = (name.replace("_", " ") for name in classes.names)
        return dict(zip(names, np.bincount(classes.codes).tolist(), strict=True))

    assert sizes(explorer.load("cora")) == sizes(explorer.load(data_folder / "linqs/cora.tgz"))


def test_a_tu_set_takes_its_names_from_its_readme(data_folder):
    mutag = explorer.load("mutag")
    assert named_categories(mutag, "label").names == ("C", "N", "O", "F", "I", "Cl", "Br")
    assert named_categories(mutag[0], "label", "edge").names == ("aromatic", "single", "double")
    assert mutag.union.attribute("label").max() == 6
