import networkx as nx
import pytest

import explorer


@pytest.mark.parametrize(
    "call",
    [
        explorer.train,
        lambda graph: explorer.export(graph, "g.graphml"),
        lambda graph: explorer.save_project(graph, "g.gnnx"),
    ],
)
def test_a_networkx_graph_is_refused_with_the_way_to_convert_it(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(explorer.InputError, match="from_networkx"):
        call(nx.path_graph(3))
    assert not list(tmp_path.iterdir())
