"""The tabs beside the canvas. A panel is built when it is first opened."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QTabWidget

from explorer.files.catalog import suggested_training
from explorer.ui.state.jobs import Job
from explorer.ui.state.tab_state import TabState
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs import TABS
from explorer.ui.tabs.panel import Panel
from explorer.ui.widgets.text import as_tooltip
from explorer.work import Progress


class Tabs(QTabWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._areas = {title: QScrollArea() for title in TABS}
        self.panels: dict[str, Panel[Any]] = {}
        for title, area in self._areas.items():
            area.setWidgetResizable(True)
            area.setFrameShape(QFrame.Shape.NoFrame)
            area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.setTabToolTip(self.addTab(area, title), as_tooltip(TABS[title].about))
        self.setAccessibleName("Tabs")
        self.setDocumentMode(True)
        self.tabBar().setExpanding(True)
        self.tabBar().setDrawBase(False)
        self.setMinimumWidth(380)
        self.currentChanged.connect(workspace.unlight)
        workspace.document.opened.connect(self._suggest_training)

    @property
    def title(self) -> str:
        return self.tabText(self.currentIndex())

    def panel(self, title: str) -> Panel[Any]:
        if title not in self.panels:
            self.panels[title] = TABS[title].load()(self._workspace)
            self._areas[title].setWidget(self.panels[title])
        return self.panels[title]

    def saved_state(self, title: str) -> TabState:
        panel = self.panels.get(title)
        return self._workspace.state(TABS[title].state) if panel is None else panel.saved_state()

    def open(self, title: str) -> None:
        self.setCurrentWidget(self._areas[title])

    def load_ahead(self) -> None:
        """Import the other tabs' code on a worker, so that opening one does not wait for it."""
        job = Job("Loading the tabs", lambda _: None, self._workspace.notices.warn)
        self._workspace.jobs.start(job, (Progress(job.title) for t in TABS.values() if t.load()))

    def _suggest_training(self) -> None:
        self._workspace.training.choose(**suggested_training(self._workspace.document.data))
