import subprocess
import sys
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import Delaunay
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr

import explorer
from explorer import Graph
from explorer.errors import InputError
from explorer.graph.generators import generate
from explorer.graph.geometry import ring, typical_spacing
from explorer.graph.layout import LAYOUTS, lay_out
from explorer.work import finish
from tests.graph.drawings import clearances, crossings, edge_vectors, nearest_distances, purity
from tests.support import graphs, random_graph


def shuffled(network):
    """The graph with its nodes in a random order, which then gives no hint of its shape."""
    order = np.random.default_rng(0).permutation(len(network))
    number = dict(zip(network, order, strict=True))
    return Graph.from_edges([(number[a], number[b]) for a, b in network.edges], len(network))


def drawn(network, kind="force", seed=0):
    graph = shuffled(network)
    return graph, finish(lay_out(graph, seed, kind))


def radii(positions):
    return np.linalg.norm(positions - positions.mean(axis=0), axis=1)


def node_radius(positions):
    return 0.3 * typical_spacing(positions)


@pytest.mark.parametrize("count", [3, 4, 5, 6, 12, 150, 2000])
def test_a_cycle_comes_out_round(count):
    graph, positions = drawn(nx.cycle_graph(count))
    assert radii(positions).std() < 0.01 * radii(positions).mean()
    np.testing.assert_allclose(np.hypot(*edge_vectors(graph, positions).T), 1, atol=0.3)


@pytest.mark.parametrize(
    "shape", [(1, 2), (1, 9), (2, 6), (5, 8), (17, 17), (4, 200), (90, 140), (1, 5000)]
)
def test_a_grid_is_square_and_lies_on_its_long_side(shape):
    graph, positions = drawn(nx.grid_2d_graph(*shape))
    steps = np.sort(np.abs(edge_vectors(graph, positions)))
    np.testing.assert_allclose(steps, np.tile([0, 1], (graph.edge_count, 1)), atol=1e-9)
    np.testing.assert_allclose(np.ptp(positions, axis=0), [shape[1] - 1, shape[0] - 1], atol=1e-9)


def test_a_large_mesh_does_not_fold():
    points = np.random.default_rng(0).random((3000, 2)) * [2, 1]
    corners = Delaunay(points).simplices
    edges = np.vstack([corners[:, :2], corners[:, 1:], corners[:, ::2]])
    edges = edges[np.hypot(*(points[edges[:, 0]] - points[edges[:, 1]]).T) < 0.08]
    positions = explorer.layout(Graph.from_edges(edges))
    assert spearmanr(pdist(points[::10]), pdist(positions[::10])).statistic > 0.97


@pytest.mark.parametrize(
    "tree",
    [
        nx.balanced_tree(2, 5),
        nx.balanced_tree(3, 3),
        nx.star_graph(20),
        nx.random_labeled_tree(120, seed=3),
        nx.barabasi_albert_graph(60, 1, seed=3),
    ],
)
@pytest.mark.parametrize("kind", ["force", "tree"])
def test_trees_are_untangled(tree, kind):
    assert crossings(*drawn(tree, kind)) == 0


@pytest.mark.parametrize(
    ("network", "expected"), [(nx.petersen_graph(), 5), (nx.hypercube_graph(3), 0)]
)
@pytest.mark.parametrize("seed", range(3))
def test_symmetric_graphs_lie_on_two_rings(network, expected, seed):
    graph, positions = drawn(network, seed=seed)
    assert len(np.unique(radii(positions).round(5))) == 2
    assert crossings(graph, positions) == expected


@pytest.mark.parametrize(
    "network",
    [
        nx.karate_club_graph(),
        nx.florentine_families_graph(),
        nx.krackhardt_kite_graph(),
        nx.frucht_graph(),
        nx.wheel_graph(9),
        nx.complete_bipartite_graph(3, 4),
        nx.gnm_random_graph(30, 45, seed=1),
    ],
)
def test_no_node_sits_on_a_foreign_edge(network):
    graph, positions = drawn(network)
    assert clearances(graph, positions).min() > 0.8 * node_radius(positions)


def test_the_shipped_karate_club_is_clear_and_wide():
    graph = explorer.load("karate")
    width, height = np.ptp(graph.positions, axis=0)
    assert width > 1.4 * height
    assert clearances(graph, graph.positions).min() > node_radius(graph.positions)
    assert nearest_distances(graph.positions).min() > 2.4 * node_radius(graph.positions)


@given(graphs(), st.sampled_from(list(LAYOUTS)))
def test_small_graphs_have_no_overlaps(graph, kind):
    positions = finish(lay_out(graph, kind=kind))
    assert positions.shape == (graph.node_count, 2)
    assert (pdist(positions) > 0.7).all()


@pytest.mark.parametrize(
    "network", [nx.star_graph(2000), nx.complete_graph(150), nx.complete_bipartite_graph(3, 500)]
)
def test_nodes_with_the_same_neighbors_are_parted(network):
    positions = drawn(network)[1]
    assert np.quantile(nearest_distances(positions), 0.02) > 2 * node_radius(positions)


@pytest.mark.parametrize("size", [40, 800])
def test_communities_show(size):
    graph = generate("block-model", blocks=5, size=size, inside=8, outside=1)
    assert purity(explorer.layout(graph), graph.attribute("target")) > 0.9


def test_coras_topics_show_and_its_small_components_surround_the_large_one(data_folder):
    graph = explorer.load("cora")
    positions = explorer.layout(graph)
    assert purity(positions, graph.attribute("target")) > 0.68
    main = list(max(nx.connected_components(nx.Graph(graph.edges.tolist())), key=len))
    outside = np.delete(positions, main, axis=0)
    assert (Delaunay(positions[main]).find_simplex(outside) < 0).all()
    assert np.ptp(positions, axis=0).max() < 1.3 * np.ptp(positions[main], axis=0).max()


def test_the_boxes_of_components_do_not_overlap():
    parts = [nx.cycle_graph(n) for n in range(3, 30, 2)] + [nx.path_graph(n) for n in range(1, 9)]
    network = nx.disjoint_union_all(parts)
    positions = explorer.layout(Graph.from_edges(list(network.edges), len(network)))
    groups = [positions[list(nodes)] for nodes in nx.connected_components(network)]
    for a, b in combinations(groups, 2):
        assert np.maximum(a.min(axis=0) - b.max(axis=0), b.min(axis=0) - a.max(axis=0)).max() > 1


@pytest.mark.parametrize("edges", [0, 6000])
def test_many_tiny_components_fill_a_canvas(edges):
    positions = explorer.layout(random_graph(30_000, edges))
    width, height = np.ptp(positions, axis=0)
    assert 1.2 < width / height < 2
    assert width * height < 3 * len(positions)
    assert nearest_distances(positions).min() > 0.7


@pytest.mark.parametrize("graph", [random_graph(25, 50), random_graph(500, 1500)])
def test_the_seed_decides_the_layout(graph):
    first = explorer.layout(graph)
    assert not np.allclose(first, explorer.layout(graph, seed=1))
    np.testing.assert_array_equal(first, explorer.layout(graph))


def test_progress_carries_whole_pictures_in_a_steady_frame():
    graph, reports = random_graph(3000, 4000), []
    final = finish(lay_out(graph), reports.append)
    fractions = [report.fraction for report in reports]
    assert fractions == sorted(fractions)
    frames = [report.partial for report in reports if report.partial is not None]
    assert 15 < len(frames) < 40
    for before, after in pairwise(frames):
        assert after.shape == final.shape
        assert not np.array_equal(before, after)
        np.testing.assert_allclose(np.ptp(after, axis=0), np.ptp(before, axis=0), rtol=0.1)
    assert np.corrcoef(final.ravel(), frames[-1].ravel())[0, 1] > 0.8


def test_a_circular_layout_follows_a_cycle():
    graph, positions = drawn(nx.cycle_graph(15), "circular")
    np.testing.assert_allclose(radii(positions), radii(positions)[0])
    np.testing.assert_allclose(np.hypot(*edge_vectors(graph, positions).T), 1)


@pytest.mark.parametrize("flip", [1, -1])
def test_the_root_of_a_directed_tree_is_on_top(flip):
    edges = np.array([(4, 0), (0, 1), (1, 2), (1, 3), (3, 5)])[:, ::flip]
    positions = finish(lay_out(Graph.from_edges(edges, directed=True), kind="tree"))
    levels = np.unique(-positions[:, 1], return_inverse=True)[1]
    assert levels.tolist() == [1, 2, 3, 3, 0, 4]
    assert positions[1, 0] == pytest.approx(positions[2:4, 0].mean())


def test_bad_choices_are_named():
    with pytest.raises(InputError, match="force, circular, tree"):
        finish(lay_out(random_graph(3, 2), kind="spiral"))
    with pytest.raises(InputError, match="seed"):
        explorer.layout(random_graph(3, 2), seed=-1)


def test_the_tables_for_menus_load_no_heavy_library():
    code = (
        "import sys, explorer.graph.layout, explorer.graph.generators;"
        "assert not {'numba', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("count", [2, 900, 1600, 90_000])
def test_typical_spacing_is_the_median_distance_to_the_nearest_node(count):
    side, line = int(count**0.5), np.c_[np.arange(count), np.zeros(count)]
    cloud = np.random.default_rng(0).normal(size=(count, 2))
    grid = 3.0 * np.column_stack(np.divmod(np.arange(count), side))
    for positions in (cloud, grid, line, line[:, ::-1], ring(count)):
        expected = np.median(nearest_distances(positions))
        assert typical_spacing(positions) == pytest.approx(expected, rel=0.3)


@pytest.mark.parametrize("count", [0, 1, 5, 5000])
def test_typical_spacing_is_one_where_nothing_is_apart(count):
    assert typical_spacing(np.zeros((count, 2))) == 1
