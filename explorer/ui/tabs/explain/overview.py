"""Before a prediction is picked: all of them on the graph, and a list of some worth a look."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.explaining.suggestions import Suggestions, suggestions
from explorer.looks.attributes import graph_look
from explorer.looks.classes import prediction_look
from explorer.looks.look import Look
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.explain.state import ExplainState
from explorer.ui.tabs.model_panel import ModelView
from explorer.ui.widgets.listing import Listing
from explorer.ui.widgets.text import Label


class Overview(QWidget):
    def __init__(self, view: ModelView[ExplainState]) -> None:
        super().__init__()
        self._view, self._workspace = view, view.workspace
        self._found: Derived[Suggestions] = view.workspace.derived("Finding predictions")
        self.title = Label(role="strong")
        self.list = Listing(
            "Predictions to explain", "Click to explain it.", self._pick, self._light, wraps=True
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.title)
        layout.addWidget(self.list, 1)

    def present(self, model: Model, trace: Trace) -> None:
        view, how = self._view, "Click a node"
        if model.task.predicts_links:
            how = "Click an edge, Shift-click two nodes"
        view.say("Explain a prediction", f"{view.about}. {how}, or pick from this list.")
        found = self._found.get(view.scope(model), suggestions, trace, view.known_task is not None)
        self.title.say(None if found is None else found.title)
        self.list.show_lines([] if found is None else found.lines)

    def look(self, model: Model, trace: Trace) -> Look:
        view, workspace = self._view, self._workspace
        if not model.task.has_labels:
            return view.panel.look(graph_look, workspace.graph, None, workspace.theme)
        labels_apply = view.known_task is not None
        return view.panel.look(prediction_look, trace, model.task, labels_apply, workspace.theme)

    def _pick(self, row: int) -> None:
        if self._found.value is not None:
            self._workspace.unlight()
            self._workspace.sheet.pick(self._found.value.nodes[row])

    def _light(self, row: int | None) -> None:
        found = self._found.value
        self._view.panel.light(None if row is None or found is None else found.nodes[row])
