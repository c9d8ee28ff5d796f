"""Framing a drawing, and writing it as TikZ. No test needs TeX."""

import re
from dataclasses import replace

import numpy as np
import pytest

import explorer
from explorer import Graph
from explorer.errors import InputError
from explorer.graph.generators import generate
from explorer.looks.attributes import graph_look
from explorer.looks.camera import Camera
from explorer.looks.drawing import Drawing, Framing
from explorer.looks.theme import LIGHT
from explorer.looks.tikz import tikz_document
from explorer.looks.tikz.text import character_fallbacks, latex_text
from explorer.looks.wl import wl_look
from explorer.work import finish

NODE = re.compile(r"\\node\[vertex=(\w+)(.*)\] \((\w+)\) at \((.+?),(.+?)\) \{(.*)\};")
EDGE = re.compile(r"\\draw\[link(.*?)\] \((.+?)\) (--|to\[.*\]) \((.+?)\);")


def drawing_of(graph, look=None):
    look = look or graph_look(graph, None, LIGHT)
    return Drawing(graph, graph.positions, 1, look, Camera(880, 560), LIGHT).fitted()


def tikz(drawing):
    return finish(tikz_document([drawing]))


def test_cropping_cuts_off_only_empty_room():
    whole = drawing_of(generate("grid", rows=2, columns=3)).framed(Framing((1600, 900)))
    cropped = whole.framed(Framing(title="", has_legend=False, is_cropped=True))
    before, after = whole.scene(), cropped.scene()
    assert (after.radius, after.camera.scale) == (before.radius, before.camera.scale)
    assert len(after.texts) == len(before.texts) == 6
    pixels, size = (
        after.camera.to_pixels(whole.positions),
        (after.camera.width, after.camera.height),
    )
    margins = np.r_[pixels.min(axis=0), size - pixels.max(axis=0)] / after.radius
    assert 1 < margins.min() <= margins.max() < 3


def test_another_size_shows_the_same_part_of_the_drawing():
    whole = drawing_of(generate("grid", rows=9, columns=9))
    near = replace(whole, camera=whole.camera.zoomed(3, np.array([300, 200])))
    assert not whole.framed(Framing((330, 280))).scene().is_cut
    corners = [
        each.to_drawing([each.width, 0])
        for each in (near.camera, near.framed(Framing((440, 280))).camera)
    ]
    np.testing.assert_allclose(*corners)


def test_tikz_has_named_nodes_in_place_and_edges_between_them():
    graph = generate("grid", rows=3, columns=4)
    refinement = explorer.refine(graph)
    drawing = drawing_of(graph, wl_look(refinement, 1))
    source = tikz(drawing)
    colors, _, names, xs, ys, texts = zip(*NODE.findall(source), strict=True)
    assert list(names) == graph.ids.tolist()
    assert list(map(int, texts)) == refinement.colors(1).tolist()
    assert len(set(zip(colors, texts, strict=True))) == len(set(colors)) == 3
    assert all(rf"\definecolor{{{color}}}" in source for color in colors)
    places = np.array([xs, ys], dtype=float).T
    unit = drawing.camera.scale * 2.54 / 96
    np.testing.assert_allclose(
        places - places[0], unit * (graph.positions - graph.positions[0]), atol=0.011
    )
    assert [[int(a), int(b)] for _, a, _, b in EDGE.findall(source)] == graph.edges.tolist()
    assert "{WL colors in round 1}" in source


def test_tikz_keeps_bends_loops_bonds_and_weights():
    values = {"bond": ["double", "single", "single"], "weight": [1, 4, 1]}
    graph = Graph.from_edges(
        [(0, 1), (0, 2), (2, 2)], positions=[(0, 0), (1, 0), (2, 0)], edge_attributes=values
    )
    source = tikz(drawing_of(graph))
    options, _, ways, _ = zip(*EDGE.findall(source), strict=True)
    assert [way[:7] for way in ways] == ["--", "to[bend", "to[loop"]
    assert ["double edge" in each for each in options] == [True, False, False]
    widths = [float(re.search(r"line width=([\d.]+)", each)[1]) for each in options]
    assert widths[0] == widths[2] < widths[1]
    assert "double edge/.style={double=" in source


def test_a_close_view_stays_within_the_lengths_that_tex_can_hold():
    drawing = drawing_of(generate("grid", rows=3, columns=3))
    camera = drawing.camera.zoomed(5000, drawing.camera.to_pixels(drawing.positions[4]))
    source = tikz(replace(drawing, camera=camera))
    assert (len(NODE.findall(source)), len(EDGE.findall(source))) == (1, 4)
    assert max(abs(float(x)) for x in re.findall(r"[(,](-?\d+\.\d+)", source)) < 200


def test_names_stay_text():
    graph = Graph.from_edges([(0, 1)], ids=[r"\input{x}%", "a_b\n&#"], positions=np.eye(2))
    source = tikz(drawing_of(graph))
    assert r"{\ensuremath{\backslash}input\{x\}\%}" in source
    assert r"{a\_b \&\#}" in source
    assert EDGE.findall(source) == [("", "n0", "--", "n1")]
    assert latex_text("λ---^^5c") == r"\ensuremath{\lambda}-{}-{}-\^{}\^{}5c"
    assert re.findall(r"Character\{(\w+)", character_fallbacks("é東ßą")) == ["0105", "6771"]


def test_too_much_for_tex_is_refused():
    with pytest.raises(InputError, match="10,000"):
        tikz(drawing_of(generate("grid", rows=60, columns=60)))
