from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from explorer import Graph
from explorer.gnn.sampling import sample_block
from tests.support import graphs


@given(graphs(min_nodes=1), st.integers(0, 4))
def test_each_node_draws_different_neighbors(graph, fan_out):
    nodes = np.arange(graph.node_count)[::-2]
    block = sample_block(graph.structure.incoming, nodes, fan_out, np.random.default_rng(0))
    assert block.nodes[: len(nodes)].tolist() == nodes.tolist()
    assert len(set(block.nodes)) == len(block.nodes)
    for node, row in zip(nodes, block.adjacency.toarray(), strict=True):
        drawn, neighbors = set(block.nodes[row == 1]), set(graph.structure.neighbors(node))
        assert drawn <= neighbors
        assert len(drawn) == row.sum() == min(len(neighbors), fan_out or len(neighbors))


def test_every_subset_is_as_likely():
    graph = Graph.from_edges([(u, v) for u in range(5) for v in range(5, 10_005)], directed=True)
    nodes, random = np.arange(5, 10_005), np.random.default_rng(0)
    pairs = sample_block(graph.structure.incoming, nodes, 2, random).adjacency.indices
    counts = Counter(map(frozenset, pairs.reshape(-1, 2).tolist()))
    assert len(counts) == 10
    assert all(900 < count < 1100 for count in counts.values())
