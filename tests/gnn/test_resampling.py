import networkx as nx
import numpy as np
import pytest

import explorer
from explorer.models.kinds import settings_for
from explorer.runs.resampling import resample
from explorer.runs.untrained import untrained_run
from tests.support import random_graph


@pytest.mark.parametrize("directed", [False, True])
def test_a_sample_lies_within_the_full_neighborhood(directed):
    graph = random_graph(60, 300, directed=directed)
    run = untrained_run(graph, settings_for("sage"))
    drawn = resample(run, graph, 7, fan_out=2, samples=4)
    np.testing.assert_allclose(
        drawn.full.embedding, explorer.apply(run, graph).embeddings[2][7], atol=1e-6
    )
    reference = (nx.DiGraph if directed else nx.Graph)(graph.edges[:, ::-1].tolist())
    for depth, hop in enumerate(drawn.full.hops, start=1):
        assert set(hop.nodes) == nx.descendants_at_distance(reference, 7, depth)
    for sample in drawn.samples:
        assert len(sample.hops[0].edges) == 2
        assert all(reference.has_edge(v, u) for hop in sample.hops for u, v in hop.edges)
    assert len(set(drawn.shifts)) == 4
    assert resample(run, graph, 7, fan_out=100).shifts[0] == 0


def test_only_graphsage_samples():
    graph = random_graph(5, 5)
    with pytest.raises(explorer.InputError, match="GAT does not sample"):
        resample(untrained_run(graph, settings_for("gat")), graph, 0)
