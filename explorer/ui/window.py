"""The main window: it puts the parts together and refreshes them from the workspace."""

from collections.abc import Callable
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSettings
from PySide6.QtGui import QCloseEvent, QIcon, QShowEvent
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from explorer.files.project import Project
from explorer.files.sources import is_tour
from explorer.ui.actions import all_actions
from explorer.ui.actions.action import Commands
from explorer.ui.catching_up import CatchingUp
from explorer.ui.presenting import Presenter
from explorer.ui.saving.opener import Opener
from explorer.ui.saving.recovery import Recovery
from explorer.ui.saving.saver import Saver
from explorer.ui.shell import Shell
from explorer.ui.state.document import Source
from explorer.ui.state.jobs import Job
from explorer.ui.status import Banner, StatusBar
from explorer.ui.style import ICONS
from explorer.ui.tours.guide import Guide
from explorer.work import Work

_SIDE_WIDTH = 400
_TITLE_BAR = 40  # pixels; its height is not known until the window is shown


class Window(Shell):
    recovery: Recovery

    def __init__(self, preferences: QSettings) -> None:
        super().__init__(preferences)
        workspace = self.workspace
        self.banner, self.status = Banner(workspace), StatusBar(workspace)
        self.saver, self.guide = Saver(self), Guide(self)
        self.opener = Opener(self, self.saver)
        self.presenter = Presenter(self, self.guide)
        actions = all_actions(self.saver, self.opener, self.guide, self.presenter)
        self.commands: Commands = Commands(self, actions)
        self.commands.menus["&File"].insertMenu(
            self.commands["open folder"], self.opener.recent_menu
        )
        workspace.may_discard = self.saver.may_discard
        self._may_close = False
        self._catching_up = CatchingUp(workspace)
        self._arrange()
        self.setWindowTitle("GNN Explorer")
        self.tabs.open("WL")
        workspace.changed.connect(self.refresh)
        workspace.touch()

    @property
    def project_path(self) -> Path | None:
        return self.saver.path

    def open(self, source: Source | Project) -> None:
        if isinstance(source, str | Path) and is_tour(path := Path(source).expanduser()):
            self.workspace.places.remember(path)
            self.guide.open(path)  # which asks once the tour has been read
        else:
            self.saver.may_discard(lambda: self.opener.open(source))

    def write(
        self, work: Work[None], done: Callable[[], object], failed: Callable[[str], object]
    ) -> Job:
        return self.saver.write(work, done, failed)

    def guard_work(self, folder: Path) -> None:
        """From now on, ask before unsaved work is dropped, and keep a copy of it in this folder."""
        self.saver.asks = True
        self.recovery = Recovery(self, self.saver, self.opener, folder)

    def refresh(self) -> None:
        super().refresh()
        self.status.show_sheet(self.sheet)
        self.commands.refresh()
        self.presenter.follow()

    def showEvent(self, event: QShowEvent) -> None:
        self._catching_up.watch(self.windowHandle())
        if not event.spontaneous() and not self.is_presenting:
            usual = max(_SIDE_WIDTH, self.width() // 4)
            side = cast(int, self.preferences.value("panel_width", usual, type=int))
            self.splitter.setSizes([max(self.width() - side, 1), side])

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.saver.must_wait and not self._may_close:
            event.ignore()
            self.saver.may_discard(self._close_anyway)
            return
        self.presenter.leave()
        self.preferences.setValue("geometry", self.saveGeometry())
        self.timeline.pause()
        self.workspace.jobs.close()
        self.closed.emit()

    def _close_anyway(self) -> None:
        self._may_close = True
        self.close()

    def _keep_panel_width(self) -> None:
        if not self.is_presenting:
            self.preferences.setValue("panel_width", self.side.width())

    def _arrange(self) -> None:
        main = QWidget()
        self.main_column = QVBoxLayout(main)
        self.main_column.setContentsMargins(0, 0, 0, 0)
        self.main_column.setSpacing(0)
        self.main_column.addWidget(self.banner)
        self.main_column.addWidget(self.showcase, 1)
        self.main_column.addWidget(self.timeline)
        splitter = self.splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(main)
        splitter.addWidget(self.side)
        splitter.handle(1).setToolTip("Drag to resize the panel")
        splitter.splitterMoved.connect(self._keep_panel_width)
        splitter.setStretchFactor(0, 5)
        splitter.setStretchFactor(1, 1)
        self.setCentralWidget(splitter)
        self.setStatusBar(self.status)
        self.setWindowIcon(QIcon(str(ICONS / "app.svg")))
        room = self.screen().availableSize()
        self.resize(min(room.width(), 1440), min(room.height() - _TITLE_BAR, 880))
        if self.preferences.contains("geometry"):
            self.restoreGeometry(self.preferences.value("geometry"))
        self.stage.current.setFocus()
