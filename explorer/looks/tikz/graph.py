"""A drawing's nodes and edges as TikZ commands."""

import cmath
import math
import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from explorer.arrays import Colors, Floats
from explorer.errors import InputError
from explorer.looks.colors import hex_code
from explorer.looks.drawing import Drawing
from explorer.looks.links import RADIUS_FOR_TIPS, Routes, tip_length
from explorer.looks.scene import FADED_OPACITY, Scene, edge_opacity
from explorer.looks.shapes import Text, as_complex
from explorer.looks.tikz.text import latex_text
from explorer.looks.tikz.vocabulary import Vocabulary, centimeters, font, place, points

_MOST_ITEMS = 10_000  # nodes and edges; TeX's memory is fixed
_FARTHEST = 3000  # pixels from the picture's center; TeX's lengths end at a few meters
_SIDES = (
    "right",
    "above right",
    "above",
    "above left",
    "left",
    "below left",
    "below",
    "below right",
)


def graph_commands(drawing: Drawing, scene: Scene, words: Vocabulary) -> list[str]:
    writer = _Writer(drawing, scene, words)
    arrows = drawing.look.arrows
    count = len(writer.names) + len(scene.edges) + (0 if arrows is None else len(arrows.pairs))
    if count > _MOST_ITEMS:
        raise InputError(
            f"This picture has {count:,} nodes and edges, and TikZ may have {_MOST_ITEMS:,}. "
            "Export it as PDF, or zoom in."
        )
    nodes, edges = list(writer.nodes()), [*writer.edges(), *writer.arrows()]
    if scene.is_cut:
        first, last = scene.camera.clear_rows
        clip = (
            rf"\clip {place(scene, 0, last)} rectangle {place(scene, scene.camera.width, first)};"
        )
        nodes, edges = _scope("", [clip, *nodes]), [clip, *edges]
    return ["", "% Nodes", *nodes, "", "% Edges", *_scope("[on background layer]", edges)]


def _scope(options: str, commands: list[str]) -> list[str]:
    return [rf"\begin{{scope}}{options}", *(f"  {each}" for each in commands), r"\end{scope}"]


class _Writer:
    def __init__(self, drawing: Drawing, scene: Scene, words: Vocabulary) -> None:
        self._drawing, self._scene, self._words = drawing, scene, words
        camera, emphasis = scene.camera, drawing.emphasis
        self._points = camera.to_pixels(drawing.positions)
        self._center = complex(camera.width, camera.height) / 2
        room = np.array([camera.width, camera.height]) / 2
        shown = np.flatnonzero((np.abs(self._points - room) < room + scene.radius).all(axis=1))
        ids = drawing.graph.ids[shown].tolist()
        if not all(re.fullmatch("[A-Za-z0-9]{1,20}", each) for each in ids):
            ids = [f"n{node}" for node in shown.tolist()]
        self.names = dict(zip(shown.tolist(), ids, strict=True))
        self._selected = set() if emphasis is None else set(emphasis.selected_nodes.tolist())
        self._lit = np.ones(len(self._points), dtype=bool)
        if emphasis is not None and emphasis.lit_nodes is not None:
            self._lit = np.isin(np.arange(len(self._points)), emphasis.lit_nodes)

    def nodes(self) -> Iterator[str]:
        scene, words, look = self._scene, self._words, self._drawing.look
        inside: dict[int | None, list[Text]] = defaultdict(list)
        for text in scene.texts:
            if text.backdrop is None:
                inside[text.node].append(text)
        beside = {text.node: text for text in scene.texts if text.backdrop is not None}
        size = max((lines[0].size for lines in inside.values()), default=scene.radius)
        shape = f"circle, minimum size={centimeters(2 * scene.radius)}cm, inner sep=0pt"
        vertex = words.style("vertex", f"{shape}, fill=#1, {font(size, r'\bfseries')}")
        for node, name in self.names.items():
            fill = look.node_colors[node]
            options = [f"{vertex}={words.color(fill)}", *_opacity(fill), *self._faded(node)]
            options += self._ring(node)
            lines = inside.get(node, [])
            if lines:
                options.append(f"text={words.color(lines[0].color)}")
                if lines[0].size < 0.95 * size:
                    options.append(words.style("smaller", font(round(lines[0].size), r"\bfseries")))
                if len(lines) > 1:
                    options.append("align=center")
            if node in beside:
                options.append(self._name_option(beside[node]))
            content = r"\\{}".join(latex_text(line.text) for line in lines)
            at = place(scene, *self._points[node])
            yield rf"\node[{', '.join(options)}] ({name}) at {at} {{{content}}};"

    def edges(self) -> Iterator[str]:
        scene, words, graph = self._scene, self._words, self._drawing.graph
        look, edges = self._drawing.look, scene.edges
        styles = look.styles_on(graph)
        routes = Routes(graph, self._points, scene.radius, scene.detours)
        ink = words.color(scene.theme.edge, "edge")
        if look.arrows is not None:
            ink += f"!30!{words.color(scene.theme.canvas, 'canvas')}"
        plain = f"draw={ink}"
        if (opacity := edge_opacity(len(edges))) < edge_opacity(1):
            plain += f", opacity={opacity:.2f}"
        plain += f", line width={points(scene.line_width)}"
        plain = words.style("link", f"{plain}, {self._tip()}" if routes.has_tips else plain)
        codes = np.zeros(len(edges), dtype=int) if styles.codes is None else styles.codes[edges]
        sides = np.ones(len(edges))
        for code in range(len(styles.styles)):
            sides[codes == code] = routes.inner_sides(edges[codes == code])
        for edge, code, side, way in zip(edges, codes, sides, routes.curves(edges), strict=True):
            options = [plain, *words.edge_style(scene, styles.styles[code])]
            if side > 0:  # TikZ raises a line to the left
                options = [each.replace("=1", "=-1") for each in options]
            if styles.widths is not None:
                options.append(f"line width={points(scene.line_width * styles.widths[edge])}")
            if look.edge_colors is not None:
                options += self._ink(look.edge_colors[edge])
            source, target = graph.edges[edge].tolist()
            yield self._path(options, source, target, way)

    def arrows(self) -> Iterator[str]:
        arrows, scene = self._drawing.look.arrows, self._scene
        if arrows is None or scene.arrow_curves is None:
            return
        style = self._words.style("arrow", self._tip() if scene.radius >= RADIUS_FOR_TIPS else "-")
        for at, (source, target) in enumerate(arrows.pairs.tolist()):
            if source != target or source in self.names:
                width = f"line width={points(scene.line_width * arrows.widths[at])}"
                options = [style, *self._ink(arrows.colors[at]), width]
                yield self._path(options, source, target, scene.arrow_curves[at])

    def _path(self, options: list[str], source: int, target: int, controls: Floats) -> str:
        start, end = as_complex(self._points[[source, target]]).tolist()
        _, first, second, _ = as_complex(controls).tolist()
        leaving, way = _degrees(first - start), "--"
        if source == target:
            way = f"to[loop, out={leaving}, in={_degrees(second - end)}, looseness=6]"
        elif turn := (_degrees(end - start) - leaving + 180) % 360 - 180:
            way = (
                "--" if abs(turn) < 2 else f"to[bend {'right' if turn > 0 else 'left'}={abs(turn)}]"
            )
        ends = self._end(source, start, end), self._end(target, end, start)
        return (
            rf"\draw[{', '.join(options + self._faded(source, target))}] {ends[0]} {way} {ends[1]};"
        )

    def _end(self, node: int, point: complex, other: complex) -> str:
        """A node that is out of the picture is a mere coordinate, drawn in if it is too far."""
        if node in self.names:
            return f"({self.names[node]})"
        if abs(point - self._center) > _FARTHEST and point != other:
            way = (point - other) / abs(point - other)
            nearest = other + way * ((self._center - other) * way.conjugate()).real
            point = nearest + way * math.copysign(_FARTHEST, ((point - nearest) / way).real)
        if abs(point - self._center) > 2 * _FARTHEST:  # the edge passes far from the picture
            point = self._center + 2 * _FARTHEST * (point - self._center) / abs(
                point - self._center
            )
        return place(self._scene, point.real, point.imag)

    def _name_option(self, name: Text) -> str:
        ink = self._words.color(self._scene.theme.muted, "muted")
        paper = self._words.color(self._scene.theme.canvas, "canvas")
        backdrop = f"fill={paper}, fill opacity=0.7, text opacity=1, inner sep=1pt, outer sep=1.5pt"
        options = f"text={ink}, {backdrop}, {font(name.size, r'\slshape')}"
        way = complex(name.x, name.y) - complex(*self._points[name.node])
        corner = complex(
            *(np.sign(round(part / self._scene.radius)) for part in (way.real, way.imag))
        )
        side = _SIDES[round(_degrees(corner) / 45) % len(_SIDES)]
        style = self._words.style("node name", options)
        return f"label={{[{style}]{side}:{{{latex_text(name.text)}}}}}"

    def _ring(self, node: int) -> list[str]:
        rings, color = self._drawing.look.rings, self._scene.theme.accent
        if node not in self._selected:
            if rings is None or not rings[node, 3]:
                return []
            color = hex_code(rings[node])
        ring = self._words.style("ring", f"draw=#1, line width={points(self._scene.radius / 6)}")
        return [f"{ring}={self._words.color(color)}"]

    def _faded(self, *nodes: int) -> list[str]:
        if self._lit[list(nodes)].all():
            return []
        return [self._words.style("faded", f"opacity={FADED_OPACITY}")]

    def _ink(self, color: Colors) -> list[str]:
        return [f"draw={self._words.color(color)}", *_opacity(color)]

    def _tip(self) -> str:
        return f"-{{Triangle[length={points(tip_length(self._scene.radius))} 1.3, angle'=45]}}"


def _opacity(color: Colors) -> list[str]:
    return [] if color[3] == 255 else [f"opacity={color[3] / 255:.2f}"]


def _degrees(way: complex) -> int:
    """A direction on the screen as TikZ's angle."""
    return round(math.degrees(cmath.phase(way.conjugate())))
