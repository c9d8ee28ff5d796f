"""A scene drawn with QPainter: as vectors onto any device, or into an image."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen

from explorer.looks.scene import Scene
from explorer.looks.shapes import Curves, Dashes, Discs, Lines, Shapes, Triangles

_MOST_VECTOR_SHAPES = 1200  # QPainter needs more than a frame for more
_MOST_LONG_LINES = 100


def font(size: float, bold: bool = False, italic: bool = False) -> QFont:
    sized = QFont()
    sized.setItalic(italic)
    sized.setPixelSize(max(round(size), 1))
    sized.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return sized


def render_image(scene: Scene, scale: float = 1.0) -> QImage:
    """The scene without its legend, at `scale` pixels per pixel. Safe on a worker thread."""
    is_light = _is_light(scene.shapes)
    if is_light:
        size = round(scene.camera.width * scale), round(scene.camera.height * scale)
        image = QImage(*size, QImage.Format.Format_RGB32)
    else:
        from explorer.looks.raster import rasterize

        pixels = rasterize(scene, scale)
        height, width = pixels.shape
        image = QImage(pixels.data, width, height, QImage.Format.Format_RGB32).copy()
    image.setDevicePixelRatio(scale)
    with QPainter(image) as painter:
        if is_light:
            paint_shapes(painter, scene)
        paint_texts(painter, scene)
    return image


def _is_light(marks: tuple[Shapes, ...]) -> bool:
    """A close view of a large graph has few shapes, but QPainter is slow on its long lines."""
    lines = [each for each in marks if isinstance(each, Lines)]
    is_large = any(len(each.points) > _MOST_VECTOR_SHAPES for each in lines)
    if is_large and sum(len(each.pairs) for each in lines) > _MOST_LONG_LINES:
        return False
    return sum(len(each.colors) for each in marks) <= _MOST_VECTOR_SHAPES


def paint_shapes(painter: QPainter, scene: Scene) -> None:
    painter.fillRect(0, 0, scene.camera.width + 1, scene.camera.height + 1, scene.theme.canvas)
    paint_marks(painter, scene.shapes)


def paint_marks(painter: QPainter, marks: Iterable[Shapes]) -> None:
    """Shapes over whatever is there."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for shapes in marks:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        _paint(painter, shapes)


def paint_texts(painter: QPainter, scene: Scene) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for (size, backdrop), texts in groupby(scene.texts, lambda t: (round(t.size), t.backdrop)):
        painter.setFont(font(size, bold=backdrop is None, italic=backdrop is not None))
        metrics, behind = QFontMetricsF(painter.font()), backdrop and QColor(backdrop)
        height = metrics.capHeight()
        for x, y, text, _, color, _, _ in texts:
            width = metrics.horizontalAdvance(text)
            if behind:
                box = QRectF(x - width / 2 - 1, y - 0.8 * height, width + 3, 1.6 * height)
                painter.fillRect(box.toRect(), behind)
            painter.setPen(QColor(color))
            painter.drawText(QPointF(x - width / 2, y + height / 2), text)


def _paint(painter: QPainter, shapes: Shapes) -> None:
    colors = shapes.colors.tolist()
    match shapes:
        case Lines(points, pairs, _, widths, dashes):
            ends = points[pairs].reshape(-1, 4).tolist()
            styles = zip(colors, widths.tolist(), strict=True)
            for (color, width), run in groupby(zip(styles, ends, strict=True), itemgetter(0)):
                painter.setPen(line_pen(QColor(*color), width, dashes))
                for _, line in run:
                    painter.drawLine(QLineF(*line))
        case Curves(controls, _, widths, dashes):
            curves = controls.reshape(-1, 8).tolist()
            for curve, color, width in zip(curves, colors, widths.tolist(), strict=True):
                path = QPainterPath(QPointF(*curve[:2]))
                path.cubicTo(*curve[2:])
                painter.strokePath(path, line_pen(QColor(*color), width, dashes))
        case Triangles(corners, _):
            for triangle, color in zip(corners.tolist(), colors, strict=True):
                painter.setBrush(QColor(*color))
                painter.drawConvexPolygon([QPointF(*corner) for corner in triangle])
        case Discs(centers, _, radius):
            for center, color in zip(centers.tolist(), colors, strict=True):
                painter.setBrush(QColor(*color))
                painter.drawEllipse(QPointF(*center), radius, radius)


def line_pen(color: QColor, width: float, dashes: Dashes) -> QPen:
    pen = QPen(color, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)
    if dashes.lengths:  # Qt measures them in the pen's widths
        pen.setDashPattern([length * dashes.unit / width for length in dashes.lengths])
    return pen
