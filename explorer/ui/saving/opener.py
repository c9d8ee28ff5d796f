"""The ways in: a name, a file dialog, a drop, and the list of recent files."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QMenu

from explorer.files.formats import FORMATS
from explorer.files.neighboring import is_table_name
from explorer.files.project import SUFFIX, Project, is_project, read_project
from explorer.files.project.archive import fingerprint
from explorer.files.sources import TOUR_SUFFIX, is_tour
from explorer.ui.importing import open_or_ask, open_with_preview
from explorer.ui.saving.saver import Saver
from explorer.ui.saving.slots import Home
from explorer.ui.saving.snapshot import restore
from explorer.ui.shell import Shell
from explorer.ui.state.document import Source
from explorer.ui.state.jobs import Job
from explorer.ui.widgets.text import as_tooltip
from explorer.work import Work

_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.Drop)


class Opener(QObject):
    def __init__(self, window: Shell, saver: Saver) -> None:
        super().__init__(window)
        self._saver, self._places = saver, window.workspace.places
        self._window, self._workspace = window, window.workspace
        self._job: Job | None = None
        self.recent_menu = QMenu("Open &recent", window)
        self.recent_menu.setToolTipsVisible(True)
        self.recent_menu.aboutToShow.connect(self._list_recent)
        window.workspace.document.opened.connect(self._stop_reading)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def open(self, source: Source | Project) -> None:
        """Without asking about unsaved work, which `Window.open` does."""
        self._stop_reading()
        self._workspace.set_tool("select")
        if isinstance(source, Project):
            restore(self._window, source)
            self._saver.start_from()
            return
        if isinstance(source, str | Path) and (path := Path(source).expanduser()).exists():
            self._places.remember(path)
            if is_project(path):
                home = Home(path.absolute(), fingerprint(path))
                self.open_project(read_project(path), home)
                return
            if is_table_name(path.name):
                self._job = open_or_ask(self._window, path)
                return
        self._workspace.document.open(source)

    def open_project(
        self, reading: Work[Project], home: Home | None, then: Callable[[], object] | None = None
    ) -> None:
        """`home` is where Save will write."""

        def show(project: Project) -> None:
            restore(self._window, project)
            self._saver.belong_to(home)
            if then is not None:
                then()

        job = Job("Opening", show, self._workspace.notices.warn)
        self._job = self._workspace.jobs.start(job, reading)

    def open_files(self, paths: Sequence[Path]) -> None:
        """Those that the user picked out. Several belong together, as edges and nodes do."""
        self._places.remember_folder_of(paths[0])
        if whole := next((path for path in paths if is_project(path) or is_tour(path)), None):
            self._window.open(whole)
        else:
            open_with_preview(self._window, paths)

    def choose_file(self) -> None:
        suffixes = [
            SUFFIX,
            TOUR_SUFFIX,
            *(suffix for each in FORMATS for suffix in each.suffixes if suffix),
        ]
        kinds = f"Projects, graphs and tours (*{' *'.join(suffixes)});;All files (*)"
        folder = self._places.folder
        title = "Open a file, or an edge table and its node table"
        if paths := QFileDialog.getOpenFileNames(self._window, title, folder, kinds)[0]:
            self.open_files([Path(path) for path in paths])

    def choose_folder(self) -> None:
        folder = self._places.folder
        if path := QFileDialog.getExistingDirectory(self._window, "Open a folder", folder):
            self.open_files([Path(path)])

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
        for path in map(Path, self._places.recent):
            entry = menu.addAction(f"{path.name}  ({path.parent.name})".replace("&", "&&"))
            entry.setToolTip(as_tooltip(str(path)))
            entry.triggered.connect(lambda _=False, path=path: self.open_files([path]))
        if menu.isEmpty():
            menu.addAction("No recent files").setEnabled(False)
        else:
            menu.addSeparator()
            menu.addAction("Clear the list", self._places.forget_recent)
