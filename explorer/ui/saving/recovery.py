"""Autosave, and the bar that offers back what a crash left behind."""

import time
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout

from explorer.errors import InputError
from explorer.files.project import Project
from explorer.ui.saving.opener import Opener
from explorer.ui.saving.saver import Saver
from explorer.ui.saving.slots import Slot
from explorer.ui.saving.snapshot import take_snapshot
from explorer.ui.shell import Shell
from explorer.ui.state.jobs import Job, Jobs
from explorer.ui.widgets.controls import button, icon_button
from explorer.ui.widgets.text import Label
from explorer.wording import counted
from explorer.work import finish

_SHORTEST_WAIT_SECONDS = 1.0
_WAITS_PER_WRITE = 30  # a large run is copied less often while it trains, so as not to slow it


class Recovery(QFrame):
    def __init__(self, window: Shell, saver: Saver, opener: Opener, folder: Path) -> None:
        super().__init__()
        self._saver, self._opener = saver, opener
        self._window, self._folder = window, folder
        self._slot: Slot | None = None
        self._copied: object = None  # the state of the work at the last autosave
        self._has_warned = False
        self._edits_job: Job | None = None
        self._runs_job: Job | None = None
        self._runs_due = 0.0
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
        """Copy the edits, and then, in a job that later edits do not wait for, the runs."""
        saver = self._saver
        if not saver.is_modified or _is_active(self._edits_job):
            return
        self._copied, project = self._state, take_snapshot(self._window)
        try:
            slot = self._own_slot()
        except InputError as error:
            self._fail(str(error))
            return

        def go_on(_: None) -> None:
            self._copy_runs(slot, project)
            self._follow()

        job = Job("Autosaving", go_on, self._fail)
        self._edits_job = self.jobs.start(job, slot.write_edits(project, saver.name, saver.home))

    def copy_now(self) -> None:
        """On this thread, for a process that is about to be ended."""
        saver = self._saver
        if not saver.is_modified:
            return
        self._stop()
        self._copied, project = self._state, take_snapshot(self._window)
        try:
            slot = self._own_slot()
            finish(slot.write_edits(project, saver.name, saver.home))
            finish(slot.write_runs(project))
        except InputError as error:
            self._fail(str(error))

    def _own_slot(self) -> Slot:
        try:
            self._slot = self._slot or Slot.new(self._folder)
        except OSError as error:
            raise InputError(f"{error.strerror}.") from error
        return self._slot

    def _copy_runs(self, slot: Slot, project: Project) -> None:
        started = time.monotonic()
        is_early = self._window.workspace.training.is_running and started < self._runs_due
        if is_early or _is_active(self._runs_job):
            if slot.copy.lacks(project.runs):
                self._copied = None  # come back for them
            return

        def note_time(_: None) -> None:
            self._runs_due = started + _WAITS_PER_WRITE * (time.monotonic() - started)

        job = Job("Autosaving", note_time, self._fail)
        self._runs_job = self.jobs.start(job, slot.write_runs(project))

    @property
    def _state(self) -> object:
        document, saver = self._window.workspace.document, self._saver
        return document.sheet.graph, document.other_sheet.graph, saver.runs_state, saver.home

    def _follow(self) -> None:
        if not self._saver.is_modified:
            self._forget()
        elif self._copied != self._state and not self._timer.isActive():
            self._timer.start(round(1000 * _SHORTEST_WAIT_SECONDS))

    def _fail(self, cause: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._window.workspace.notices.warn(
                f"Autosave to {self._folder} failed, so save your work yourself. {cause}"
            )

    def _forget(self) -> None:
        self._stop()
        if self._slot is not None:
            self._slot.remove()
        self._slot, self._copied, self._runs_due = None, None, 0.0

    def _stop(self) -> None:
        for job in self.jobs.active:
            job.cancel()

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
            when = time.strftime("%b %d at %H:%M", time.localtime(slot.written_at))
            self.message.setText(
                f"GNN Explorer ended before “{slot.label()[0]}” was saved. "
                f"There is a copy from {when}."
            )

    def _restore(self) -> None:
        window, slot = self._window, self._offered[-1]

        def take_over() -> None:
            self._forget()
            lost = slot.copy.lost_runs
            # The project may hold the runs that the copy lacks, so Save must not write over it.
            self._saver.belong_to(None if lost else self._saver.home, is_saved=False)
            if lost:
                window.workspace.notices.warn(
                    f"The edits are back, but {counted(lost, 'run')} had not been copied yet."
                )
            if slot in self._offered:
                self._offered.remove(slot)
                self._slot, self._copied = slot, self._state
                self._offer()

        window.workspace.may_discard(
            lambda: self._opener.open_project(slot.read(), slot.label()[1], take_over)
        )

    def _discard(self) -> None:
        self._offered.pop().remove()
        self._offer()


def _is_active(job: Job | None) -> bool:
    return job is not None and job.is_active
