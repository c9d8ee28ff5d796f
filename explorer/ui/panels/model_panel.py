"""What the tabs that look inside a model share: they have nothing to show without one."""

from PySide6.QtWidgets import QWidget

from explorer.runs.run import Run
from explorer.runs.settings import MODELS, Settings
from explorer.runs.trace import Trace
from explorer.ui.display import Display, Pane
from explorer.ui.panels.panel import Panel
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import button, column
from explorer.ui.widgets.text import Label


class ModelPanel(Panel):
    invitation = ""  # what the tab would show, given a model
    needs_model: str | None = None

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.heading, self.sentence = Label(role="heading"), Label()
        self.warning = Label(role="warning")
        self.train_button = button("Train", "Train it now", self._train, "play", primary=True)
        self._body = QWidget()

    def fill(self, *widgets: QWidget, grows: QWidget | None = None) -> None:
        """The widgets that are shown while there is a Trace."""
        self._body = column(*widgets, stretch=widgets.index(grows) if grows else None)
        top = self.heading, self.sentence, self.warning, self.train_button
        self.add(*top, self._body, grows=self._body if grows else None)

    def show_trace(self, run: Run, trace: Trace) -> Display:
        raise NotImplementedError

    def refresh(self) -> Display:
        training = self.workspace.training
        run = training.run
        suits = run is not None and self.needs_model in (None, run.settings.model)
        trace = training.trace() if suits else None
        self.warning.say(training.error)
        self._body.setVisible(trace is not None)
        is_coming = not training.error and (suits or (run is None and training.is_active))
        self.train_button.setVisible(trace is None and not is_coming)
        if run is not None and trace is not None:
            return self.show_trace(run, trace)
        title = MODELS[self.needs_model or training.settings.model].title
        self.heading.setText(
            "Starting…" if is_coming else f"No {(self.needs_model and title) or 'model'} yet"
        )
        self.sentence.say(self.invitation)
        self.train_button.setText(f"Train {title}")
        self.train_button.setEnabled(self.workspace.graph.node_count > 0)
        pane = Pane(self.workspace.sheet, self.blank(self.workspace.graph.name))
        return Display((pane,), hint="Train a model to step through its layers.")

    def _train(self) -> None:
        training = self.workspace.training
        if self.needs_model not in (None, training.settings.model):
            training.settings = Settings.for_model(self.needs_model or "")
        training.reset()
        training.play()
        self.workspace.set_depth(1)
