"""Full screen for a lecture: no editing controls, everything large, and a clicker's two keys."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QSplitter, QToolBar, QWidget
from shiboken6 import isValid

from explorer.looks.camera import Camera
from explorer.ui.canvas.canvas import Canvas
from explorer.ui.shell import Shell
from explorer.ui.tours.guide import Guide
from explorer.ui.widgets.lens import Lens
from explorer.ui.widgets.text import Label

_SMALLEST_WINDOW = QSize(1060, 590)  # that the panel and the timeline need, before enlarging
_CANVAS_EXTRA = 1.1  # the canvas's text is smaller than the panel's
_HINT = "Page Down and Page Up step. F11 or Esc comes back."
_HINT_MILLISECONDS = 2500
_RETURN_MILLISECONDS = 1500  # that a window manager gets to give the window its size back
_FULL_SCREEN = Qt.WindowState.WindowFullScreen


@dataclass(frozen=True)
class _Before:
    geometry: QRect
    sizes: dict[QSplitter, list[int]]
    cameras: dict[Canvas, tuple[object, Camera]]  # those that the user has moved, and on what
    bars: list[QWidget]
    tool: str
    focus: QWidget | None


class Presenter(QObject):
    def __init__(self, window: Shell, guide: Guide) -> None:
        super().__init__(window)
        self._window, self._workspace, self._guide = window, window.workspace, guide
        self._before: _Before | None = None
        self.lenses: list[Lens] = []
        self._returning = QTimer(self, singleShot=True, interval=_RETURN_MILLISECONDS)
        self._hint = Label(_HINT, wraps=False)
        self._hint.setObjectName("card")
        self._hint.setParent(window)
        self._hint.hide()
        self._hinting = QTimer(self, singleShot=True, interval=_HINT_MILLISECONDS)
        self._hinting.timeout.connect(self._hint.hide)
        keys: dict[str, Callable[[], None]] = {
            "PgDown": lambda: self.step(1),
            "PgUp": lambda: self.step(-1),
            "Esc": self.leave,
        }
        self._keys = [QShortcut(QKeySequence(key), window, run) for key, run in keys.items()]
        for key in self._keys:
            key.setEnabled(False)
        window.installEventFilter(self)

    def toggle(self) -> None:
        (self.leave if self._window.is_presenting else self.enter)()

    def step(self, steps: int) -> None:
        if self._guide.is_playing:
            self._guide.step(steps)
        else:
            self._window.timeline.step_phase(steps)

    def enter(self) -> None:
        window, workspace = self._window, self._workspace
        bars = [window.menuBar(), window.statusBar(), *window.findChildren(QToolBar)]
        self._returning.stop()
        self._before = _Before(
            window.geometry(),
            {each: each.sizes() for each in (window.splitter, window.side)},
            {c: (c.sheet.graph.structure, c.camera) for c in window.stage.shown if c.is_held},
            [bar for bar in (*bars, self._guide.offer) if bar is not None and bar.isVisible()],
            workspace.tool,
            QApplication.focusWidget(),
        )
        for bar in self._before.bars:
            bar.hide()
        if not self._guide.is_playing:  # or a stray click could erase a node, unseen
            workspace.set_tool("select")
        factor = magnification_for(window.screen().size())
        window.setWindowState(window.windowState() | _FULL_SCREEN)
        self.lenses = [
            Lens(widget, factor, workspace.theme)
            for widget in (window.showcase.page, window.timeline, window.tabs)
        ]
        self._switch(True, factor)
        window.splitter.setSizes([window.screen().size().width(), 1])
        self._show_hint(factor)
        if QApplication.focusWidget() is not self._before.focus:
            window.stage.current.setFocus()

    def leave(self) -> None:
        window, before = self._window, self._before
        if before is None or not window.is_presenting:
            return
        for lens in self.lenses:
            lens.remove()
        self.lenses = []
        self._hint.hide()
        self._switch(False, 1.0)
        window.set_scheme(window.scheme)  # the theme may have changed while they were away
        for bar in before.bars:
            bar.setVisible(bar is not self._guide.offer or not self._guide.is_playing)
        if self._workspace.tool == "select" and not self._guide.is_playing:
            self._workspace.set_tool(before.tool)
        self._returning.start()
        window.setWindowState(window.windowState() & ~_FULL_SCREEN)
        if not window.isMaximized():
            window.setGeometry(before.geometry)
        self._put_back()
        if before.focus is not None and isValid(before.focus) and before.focus.isVisible():
            before.focus.setFocus()

    def follow(self) -> None:
        """After a refresh."""
        for lens in self.lenses:
            lens.dress(self._workspace.theme)
        window, training = self._window, self._workspace.training
        if (bar := window.tabs.panel(window.tabs.title).bar) is not None:
            is_needed = training.model is None or training.is_active or window.tabs.title == "Train"
            # By its height, since a panel may show and hide its own bar.
            is_shown = is_needed or not window.is_presenting
            bar.setMaximumHeight(window.maximumHeight() if is_shown else 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Resize and self._returning.isActive():
            QTimer.singleShot(0, self, self._put_back)
        elif kind == QEvent.Type.WindowStateChange and self.lenses:
            QTimer.singleShot(_RETURN_MILLISECONDS // 5, self, self._follow_window_manager)
        return False

    def _follow_window_manager(self) -> None:
        """It has its own ways out of full screen."""
        if not self._window.isFullScreen():
            self.leave()

    def _switch(self, is_presenting: bool, factor: float) -> None:
        window = self._window
        window.is_presenting, window.magnification = is_presenting, factor
        window.stage.set_magnification(factor * _CANVAS_EXTRA if is_presenting else 1.0)
        for key in self._keys:
            key.setEnabled(is_presenting)
        window.refresh()  # at once, or two actions would have one key

    def _put_back(self) -> None:
        window, before = self._window, self._before
        if before is None or window.is_presenting or window.size() != before.geometry.size():
            return
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for splitter, sizes in before.sizes.items():
            if splitter.count() == len(sizes):
                splitter.setSizes(sizes)
        for canvas, (structure, camera) in before.cameras.items():
            if canvas.sheet.graph.structure is structure:
                canvas.look_through(camera)

    def _show_hint(self, factor: float) -> None:
        self._hint.setStyleSheet(f"font-size: {round(14 * factor)}px; padding: 10px 18px;")
        self._hint.adjustSize()
        corner = self._window.screen().size() - self._hint.size()
        self._hint.move(corner.width() - 12, corner.height() - 12)
        self._hint.raise_()
        self._hint.show()
        self._hinting.start()


def magnification_for(screen: QSize) -> float:
    """As much as leaves the window its room: 1.8 at 1920 by 1080."""
    wide, high = _SMALLEST_WINDOW.width(), _SMALLEST_WINDOW.height()
    return max(min(screen.width() / wide, screen.height() / high), 1.0)
