"""What a verdict says of labels that WL was not given, and of structures without those it was."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import explorer
from explorer.wl.comparison import shuffled_copy

HEXAGON = [(node, (node + 1) % 6) for node in range(6)]
TRIANGLES = [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)]


def labeled(edges, kinds):
    return explorer.Graph.from_edges(edges, node_attributes={"kind": list(kinds)})


@pytest.mark.parametrize("seed", range(20))
def test_many_weak_labels_match_exactly_when_networkx_says_so(seed):
    """Each column marks one node at most, so the first few pin nothing down."""
    random = np.random.default_rng(seed)
    table = np.zeros((6, 30))
    table[random.integers(6, size=3), random.integers(30, size=3)] = [1, 2, np.nan]
    tables = table, table[random.permutation(6)] if seed % 2 else np.roll(table, seed, axis=0)
    graphs, networks = [], []
    for each in tables:
        columns = {f"c{at}": column for at, column in enumerate(each.T)}
        graphs.append(explorer.Graph.from_edges(HEXAGON, node_attributes=columns))
        networks.append(nx.Graph(HEXAGON))
        nx.set_node_attributes(networks[-1], dict(enumerate(map(str, each))), "row")
    result = explorer.compare(*graphs)
    assert result.labels_match == nx.vf2pp_is_isomorphic(*networks, node_label="row")
    if result.labels_match:
        assert np.array_equal(tables[0], tables[1][result.images], equal_nan=True)


def test_the_one_column_that_differs_among_many_is_named():
    random = np.random.default_rng(0)
    columns = {f"c{at}": random.random(4) for at in range(50)}
    left = explorer.Graph.from_edges([(0, 1), (1, 2), (2, 3)], directed=True)
    right = replace(left, node_attributes=columns | {"c41": np.zeros(4)})
    result = explorer.compare(replace(left, node_attributes=columns), shuffled_copy(right))
    assert [label.name for label in result.unmatched] == ["c41"]


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_features_match_whatever_their_form_and_the_sign_of_a_zero(form):
    values = np.eye(6, dtype=np.float32)
    left = explorer.Graph.from_edges(HEXAGON, features=np.where(values, values, -0.0))
    right = explorer.Graph.from_edges(HEXAGON, features=form(values))
    assert explorer.compare(left, shuffled_copy(right)).labels_match
    other = explorer.Graph.from_edges(HEXAGON, features=form(values[[1, 0, 2, 3, 4, 5]]))
    assert explorer.compare(right, other).labels_match is False


@pytest.mark.parametrize(
    ("edges", "limit", "matches", "headline", "ending"),
    [
        (HEXAGON, 10**6, True, "Different with these labels,", "the graphs are isomorphic."),
        (TRIANGLES, 10**6, False, "Different,", "nor without them."),
        (HEXAGON[:-1], 0, False, "Different,", "nor without them."),
        (TRIANGLES, 0, None, "Different with these labels,", "is left open."),
    ],
)
def test_a_difference_with_labels_says_whether_the_structures_match(
    edges, limit, matches, headline, ending
):
    left, right = labeled(HEXAGON, "aaaaab"), labeled(edges, "aaaabb")
    result = explorer.compare(left, right, start="kind", limit=limit)
    assert result.structures_match is matches
    assert result.headline.startswith(headline)
    assert result.sentence.endswith(ending)
