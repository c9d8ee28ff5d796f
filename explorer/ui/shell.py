"""The window as its actions, dialogs and tours see it. `Window` puts the rest together."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QVBoxLayout

from explorer.files.project import Project
from explorer.looks.theme import DARK, LIGHT
from explorer.ui.canvas.stage import Stage
from explorer.ui.display import Display
from explorer.ui.showcase import Showcase
from explorer.ui.state.document import Source
from explorer.ui.state.jobs import Job
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.workspace import Workspace
from explorer.ui.style import apply_theme
from explorer.ui.tab_bar import Tabs
from explorer.ui.timeline import Timeline
from explorer.work import Work


class Shell(QMainWindow):
    closed = Signal()
    display: Display  # the latest
    main_column: QVBoxLayout  # the stage, with the bars above and below it
    splitter: QSplitter  # between that column and the tabs
    is_presenting = False
    magnification = 1.0  # of text and controls, while presenting

    def __init__(self, preferences: QSettings) -> None:
        super().__init__()
        self.preferences = preferences
        self.scheme = str(preferences.value("scheme", "system", type=str))
        workspace = self.workspace = Workspace(preferences, self)
        self._follow_scheme()
        self.stage, self.timeline, self.tabs = (
            Stage(workspace),
            Timeline(workspace),
            Tabs(workspace),
        )
        for canvas in self.stage.canvases:
            workspace.clock.moved.connect(canvas.update)
        self.side = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.side.addWidget(self.tabs)
        self.showcase = Showcase(workspace, self.stage, self.side)
        self.tabs.enlarged.connect(self.showcase.take)
        self.tabs.currentChanged.connect(self._enter_tab)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_scheme)

    @property
    def sheet(self) -> Sheet:
        """The one that actions work on."""
        return self.stage.current.sheet

    @property
    def project_path(self) -> Path | None:
        raise NotImplementedError

    @property
    def work_name(self) -> str:
        """The project's, or else the open data's."""
        path = self.project_path
        return self.workspace.document.data.name if path is None else path.stem

    def open(self, source: Source | Project) -> None:
        """After asking about unsaved work."""
        raise NotImplementedError

    def write(
        self, work: Work[None], done: Callable[[], object], failed: Callable[[str], object]
    ) -> Job:
        """Write a file in a job, which closing waits for."""
        raise NotImplementedError

    def refresh(self) -> None:
        display = self.display = self.tabs.refresh()
        self.showcase.follow(display.large)
        self.timeline.show_display(display)
        self.stage.show_panes(display.panes)
        for sheet in self.workspace.document.layouters:
            sheet.is_shown = True

    def set_scheme(self, scheme: str) -> None:
        """'light', 'dark' or 'system'."""
        self.scheme = scheme
        self.preferences.setValue("scheme", scheme)
        self._follow_scheme()

    def _enter_tab(self) -> None:
        self.timeline.pause()
        for canvas in self.stage.canvases:
            canvas.expect_another_subject()
        self.tabs.panel(self.tabs.title).opened()

    def _follow_scheme(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        is_dark = system_is_dark if self.scheme == "system" else self.scheme == "dark"
        self.workspace.theme = DARK if is_dark else LIGHT
        apply_theme(self, self.workspace.theme)
        self.workspace.touch()
