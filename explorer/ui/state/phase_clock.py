"""The one clock for the phases of a WL round and of a layer."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from explorer.ui.state.derived import same

SPEEDS = {"slow": 2.2, "normal": 1.1, "fast": 0.45, "off": 0.0}  # seconds for a phase
_FRAME_MILLISECONDS = 15

type PhaseNames = Callable[[int], tuple[str, ...]]  # of the phases that lead to a depth


def no_phases(depth: int) -> tuple[str, ...]:
    return ()


class PhaseClock(QObject):
    """Where the step into the chosen depth stands. Until it is over, views show the depth before.

    A view that can play phases calls `follow` in every refresh.
    """

    moved = Signal()  # at every frame; the window is refreshed only when the phase changes
    ended = Signal()  # a step has played to its end

    def __init__(
        self, set_depth: Callable[[int], object], on_change: Callable[[], object], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._set_depth, self._on_change = set_depth, on_change
        self.seconds = SPEEDS["normal"]
        self.names_at: PhaseNames = no_phases
        self.position: float | None = None  # how many phases have passed; None once all have
        self.depth = 0
        self._subject: object = None
        self._is_followed = False
        self._haste, self._goal, self._last_tick = 1.0, math.inf, 0.0
        self.ticker = QTimer(self, interval=_FRAME_MILLISECONDS)
        self.ticker.setTimerType(Qt.TimerType.PreciseTimer)
        self.ticker.timeout.connect(self._tick)

    @property
    def names(self) -> tuple[str, ...]:
        """Of the step to this depth, or from depth 0. None where the view has no animation."""
        return self.names_at(max(self.depth, 1))

    @property
    def is_running(self) -> bool:
        return self.ticker.isActive()

    @property
    def phase(self) -> int | None:
        """The one that is under way, or that the clock has stopped at the end of."""
        return None if self.position is None else max(math.ceil(self.position) - 1, 0)

    def follow(self, subject: object, depth: int, names_at: PhaseNames, haste: float = 1) -> int:
        """Plays whenever the same subject goes one depth further. Gives the depth to show."""
        is_same, last = same(subject, self._subject), self.depth
        self._subject, self.depth, self.names_at, self._haste = subject, depth, names_at, haste
        self._is_followed = True
        if not is_same or depth != last or (self.position or 0) >= len(self.names):
            self._rest()
        if is_same and self.names and depth == last + 1 and self.seconds:
            self.position = 0.0
            self.play()
        return depth if self.position is None else depth - 1

    def end_refresh(self) -> None:
        """A view that did not follow has no phases."""
        if not self._is_followed:
            self.follow(None, 0, no_phases)
        self._is_followed = False

    def show(self, depth: int, position: float | None = None) -> None:
        """Stand still so many phases into the step to this depth, or after all of them."""
        self._rest()
        self.depth = depth
        if position is not None and position < len(self.names):
            self.position = position
        self._set_depth(depth)
        self.moved.emit()

    def play(self, goal: float = math.inf) -> None:
        """Go on, until so many phases have passed."""
        self._goal, self._last_tick = goal, time.monotonic()
        if not self.seconds:
            self._move_to(goal)
        elif self.position is not None:
            self.ticker.start()

    def pause(self) -> None:
        self.ticker.stop()

    def finish(self) -> None:
        if self.position is not None:
            self._rest()
            self._on_change()

    def next_phase(self) -> None:
        """Play one phase and stop. One that is playing is cut short."""
        if self.is_running:
            self._move_to((self.phase or 0) + 1)
        elif self.position is None:
            self.show(self.depth + 1, 0.0)
        if self.position is not None:
            self.play(math.floor(self.position) + 1)

    def previous_phase(self) -> None:
        """Stand at the end of the phase before."""
        passed = len(self.names) - 1 if self.phase is None else self.phase
        if passed:
            self.show(self.depth, passed)
        else:
            self.show(self.depth - 1)

    def _rest(self) -> None:
        self.ticker.stop()
        self.position = None

    def _tick(self) -> None:
        last, self._last_tick = self._last_tick, time.monotonic()
        passed = self._haste * (self._last_tick - last) / self.seconds if self.seconds else math.inf
        self._move_to(min((self.position or 0) + passed, self._goal))

    def _move_to(self, position: float) -> None:
        phase = self.phase
        if position >= len(self.names):
            self._rest()
            self.ended.emit()
        else:
            self.position = position
        if position >= self._goal:
            self.ticker.stop()
        if self.phase != phase or not self.is_running:
            self._on_change()
        self.moved.emit()
