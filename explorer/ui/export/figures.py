"""What can be exported as a picture. A figure is a snapshot, which any thread may draw."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QPainter, QPainterStateGuard

from explorer.errors import InputError
from explorer.looks.camera import Camera
from explorer.looks.drawing import Drawing, Framing
from explorer.looks.look import Legend
from explorer.looks.scene import Scene
from explorer.looks.shapes import Shapes
from explorer.looks.theme import Theme
from explorer.ui.canvas.legend import legend_width, paint_legend
from explorer.ui.canvas.painting import paint_shapes, paint_texts, render_image
from explorer.ui.export.marks import Mark
from explorer.work import Progress, Work

_MOST_VECTOR_SHAPES = 1_000_000
_SHAPES_PER_STEP = 10_000
_MARGIN, _WIDEST_LEGEND = 18, 800
_NO_LEGEND = Legend("")
_NOTHING = "#00000000"


@dataclass(frozen=True, eq=False)
class ViewFigure:
    """The canvases side by side, each with its legend."""

    drawings: tuple[Drawing, ...]
    overlays: tuple[Callable[[QPainter, Scene], None] | None, ...] = (None, None)  # of phases

    @property
    def size(self) -> tuple[int, int]:
        cameras = [drawing.camera for drawing in self.drawings]
        return sum(each.width for each in cameras), max(each.height for each in cameras)

    @property
    def title(self) -> str:
        return "; ".join(dict.fromkeys(each.look.legend.title for each in self.drawings))

    def framed(self, framing: Framing) -> ViewFigure:
        """Two drawings share the size. Their titles are given with a semicolon between them."""
        count, size = len(self.drawings), framing.size
        framing = replace(framing, size=size and (size[0] // count, size[1]))
        titles: list[str | None] = [framing.title] * count
        if framing.title:
            given = [each.strip() or None for each in framing.title.split(";", count - 1)]
            titles = [*given, None][:count]
        return ViewFigure(
            tuple(
                drawing.framed(replace(framing, title=title))
                for drawing, title in zip(self.drawings, titles, strict=True)
            ),
            self.overlays,
        )

    def draw(self, painter: QPainter, scale: float | None) -> Work[None]:
        """For an image with this many pixels per pixel, or with None as vectors."""
        painter.fillRect(0, 0, *self.size, self.drawings[0].theme.canvas)
        for index, drawing in enumerate(self.drawings):
            yield Progress("Drawing")
            scene, width = drawing.scene(), drawing.camera.width
            with QPainterStateGuard(painter):
                if len(self.drawings) > 1:
                    painter.setClipRect(0, 0, width, scene.camera.height)
                yield from _draw_scene(painter, scene, scale)
                if (overlay := self.overlays[index]) is not None:
                    overlay(painter, scene)
                paint_legend(painter, scene, scene.camera)
            if index:
                painter.fillRect(QRectF(0, 0, 1, self.size[1]), scene.theme.border)
            painter.translate(width, 0)


@dataclass(frozen=True, eq=False)
class PlotFigure:
    """A plot between its title and its key, without the empty room that it had around it."""

    marks: tuple[Mark, ...]
    box: QRect  # the part of the plot that has marks
    title: str
    theme: Theme
    legend: Legend = _NO_LEGEND  # its title says what the colors are
    scene: Scene | None = None  # of which the plot's image was made, to be drawn in its place

    @property
    def size(self) -> tuple[int, int]:
        camera = self._camera
        return camera.width, camera.height

    def framed(self, framing: Framing) -> PlotFigure:
        """A plot has a size of its own, and is always cropped."""
        return replace(
            self,
            title=self.title if framing.title is None else framing.title,
            legend=self.legend if framing.has_legend else _NO_LEGEND,
        )

    @property
    def _bands(self) -> Legend:
        colors = self.legend.title and f"Colors: {self.legend.title}"
        return replace(self.legend, title=self.title, subtitle=colors)

    @property
    def _camera(self) -> Camera:
        legend = self._bands
        has_key = bool(legend.swatches or legend.ramp or legend.note)
        camera = Camera(1, 0, has_title=bool(legend.title), key_rows=1 if has_key else 0)
        first, last = camera.clear_rows
        width = max(self.box.width() + 2 * _MARGIN, min(legend_width(legend), _WIDEST_LEGEND))
        height = self.box.height() + max(first, _MARGIN) + max(-last, _MARGIN)
        return replace(camera, width=width, height=height)

    def draw(self, painter: QPainter, scale: float | None) -> Work[None]:
        camera = self._camera
        painter.fillRect(0, 0, camera.width, camera.height, self.theme.canvas)
        paint_legend(painter, Scene(camera, self.theme, (), (), self._bands, 0), camera)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.translate(QPoint(_MARGIN, max(camera.clear_rows[0], _MARGIN)) - self.box.topLeft())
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
