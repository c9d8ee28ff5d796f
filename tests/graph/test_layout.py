import networkx as nx
import numpy as np
from hypothesis import given
from scipy.spatial.distance import pdist

import explorer
from tests.support import graphs, random_graph


def test_a_cycle_comes_out_round():
    positions = explorer.layout(explorer.Graph.from_edges(list(nx.cycle_graph(12).edges)))
    radii = np.linalg.norm(positions - positions.mean(axis=0), axis=1)
    assert radii.std() < 0.01 * radii.mean()


@given(graphs())
def test_small_graphs_have_no_overlaps(graph):
    positions = explorer.layout(graph)
    assert positions.shape == (graph.node_count, 2)
    assert (pdist(positions) > 0.5).all()


def test_a_large_layout_is_seeded():
    graph = random_graph(500, 1500)
    np.testing.assert_array_equal(explorer.layout(graph), explorer.layout(graph))
