"""The ways in: a name, a file dialog, a drop, and the list of recent files."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QMenu

from explorer.files.formats import FORMATS
from explorer.files.project import SUFFIX, Project, is_project, read_project
from explorer.files.project.archive import fingerprint
from explorer.ui.importing import open_with_preview
from explorer.ui.saving.choosing import last_folder, remember_folder
from explorer.ui.saving.slots import Home
from explorer.ui.saving.snapshot import restore
from explorer.ui.state.document import Source
from explorer.ui.state.jobs import Job
from explorer.ui.widgets.text import as_tooltip
from explorer.work import Work

if TYPE_CHECKING:
    from explorer.ui.window import Window

_MOST_RECENT = 10
_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.Drop)


class Opener(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self._job: Job | None = None
        self.recent_menu = QMenu("Open &recent", window)
        self.recent_menu.setToolTipsVisible(True)
        self.recent_menu.aboutToShow.connect(self._list_recent)
        window.commands.menus["&File"].insertMenu(window.commands["open folder"], self.recent_menu)
        window.workspace.document.opened.connect(self._stop_reading)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def open(self, source: Source | Project) -> None:
        """Without asking about unsaved work, which `Window.open` does."""
        self._stop_reading()
        self._workspace.set_tool("select")
        if isinstance(source, Project):
            restore(self._window, source)
            self._window.saver.start_from()
            return
        if isinstance(source, str | Path) and (path := Path(source).expanduser()).exists():
            self.remember(path)
            if is_project(path):
                home = Home(path.absolute(), fingerprint(path))
                self.open_project(read_project(path), home)
                return
        self._workspace.document.open(source)

    def open_project(
        self, reading: Work[Project], home: Home | None, then: Callable[[], object] | None = None
    ) -> None:
        """`home` is where Save will write."""

        def show(project: Project) -> None:
            is_whole = restore(self._window, project)
            self._window.saver.belong_to(home if is_whole else None)
            if then is not None:
                then()

        job = Job("Opening", show, self._workspace.notices.warn)
        self._job = self._workspace.jobs.start(job, reading)

    def open_files(self, paths: Sequence[Path]) -> None:
        """Those that the user picked out. Several belong together, as edges and nodes do."""
        remember_folder(self._window, paths[0])
        if project := next(filter(is_project, paths), None):
            self._window.open(project)
        else:
            open_with_preview(self._window, paths)

    def choose_file(self) -> None:
        suffixes = [SUFFIX, *(suffix for each in FORMATS for suffix in each.suffixes if suffix)]
        kinds = f"Projects and graphs (*{' *'.join(suffixes)});;All files (*)"
        folder = str(last_folder(self._window))
        title = "Open a file, or an edge table and its node table"
        if paths := QFileDialog.getOpenFileNames(self._window, title, folder, kinds)[0]:
            self.open_files([Path(path) for path in paths])

    def choose_folder(self) -> None:
        folder = str(last_folder(self._window))
        if path := QFileDialog.getExistingDirectory(self._window, "Open a folder", folder):
            self.open_files([Path(path)])

    @property
    def recent(self) -> list[str]:
        """Newest first."""
        self._window.preferences.sync()  # another window may have added to them
        paths = self._window.preferences.value("recent", [], type=list)
        assert isinstance(paths, list)
        return paths

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys([str(path.resolve()), *self.recent])
        self._window.preferences.setValue("recent", list(paths)[:_MOST_RECENT])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _DRAGS or not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            # Accepting a proposed move would tell the file manager to delete the originals.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                self.open_files(paths)
        return bool(paths)

    def _stop_reading(self) -> None:
        if self._job is not None:
            self._job.cancel()

    def _list_recent(self) -> None:
        menu = self.recent_menu
        menu.clear()
        for path in map(Path, self.recent):
            entry = menu.addAction(f"{path.name}  ({path.parent.name})".replace("&", "&&"))
            entry.setToolTip(as_tooltip(str(path)))
            entry.triggered.connect(lambda _=False, path=path: self.open_files([path]))
        if menu.isEmpty():
            menu.addAction("No recent files").setEnabled(False)
        else:
            menu.addSeparator()
            menu.addAction("Clear the list", lambda: self._window.preferences.remove("recent"))
