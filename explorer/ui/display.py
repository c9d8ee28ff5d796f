"""What a tab asks the rest of the window to show."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from explorer.arrays import Floats, Ints
from explorer.looks.look import Look
from explorer.looks.scene import Scene
from explorer.ui.state.sheet import Sheet


@dataclass(frozen=True, eq=False)
class Pane:
    """One canvas."""

    sheet: Sheet
    look: Look
    fade_seconds: float = 0.15  # from the last look to this one
    positions: Floats | None = None  # in place of the sheet's; nodes cannot be edited meanwhile
    overlay: Callable[[QPainter, Scene], None] | None = None  # for animations; not exported
    close_up: Ints | None = None  # the nodes that fill the canvas, as in a spotlight
    # Hears first of a plain click with Select: its node, else its edge. True if it has used it.
    on_click: Callable[[int | None, int | None], bool] | None = None


@dataclass(frozen=True)
class Depths:
    """The stretch of the timeline that a tab's subject covers."""

    noun: str  # "Round" or "Layer"
    last: int
    first: int = 0
    origin: str = ""  # what depth 0 is, such as "from one color"
    seconds_per_step: float = 1.1  # when playing

    def clamp(self, depth: int) -> int:
        return min(max(depth, self.first), self.last)


@dataclass(frozen=True, eq=False)
class Display:
    panes: tuple[Pane, ...]  # one, or two side by side
    depths: Depths | None = None
    has_epochs: bool = False
    hint: str = ""  # stands in the timeline when it has nothing to step through
    large: QWidget | None = None  # a plot of the view that opens in the canvas's place
