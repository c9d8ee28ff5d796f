"""What the tabs that look inside a model share: views, and nothing to show without a model."""

from typing import Any

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.files.catalog import suggested_training
from explorer.looks.classes import attribute_look
from explorer.looks.look import Look
from explorer.runs.run import Run
from explorer.runs.settings import MODELS
from explorer.runs.task import Task
from explorer.runs.trace import Trace
from explorer.ui.display import Depths, Display, Pane
from explorer.ui.panels.panel import Panel
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import Segments, button, row
from explorer.ui.widgets.text import Label


class ModelPanel(Panel):
    invitation = ""  # what the tab would show, given a model
    needs_model: str | None = None

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.views: dict[str, ModelView] = {}
        self.view = Segments("View", "What to look at.", self.choose("view"))
        self.heading, self.sentence = Label(role="heading"), Label()
        self.warning = Label(role="warning")
        self.train_button = button("Train", "Train it now", self.train, "play", primary=True)
        self.untrained_button = button(
            "Random weights", "Look at the model before any training", self._show_untrained
        )
        self._starters = row(self.train_button, self.untrained_button, stretch=0)

    def fill(self, views: dict[str, ModelView]) -> None:
        """The views, by their names in `choices["view"]`."""
        self.views = views
        for widget in (self.view, self.heading, self.sentence, self.warning, self._starters):
            self.column.addWidget(widget)
        for view in views.values():
            self.column.addWidget(view, 100)
        self.column.addStretch(1)

    @property
    def known_task(self) -> Task | None:
        """The run's task, if its labels are those of the nodes on the sheet."""
        training = self.workspace.training
        if training.run is None or training.is_edited or self.workspace.document.collection:
            return None
        return training.run.task if training.run.task.has_labels else None

    def refresh(self) -> Display:
        training = self.workspace.training
        run = training.run
        suits = run is not None and self.needs_model in (None, run.settings.model)
        trace = training.trace() if suits else None
        self.warning.say(training.error)
        name = self.chosen("view", self.views)
        self.view.offer({key: view.title for key, view in self.views.items()}, name)
        for key, view in self.views.items():
            if trace is None or key != name:
                view.hide()
        for widget in (self.view, self.views[name]):
            widget.setVisible(trace is not None)
        graph = self.workspace.graph
        has_nodes = graph.node_count > 0
        is_expected = suits or (run is None and training.is_active)
        is_coming = has_nodes and is_expected and not training.error
        self._starters.setVisible(trace is None and not is_coming)
        if run is not None and trace is not None:
            return self.views[name].present(run, trace)
        title = MODELS[self.needs_model or training.settings.model].title
        self.heading.setText(
            "Starting…" if is_coming else f"No {(self.needs_model and title) or 'model'} yet"
        )
        self.sentence.say(self.invitation if has_nodes else "Draw or open a graph first.")
        self.train_button.setText(f"Train {title}")
        self._starters.setEnabled(has_nodes)
        pane = Pane(
            self.workspace.sheet, self.look(attribute_look, graph, None, self.workspace.theme)
        )
        return Display((pane,), hint="Train a model to step through its layers.")

    def train(self, **choices: Any) -> None:
        training = self.workspace.training
        training.reset()
        if self.needs_model not in (None, training.settings.model):
            suggested = suggested_training(self.workspace.document.data)
            training.choose(**{**suggested, "model": self.needs_model})
        training.choose(**choices)
        training.play()
        self.workspace.set_depth(1)

    def _show_untrained(self) -> None:
        self.workspace.training.show_untrained(self.needs_model)
        self.workspace.set_depth(1)


class ModelView(QWidget):
    """One way of looking at a Trace. It also writes its panel's heading and sentence."""

    title = ""

    def __init__(self, panel: ModelPanel) -> None:
        super().__init__()
        self.panel, self.workspace = panel, panel.workspace
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(8)

    def add(self, *widgets: QWidget, grows: tuple[QWidget, ...] = ()) -> None:
        for widget in widgets:
            self.column.addWidget(widget, 100 * (widget in grows))
        self.column.addStretch(1)

    def present(self, run: Run, trace: Trace) -> Display:
        raise NotImplementedError

    def say(self, heading: str, sentence: str) -> None:
        self.panel.heading.setText(heading)
        self.panel.sentence.say(sentence)

    def scope(self, run: Run, *details: object) -> tuple[object, ...]:
        """For a Derived whose last result may stand in while the epochs pass."""
        return self.workspace.graph, run.recipe, *details

    def display(self, look: Look, depths: Depths, **pane: Any) -> Display:
        fade = 0 if self.workspace.training.is_running else 0.15
        panes = (Pane(self.workspace.sheet, look, fade, **pane),)
        # With just one depth to show, the timeline's buttons step through the epochs.
        return Display(panes, depths if depths.first < depths.last else None, has_epochs=True)
