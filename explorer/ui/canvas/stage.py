"""One canvas, or two side by side."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QHBoxLayout

from explorer.ui.canvas.canvas import Canvas
from explorer.ui.display import Pane
from explorer.ui.state.workspace import Workspace


class Stage(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("stage")
        self.canvases = Canvas(workspace), Canvas(workspace)
        self.current = self.canvases[0]  # the one that actions work on
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(1)
        for canvas in self.canvases:
            row.addWidget(canvas, 1)
            canvas.activated.connect(lambda canvas=canvas: self._activate(canvas))
        self.canvases[1].hide()

    @property
    def shown(self) -> list[Canvas]:
        return [canvas for canvas in self.canvases if not canvas.isHidden()]

    def set_magnification(self, factor: float) -> None:
        """Enlarge nodes, lines, text and legends, as for the back row of a lecture. 1 is plain."""
        for canvas in self.canvases:
            canvas.magnification = factor
            canvas.fit()

    def _activate(self, canvas: Canvas) -> None:
        self.current = canvas
        canvas.workspace.activate(canvas.sheet)

    def show_panes(self, panes: Sequence[Pane]) -> None:
        self.canvases[1].setVisible(len(panes) > 1)
        for canvas, pane in zip(self.canvases, panes, strict=False):
            canvas.show_pane(pane)
        shown, active = self.shown, self.current.workspace.active_sheet
        if self.current not in shown or self.current.sheet is not active:
            had_focus = self.current.hasFocus()
            self.current = next((canvas for canvas in shown if canvas.sheet is active), shown[0])
            if had_focus:
                self.current.setFocus()
        for canvas in shown:
            canvas.is_marked = len(shown) > 1 and canvas is self.current
