"""The status bar, and the banner in which failures appear."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QSizePolicy, QStatusBar

from explorer.ui.canvas.tools import TOOLS
from explorer.ui.state.jobs import Job
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import icon_button, row
from explorer.ui.widgets.text import Label, as_tooltip

_QUIET_SECONDS = 0.25  # quicker jobs come and go unannounced
_NEWS_MILLISECONDS = 10_000


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.job: Job | None = None
        self._tool = workspace.tool
        self._news = QTimer(self, singleShot=True)
        self._news.timeout.connect(workspace.touch)
        self.summary, self.hint, self.job_title = (Label(wraps=False) for _ in range(3))
        self.summary.setContentsMargins(12, 4, 16, 4)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(110)
        self.cancel_button = icon_button(
            "close", "Cancel", lambda: self.job.cancel() if self.job else None
        )
        self._job_part = row(self.job_title, self._bar, self.cancel_button)
        self._job_part.setContentsMargins(12, 0, 8, 0)
        self.setSizeGripEnabled(False)
        self.addWidget(self.summary)
        self.addWidget(self.hint, 1)
        self.addPermanentWidget(self._job_part)
        self._job_part.hide()
        workspace.jobs.ticked.connect(self._show_job)
        workspace.notices.told.connect(self._tell)
        for sheet in workspace.document.layouters:
            sheet.edited.connect(self._news.stop)

    def show_sheet(self, sheet: Sheet) -> None:
        document = self._workspace.document
        which = ("First: ", "Second: ")[sheet is document.other_sheet] * document.is_comparing
        self.summary.setText(which + sheet.graph.summary())
        if self._workspace.tool != self._tool:  # how to use it matters more than old news
            self._tool = self._workspace.tool
            self._news.stop()
        if not self._news.isActive():
            self._say(TOOLS[self._workspace.tool].hint)

    def _tell(self, message: str) -> None:
        self._tool = self._workspace.tool
        self._say(message)
        self._news.start(_NEWS_MILLISECONDS if message else 0)

    def _say(self, message: str) -> None:
        self.hint.setText(message)
        self.hint.setToolTip(as_tooltip(message))

    def _show_job(self) -> None:
        since = time.monotonic() - _QUIET_SECONDS
        slow = [job for job in self._workspace.jobs.active if job.started < since]
        job = self.job = min(slow, key=lambda job: job.is_paused, default=None)
        self._job_part.setVisible(job is not None)
        if job is not None:
            progress = job.progress
            message = job.title if progress is None else progress.message
            self.job_title.setText(f"{message} (paused)" if job.is_paused else message)
            fraction = None if progress is None else progress.fraction
            self._bar.setMaximum(0 if fraction is None else 100)
            self._bar.setValue(round(100 * (fraction or 0)))


class Banner(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.message = Label()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.dismiss_button = icon_button("close", "Dismiss", self.hide)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(20, 6, 8, 6)
        layout.addWidget(self.message, 1)
        layout.addWidget(self.dismiss_button)
        self.hide()
        workspace.notices.warned.connect(self._warn)

    def _warn(self, message: str) -> None:
        self.message.setText(message)
        self.setVisible(bool(message))
