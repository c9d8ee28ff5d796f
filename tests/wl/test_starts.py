"""Closed walks, cycles and eigenvectors against dense formulas and networkx, and as inputs."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import explorer
from explorer import Collection, Graph, InputError
from explorer.arrays import dense
from explorer.graph.gallery import GALLERY
from explorer.inputs.reach import input_reach
from explorer.inputs.recipe import Recipe
from explorer.wl import walks
from explorer.wl.starts import STARTS
from explorer.work import finish


def values(name, graph):
    return finish(STARTS[name].values(graph.structure))


def random_graph(seed, directed=False, nodes=10):
    edges = np.random.default_rng(seed).integers(nodes, size=(8 + 6 * seed, 2))
    return Graph.from_edges(edges, nodes, directed=directed)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_counts_are_exact(seed, directed, monkeypatch):
    monkeypatch.setattr(walks, "_STEPS_PER_BLOCK", 200)
    graph = random_graph(seed, directed)
    matrix = graph.structure.incoming.toarray().astype(np.int64)
    powers = [np.linalg.matrix_power(matrix, length).diagonal() for length in range(1, 9)]
    np.testing.assert_array_equal(values("walks", graph).T, powers)
    cycles = np.zeros((10, 7), dtype=int)
    for cycle in nx.simple_cycles(nx.Graph(graph.edges.tolist()), length_bound=6):
        cycles[cycle, len(cycle)] += 1
    np.testing.assert_array_equal(values("cycles", graph), cycles[:, 3:])


def test_counts_beyond_a_float_are_exact_and_those_beyond_64_bits_are_refused():
    complete = Graph.from_networkx(nx.complete_graph(250))
    assert values("walks", complete)[0, 7] == (249**8 + 249) // 250
    with pytest.raises(InputError, match="too dense"):
        values("walks", Graph.from_edges(np.argwhere(np.tri(600, k=-1))))


@pytest.mark.parametrize(
    ("name", "words"), [("walks", "limit is"), ("cycles", "limit is"), ("spectral", "3,000 nodes")]
)
def test_limits_are_refused_before_any_work(name, words):
    star = Graph.from_edges(np.c_[np.zeros(60_000, int), np.arange(1, 60_001)])
    with pytest.raises(InputError, match=words):
        next(STARTS[name].values(star.structure))


def test_eigenvectors_are_those_of_each_component():
    parts = [nx.lollipop_graph(4, 5), nx.path_graph(3), nx.empty_graph(1), nx.tadpole_graph(5, 4)]
    collection = Collection.of(map(Graph.from_networkx, parts))
    found = values("spectral", collection.union)
    for at, part in enumerate(parts):
        vectors, laplacian = found[collection.nodes(at)], nx.laplacian_matrix(part).toarray()
        lowest = np.r_[np.linalg.eigvalsh(laplacian)[1:], 0, 0, 0, 0][:4]
        np.testing.assert_allclose(laplacian @ vectors, vectors * lowest, atol=1e-7)
        np.testing.assert_allclose((vectors**2).mean(axis=0), lowest > 0, atol=1e-7)


def test_wl_starts_from_counts_unless_an_attribute_has_their_name():
    pair = GALLERY["triangles"].build()
    for start in ("triangles", "walks", "cycles"):
        result = explorer.compare(*pair, start=start)
        assert (result.verdict, result.round) == ("different", 0)
        assert "labels" not in result.sentence
    named = [replace(graph, node_attributes={"triangles": np.ones(6)}) for graph in pair]
    assert explorer.compare(*named, start="triangles").verdict == "fooled"
    assert explorer.census(Collection.of(pair), start="walks").distinct_graphs == [2]


def test_no_verdict_starts_from_eigenvectors():
    pair = GALLERY["petersen"].build()
    with pytest.raises(InputError, match="its own copy"):
        explorer.compare(*pair, start="spectral")
    with pytest.raises(InputError, match="its own copy"):
        explorer.census(Collection.of(pair), start="spectral")


@pytest.mark.parametrize(
    ("inputs", "width"),
    [("walks", 8), ("spectral", 4), ("features+cycles", 6), (("side", "+walks"), 10)],
)
def test_inputs_are_saved_and_carry_over(inputs, width, tmp_path):
    def dressed(graph):
        sides = np.arange(graph.node_count) % 2
        columns = {"side": sides.astype(float), "target": np.arange(graph.node_count) // 5.0}
        return replace(graph, node_attributes=columns, features=np.eye(2, dtype="f")[sides])

    graph, other = dressed(random_graph(3)), dressed(random_graph(4, nodes=14))
    run = explorer.train(graph, "gin", inputs=inputs, epochs=2)
    assert (run.recipe.width, run.blueprint.inputs) == (width, inputs)
    explorer.save_project(graph, tmp_path / "p.gnnx", [run])
    (again,) = explorer.load_project(tmp_path / "p.gnnx").runs
    assert again.inputs_title == run.inputs_title
    np.testing.assert_array_equal(
        explorer.apply(again, other).scores, explorer.apply(run, other).scores
    )
    together = run.recipe.inputs(Collection.of([graph, other]).union)
    np.testing.assert_allclose(dense(together)[10:], dense(run.recipe.inputs(other)), atol=1e-6)


@pytest.mark.parametrize(("kind", "longest"), [("walks", 8), ("cycles", 6)])
def test_inputs_reach_as_far_as_is_said(kind, longest):
    ring, reach = Graph.from_networkx(nx.cycle_graph(longest)), input_reach(kind, directed=False)
    assert reach == longest // 2
    recipe = Recipe.for_data(ring, kind)
    cut = Graph.from_edges([edge for edge in ring.edges.tolist() if edge != [reach - 1, reach]])
    assert (recipe.inputs(cut)[0] != recipe.inputs(ring)[0]).any()
    beyond = Graph.from_edges([*ring.edges.tolist(), [reach, longest]])
    assert (recipe.inputs(beyond)[0] == recipe.inputs(ring)[0]).all()
