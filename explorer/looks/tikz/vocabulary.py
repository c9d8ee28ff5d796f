"""The colors and styles that a TikZ picture defines once, at its top, and its units."""

import re

from explorer.arrays import Colors
from explorer.looks.colors import hex_code
from explorer.looks.edge_styles import SOLID, EdgeSample
from explorer.looks.links import dash_unit, parallel_gap
from explorer.looks.scene import Scene

_PIXELS_PER_INCH = 96


def centimeters(pixels: float) -> str:
    return f"{pixels * 2.54 / _PIXELS_PER_INCH:.2f}"


def points(pixels: float) -> str:
    return f"{pixels * 72 / _PIXELS_PER_INCH:.3g}pt"


def place(scene: Scene, x: float, y: float) -> str:
    """A pixel as a coordinate, whose y points up."""
    return f"({centimeters(x)},{centimeters(scene.camera.height - y)})"


def font(pixels: float, shape: str = "") -> str:
    return rf"font=\fontsize{{{points(pixels)}}}{{{points(pixels)}}}\sffamily{shape}"


class Vocabulary:
    """Only what is asked for gets defined."""

    def __init__(self) -> None:
        self._colors: dict[str, str] = {"#000000": "black", "#ffffff": "white"}
        self._styles: dict[str, str] = {}

    def color(self, color: Colors | str, name: str = "") -> str:
        code = color if isinstance(color, str) else hex_code(color)
        return self._colors.setdefault(code, name or f"color{len(self._colors) - 1}")

    def style(self, name: str, options: str) -> str:
        """The name that these options go by, which is numbered if others have taken it."""
        wanted, number = name, 1
        while self._styles.setdefault(name, options) != options:
            number += 1
            name = f"{wanted} {number}"
        return name

    def edge_style(self, scene: Scene, sample: EdgeSample) -> list[str]:
        """An edge's options for one label. A line beside the edge takes its side as an argument."""
        if sample.style == SOLID:
            return []
        width = scene.line_width
        gap = parallel_gap(width, scene.radius)
        *_, (offset, lengths) = sample.style
        turns = zip(("on", "off") * len(lengths), lengths, strict=False)
        pattern = " ".join(f"{ink} {points(length * dash_unit(width))}" for ink, length in turns)
        paper = self.color(scene.theme.canvas, "canvas")
        if len(sample.style) == 1:
            options = f"dash pattern={pattern}"
        elif lengths:
            decoration = f"decoration={{curveto, raise={{#1*{points(offset * gap)}}}}}"
            options = f"postaction={{draw, dash pattern={pattern}, decorate, {decoration}}}"
        else:
            options = f"double={paper}, double distance={points(2 * offset * gap - width)}"
            if len(sample.style) > 2:
                options += f", postaction={{draw, line width={points(width)}}}"
        name = " ".join(re.findall("[A-Za-z0-9]+", sample.label)[:3]) or "styled"
        name = self.style(f"{name} edge", options)
        return [f"{name}=1" if "#1" in options else name]

    def definitions(self) -> list[str]:
        named = list(self._colors.items())[2:]
        return [
            *(rf"\definecolor{{{name}}}{{HTML}}{{{code[1:].upper()}}}" for code, name in named),
            r"\tikzset{",
            *(f"  {name}/.style={{{options}}}," for name, options in self._styles.items()),
            "}",
        ]
