"""A painted view of a round, whose parts stand for nodes on the canvas."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from explorer.arrays import Ints
from explorer.looks.wl import RoundPicture
from explorer.ui.tabs.wl.shown import Shown
from explorer.ui.widgets.text import as_tooltip, explain


@dataclass(frozen=True, eq=False)
class Spot:
    box: QRectF
    tip: str
    nodes: Callable[[], Ints]
    depth: int | None = None  # a click goes to this round


class Figure(QWidget):
    """Pointing at a spot lights up its nodes, and a click selects them."""

    def __init__(self, name: str, tip: str, height: int = 130) -> None:
        super().__init__()
        explain(self, name, tip)
        self.shown: Shown | None = None
        self.spots: list[Spot] = []
        self._hovered: QRectF | None = None
        self._drawn: tuple[object, ...] = ()
        self.setMouseTracking(True)
        self.setMinimumHeight(height)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_round(self, shown: Shown | None) -> None:
        self.shown = shown
        drawn = () if shown is None else (shown.picture, self.prepare(shown))
        if drawn != self._drawn:
            self._drawn, self.spots = drawn, []
            self.update()

    def prepare(self, shown: Shown) -> object:
        """Fetch what there is to draw besides the picture, and return it."""
        return None

    def draw(self, painter: QPainter, shown: Shown, picture: RoundPicture) -> None:
        """Paint, and fill `spots`."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        self.spots = []
        if self.shown is not None:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.draw(painter, self.shown, self.shown.picture)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._spot_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        if spot is not None and self.shown is not None:
            self.shown.select(spot.nodes())
            if spot.depth is not None:
                self.shown.workspace.set_depth(spot.depth)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (spot := self._spot_at(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), as_tooltip(spot.tip), self)
            return True
        return super().event(event)

    def _spot_at(self, point: QPointF) -> Spot | None:
        return next((spot for spot in self.spots if spot.box.contains(point)), None)

    def _hover(self, spot: Spot | None) -> None:
        box = None if spot is None else spot.box
        if box != self._hovered and self.shown is not None:
            self._hovered = box
            self.shown.light(None if spot is None else spot.nodes())
            self.setCursor(
                Qt.CursorShape.PointingHandCursor if spot else Qt.CursorShape.ArrowCursor
            )
