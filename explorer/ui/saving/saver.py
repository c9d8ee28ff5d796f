"""Knows whether there is unsaved work, saves it, and asks before it is dropped."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMessageBox

from explorer.files.project import SUFFIX, write_project
from explorer.ui.saving.choosing import choose_destination
from explorer.ui.saving.snapshot import take_snapshot
from explorer.ui.state.jobs import Job
from explorer.ui.style import set_role
from explorer.work import Work

if TYPE_CHECKING:
    from explorer.ui.window import Window

Button = QMessageBox.StandardButton
Then = Callable[[], object]
_SECONDS_WORTH_KEEPING = 10.0  # of training; less is quicker done again than asked about


class Saver(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self._history = window.workspace.document.undo_stack
        self.asks = False
        self.path: Path | None = None  # always of a project, never of an imported file
        self.question: QMessageBox | None = None
        self._job: Job | None = None
        self._writers: list[Job] = []
        self._after_writing: Then | None = None
        self._is_behind = False  # the file lacks something that the undo history does not show
        self._saved_runs = self.runs_state
        self._trained_seconds = 0.0
        self._training_since: float | None = None
        self._workspace.document.opened.connect(self.start_from)
        self._workspace.changed.connect(self._follow)

    @property
    def name(self) -> str:
        return self._workspace.document.data.name if self.path is None else self.path.stem

    @property
    def runs_state(self) -> list[tuple[object, int]]:
        """Differs whenever a run has come, gone or learned more."""
        return [(run.recipe, run.last_epoch) for run in self._workspace.training.runs]

    @property
    def has_edits(self) -> bool:
        return self._is_behind or not self._history.isClean()

    @property
    def has_new_runs(self) -> bool:
        matter = self.path is not None or self._trained_seconds >= _SECONDS_WORTH_KEEPING
        return matter and self.runs_state != self._saved_runs

    @property
    def is_saving(self) -> bool:
        return self._job is not None and self._job.is_active

    @property
    def is_modified(self) -> bool:
        return self.has_edits or self.has_new_runs or self.is_saving

    @property
    def must_wait(self) -> bool:
        """Whether `may_discard` would not go on at once."""
        return bool(self._writers) or (self.asks and self.is_modified)

    def start_from(self, path: Path | None = None, is_saved: bool = True) -> None:
        """What is open just now belongs in this file."""
        self.path, self._saved_runs, self._trained_seconds = path, self.runs_state, 0.0
        self._history.setClean()
        self._is_behind = not is_saved
        self._workspace.touch()

    def save(self, then: Then | None = None) -> None:
        if self.path is None:
            self.save_as(then)
        else:
            self._save_to(self.path, then)

    def save_as(self, then: Then | None = None) -> None:
        kinds = {"GNN Explorer project": (SUFFIX,)}
        if path := choose_destination(self._window, "Save the project", self.name, kinds):
            self._save_to(path, then)

    def may_discard(self, then: Then) -> None:
        if self._writers:
            self._after_writing = lambda: self.may_discard(then)
        elif not self.must_wait:
            then()
        elif self.question is None:
            self._ask(then)

    def write(self, work: Work[None], done: Then, failed: Callable[[str], object]) -> Job:
        """Write a file in a job, which closing waits for. A cancel fails with no message."""

        def finish(_: None) -> None:
            self._writers.remove(job)
            done()
            if not self._writers and (after := self._after_writing):
                self._after_writing = None
                after()

        def fail(message: str = "") -> None:
            self._writers.remove(job)
            self._after_writing = None
            failed(message)

        job = Job("Writing", finish, fail, on_cancel=fail)
        self._writers.append(job)
        return self._workspace.jobs.start(job, work)

    def _save_to(self, path: Path, then: Then | None) -> None:
        if self.is_saving:  # two writers could finish in the wrong order
            self._after_writing = lambda: self._save_to(path, then)
            return
        former = self.path

        def finish() -> None:
            self._window.opener.remember(path)
            self._workspace.notices.warn("")
            self._workspace.notices.tell(f"Saved {path}")
            self._workspace.touch()

        def fail(message: str) -> None:
            self.start_from(former, is_saved=False)
            self._workspace.notices.warn(message)

        work = write_project(take_snapshot(self._window), path)
        self.start_from(path)  # now, so that what is changed meanwhile counts as unsaved
        self._after_writing = then
        self._job = self.write(work, finish, fail)

    def _ask(self, then: Then) -> None:
        lost = ["changes"] * self.has_edits + ["trained models"] * self.has_new_runs
        box = self.question = QMessageBox(self._window)
        box.setWindowTitle("Unsaved work")
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"Save “{self.name}” first?")
        box.setInformativeText(f"Otherwise your {' and '.join(lost)} will be lost.")
        box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
        box.button(Button.Discard).setText("&Don't save")
        set_role(box.button(Button.Save), "primary")
        box.setDefaultButton(Button.Save)
        for each in box.buttons():  # like the app's other buttons
            each.setIcon(QIcon())
            each.setMinimumWidth(96)

        def answer(button: int) -> None:
            self.question = None
            box.deleteLater()
            if button == Button.Save:
                self.save(then)
            elif button == Button.Discard:
                then()

        box.finished.connect(answer)
        box.open()

    def _follow(self) -> None:
        training, now = self._workspace.training, time.monotonic()
        if self._training_since is not None:
            self._trained_seconds += now - self._training_since
        self._training_since = now if training.is_running and training.run is not None else None
        self._window.setWindowTitle(f"{self.name.replace('[*]', '[*][*]')}[*] – GNN Explorer")
        self._window.setWindowModified(self.is_modified)
