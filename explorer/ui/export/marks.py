"""A paint device that writes down what is painted on it, as marks that any thread can repaint.

QPicture does nearly this, but keeps cosmetic pens, which plots draw with. Their lines stay thin in
an enlarged PNG, and programs that ignore SVG's `vector-effect` blow them up to fill the plot.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QFont,
    QFontInfo,
    QFontMetricsF,
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QTextItem,
    QTransform,
)

Content = QPainterPath | tuple[QPointF, str, QFont] | tuple[QRectF, QImage]


@dataclass(frozen=True)
class Mark:
    content: Content
    transform: QTransform
    pen: QPen
    brush: QBrush
    opacity: float
    clip: QRectF | None
    box: QRectF  # this and the clip are in the device's pixels

    @property
    def is_image(self) -> bool:
        return isinstance(self.content, tuple) and isinstance(self.content[1], QImage)

    def paint(self, painter: QPainter) -> None:
        painter.save()
        if self.clip is not None:
            painter.setClipRect(self.clip)
        painter.setTransform(self.transform, True)
        painter.setPen(self.pen)
        painter.setBrush(self.brush)
        painter.setOpacity(self.opacity)
        match self.content:
            case QPainterPath():
                painter.drawPath(self.content)
            case (QPointF() as baseline, str() as text, QFont() as font):
                painter.setFont(font)
                painter.drawText(baseline, text)
            case (QRectF() as target, QImage() as image):
                painter.drawImage(target, image)
        painter.restore()


def record(
    size: tuple[int, int], paint: Callable[[QPainter], object]
) -> tuple[tuple[Mark, ...], QRect]:
    """What is painted on a surface of this size, and the part of it that has marks."""
    notebook = _Notebook(size)
    with QPainter(notebook) as painter:
        paint(painter)
    used = reduce(QRectF.united, (mark.box for mark in notebook.marks), QRectF())
    return tuple(notebook.marks), used.toAlignedRect().intersected(QRect(0, 0, *size))


class _Notebook(QPaintDevice):
    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__()
        self.marks: list[Mark] = []
        self._engine = _Engine(self.marks)
        self._like = QImage(*size, QImage.Format.Format_RGB32)

    def paintEngine(self) -> QPaintEngine:
        return self._engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        return self._like.metric(metric)


class _Engine(QPaintEngine):
    """Qt turns lines, rectangles and ellipses into these few calls."""

    def __init__(self, marks: list[Mark]) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self._marks = marks

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def updateState(self, state: Any) -> None:
        """Each mark reads the painter's state itself."""

    def drawPath(self, path: QPainterPath) -> None:
        self._note(QPainterPath(path), path.boundingRect())

    def drawPolygon(self, points: Iterable[Any], mode: QPaintEngine.PolygonDrawMode) -> None:
        path, is_open = QPainterPath(), mode == QPaintEngine.PolygonDrawMode.PolylineMode
        path.addPolygon(QPolygonF([QPointF(point) for point in points]))
        if not is_open:
            path.closeSubpath()
        self._note(path, path.boundingRect(), is_filled=not is_open)

    def drawTextItem(self, baseline: Any, item: QTextItem) -> None:
        given = item.font()  # spelled out, or the next painter would fill in its own defaults
        font = QFont(given.family(), -1, given.weight(), given.italic())
        font.setPixelSize(QFontInfo(given).pixelSize())
        box = QFontMetricsF(font).boundingRect(item.text()).translated(baseline)
        self._note((QPointF(baseline), item.text(), font), box)

    def drawPixmap(self, target: Any, pixmap: Any, part: Any) -> None:
        self._note((QRectF(target), pixmap.toImage().copy(part.toAlignedRect())), target)

    def _note(self, content: Content, box: QRectF, is_filled: bool = True) -> None:
        painter = self.painter()
        transform, pen = painter.deviceTransform(), QPen(painter.pen())
        brush = QBrush(painter.brush()) if is_filled else QBrush()
        box = transform.mapRect(box).adjusted(-2, -2, 2, 2)
        clip = transform.mapRect(painter.clipBoundingRect()) if painter.hasClipping() else None
        if isinstance(content, QPainterPath):
            is_stroked = pen.style() != Qt.PenStyle.NoPen and pen.color().alpha()
            if not is_stroked and brush.style() == Qt.BrushStyle.NoBrush:
                return
            if pen.isCosmetic():
                pen.setCosmetic(False)
                pen.setWidthF(pen.widthF() or 1)
                brush.setTransform(brush.transform() * transform)
                content, transform = transform.map(content), QTransform()
        if clip is not None and clip.contains(box):
            clip = None
        box = box if clip is None else box.intersected(clip)
        if not box.isEmpty():
            self._marks.append(Mark(content, transform, pen, brush, painter.opacity(), clip, box))
