import csv

import numpy as np

import explorer

# The list counts a loop each time that a file has it, and opening merges repeated edges.
REPEATED_LOOPS = {"graphml/osmnx_piedmont.graphml": 3, "xlsx/peer_e_kamil_edges.xlsx": 1}


def test_every_sample_has_its_counts_and_direction(data_folder):
    with (data_folder / "formats/expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    found, expected = {}, {}
    for row in rows:
        graph = explorer.load(data_folder / "formats" / row["file"])
        pairs = graph.as_undirected().edge_count - graph.self_loop_count
        found[row["file"]] = (graph.node_count, pairs, graph.self_loop_count, graph.directed)
        counts = [int(row[name] or 0) for name in ("nodes", "linked_pairs", "self_loops")]
        counts[2] -= REPEATED_LOOPS.get(row["file"], 0)
        expected[row["file"]] = (*counts, row["directed"].startswith(("yes", "mixed")))
    assert found == expected


def test_names_attributes_and_positions_come_along(data_folder):
    def load(name, **choices):
        return explorer.load(data_folder / "formats" / name, **choices)

    lite = load("gexf/gephilite_Les Miserables.gexf")
    assert (lite.node_name(0), lite.positions[0].tolist()) == ("Valjean", [-87.93029, 6.8120565])
    assert lite.edge_attributes["weight"][:2].tolist() == [1, 8]
    assert load("graphml/osmnx_piedmont.graphml").positions[0, 0] == -122.2476037
    yed = load("graphml/yed_nested_groups.graphml")
    assert [yed.node_name(node) for node in range(3)] == ["Ivrea", "Turin", "Northern Italy"]
    assert yed.positions[0, 0] == 35
    assert load("pajek/USAir97.net").positions[1].tolist() == [0.4830, -0.1014]
    assert set(load("pajek/polBooks.paj").attribute("position")) == {1, 2, 3}
    assert load("gml/football.gml").attribute("value")[0] == 7
    assert load("cyjs/cytoscapejs_flat_elements.json").node_name(0) == "PCNA"
    assert load("json/nx_edges_germany50.json").positions.shape == (50, 2)
    pages = load(
        "csv/musae_facebook_edges.csv",
        node_table=data_folder / "formats/csv/musae_facebook_target.csv",
    )
    assert pages.attribute("page_name")[0] == "The Voice of China 中国好声音"
    assert pages.ids[pages.edges[0]].tolist() == ["0", "18427"]


def test_cora_is_the_same_from_linqs_and_from_npz(data_folder):
    graphs = [explorer.load(data_folder / n) for n in ("linqs/cora.tgz", "formats/npz/cora.npz")]
    facts = []
    for graph in graphs:
        order = np.argsort(graph.ids)
        assert (graph.features.shape, graph.features.sum()) == ((2708, 1433), 49216)
        degrees = graph.as_undirected().structure.degrees
        facts.append((graph.attribute("target")[order].tolist(), degrees[order].tolist()))
    assert facts[0] == facts[1]


def test_a_folder_that_holds_only_an_archive_opens_as_that_archive(data_folder):
    assert explorer.load(data_folder / "linqs").node_count == 2708
