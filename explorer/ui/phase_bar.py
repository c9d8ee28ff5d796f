"""The phases of a round or a layer, under the timeline's slider: step through them, or scrub."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QActionGroup,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPalette,
)
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolButton, QWidget

from explorer.ui.canvas.painting import font
from explorer.ui.state.phase_clock import SPEEDS, PhaseClock
from explorer.ui.state.tab_state import first_offered
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.wl.state import WLState
from explorer.ui.widgets.controls import icon_button
from explorer.ui.widgets.text import explain

HEIGHT = 20
_WIDEST, _GAP = 460, 3


class PhaseTrack(QWidget):
    def __init__(self, clock: PhaseClock, on_scrub: Callable[[float], object]) -> None:
        super().__init__()
        self._clock, self._on_scrub = clock, on_scrub
        explain(self, "Phases", "Drag to move through the phases of this step.")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMaximumWidth(_WIDEST)
        clock.moved.connect(self.update)

    def point_of(self, position: float) -> QPointF:
        return QPointF(self.width() * position / len(self._clock.names), self.height() / 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._on_scrub(max(event.position().x() / self.width(), 0) * len(self._clock.names))

    def paintEvent(self, event: QPaintEvent) -> None:
        clock, palette = self._clock, self.palette()
        if not clock.names:
            return
        width, wash = self.width() / len(clock.names), palette.accent().color()
        wash.setAlpha(40)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            widest = max(map(QFontMetrics(font(12)).horizontalAdvance, clock.names))
            painter.setFont(font(12 * min((width - 2 * _GAP) / widest, 1) - 0.49))
            for index, name in enumerate(clock.names):
                box, outline = QRectF(index * width, 1, width - _GAP, HEIGHT - 3), QPainterPath()
                outline.addRoundedRect(box, 5, 5)
                painter.setClipping(False)
                painter.fillPath(outline, wash)
                painter.setPen(palette.color(QPalette.ColorRole.Text))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)
                painter.setClipRect(QRectF(0, 0, (clock.position or 0) * width, HEIGHT))
                painter.fillPath(outline, palette.accent())
                painter.setPen(palette.highlightedText().color())
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)


class PhaseBar(QWidget):
    def __init__(
        self,
        workspace: Workspace,
        on_step: Callable[[int], object],
        on_scrub: Callable[[float], object],
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self.track = PhaseTrack(workspace.clock, on_scrub)
        self.back_button = icon_button("menu-left", "The phase before (,)", lambda: on_step(-1))
        self.forward_button = icon_button("menu-right", "The next phase (.)", lambda: on_step(1))
        self.speed_button = icon_button("speedometer", "How fast the phases play", lambda: None)
        menu, group = QMenu(self.speed_button), QActionGroup(self)
        self.speeds = {name: group.addAction(menu.addAction(name.capitalize())) for name in SPEEDS}
        for name, action in self.speeds.items():
            action.setCheckable(True)
            action.triggered.connect(lambda _=False, name=name: self._choose_speed(name))
        self.speed_button.setMenu(menu)
        self.speed_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        for each in (self.back_button, self.forward_button, self.speed_button):
            each.setIconSize(QSize(16, 16) if each is self.speed_button else QSize(20, 20))
            each.setFixedSize(24, HEIGHT)
            each.setStyleSheet("QToolButton { padding: 0; }")
            layout.addWidget(each)
        layout.addWidget(self.track, 100)
        layout.addStretch(1)
        self.setFixedHeight(HEIGHT)
        workspace.changed.connect(self._follow_speed)  # before the window is refreshed

    def _follow_speed(self) -> None:
        """Projects and tours keep the speed among the WL tab's choices."""
        speed = first_offered(SPEEDS, self._workspace.state(WLState).speed, WLState.speed)
        self._workspace.clock.seconds = SPEEDS[speed]
        self.speeds[speed].setChecked(True)

    def _choose_speed(self, name: str) -> None:
        self._workspace.set_state(replace(self._workspace.state(WLState), speed=name))
