"""A scene's title and key as TikZ commands. Each entry follows the last, whatever the font."""

from collections.abc import Iterator

import numpy as np

from explorer.looks.camera import COLOR_ROW, FOOTER, KEY_ROW
from explorer.looks.look import Ramp, Swatch
from explorer.looks.node_text import text_width
from explorer.looks.scene import Scene
from explorer.looks.tikz.text import latex_text
from explorer.looks.tikz.vocabulary import Vocabulary, centimeters, font, place, points

_INSET, _TEXT, _DOT, _GAP, _SAMPLE, _RAMP_STEP = 20, 13, 13, 12, 30, 8
_RAMP_STEPS, _LONGEST_LABEL = 17, 30


def legend_commands(scene: Scene, words: Vocabulary) -> list[str]:
    camera, commands = scene.camera, []
    writer = _Writer(scene, words)
    if camera.has_title:
        commands += ["", "% Title", *writer.title()]
    y = camera.clear_rows[1] / camera.magnification + FOOTER / 2
    if camera.key_rows and (key := list(writer.colors(y))):
        commands += ["", "% Key", *key]
    if camera.key_rows > 1:
        commands += ["", "% Key to the edges", writer.start(y + KEY_ROW), *writer.edges()]
    return commands


class _Writer:
    def __init__(self, scene: Scene, words: Vocabulary) -> None:
        self._scene, self._words, self._zoom = scene, words, scene.camera.magnification

    def start(self, y: float) -> str:
        return rf"\node[inner sep=0pt] (last-key) at {self._at(y)} {{}};"

    def title(self) -> Iterator[str]:
        legend, theme = self._scene.legend, self._scene.theme
        room = self._scene.camera.width / self._zoom - 2 * _INSET
        size = min(18, max(1.15 * room / max(text_width(legend.title), 1), 10))
        rows = [("title", legend.title, 20, theme.text, font(size * self._zoom, r"\bfseries"))]
        if legend.subtitle and self._scene.camera.key_rows:
            rows.append(("subtitle", legend.subtitle, 40, theme.muted, font(12 * self._zoom)))
        for name, text, y, ink, letters in rows:
            options = f"anchor=mid west, inner sep=0pt, text={self._ink(ink)}, {letters}"
            style = self._words.style(name, options)
            yield rf"\node[{style}] at {self._at(y)} {{{latex_text(text)}}};"

    def colors(self, y: float) -> Iterator[str]:
        legend, ramp = self._scene.legend, self._scene.legend.ramp
        if not (legend.swatches or ramp or legend.unlisted or legend.note):
            return
        room = self._scene.camera.width / self._zoom - 2 * _INSET
        indent = _RAMP_STEPS * _RAMP_STEP + _width(ramp.low) + _width(ramp.high) if ramp else 0
        rows = legend.rows(room, indent, lambda label: _DOT + _width(label), _width)
        for index, row in enumerate(rows):
            yield self.start(y + COLOR_ROW * (index - (len(rows) - 1) / 2))
            if ramp and not index:
                yield from self._ramp(ramp)
            yield from map(self._swatch, row)
        if more := legend.more_text(sum(map(len, rows))):
            yield self._text(more)
        if legend.note:
            yield self._text(legend.note)

    def _swatch(self, swatch: Swatch) -> str:
        shape = f"circle, anchor=west, minimum size={points(_DOT * self._zoom)}, inner sep=0pt"
        if swatch.is_ring:
            style = self._words.style("ring swatch", f"{shape}, draw=#1, very thick")
        else:
            style = self._words.style("swatch", f"{shape}, fill=#1")
        dot = self._next(f"{style}={self._words.color(swatch.color)}")
        return f"{dot} {self._text(_shortened(swatch.label))}"

    def edges(self) -> Iterator[str]:
        scene, words = self._scene, self._words
        line = words.style("sample", f"draw={words.color(scene.theme.edge, 'edge')}")
        for key in scene.legend.edge_keys:
            yield self._text(f"{key.title}:")
            for sample in key.samples:
                width = f"line width={points(scene.line_width * sample.width)}"
                options = ", ".join([line, width, *words.edge_style(scene, sample)])
                way = f"(last-key.east) -- ++({centimeters(_SAMPLE * self._zoom)},0)"
                yield rf"\draw[{options}] {way} coordinate (last-key);"
                yield self._text(_shortened(sample.label))

    def _ramp(self, ramp: Ramp) -> Iterator[str]:
        steps = np.rint(np.linspace(0, len(ramp.colors) - 1, _RAMP_STEPS)).astype(int)
        colors = ", ".join(self._words.color(color) for color in ramp.colors[steps])
        size = f"minimum width={points(_RAMP_STEP * self._zoom)}, minimum height=7pt"
        style = self._words.style(
            "ramp", f"anchor=west, fill=#1, {size}, inner sep=0pt, outer sep=-0.1pt"
        )
        yield self._text(ramp.low)
        yield rf"\foreach \step in {{{colors}}} " + self._next(rf"{style}=\step")
        yield self._text(ramp.high)

    def _text(self, text: str) -> str:
        """Its box ends in the gap before the next entry."""
        size, ink = _TEXT * self._zoom, self._ink(self._scene.theme.text)
        box = f"inner xsep={points(4 * self._zoom)}, text height=1.5ex, text depth=0pt"
        style = self._words.style("key text", f"anchor=west, {box}, text={ink}, {font(size)}")
        return self._next(style, latex_text(text) + r"\enspace")

    def _next(self, options: str, content: str = "") -> str:
        return rf"\node[{options}] (last-key) at (last-key.east) {{{content}}};"

    def _at(self, y: float) -> str:
        return place(self._scene, _INSET * self._zoom, y * self._zoom)

    def _ink(self, color: str) -> str:
        return self._words.color(color, "muted" if color == self._scene.theme.muted else "ink")


def _shortened(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"


def _width(text: str) -> float:
    return 0.85 * _TEXT * text_width(_shortened(text)) + _GAP  # TeX's letters are narrow
