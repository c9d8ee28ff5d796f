"""A small picture of each head's attention, layer by layer. Each is a button."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from explorer.arrays import Floats
from explorer.looks.attention import attention_look, shared_scale
from explorer.looks.close_up import close_up
from explorer.looks.miniatures import thumbnail_scene
from explorer.looks.theme import LIGHT, Theme
from explorer.models.trace import Trace
from explorer.ui.canvas.painting import font, render_image
from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.text import Label, explain
from explorer.work import Progress, Work

type Head = tuple[int, int]  # layer and head, from 0
_COLUMNS, _SPACING, _MOST_PICTURES = 4, 5, 96


def _draw(
    trace: Trace,
    heads: tuple[Head, ...],
    node: int | None,
    measure: str,
    positions: Floats,
    size: tuple[int, int],
    theme: Theme,
    scale: float,
) -> Work[dict[Head, QImage]]:
    highest, images = shared_scale(trace, node, measure), {}
    if node is not None:  # its neighbors in a ring, which fills the picture
        ring = tuple(trace.graph.structure.neighbors(node).tolist())
        positions = close_up(positions, 1, node, ring).positions
    for layer, head in heads:
        look = attention_look(trace, layer + 1, head, node, theme, measure, "focus", highest)
        scene = thumbnail_scene(look, positions, size, theme, is_whole=node is None)
        images[layer, head] = render_image(scene, scale)
        yield Progress("Drawing the heads", len(images) / len(heads))
    return images


class HeadButton(QAbstractButton):
    def __init__(self, head: Head, tip: str) -> None:
        super().__init__()
        self.setText(str(head[1] + 1))
        name = f"Layer {head[0] + 1}, head {head[1] + 1}"
        explain(self, name, f"{name}. {tip}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.image: QImage | None = None
        self.theme, self.is_current, self.is_off = LIGHT, False, False

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = self.theme, QRectF(self.rect()).adjusted(1, 1, -1, -1)
        is_marked = self.is_current or self.hasFocus() or self.underMouse()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(
                QPen(QColor(theme.accent if is_marked else theme.border), 1 + self.is_current)
            )
            painter.setBrush(QColor(theme.window if self.is_off else theme.card))
            painter.drawRoundedRect(box, 7, 7)
            if self.image is not None:
                painter.setOpacity(0.15 if self.is_off else 1)
                painter.setClipRect(box.adjusted(3, 3, -3, -3))
                painter.drawImage(0, 0, self.image)
                painter.setOpacity(1)
            painter.setFont(font(12, bold=True))
            painter.setPen(QColor(theme.accent if self.is_current else theme.muted))
            painter.drawText(7, 17, self.text())
            if self.is_off:
                painter.setFont(font(17, bold=True))
                painter.setPen(QColor(theme.warning))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "off")


class HeadGrid(QWidget):
    def __init__(self, workspace: Workspace, tip: str, on_click: Callable[[Head], object]) -> None:
        super().__init__()
        self._workspace, self._tip, self._on_click = workspace, tip, on_click
        self._images: Derived[dict[Head, QImage]] = workspace.derived("Drawing the heads")
        self._shape: list[tuple[int, int]] = []
        self.buttons: dict[Head, HeadButton] = {}
        self.setAccessibleName("All heads")
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_SPACING)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        for column in range(_COLUMNS):
            self._grid.setColumnStretch(column, 1)

    def show_heads(
        self,
        trace: Trace,
        scope: object,
        measure: str,
        current: Collection[Head] = (),
        off: Collection[Head] = (),
    ) -> None:
        sheet, theme = self._workspace.sheet, self._workspace.theme
        shape = [(trace.layer_of(at), each.heads) for at, each in enumerate(trace.attention, 1)]
        if shape != self._shape:
            self._arrange(shape)
        width = max((self.width() - _SPACING * (_COLUMNS - 1)) // _COLUMNS, 20)
        size = width, round((0.92 if width < 200 else 0.75) * width)
        arguments = tuple(self.buttons), sheet.focus, measure, sheet.positions, size, theme
        images = self._images.get(scope, _draw, trace, *arguments, self.devicePixelRatioF()) or {}
        for head, each in self.buttons.items():
            each.image, each.theme = images.get(head), theme
            each.is_current, each.is_off = head in current, head in off
            each.setAccessibleDescription("off" if each.is_off else "on")
            each.setFixedHeight(size[1])
            each.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """With a backdrop of its own, the grid can be exported as one figure."""
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._workspace.theme.window)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._workspace.touch()

    def _arrange(self, shape: list[tuple[int, int]]) -> None:
        """For each layer with attention, its number and how many heads it has."""
        while (item := self._grid.takeAt(0)) is not None:
            if (old := item.widget()) is not None:
                old.hide()
                old.deleteLater()
        self._shape, self.buttons, row = shape, {}, 0
        for layer, (number, heads) in enumerate(shape):
            is_full = len(self.buttons) + heads > _MOST_PICTURES
            title = "Later layers: see Weights" if is_full else f"Layer {number}"
            self._grid.addWidget(Label(title, role="muted", wraps=False), row, 0, 1, _COLUMNS)
            if is_full:
                break
            for head in range(heads):
                made = self.buttons[layer, head] = HeadButton((layer, head), self._tip)
                made.clicked.connect(lambda _=False, at=(layer, head): self._on_click(at))
                self._grid.addWidget(made, row + 1 + head // _COLUMNS, head % _COLUMNS)
                made.show()
            row += 2 + (heads - 1) // _COLUMNS
