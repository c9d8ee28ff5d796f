"""The tabs beside the canvas. A panel is built when it is first opened."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QTabWidget, QToolButton, QVBoxLayout, QWidget

from explorer.files.catalog import suggested_training
from explorer.ui.display import Display
from explorer.ui.exhibits import EnlargeButtons
from explorer.ui.state.hand_editing import start_by_hand
from explorer.ui.state.jobs import Job
from explorer.ui.state.tab_state import TabState
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs import TABS
from explorer.ui.tabs.embed.state import EmbedState
from explorer.ui.tabs.panel import Panel
from explorer.ui.widgets.text import as_tooltip
from explorer.work import Progress


class _Page(QWidget):
    """A panel that scrolls, under its model bar, which does not."""

    enlarge: EnlargeButtons

    def __init__(self) -> None:
        super().__init__()
        self.area = QScrollArea(widgetResizable=True)
        self.area.setFrameShape(QFrame.Shape.NoFrame)
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addWidget(self.area)


class Tabs(QTabWidget):
    enlarged = Signal(QWidget)  # the user wants this plot or table on the stage

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._pages = {title: _Page() for title in TABS}
        self.panels: dict[str, Panel[Any]] = {}
        for title, page in self._pages.items():
            self.setTabToolTip(self.addTab(page, title), as_tooltip(TABS[title].about))
        self.setUsesScrollButtons(False)
        self.setAccessibleName("Tabs")
        self.setDocumentMode(True)
        self.tabBar().setExpanding(True)
        self.tabBar().setDrawBase(False)
        self.setMinimumWidth(400)
        self.currentChanged.connect(workspace.unlight)
        workspace.document.opened.connect(self._suggest_training)

    @property
    def title(self) -> str:
        return self.tabText(self.currentIndex())

    @property
    def enlarge_buttons(self) -> dict[QWidget, QToolButton]:
        """Of the open tab, by plot or table."""
        self.panel(self.title)
        return self._pages[self.title].enlarge.buttons

    def panel(self, title: str) -> Panel[Any]:
        if title not in self.panels:
            panel, page = TABS[title].load()(self._workspace), self._pages[title]
            self.panels[title] = panel
            page.area.setWidget(panel)
            page.enlarge = EnlargeButtons(panel, self.enlarged.emit)
            if panel.bar is not None:
                page.column.insertWidget(0, panel.bar)
                panel.bar.by_hand_asked.connect(self.set_by_hand)
        return self.panels[title]

    def refresh(self) -> Display:
        panel = self.panel(self.title)
        if panel.bar is not None:
            panel.bar.refresh(panel.kind_to_train)
        return panel.refresh()

    def saved_state(self, title: str) -> TabState:
        panel = self.panels.get(title)
        return self._workspace.state(TABS[title].state) if panel is None else panel.saved_state()

    def open(self, title: str) -> None:
        self.setCurrentWidget(self._pages[title])

    def set_by_hand(self, model: str) -> None:
        """Start a model whose weights the user types, where they can be typed."""
        workspace = self._workspace
        self.open("Embed")
        start_by_hand(workspace, model)
        workspace.set_state(replace(workspace.state(EmbedState), view="arithmetic", morph=0))

    def load_ahead(self) -> None:
        """Import the other tabs' code on a worker, so that opening one does not wait for it."""
        job = Job("Loading the tabs", lambda _: None, self._workspace.notices.warn)
        self._workspace.jobs.start(job, (Progress(job.title) for t in TABS.values() if t.load()))

    def _suggest_training(self) -> None:
        self._workspace.training.choose(**suggested_training(self._workspace.document.data))
