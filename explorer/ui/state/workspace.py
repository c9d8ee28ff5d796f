"""Everything that the window's parts share. They change it, then all refresh from it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QSettings, QTimer, Signal

from explorer.arrays import Ints
from explorer.graph.graph import Graph
from explorer.looks.theme import LIGHT
from explorer.ui.state.brush import Brush
from explorer.ui.state.clipboard import Clipboard
from explorer.ui.state.derived import Derived
from explorer.ui.state.document import Document
from explorer.ui.state.jobs import Jobs
from explorer.ui.state.notices import Notices
from explorer.ui.state.phase_clock import PhaseClock
from explorer.ui.state.places import Places
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.tab_state import TabState
from explorer.ui.state.training import Training


class Workspace(QObject):
    changed = Signal()  # once for any number of changes within a turn of the event loop

    def __init__(self, preferences: QSettings, parent: QObject) -> None:
        super().__init__(parent)
        self.places = Places(preferences)
        # Goes on with something that replaces what is open, unless the user would rather not.
        self.may_discard: Callable[[Callable[[], object]], object] = lambda then: then()
        self._states: dict[type[TabState], Any] = {}
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.changed)
        self.jobs = Jobs(self)
        self.notices = Notices(self)
        self.document = Document(self.jobs, self.notices, self.touch, self)
        self.training = Training(self.document, self.jobs, self.notices, self.touch)
        self.clock = PhaseClock(self.set_depth, self.touch, self)
        self.theme = LIGHT
        self.tool = "select"
        self.brush = Brush(self.touch)
        self.clipboard = Clipboard(self.document, self.jobs, self.notices)
        self.shows_names = True
        self._waits = [self._soon, self.clock.ticker]  # while one of these runs, a refresh is due
        self._clicked = self.sheet
        self.depth = 0  # as last chosen; a tab whose subject ends sooner shows its own end
        self.lit: dict[Sheet, Ints] = {}
        self.document.opened.connect(self._start_afresh)
        for sheet in self.document.layouters:
            sheet.edited.connect(self.unlight)

    @property
    def sheet(self) -> Sheet:
        return self.document.sheet

    @property
    def active_sheet(self) -> Sheet:
        """Of two graphs being compared, the one that actions work on."""
        return self._clicked if self.document.is_comparing else self.sheet

    @property
    def graph(self) -> Graph:
        return self.sheet.graph

    @property
    def is_settled(self) -> bool:
        """Nothing is being computed and no refresh is due."""
        is_due = any(timer.isActive() for timer in self._waits)
        return not is_due and all(job.is_paused for job in self.jobs.active)

    def touch(self) -> None:
        """Something changed: refresh soon."""
        self._soon.start()

    def catch_up(self) -> None:
        """Refresh now, if that is due."""
        if self._soon.isActive():
            self._soon.stop()
            self.changed.emit()

    def wait(self, milliseconds: int) -> QTimer:
        """A timer that, once started, ends in a refresh."""
        timer = QTimer(self, singleShot=True, interval=milliseconds)
        timer.timeout.connect(self.touch)
        self._waits.append(timer)
        return timer

    def derived(self, title: str = "Drawing") -> Derived[Any]:
        return Derived(self.jobs, self.touch, title)

    def state[State: TabState](self, kind: type[State]) -> State:
        return self._states.get(kind) or kind()

    def set_state(self, state: TabState) -> None:
        self._states[type(state)] = state
        self.touch()

    def set_depth(self, depth: int) -> None:
        self.depth = depth
        self.touch()

    def activate(self, sheet: Sheet) -> None:
        if sheet is not self._clicked:
            self._clicked = sheet
            self.touch()

    def set_tool(self, tool: str) -> None:
        self.tool = tool
        self._states = {kind: state.for_tool(tool) for kind, state in self._states.items()}
        self.touch()

    def light(self, nodes: Ints, sheet: Sheet | None = None) -> None:
        """Fade all nodes but these, while the pointer rests on something that stands for them."""
        sheet = sheet or self.sheet
        if sheet.is_shown:
            self.lit[sheet] = nodes
            self.touch()

    def unlight(self) -> None:
        if self.lit:
            self.lit = {}
            self.touch()

    def _start_afresh(self) -> None:
        self.training.follow_new_document()
        self._clicked = self.sheet
        self._states = {kind: state.for_new_document() for kind, state in self._states.items()}
        self.brush.reset()
        self.unlight()
        self.set_depth(0)
