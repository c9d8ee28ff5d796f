from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from explorer import Graph
from explorer.graph.generators import generate
from explorer.looks.camera import FOOTER, HEADER, Camera
from explorer.looks.classes import class_look
from explorer.looks.edge_styles import edge_styles
from explorer.looks.look import blank_look
from explorer.looks.scene import Detail, Emphasis, build_scene
from explorer.looks.shapes import Curves, Discs, Lines, along
from explorer.looks.theme import LIGHT
from explorer.ui.canvas.legend import paint_legend
from explorer.ui.canvas.painting import font, render_image
from tests.support import random_graph

ROW = [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]


def scene_of(graph, camera=None, look=None, **more):
    look = look or blank_look(graph.node_count, LIGHT, "")
    camera = camera or Camera(880, 555).fitted(graph.positions, 1)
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
            boxes.append(QRectF(text.x - width / 2, text.y - 6, width, 12))
        nodes = scene.camera.to_pixels(graph.positions)
        nodes = nodes[((nodes > (0, HEADER)) & (nodes < (800, 600 - FOOTER))).all(axis=1)]
        assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
        for box in boxes:
            nearest = np.clip(nodes, box.topLeft().toTuple(), box.bottomRight().toTuple())
            assert np.linalg.norm(nearest - nodes, axis=1).min() >= scene.radius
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
    whole, part = (
        scene_of(graph, Camera(side, side, scale=100), detail=Detail(has_names=False))
        for side in (700, 200)
    )
    assert len(part.edges) < len(whole.edges) == graph.edge_count
    cut, seen = render_image(whole).copy(250, 250, 200, 200), render_image(part)
    cut, seen = (np.frombuffer(bytes(i.constBits()), np.uint8).astype(int) for i in (cut, seen))
    assert (np.abs(cut - seen) > 60).mean() < 0.001


def test_a_sampled_scene_says_so():
    graph = generate("grid", rows=20, columns=20)
    camera = Camera(800, 600).fitted(graph.positions, 1)
    sampled = scene_of(graph, camera, detail=Detail(most_edges=100))
    assert 50 < len(sampled.edges) <= 100
    assert not sampled.is_complete
    assert scene_of(graph, camera).is_complete


def path_with(**edge_attributes):
    return Graph.from_edges(
        [(0, 1), (1, 2), (2, 3), (3, 4)], positions=ROW, edge_attributes=edge_attributes
    )


def ink_between(scene, graph, edge):
    """Which pixels are not blank, in a box around the middle half of a level edge."""
    image = render_image(replace(scene, texts=()), 4)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    x, y = np.rint(4 * scene.camera.to_pixels(graph.positions[graph.edges[edge]]).mean(0)).astype(
        int
    )
    return pixels[y - 60 : y + 60, x - 120 : x + 120, 0] < 230


def stripes(ink):
    return np.count_nonzero(np.diff(ink.astype(int), prepend=0) == 1)


@pytest.mark.parametrize("directed", [False, True])
def test_an_edge_bends_around_the_nodes_that_it_does_not_touch(directed):
    edges = [(0, 1), (0, 2), (4, 1), (2, 0)]
    graph = Graph.from_edges(edges, directed=directed, positions=ROW)
    scene = scene_of(graph)
    (curves,) = (shapes for shapes in scene.shapes if isinstance(shapes, Curves))
    ways = np.stack([along(curves.controls, share) for share in np.linspace(0, 1, 99)], axis=1)
    gaps = np.linalg.norm(ways[:, :, None] - scene.camera.to_pixels(graph.positions), axis=3)
    assert len(ways) == (4 if directed else 2)
    assert (
        (gaps.min(axis=1) < 1.15 * scene.radius).sum(axis=1) == (1 if directed else 2)
    ).all()  # own ends


def test_an_edge_with_no_way_around_is_drawn_across_the_node():
    wall = [(0, y / 2) for y in range(-6, 7)]
    scene = scene_of(Graph.from_edges([(0, 1)], 15, positions=[(-1, 0), (1, 0), *wall]))
    assert isinstance(scene.shapes[-1], Curves)
    assert any(isinstance(shapes, Discs) for shapes in scene.shapes[:-1])


def test_names_stand_beside_the_nodes_and_the_legend_says_what_is_in_them():
    look = replace(
        class_look(np.array([4, 3, 2, 1, 0]), "01234", "", LIGHT), label_meaning="its hop"
    )
    scene = scene_of(graph := path_with(), look=look)
    centers = scene.camera.to_pixels(graph.positions)
    inside, beside = {}, {}
    for text in scene.texts:
        is_inside = np.linalg.norm(centers[text.node] - text[:2]) < scene.radius
        (inside if is_inside else beside)[text.node] = text.text
    assert (inside[4], beside) == ("0", {node: str(node) for node in range(5)})
    assert scene.legend.subtitle == "In a node: its hop. Beside it: its name."
    assert scene_of(graph, Camera(880, 555, scale=9), look).legend.subtitle == ""


@pytest.mark.parametrize("width", [260, 440])
def test_a_narrow_legend_keeps_the_largest_classes(qapp, width):
    codes = np.repeat(np.arange(8), [1, 2, 1, 1, 3, 1, 5, 9])
    look = class_look(codes, [f"Department {code}" for code in range(8)], "", LIGHT)
    graph = generate("path", nodes=len(codes))
    scene = scene_of(graph, Camera(width, 300), look)
    image = render_image(scene)
    with QPainter(image) as painter:
        shown = [swatch.group for _, swatch in paint_legend(painter, scene, scene.camera)]
    assert shown == ([6, 7] if width == 260 else [0, 1, 4, 6, 7])


def test_weights_are_widths_and_labels_are_dashes(qapp):
    graph = path_with(weight=[1, 9, np.nan, 4], label=["a", "a", "b", "c"])
    scene = scene_of(graph)
    inks = [ink_between(scene, graph, edge) for edge in range(4)]
    light, heavy, missing, middling = (ink.any(axis=1).sum() for ink in inks)
    assert light == missing < middling < heavy
    solid, also_solid, dashed, dotted = (stripes(ink.any(axis=0)) for ink in inks)
    assert solid == also_solid == 1 < dashed < dotted
    keys = {key.title: [s.label for s in key.samples] for key in scene.legend.edge_keys}
    assert keys == {"label": ["a", "b", "c"], "weight": ["1", "4", "9"]}


def test_negative_weights_and_rare_labels_are_told_apart():
    styles = edge_styles(path_with(weight=[1, -1, 2, -2]))
    assert [styles.styles[code].label for code in styles.codes[:2]] == ["positive", "negative"]
    assert styles.widths[0] == styles.widths[1] < styles.widths[3]
    labels = [*"abcdefgh", "h", ""]
    star = Graph.from_edges([(0, leaf) for leaf in range(1, 11)], edge_attributes={"label": labels})
    styles = edge_styles(star)
    assert [each.label for each in styles.styles] == ["no label", *"abcdh", "3 more"]
    assert len({each.style for each in styles.styles}) == 7


def test_a_molecule_shows_bond_orders_and_symbols(qapp):
    graph = path_with(bond=["single", "double", "triple", "aromatic"])
    graph = replace(graph, node_attributes={"element": np.array([*"CCNO", "Cl"], "T")})
    scene = scene_of(graph)
    inks = [ink_between(scene, graph, edge) for edge in range(4)]
    assert [stripes(ink.any(axis=1)) for ink in inks] == [1, 2, 3, 2]
    assert [ink[ink.any(axis=1)].mean() > 0.9 for ink in inks] == [True, True, True, False]
    assert [text.text for text in scene.texts if not text.backdrop] == [*"CCNO", "Cl"]
    colored = scene_of(graph, look=class_look(np.zeros(5, int), "0", "", LIGHT))
    assert {text.text for text in colored.texts if text.backdrop} == {"C0", "C1", "N2", "O3", "Cl4"}


def test_the_dashed_lines_of_an_aromatic_ring_lie_inside_it():
    ring = generate("cycle", nodes=6)
    edges = np.r_[ring.edges[:3], ring.edges[3:, ::-1]]
    graph = Graph.from_edges(
        edges, positions=ring.positions, edge_attributes={"bond": ["aromatic"] * 6}
    )
    scene = scene_of(graph)
    center = scene.camera.to_pixels(graph.positions).mean(axis=0)
    solid, dashed = (
        np.linalg.norm(along(each.controls, 0.5) - center, axis=1)
        for each in scene.shapes
        if isinstance(each, Curves)
    )
    assert (dashed < solid - 3).all()


def test_nodes_lines_and_names_grow_with_the_picture_and_the_magnification():
    graph, sizes = path_with(), []
    for camera in (Camera(880, 555), Camera(1520, 915), Camera(1520, 915, magnification=1.5)):
        scene = scene_of(graph, camera.fitted(graph.positions, 1))
        (lines,) = (shapes for shapes in scene.shapes if isinstance(shapes, Lines))
        sizes.append((scene.radius, lines.widths[0], scene.texts[0].size))
        assert not scene.is_cut
    assert (np.array(sizes[1:]) > 1.3 * np.array(sizes[:-1])).all()


@pytest.mark.parametrize(
    ("last", "lines"), [((2, -1), ["(2, −1)"]), ((0.25, -120), ["0.25", "−120"])]
)
def test_short_vectors_fit_their_nodes_legibly(qapp, last, lines):
    look = blank_look(5, LIGHT, "").with_vectors(np.array([(0.0, 1.0)] * 4 + [last]), "its vector")
    scene = scene_of(
        path_with(), Camera(880, 555, node_size=look.node_size).fitted(np.array(ROW), 1), look
    )
    texts = [text for text in scene.texts if text.node == 4 and not text.backdrop]
    assert [text.text for text in texts] == lines
    for text in texts:
        assert text.size >= 12
        assert QFontMetricsF(font(text.size, True)).horizontalAdvance(text.text) < 2 * scene.radius


def test_in_a_crowd_only_the_edges_in_focus_bend():
    grid = generate("grid", rows=20, columns=20)
    graph = Graph.from_edges(np.r_[grid.edges, [(0, 2), (40, 42)]], positions=grid.positions)
    assert len(scene_of(graph).detours.edges) == 0
    focus = Emphasis(np.arange(0), np.arange(0), np.arange(3))
    assert graph.edges[scene_of(graph, emphasis=focus).detours.edges].tolist() == [[0, 2]]
