from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from explorer import Graph
from explorer.graph.generators import generate
from explorer.looks.camera import FOOTER, HEADER, Camera
from explorer.looks.look import blank_look
from explorer.looks.scene import Detail, build_scene
from explorer.looks.shapes import Curves, along
from explorer.looks.theme import LIGHT
from explorer.ui.canvas.painting import font, render_image
from tests.support import random_graph


def scene_of(graph, camera, **more):
    look = blank_look(graph.node_count, LIGHT, "")
    return build_scene(graph, graph.positions, 1, look, camera, LIGHT, **more)


def test_names_appear_with_the_zoom_and_cover_neither_nodes_nor_each_other(qapp):
    grid = generate("grid", rows=30, columns=30)
    ids = [f"{('Wilhelmina', 'li', 'MOW')[node % 3]}{node}" for node in range(900)]
    graph = Graph.from_edges(grid.edges, ids=ids, positions=grid.positions)
    shares = []
    for scale in (8, 45, 70, 160):
        scene = scene_of(graph, Camera(800, 600, 15, -15, scale))
        boxes = []
        for text in scene.texts:
            width = QFontMetricsF(font(text.size)).horizontalAdvance(text.text)
            boxes.append(QRectF(text.x - width / 2, text.y - 7, width, 14))
        corners = scene.camera.to_pixels(graph.positions) - scene.radius
        nodes = [QRectF(*corner, 2 * scene.radius, 2 * scene.radius) for corner in corners]
        nodes = [node for node in nodes if QRectF(0, HEADER, 800, 500).intersects(node)]
        assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
        assert not any(box.intersects(node) for box in boxes for node in nodes)
        shares.append(len(boxes) / len(nodes))
    assert shares[0] == 0 < shares[2] < shares[3]
    assert shares[3] > 0.9


@pytest.mark.parametrize("size", [(880, 555), (439, 555), (260, 900), (1500, 900)])
@pytest.mark.parametrize("rows", [1, 5, 12])
def test_a_fitted_drawing_and_its_loops_keep_clear_of_the_legend(size, rows):
    grid = generate("grid", rows=rows, columns=4)
    loops = np.repeat(np.arange(grid.node_count), 2).reshape(-1, 2)
    graph = Graph.from_edges(np.vstack([grid.edges, loops]), positions=grid.positions)
    scene = scene_of(graph, Camera(*size).fitted(graph.positions, 1))
    (curves,) = (shapes for shapes in scene.shapes if isinstance(shapes, Curves))
    x, y = along(curves.controls, 0.5).T
    assert 0 < x.min() < x.max() < size[0]
    assert HEADER <= y.min() <= y.max() <= size[1] - FOOTER


@pytest.mark.parametrize("directed", [False, True])
def test_a_part_of_the_drawing_lacks_no_edge_that_the_whole_has_there(qapp, directed):
    positions = np.random.default_rng(0).uniform(-4, 4, (30, 2))
    graph = random_graph(30, 150, directed=directed, positions=positions)
    whole, part = (scene_of(graph, Camera(side, side, scale=100)) for side in (900, 200))
    assert len(part.edges) < len(whole.edges) == graph.edge_count
    cut, seen = render_image(whole).copy(350, 350, 200, 200), render_image(part)
    cut, seen = (np.frombuffer(bytes(i.constBits()), np.uint8).astype(int) for i in (cut, seen))
    assert (np.abs(cut - seen) > 60).mean() < 0.001


def test_a_sampled_scene_says_so():
    graph = generate("grid", rows=20, columns=20)
    camera = Camera(800, 600).fitted(graph.positions, 1)
    sampled = scene_of(graph, camera, detail=Detail(most_edges=100))
    assert 50 < len(sampled.edges) <= 100
    assert not sampled.is_complete
    assert scene_of(graph, camera).is_complete
