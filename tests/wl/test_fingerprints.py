import networkx as nx
import numpy as np
from hypothesis import given

import explorer
from explorer import Collection
from explorer.graph.generators import generate
from explorer.wl.comparison import shuffled_copy
from explorer.wl.fingerprints import fingerprints
from explorer.wl.rows import rows_of
from tests.support import graphs, partition, random_graph


def fingerprints_of(members):
    collection = Collection.of(members)
    rows = rows_of(collection.union.structure)
    marks = np.split(fingerprints(rows.starts, rows.targets), collection.offsets[1:-1])
    return [tuple(sorted(of_graph)) for of_graph in marks]


def cubic(nodes, seeds):
    return [generate("regular", nodes=nodes, degree=3, seed=seed) for seed in seeds]


@given(graphs())
def test_the_order_of_nodes_does_not_matter(graph):
    first, second = fingerprints_of([graph, shuffled_copy(graph)])
    assert first == second


def test_nor_does_it_where_the_search_stops_early():
    graph = random_graph(400, 1500)
    assert len(set(fingerprints_of([shuffled_copy(graph, seed) for seed in range(3)]))) == 1


def test_regular_graphs_are_told_apart_without_a_search():
    (group,) = explorer.lookalikes(Collection.of(members := cubic(20, range(50))))
    assert len(set(fingerprints_of(members))) == len(group.copies) == 50


def test_copies_among_regular_graphs_are_those_of_networkx():
    members = cubic(8, range(25))
    networks = [graph.to_networkx() for graph in members]
    expected = [[nx.is_isomorphic(a, b) for a in networks].index(True) for b in networks]
    (group,) = explorer.lookalikes(Collection.of(members))
    found = np.empty(len(members), int)
    for number, copies in enumerate(group.copies):
        found[list(copies)] = number
    assert partition(found.tolist()) == partition(expected)


def test_many_different_components_are_matched_with_little_effort():
    left, other = (Collection.of(cubic(20, range(first, first + 100))).union for first in (0, 1))
    assert explorer.compare(left, shuffled_copy(left), limit=5_000_000).verdict == "isomorphic"
    assert explorer.compare(left, other, limit=5_000_000).verdict == "fooled"
