"""Plays the phases that a tour's step asks for, once the view has them."""

from explorer.errors import InputError
from explorer.tours.checks import known
from explorer.ui.shell import Shell


class Playback:
    """While presenting, it plays one phase and leaves the rest to the clicker."""

    def __init__(self, window: Shell) -> None:
        self._window, self._workspace = window, window.workspace
        self._clock = window.workspace.clock
        self._depth = 0  # that the phases lead to; 0 if there are none to play
        self._last: bool | str = False  # the phase to stop after, or True for all
        self._start: float | None = None  # how many phases have passed already
        self._is_due = False

    def stop(self) -> None:
        self._depth, self._is_due = 0, False

    def prepare(self, last: bool | str, is_played: bool = True) -> None:
        """For the depth that is chosen. Unless `is_played`, it stands where it would end."""
        depth, clock = self._workspace.depth, self._clock
        self.stop()
        if depth and last and (is_played or last is not True):
            stands_here = clock.depth == depth and clock.position is not None
            self._start = (clock.position if stands_here else 0.0) if is_played else None
            self._depth, self._last, self._is_due = depth, last, True
            if not stands_here:
                self._workspace.set_depth(depth - 1)

    def follow(self) -> None:
        """After a refresh."""
        clock, workspace = self._clock, self._workspace
        if not self._is_due or not workspace.is_settled:
            return
        self._is_due = False
        names = clock.names_at(self._depth)
        try:
            if names and isinstance(self._last, str):
                known("phase", self._last, names)
        except InputError as error:
            workspace.notices.warn(f"In the tour, {error}")
            names = ()
        if not names:
            clock.show(self._depth)
            self.stop()
        elif self._start is None:
            clock.show(self._depth, self._goal)
            self.stop()
        else:
            self._start = self._start if self._start < self._goal else 0.0
            clock.show(self._depth, self._start)
            if self._window.is_presenting:
                clock.next_phase()
            else:
                clock.play(self._goal)

    def step(self, steps: int) -> bool:
        """By one of this step's phases. False if there is none left in that direction."""
        if self._is_due:
            return steps > 0 and not self._workspace.training.is_running
        if not self._depth or not self._clock.names_at(self._depth):
            return False
        passed, goal = self._passed, self._goal
        if steps > 0 and self._clock.is_running and passed > goal - 1:
            self._clock.show(self._depth, goal)  # a second click cuts the last phase short
            return True
        is_left = passed < goal if steps > 0 else passed > (self._start or 0)
        return is_left and self._window.timeline.step_phase(steps)

    @property
    def _goal(self) -> int:
        names = self._clock.names_at(self._depth)
        return names.index(str(self._last)) + 1 if self._last in names else len(names)

    @property
    def _passed(self) -> float:
        clock = self._clock
        if clock.depth == self._depth and clock.position is not None:
            return clock.position
        return 0 if clock.depth < self._depth else len(clock.names_at(self._depth))
