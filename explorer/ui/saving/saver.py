"""Knows whether there is unsaved work, saves it, and asks before it is dropped."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMessageBox

from explorer.errors import InputError
from explorer.files.project import SUFFIX, Project, write_project
from explorer.files.project.archive import fingerprint
from explorer.ui.saving.choosing import choose_destination
from explorer.ui.saving.slots import Home
from explorer.ui.saving.snapshot import take_snapshot
from explorer.ui.shell import Shell
from explorer.ui.state.jobs import Job
from explorer.ui.style import set_role
from explorer.work import Work

Button = QMessageBox.StandardButton
Then = Callable[[], object]


class Saver(QObject):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self._history = window.workspace.document.undo_stack
        self.asks = False
        self.home: Home | None = None  # always a project, never an imported file
        self.question: QMessageBox | None = None
        self._job: Job | None = None
        self._writers: list[Job] = []
        self._after_writing: Then | None = None
        self._is_behind = False  # the file lacks something that the undo history does not show
        self._saved_runs = self.runs_state
        self._workspace.document.opened.connect(self.start_from)
        self._workspace.changed.connect(self._follow)

    @property
    def path(self) -> Path | None:
        return None if self.home is None else self.home.path

    @property
    def name(self) -> str:
        return self._window.work_name

    @property
    def runs_state(self) -> list[tuple[object, int]]:
        """Differs whenever a trained run has come, gone or learned more, or the table has."""
        training = self._workspace.training
        runs = [(model.identity, model.last_epoch) for model in training.store.worth_saving]
        board = training.comparison.board
        return runs if board is None else [*runs, (board.scores, 0)]

    @property
    def has_edits(self) -> bool:
        return self._is_behind or not self._history.isClean()

    @property
    def has_new_runs(self) -> bool:
        return self.runs_state != self._saved_runs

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

    def start_from(self, path: Path | None = None) -> None:
        self.belong_to(None if path is None else Home(path, fingerprint(path)))

    def belong_to(self, home: Home | None, is_saved: bool = True) -> None:
        """What is open just now belongs in this file."""
        self.home, self._saved_runs = home, self.runs_state
        self._history.setClean()
        self._is_behind = not is_saved
        self._workspace.touch()

    def save(self, then: Then | None = None) -> None:
        if self.path is None:
            self.save_as(then)
        else:
            self._save_to(self.path, then)

    def save_as(self, then: Then | None = None, name: str = "") -> None:
        kinds = {"GNN Explorer project": (SUFFIX,)}
        if path := choose_destination(self._window, "Save the project", name or self.name, kinds):
            self._save_to(path, then)

    def may_discard(self, then: Then) -> None:
        if self._writers:
            self._after_writing = lambda: self.may_discard(then)
        elif not self.must_wait:
            then()
        else:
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
        found = Home(path, fingerprint(path))
        if self.home is not None and _has_changed(self.home, found):
            self._ask_about_change(found, then)
        else:
            self._write_over(found, then)

    def _write_over(self, found: Home, then: Then | None) -> None:
        former, path, written = self.home, found.path, found

        def check() -> None:
            if fingerprint(path) != found.fingerprint:
                raise InputError(f"Not saved: something else wrote {path.name} at the same time.")

        def write(project: Project) -> Work[None]:
            nonlocal written
            yield from write_project(project, path, check)
            written = Home(path, fingerprint(path))

        def finish() -> None:
            if self.home is found:
                self.home = written
            self._window.workspace.places.remember(path)
            self._workspace.notices.warn("")
            self._workspace.notices.tell(f"Saved {path}")
            self._workspace.touch()

        def fail(message: str) -> None:
            self.belong_to(former, is_saved=False)
            self._workspace.notices.warn(message)

        work = write(take_snapshot(self._window))
        self.belong_to(found)  # now, so that what is changed meanwhile counts as unsaved
        self._after_writing = then
        self._job = self.write(work, finish, fail)

    def _ask(self, then: Then) -> None:
        lost = {"changes": self.has_edits, "trained models": self.has_new_runs}
        self._put_question(
            "Unsaved work",
            f"Save “{self.name}” first?",
            f"Otherwise your {' and '.join(name for name in lost if lost[name])} will be lost.",
            ("&Save", lambda: self.save(then)),
            ("&Don't save", then),
        )

    def _ask_about_change(self, found: Home, then: Then | None) -> None:
        self._put_question(
            "The project has changed",
            f"“{found.path.name}” has changed since this window opened or saved it.",
            "Another window or program has written to it. Replacing it loses those changes.",
            ("&Save a copy…", lambda: self.save_as(then, f"{self.name} copy")),
            ("&Replace it", lambda: self._write_over(found, then)),
        )

    def _put_question(
        self, title: str, text: str, detail: str, keep: tuple[str, Then], lose: tuple[str, Then]
    ) -> None:
        """Each answer is a button's label and what it does. There is always Cancel too."""
        if self.question is not None:
            return
        answers = {Button.Save: keep, Button.Discard: lose}
        box = self.question = QMessageBox(self._window)
        box.setWindowTitle(title)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(text)
        box.setInformativeText(detail)
        box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
        for kind, (label, _) in answers.items():
            box.button(kind).setText(label)
        set_role(box.button(Button.Save), "primary")
        box.setDefaultButton(Button.Save)
        for each in box.buttons():  # like the app's other buttons
            each.setIcon(QIcon())
            each.setMinimumWidth(max(96, each.sizeHint().width()))

        def answer(button: int) -> None:
            self.question = None
            box.deleteLater()
            if chosen := answers.get(Button(button)):
                chosen[1]()

        box.finished.connect(answer)
        box.open()

    def _follow(self) -> None:
        self._window.setWindowTitle(f"{self.name.replace('[*]', '[*][*]')}[*] – GNN Explorer")
        self._window.setWindowModified(self.is_modified)


def _has_changed(home: Home, found: Home) -> bool:
    """A file that is gone holds nothing to lose."""
    is_same_file = found.path.resolve() == home.path.resolve()
    return is_same_file and found.fingerprint not in (None, home.fingerprint)
