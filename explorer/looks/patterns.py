"""A small picture of a pattern: one node or edge, with what WL has seen around it."""

from dataclasses import replace

import numpy as np

from explorer.arrays import Ints
from explorer.explaining.field import Field
from explorer.explaining.patterns import type_name
from explorer.graph.geometry import typical_spacing
from explorer.graph.graph import Graph
from explorer.graph.layout import lay_out
from explorer.looks.colors import rgba
from explorer.looks.edge_styles import edge_styles
from explorer.looks.links import Routes
from explorer.looks.look import Legend
from explorer.looks.miniatures import snug_camera
from explorer.looks.node_text import node_labels
from explorer.looks.scene import Scene
from explorer.looks.shapes import Discs
from explorer.looks.theme import Theme
from explorer.work import Work

_LARGEST_RADIUS, _SMALLEST_FOR_TEXT = 8.5, 4.5


def pattern_scene(
    graph: Graph, ends: Ints, depth: int, size: tuple[int, int], theme: Theme
) -> Work[Scene]:
    field = Field.around(graph, ends, depth)
    piece = field.piece(graph)
    positions = yield from lay_out(Graph(piece.structure, piece.ids))
    positions = positions - positions.mean(axis=0)
    positions = positions @ np.linalg.eigh(positions.T @ positions).eigenvectors[:, ::-1]  # lying
    camera = snug_camera(positions, *size, margin=10)
    camera = replace(
        camera, scale=min(camera.scale, 3 * _LARGEST_RADIUS / typical_spacing(positions))
    )
    points = camera.to_pixels(positions)
    radius = float(np.clip(0.38 * typical_spacing(points), 1.5, _LARGEST_RADIUS))
    is_end, nodes = np.isin(field.nodes, ends), np.arange(piece.node_count)
    fills = np.where(is_end[:, None], rgba(theme.text), rgba(theme.blank_node))
    inks = np.where(is_end[piece.edges].all(axis=1)[:, None], rgba(theme.text), rgba(theme.edge))
    styles = replace(edge_styles(piece), widths=None)
    lines = Routes(piece, points, radius).shapes(np.arange(piece.edge_count), inks, 1.1, styles)
    named = nodes if radius >= _SMALLEST_FOR_TEXT else nodes[:0]
    texts = node_labels(
        lambda node: type_name(piece, node)[:3], named, points, fills, 1.25 * radius
    )
    shapes = *lines, Discs(points, fills, radius)
    return Scene(
        camera, replace(theme, canvas=theme.card), shapes, tuple(texts), Legend(""), radius
    )
