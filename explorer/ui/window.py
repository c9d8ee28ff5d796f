"""The main window: it puts the parts together and refreshes them from the workspace."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QIcon, QShowEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QVBoxLayout, QWidget

from explorer.files.project import Project
from explorer.looks.theme import DARK, LIGHT
from explorer.ui.actions import ACTIONS
from explorer.ui.actions.action import Commands
from explorer.ui.canvas.stage import Stage
from explorer.ui.display import Display
from explorer.ui.saving.opener import Opener
from explorer.ui.saving.recovery import Recovery
from explorer.ui.saving.saver import Saver
from explorer.ui.state.document import Source
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.workspace import Workspace
from explorer.ui.status import Banner, StatusBar
from explorer.ui.style import ICONS, apply_theme
from explorer.ui.tabs import Tabs
from explorer.ui.timeline import Timeline
from explorer.ui.tours.guide import Guide

_SIDE_WIDTH = 400


class Window(QMainWindow):
    closed = Signal()
    workspace: Workspace
    saver: Saver
    opener: Opener
    guide: Guide
    recovery: Recovery
    display: Display  # the latest
    stage: Stage
    timeline: Timeline
    tabs: Tabs

    def __init__(self, preferences: QSettings) -> None:
        super().__init__()
        self.preferences = preferences
        self.scheme = str(preferences.value("scheme", "system", type=str))
        workspace = self.workspace = Workspace(self)
        self._follow_scheme()
        self.banner, self.stage = Banner(workspace), Stage(workspace)
        self.timeline, self.tabs = Timeline(workspace), Tabs(workspace)
        self.status = StatusBar(workspace)
        self.commands = Commands(self, ACTIONS)
        self.saver, self.opener, self.guide = Saver(self), Opener(self), Guide(self)
        self._may_close = False
        self._arrange()
        self.setWindowTitle("GNN Explorer")
        self.tabs.open("WL")
        self.tabs.currentChanged.connect(self.timeline.pause)
        workspace.changed.connect(self.refresh)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_scheme)
        workspace.touch()

    @property
    def sheet(self) -> Sheet:
        """The one that actions work on."""
        return self.stage.current.sheet

    def open(self, source: Source | Project) -> None:
        self.may_discard(lambda: self.opener.open(source))

    def may_discard(self, then: Callable[[], object]) -> None:
        """Go on with something that replaces what is open, unless the user would rather not."""
        self.saver.may_discard(then)

    def guard_work(self, folder: Path) -> None:
        """From now on, ask before unsaved work is dropped, and keep a copy of it in this folder."""
        self.saver.asks = True
        self.recovery = Recovery(self, folder)

    def set_scheme(self, scheme: str) -> None:
        """'light', 'dark' or 'system'."""
        self.scheme = scheme
        self.preferences.setValue("scheme", scheme)
        self._follow_scheme()

    def refresh(self) -> None:
        display = self.display = self.tabs.panel(self.tabs.title).refresh()
        self.timeline.show_display(display)
        self.stage.show_panes(display.panes)
        self.status.show_sheet(self.sheet)
        self.commands.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            side = max(_SIDE_WIDTH, self.width() // 4)
            self._splitter.setSizes([self.width() - side, side])

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.saver.must_wait and not self._may_close:
            event.ignore()
            self.may_discard(self._close_anyway)
            return
        self.preferences.setValue("geometry", self.saveGeometry())
        self.timeline.pause()
        self.workspace.jobs.close()
        self.closed.emit()

    def _close_anyway(self) -> None:
        self._may_close = True
        self.close()

    def _arrange(self) -> None:
        main = QWidget()
        self.main_column = QVBoxLayout(main)
        self.main_column.setContentsMargins(0, 0, 0, 0)
        self.main_column.setSpacing(0)
        self.main_column.addWidget(self.banner)
        self.main_column.addWidget(self.stage, 1)
        self.main_column.addWidget(self.timeline)
        splitter = self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(main)
        splitter.addWidget(self.tabs)
        splitter.setStretchFactor(0, 5)
        splitter.setStretchFactor(1, 1)
        self.setCentralWidget(splitter)
        self.setStatusBar(self.status)
        self.setWindowIcon(QIcon(str(ICONS / "app.svg")))
        room = self.screen().availableSize()
        self.resize(min(room.width(), 1440), min(room.height(), 880))
        if self.preferences.contains("geometry"):
            self.restoreGeometry(self.preferences.value("geometry"))
        self.stage.current.setFocus()

    def _follow_scheme(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        is_dark = system_is_dark if self.scheme == "system" else self.scheme == "dark"
        self.workspace.theme = DARK if is_dark else LIGHT
        apply_theme(self, self.workspace.theme)
        self.workspace.touch()
