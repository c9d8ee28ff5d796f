"""Autosave, and the bar that offers back what a crash left behind."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout

from explorer.ui.saving.slots import Slot
from explorer.ui.saving.snapshot import take_snapshot
from explorer.ui.state.jobs import Job, Jobs
from explorer.ui.widgets.controls import button, icon_button
from explorer.ui.widgets.text import Label

if TYPE_CHECKING:
    from explorer.ui.window import Window

_SHORTEST_WAIT_SECONDS = 2.0
_WAITS_PER_WRITE = 30  # a large project is copied less often, so that it hardly slows work down


class Recovery(QFrame):
    def __init__(self, window: Window, folder: Path) -> None:
        super().__init__()
        self._window, self._folder = window, folder
        self._slot: Slot | None = None
        self._copied: object = None  # the state of the work at the last autosave
        self._has_warned = False
        self._wait_seconds = _SHORTEST_WAIT_SECONDS
        self.jobs = Jobs(self)  # apart from the window's, which are announced and waited for
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.autosave)
        window.workspace.changed.connect(self._follow)
        window.closed.connect(self._close)

        self.message = Label()
        self.restore_button = button("Restore", "Open that work", self._restore, primary=True)
        self.discard_button = button("Discard", "Delete that work for good", self._discard)
        self.later_button = icon_button("close", "Ask again at the next start", self.hide)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(20, 8, 8, 8)
        layout.addWidget(self.message, 1)
        for each in (self.restore_button, self.discard_button, self.later_button):
            layout.addWidget(each)
        window.main_column.insertWidget(0, self)
        self._offered = Slot.abandoned(folder)
        self._offer()

    def autosave(self) -> None:
        saver = self._window.saver
        if not saver.is_modified or self.jobs.active:
            return
        self._copied, started = self._state, time.monotonic()

        def finish(_: None) -> None:
            took = time.monotonic() - started
            self._wait_seconds = max(_SHORTEST_WAIT_SECONDS, _WAITS_PER_WRITE * took)
            self._follow()

        try:
            self._slot = self._slot or Slot.new(self._folder)
        except OSError as error:
            self._fail(f"{error.strerror}.")
            return
        work = self._slot.write(take_snapshot(self._window), saver.name, saver.path)
        self.jobs.start(Job("Autosaving", finish, self._fail), work)

    @property
    def _state(self) -> object:
        document = self._window.workspace.document
        return document.sheet.graph, document.other_sheet.graph, self._window.saver.runs_state

    def _follow(self) -> None:
        if not self._window.saver.is_modified:
            self._forget()
        elif self._copied != self._state and not self._timer.isActive():
            self._timer.start(round(1000 * self._wait_seconds))

    def _fail(self, cause: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._window.workspace.notices.warn(
                f"Autosave to {self._folder} failed, so save your work yourself. {cause}"
            )

    def _forget(self) -> None:
        for job in self.jobs.active:
            job.cancel()
        if self._slot is not None:
            self._slot.remove()
        self._slot, self._copied, self._wait_seconds = None, None, _SHORTEST_WAIT_SECONDS

    def _close(self) -> None:
        self._window.workspace.changed.disconnect(self._follow)
        self._timer.stop()
        self.jobs.close()
        self.jobs.join()
        self._forget()
        for slot in self._offered:
            slot.release()

    def _offer(self) -> None:
        self.setVisible(bool(self._offered))
        if self._offered:
            slot = self._offered[-1]
            when = time.strftime("%b %d at %H:%M", time.localtime(slot.file.stat().st_mtime))
            self.message.setText(
                f"GNN Explorer ended before “{slot.label()[0]}” was saved. "
                f"There is a copy from {when}."
            )

    def _restore(self) -> None:
        window, slot = self._window, self._offered[-1]

        def take_over() -> None:
            self._forget()
            if slot in self._offered:
                self._offered.remove(slot)
                self._slot, self._copied = slot, self._state
                self._offer()

        window.may_discard(
            lambda: window.opener.open_project(slot.file, slot.label()[1], take_over)
        )

    def _discard(self) -> None:
        self._offered.pop().remove()
        self._offer()
