"""Shows any widget enlarged, with all that it paints, and still working."""

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QSplitter, QVBoxLayout, QWidget

from explorer.looks.theme import Theme
from explorer.ui.style import apply_theme

_SHOWINGS = QEvent.Type.ShowToParent, QEvent.Type.HideToParent


class Lens(QGraphicsView):
    """It takes the widget's place until `remove`. Larger fonts would leave painted text small."""

    def __init__(self, widget: QWidget, factor: float, theme: Theme) -> None:
        super().__init__()
        self._widget, self._factor = widget, factor
        self._theme: Theme | None = None
        self._frame = QWidget()
        self._frame.setObjectName("panel")
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate)
        self.setSizePolicy(widget.sizePolicy())
        self.setAcceptDrops(False)  # they are the window's
        self.scale(factor, factor)
        column = QVBoxLayout(self._frame)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self._proxy = self.scene().addWidget(self._frame)
        self._proxy.setMinimumSize(1, 1)
        is_hidden = widget.isHidden()
        _put_in_place_of(widget, self)
        column.addWidget(widget)
        self.dress(theme)
        for each in (widget, self):
            each.setHidden(is_hidden)
        for each in (widget, self._frame):
            each.installEventFilter(self)

    def dress(self, theme: Theme) -> None:
        """The window's style sheet does not reach in here."""
        if theme is not self._theme:
            self._theme = theme
            apply_theme(self._frame, theme)

    def remove(self) -> None:
        widget, is_hidden = self._widget, self._widget.isHidden()
        widget.removeEventFilter(self)
        widget.setParent(None)
        _put_in_place_of(self, widget)
        widget.setHidden(is_hidden)
        self.hide()
        self.deleteLater()

    def sizeHint(self) -> QSize:
        return self._frame.sizeHint() * self._factor

    def minimumSizeHint(self) -> QSize:
        return self._frame.minimumSizeHint() * self._factor

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = QRectF(0, 0, self.width() / self._factor, self.height() / self._factor)
        self.setSceneRect(room)
        self._proxy.setGeometry(room.adjusted(0, 0, 0.5, 0.5))  # it rounds, and must leave no gap

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._widget and event.type() in _SHOWINGS:
            self.setHidden(self._widget.isHidden())
        elif watched is self._frame and event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return False


def _put_in_place_of(old: QWidget, new: QWidget) -> None:
    parent = old.parentWidget()
    if isinstance(parent, QSplitter):
        sizes = parent.sizes()
        parent.insertWidget(parent.indexOf(old), new)
        old.setParent(None)
        parent.setSizes(sizes)
    else:
        layout = parent.layout() if parent else None
        assert layout is not None
        layout.replaceWidget(old, new)
