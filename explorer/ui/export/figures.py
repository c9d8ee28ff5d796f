"""What can be exported as a picture. A figure is a snapshot, which any thread may draw."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterStateGuard

from explorer.errors import InputError
from explorer.looks.scene import Scene
from explorer.looks.shapes import Shapes
from explorer.looks.theme import Theme
from explorer.ui.canvas.legend import paint_legend
from explorer.ui.canvas.painting import font, paint_shapes, paint_texts, render_image
from explorer.ui.export.marks import Mark
from explorer.work import Progress, Work

_MOST_VECTOR_SHAPES = 1_000_000
_SHAPES_PER_STEP = 10_000
_MARGIN, _TITLE_PIXELS = 12, 14
_NOTHING = "#00000000"


@dataclass(frozen=True, eq=False)
class ViewFigure:
    """The canvases side by side, each with its legend."""

    scenes: tuple[Scene, ...]

    @property
    def size(self) -> tuple[int, int]:
        cameras = [scene.camera for scene in self.scenes]
        return sum(each.width for each in cameras), max(each.height for each in cameras)

    @property
    def title(self) -> str:
        return "; ".join(dict.fromkeys(scene.legend.title for scene in self.scenes))

    def draw(self, painter: QPainter, scale: float | None) -> Work[None]:
        """For an image with this many pixels per pixel, or with None as vectors."""
        for index, scene in enumerate(self.scenes):
            width, height = scene.camera.width, scene.camera.height
            with QPainterStateGuard(painter):
                if len(self.scenes) > 1:
                    painter.setClipRect(0, 0, width, height)
                yield from _draw_scene(painter, scene, scale)
                paint_legend(painter, scene, scene.camera)
                if index:
                    painter.fillRect(QRectF(0, 0, 1, height), scene.theme.border)
            painter.translate(width, 0)


@dataclass(frozen=True, eq=False)
class PlotFigure:
    """A plot under its title, without the empty room that it had around it."""

    marks: tuple[Mark, ...]
    box: QRect  # the part of the plot that has marks
    title: str
    theme: Theme
    scene: Scene | None = None  # of which the plot's image was made, to be drawn in its place

    @property
    def size(self) -> tuple[int, int]:
        title = QFontMetrics(font(_TITLE_PIXELS, bold=True)).horizontalAdvance(self.title)
        width, height = max(self.box.width(), title), self.box.height() + 2 * _TITLE_PIXELS
        return width + 2 * _MARGIN, height + 2 * _MARGIN

    def draw(self, painter: QPainter, scale: float | None) -> Work[None]:
        painter.fillRect(0, 0, *self.size, self.theme.canvas)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.setFont(font(_TITLE_PIXELS, bold=True))
        painter.setPen(QColor(self.theme.text))
        painter.drawText(_MARGIN, _MARGIN + _TITLE_PIXELS, self.title)
        painter.translate(QPoint(_MARGIN, _MARGIN + 2 * _TITLE_PIXELS) - self.box.topLeft())
        for done, mark in enumerate(self.marks):
            if done % _SHAPES_PER_STEP == 0:
                yield Progress("Drawing", done / len(self.marks))
            if self.scene is not None and mark.is_image:
                with QPainterStateGuard(painter):
                    painter.setClipRect(mark.box.adjusted(5, 5, -5, -5))  # in its rounded frame
                    yield from _draw_scene(painter, self.scene, scale)
            else:
                mark.paint(painter)


type Figure = ViewFigure | PlotFigure


def _draw_scene(painter: QPainter, scene: Scene, scale: float | None) -> Work[None]:
    if scale is not None:
        yield Progress("Drawing")
        painter.drawImage(0, 0, render_image(scene, scale))
        return
    total = sum(len(shapes.colors) for shapes in scene.shapes)
    if total > _MOST_VECTOR_SHAPES:
        raise InputError(
            f"This picture has {total:,} shapes, and a vector file may have "
            f"{_MOST_VECTOR_SHAPES:,}. Export it as PNG, or zoom in."
        )
    if total <= _SHAPES_PER_STEP:
        paint_shapes(painter, scene)
    else:
        theme, done = scene.theme, 0
        for piece in (piece for shapes in scene.shapes for piece in _pieces(shapes)):
            yield Progress("Drawing", done / total)
            paint_shapes(painter, replace(scene, theme=theme, shapes=(piece,)))
            theme, done = replace(theme, canvas=_NOTHING), done + len(piece.colors)
    paint_texts(painter, scene)


def _pieces(shapes: Shapes) -> Iterator[Shapes]:
    per_shape = [name for name in shapes._fields if name not in ("points", "radius", "dashes")]
    for start in range(0, len(shapes.colors), _SHAPES_PER_STEP):
        part = slice(start, start + _SHAPES_PER_STEP)
        yield shapes._replace(**{name: getattr(shapes, name)[part] for name in per_shape})
