from dataclasses import replace

import numpy as np
import pytest

import explorer
from explorer.looks.camera import Camera
from explorer.looks.classes import class_look
from explorer.looks.raster import rasterize
from explorer.looks.scene import build_scene
from explorer.looks.theme import DARK, LIGHT
from explorer.ui.canvas.painting import render_image
from tests.support import random_graph


@pytest.mark.parametrize(("directed", "theme"), [(False, LIGHT), (True, DARK)])
@pytest.mark.parametrize("keys", [(), ("weight",), ("label",)])
def test_the_rasterizer_draws_what_qpainter_does(qapp, directed, theme, keys):
    graph = random_graph(20, 50, directed=directed)
    graph = replace(graph, edge_attributes={key: np.arange(graph.edge_count) % 4.0 for key in keys})
    positions = explorer.layout(graph)
    look = class_look(np.arange(20) % 3, "abc", "", theme)
    scene = build_scene(graph, positions, 1, look, Camera(400, 360, scale=120), theme)
    scene = replace(scene, texts=())
    image = render_image(scene, 2)
    painted = np.frombuffer(image.constBits(), np.uint8).astype(int)
    difference = np.abs(painted - rasterize(scene, 2).view(np.uint8).ravel())
    assert painted.std() > 10
    assert (difference > 48).mean() < (0.004 if "label" in keys else 0.001)  # dashes end askew
