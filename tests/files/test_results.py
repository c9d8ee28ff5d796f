import csv
from collections import Counter

import networkx as nx
import numpy as np
import pytest

import explorer
from explorer import Collection, Graph, InputError
from explorer.api.results import export_table, table
from tests.support import partition

IDS = ["007", "NA", "<b>", 'a,"b"', "é"]
GRAPH = Graph.from_edges(
    [(0, 1), (1, 2), (2, 3), (3, 4)], ids=IDS, node_attributes={"target": ["x", "x", "", "y", "y"]}
)


def written(columns, folder):
    export_table(columns, folder / "t.csv")
    with (folder / "t.csv").open(encoding="utf-8-sig", newline="") as rows:
        return list(csv.DictReader(rows))


@pytest.fixture(scope="module")
def run():
    return explorer.train(GRAPH, "gat", epochs=3, heads=2)


def test_colors_have_a_column_per_round(tmp_path):
    rows = written(table(GRAPH, "colors"), tmp_path)
    assert list(rows[0]) == ["id", "round_0", "round_1", "round_2"]
    assert [row["id"] for row in rows] == IDS
    assert partition([int(row["round_2"]) for row in rows]) == [0, 1, 2, 1, 0]


def test_of_very_many_rounds_the_stable_one_is_kept():
    columns = table(Graph.from_networkx(nx.path_graph(1001)), "colors")
    assert len(columns) == 102
    assert len(set(columns["round_500"].tolist())) == 501


def test_embeddings_read_back_exactly(run, tmp_path):
    rows = written(table(GRAPH, "embeddings", run), tmp_path)
    back = [[row[f"layer_1_{at}"] for at in range(16)] for row in rows]
    np.testing.assert_array_equal(np.array(back, np.float32), run.trace.embeddings[1])


def test_predictions_come_with_labels_only_where_those_apply(run, tmp_path):
    rows = written(table(GRAPH, "predictions", run), tmp_path)
    assert [(row["actual"], row["split"]) for row in rows[1:3]] == [("x", "train"), ("", "")]
    assert all(float(row[f"p_{row['predicted']}"]) >= 0.5 for row in rows)
    assert "actual" not in table(GRAPH.subgraph(np.arange(5)[::-1]), "predictions", run)


def test_attention_is_what_the_target_gives_to_the_source(run, tmp_path):
    rows, totals = written(table(GRAPH, "attention", run), tmp_path), Counter()
    for row in rows:
        totals[row["layer"], row["head"], row["target"]] += float(row["weight"])
    assert {key[:2] for key in totals} == {("1", "1"), ("1", "2"), ("2", "1")}
    np.testing.assert_allclose(list(totals.values()), 1, rtol=1e-6)
    assert {row["source"] for row in rows if row["target"] == "007"} == {"007", "NA"}


def test_a_collection_says_which_graph_each_row_is_of():
    pair = Collection.of([GRAPH, GRAPH.subgraph(np.arange(2))], {"target": ["long", "short"]})
    assert table(pair, "colors")["graph"].tolist() == [0] * 5 + [1] * 2
    columns = table(pair, "predictions", explorer.train(pair, "gin", epochs=1))
    assert (columns["graph"].tolist(), columns["actual"].tolist()) == ([0, 1], ["long", "short"])


def test_a_table_that_cannot_be_made_says_why():
    unlabeled = explorer.train(GRAPH, "sage", target="none", epochs=1)
    for kind, run, cause in (
        ("nope", None, "Choose from"),
        ("embeddings", None, "needs a trained model"),
        ("attention", unlabeled, "Only GAT"),
        ("predictions", unlabeled, "without labels"),
    ):
        with pytest.raises(InputError, match=cause):
            table(GRAPH, kind, run)
