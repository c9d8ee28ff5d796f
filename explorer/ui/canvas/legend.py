"""The legend: a title in a band above the drawing, and the key in a band below it."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterStateGuard,
    QPen,
)

from explorer.looks.camera import COLOR_ROW, FOOTER, KEY_ROW, Camera
from explorer.looks.edge_styles import EdgeKey, EdgeSample
from explorer.looks.links import dash_unit, parallel_gap
from explorer.looks.look import Legend, Ramp, Swatch
from explorer.looks.motion import Caption
from explorer.looks.scene import Scene
from explorer.looks.shapes import Dashes
from explorer.looks.theme import Theme
from explorer.ui.canvas.painting import font, line_pen

type SwatchBoxes = list[tuple[QRectF, Swatch]]

_INSET, _GAP, _DOT, _RAMP_WIDTH, _LONGEST_LABEL = 20, 14, 7, 150, 200
_EQUATION_SIZE, _PADDING = 19, 2
_SAMPLE = 30  # the length of an edge in the key


def paint_legend(painter: QPainter, scene: Scene, camera: Camera) -> SwatchBoxes:
    """The bands are no part of the drawing, which ends at them. Returns where each swatch is."""
    theme, legend, zoom = scene.theme, scene.legend, camera.magnification
    first, last = camera.clear_rows
    painter.fillRect(0, 0, camera.width, first, theme.canvas)
    painter.fillRect(0, last, camera.width, camera.height - last, theme.canvas)
    for row in (first - 1, last):
        if scene.is_cut and 0 < row < camera.height:
            painter.fillRect(0, row, camera.width, 1, theme.border)
    boxes, width = [], camera.width / zoom
    with QPainterStateGuard(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(zoom, zoom)
        if camera.has_title:
            _paint_title(painter, legend, theme, width, camera.key_rows > 0)
        painter.setFont(font(13))
        y = last / zoom + FOOTER / 2
        if camera.key_rows and isinstance(legend, Caption):
            _paint_equation(painter, legend, theme, y, width)
        elif camera.key_rows:
            boxes = _Row(painter, theme, y, width).colors(legend)
        if camera.key_rows > 1:
            painter.setFont(font(13))
            edges = _Row(painter, theme, y + KEY_ROW, width)
            edges.edge_keys(legend.edge_keys, scene.line_width / zoom, scene.radius / zoom)
    return [(QRectF(box.topLeft() * zoom, box.size() * zoom), each) for box, each in boxes]


def legend_width(legend: Legend) -> int:
    """At which nothing of it is left out or set smaller."""
    title = QFontMetrics(font(18, bold=True)).horizontalAdvance(legend.title)
    text = QFontMetrics(font(13)).horizontalAdvance
    key = sum(2 * _DOT + 5 + min(text(s.label), _LONGEST_LABEL) + _GAP for s in legend.swatches)
    key += text(legend.more_text(len(legend.swatches))) + text(legend.note) + _GAP
    if legend.ramp is not None:
        key += text(legend.ramp.low + legend.ramp.high) + _RAMP_WIDTH + 3 * _GAP
    return max(title, text(legend.subtitle), key) + 2 * _INSET


class LegendLayer:
    """A legend painted once and kept, since a moving picture is painted many times a second."""

    def __init__(self) -> None:
        self._made_for: object = None
        self._image = QImage()
        self._boxes: SwatchBoxes = []

    def paint(self, painter: QPainter, scene: Scene, camera: Camera) -> SwatchBoxes:
        scale, (first, last) = painter.device().devicePixelRatioF(), camera.clear_rows
        bands = Camera(
            camera.width,
            camera.height - (last - first),
            key_rows=camera.key_rows,
            magnification=camera.magnification,
        )
        samples = (scene.line_width, scene.radius) if scene.legend.edge_keys else None
        wanted = scene.legend, scene.theme, scene.is_cut, samples, bands, scale
        if self._made_for != wanted:
            self._made_for = wanted
            size = round(bands.width * scale), round(bands.height * scale)
            self._image = QImage(*size, QImage.Format.Format_RGB32)
            self._image.setDevicePixelRatio(scale)
            with QPainter(self._image) as layer:
                self._boxes = paint_legend(layer, scene, bands)
        cut = round(first * scale)
        painter.drawImage(0, 0, self._image, 0, 0, -1, cut)
        painter.drawImage(0, last, self._image, 0, cut)
        return [(box.translated(0, last - first), swatch) for box, swatch in self._boxes]


def _paint_title(
    painter: QPainter, legend: Legend, theme: Theme, width: float, has_subtitle: bool
) -> None:
    for size in (18, 16, 14):  # on a narrow canvas, smaller is better than cut off
        painter.setFont(font(size, bold=True))
        if painter.fontMetrics().horizontalAdvance(legend.title) <= width - 2 * _INSET:
            break
    _Row(painter, theme, 20, width).text(legend.title, theme.text)
    if has_subtitle:
        painter.setFont(font(12))
        _Row(painter, theme, 40, width).text(legend.subtitle, theme.muted)


def _paint_equation(
    painter: QPainter, legend: Caption, theme: Theme, y: float, width: float
) -> None:
    needed = QFontMetrics(font(_EQUATION_SIZE)).horizontalAdvance(legend.equation) + 2 * _GAP
    painter.setFont(font(_EQUATION_SIZE * min((width - _INSET) / needed, 1) - 0.49))
    parts, metrics = legend.equation.rpartition(legend.lit_term), painter.fontMetrics()
    widths = [metrics.horizontalAdvance(part) + 2 * _PADDING for part in parts]
    x = (width - sum(widths)) / 2
    for index, (part, room) in enumerate(zip(parts, widths, strict=True)):
        box = QRectF(x, y - 15, room, 30)
        if index == 1:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.accent_wash))
            painter.drawRoundedRect(box.adjusted(-2, 0, 2, 0), 6, 6)
        painter.setPen(QColor(theme.accent if index == 1 else theme.text))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, part)
        x += room


class _Row:
    """Things set from left to right."""

    def __init__(self, painter: QPainter, theme: Theme, y: float, width: float) -> None:
        self._painter, self._theme, self._y = painter, theme, y
        self._x, self._end = float(_INSET), width - _INSET
        self._height = 28

    def text(self, text: str, color: str) -> None:
        text = self._elided(text, self._end - self._x + 1)
        if text:
            self._write(self._take(self._width(text)).left(), text, color)

    def colors(self, legend: Legend) -> SwatchBoxes:
        for size in (13, 11):  # smaller is better than a second row, and that than left out
            self._painter.setFont(font(size))
            rows = legend.rows(
                self._end - _INSET + _GAP,
                0 if legend.ramp is None else self._ramp_width(legend.ramp),
                lambda label: 2 * _DOT + 5 + self._width(self._label(label)) + _GAP,
                lambda text: self._width(text) + _GAP,
            )
            if len(rows[0]) == len(legend.swatches):
                break
        more, boxes = legend.more_text(sum(map(len, rows))), []
        if len(rows) > 1:
            self._y, self._height = self._y - COLOR_ROW / 2, COLOR_ROW
        if legend.ramp is not None:
            self._ramp(legend.ramp)
        for index, row in enumerate(rows):
            if index:
                self._x, self._y = _INSET, self._y + COLOR_ROW
            end = self._end - (self._width(more) + _GAP if more and row is rows[-1] else 0)
            boxes += [(self._swatch(swatch, end), swatch) for swatch in row]
        self.text(more, self._theme.muted)
        self.text(legend.note, self._theme.muted)
        return boxes

    def edge_keys(self, keys: tuple[EdgeKey, ...], line_width: float, radius: float) -> None:
        """Where they do not fit, the whole row is set smaller."""
        texts = [f"{key.title}:" for key in keys]
        samples = [self._label(sample.label) for key in keys for sample in key.samples]
        needed = sum(self._width(text) + _GAP for text in texts + samples)
        needed += (_SAMPLE + 5) * len(samples) - _GAP
        shrink = max(min((self._end - self._x) / max(needed, 1), 1), 0.7)
        self._painter.setFont(font(13 * shrink - 0.49))
        for key, title in zip(keys, texts, strict=True):
            self.text(title, self._theme.muted)
            self._x -= _GAP / 2
            for sample in key.samples:
                self._edge_sample(sample, _SAMPLE * shrink, line_width, radius)
                self._x -= _GAP * (1 - shrink)

    def _swatch(self, swatch: Swatch, end: float) -> QRectF:
        label = self._elided(self._label(swatch.label), end - self._x - 2 * _DOT - 4)
        box, color = self._take(2 * _DOT + 5 + self._width(label)), QColor(*swatch.color.tolist())
        self._painter.setPen(QPen(color, 2) if swatch.is_ring else Qt.PenStyle.NoPen)
        self._painter.setBrush(Qt.BrushStyle.NoBrush if swatch.is_ring else color)
        radius = _DOT - 1 if swatch.is_ring else _DOT
        self._painter.drawEllipse(QPointF(box.left() + _DOT, self._y), radius, radius)
        self._write(box.left() + 2 * _DOT + 5, label, self._theme.text)
        return box.adjusted(-_GAP / 2, 0, _GAP / 2, 0)

    def _edge_sample(
        self, sample: EdgeSample, length: float, line_width: float, radius: float
    ) -> None:
        if self._x + length > self._end:
            return
        for offset, lengths in sample.style:
            dashes, y = Dashes(lengths, dash_unit(line_width)), self._y
            y += offset * parallel_gap(line_width, radius)
            pen = line_pen(QColor(self._theme.edge), sample.width * line_width, dashes)
            self._painter.setPen(pen)
            self._painter.drawLine(QLineF(self._x, y, self._x + length, y))
        self._x += length + 5
        self.text(self._label(sample.label), self._theme.text)

    def _ramp(self, ramp: Ramp) -> None:
        self.text(ramp.low, self._theme.text)
        width, inset = self._bar_width(ramp), self._height / 2 - 5
        box = self._take(width - _GAP).adjusted(-_GAP / 2, inset, _GAP / 2, -inset)
        gradient = QLinearGradient(box.topLeft(), box.topRight())
        for index, color in enumerate(ramp.colors.tolist()):
            gradient.setColorAt(index / (len(ramp.colors) - 1), QColor(*color))
        self.text(ramp.high, self._theme.text)
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(gradient)
        self._painter.drawRoundedRect(box, 5, 5)
        self._x += _GAP

    def _ramp_width(self, ramp: Ramp) -> float:
        return self._width(ramp.low) + self._bar_width(ramp) + self._width(ramp.high) + 3 * _GAP

    def _bar_width(self, ramp: Ramp) -> float:
        return min(_RAMP_WIDTH, (self._end - _INSET - self._width(ramp.low) - _GAP) / 2)

    def _take(self, width: float) -> QRectF:
        box = QRectF(self._x, self._y - self._height / 2, width, self._height)
        self._x += width + _GAP
        return box

    def _write(self, x: float, text: str, color: str) -> None:
        self._painter.setPen(QColor(color))
        baseline = self._y + self._painter.fontMetrics().capHeight() / 2
        self._painter.drawText(QPointF(x, baseline), text)

    def _width(self, text: str) -> int:
        return self._painter.fontMetrics().horizontalAdvance(text)

    def _label(self, text: str) -> str:
        return self._elided(text, _LONGEST_LABEL)

    def _elided(self, text: str, room: float) -> str:
        return self._painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(room))
