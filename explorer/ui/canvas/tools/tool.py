"""What all tools have in common."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from explorer.arrays import Floats
from explorer.ui.canvas.marks import mark_edges, mark_nodes
from explorer.ui.canvas.picking import SLACK

if TYPE_CHECKING:
    from explorer.ui.canvas.canvas import Canvas


@dataclass(frozen=True, eq=False)
class Pointer:
    pixel: Floats
    place: Floats  # in the drawing
    node: int | None  # the one under it
    is_adding: bool  # Shift or Ctrl is held


class Tool:
    """A gesture is a click, or a drag from `start` that ends in a drop. Other drags pan."""

    hint = ""
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas

    @property
    def slack(self) -> float | None:
        """Pixels by which the pointer may miss a node; None while it takes no notice of nodes."""
        return SLACK

    @property
    def is_busy(self) -> bool:
        """Whether there is a gesture under way for `cancel` to end."""
        return False

    def takes_drag(self, start: Pointer) -> bool:
        return True

    def click(self, at: Pointer) -> None:
        pass

    def drag(self, start: Pointer, at: Pointer) -> None:
        pass

    def drop(self, start: Pointer, at: Pointer) -> None:
        pass

    def cancel(self) -> None:
        pass

    def paint(self, painter: QPainter, at: Pointer) -> None:
        pass

    def mark_target(self, painter: QPainter, at: Pointer, color: str) -> None:
        """Show what a click would hit."""
        if at.node is not None:
            mark_nodes(painter, self.canvas, [at.node], color)
        elif (edge := self.canvas.edge_at(at.pixel)) is not None:
            mark_edges(painter, self.canvas, [edge], color)
