from explorer.models.kinds import KINDS
from explorer.ui.display import Display
from explorer.ui.state.tab_state import first_offered
from explorer.ui.state.workspace import Workspace
from explorer.ui.style import set_icon
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.train.apply import ApplyView
from explorer.ui.tabs.train.compare import CompareView
from explorer.ui.tabs.train.errors import ErrorsView
from explorer.ui.tabs.train.progress import ProgressView
from explorer.ui.tabs.train.sample import SampleView
from explorer.ui.tabs.train.setup import SetupView
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.tabs.train.view import TrainView
from explorer.ui.widgets.controls import Segments, button, row
from explorer.ui.widgets.text import Label, as_tooltip


class TrainPanel(Panel[TrainState]):
    state_type = TrainState

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        training = self._training = workspace.training
        self.model = Segments("Model", "The kind of layer.", lambda key: training.choose(model=key))
        self.train_button = button(
            "Train", "Train, pause or go on", self._toggle, "play", primary=True
        )
        self.step_button = button("Step", "Train one epoch and pause", self._step)
        self.stop_button = button("Stop", "Stop and keep what was learned", training.stop)
        self.reset_button = button(
            "Reset", "Put the model aside. Its run stays under Curves.", training.reset
        )
        self.view = Segments("View", "What this tab shows.", self._choose_view)
        self.view.setStyleSheet("QPushButton { font-size: 13px; }")  # six must fit
        self.warning = Label(role="warning")
        setup, apply = SetupView(self), ApplyView(self)
        self.target, self.inputs, self.settings = setup.target, setup.inputs, setup.settings
        self.views: dict[str, TrainView] = {
            "setup": setup,
            "curves": ProgressView(self),
            "errors": ErrorsView(self),
            "compare": CompareView(self, setup.task),
            "sample": SampleView(self),
            "apply": apply,
        }
        self._show_offer = apply.show_offer
        buttons = self.train_button, self.step_button, self.stop_button, self.reset_button
        self._buttons = row(*buttons, stretch=0)
        top = self.view, self.model, self._buttons, apply.offer_button
        for widget in (*top, self.warning, self.sentence):
            self.column.addWidget(widget)
        for view in self.views.values():
            self.column.addWidget(view, 1)
        self.model.offer({key: model.title for key, model in KINDS.items()}, None)
        self.view.offer({key: view.title for key, view in self.views.items()}, None)
        for key, model in KINDS.items():
            self.model.buttons[key].setToolTip(as_tooltip(model.idea))
        for key, view in self.views.items():
            self.view.buttons[key].setToolTip(as_tooltip(view.about))

    def refresh(self) -> Display:
        training, shown = self._training, self._shown_view
        self.model.buttons[training.setup.model].setChecked(True)
        self.model.setEnabled(not training.is_active)
        self.view.buttons[shown].setChecked(True)
        self._show_buttons(shown)
        self._show_offer(shown in ("setup", "curves", "apply"))
        for key, view in self.views.items():
            if key != shown and view.isAncestorOf(self.focusWidget()):
                self.setFocus()  # or Qt would hand it to a model's button
            view.setVisible(key == shown)
        display = self.views[shown].refresh()
        self.warning.say(self.views[shown].problem())
        return display

    @property
    def _shown_view(self) -> str:
        training = self._training
        usual = "curves" if training.models or training.is_active else "setup"
        return first_offered(self.views, self.state.view, usual)

    def _show_buttons(self, shown: str) -> None:
        """Only where one trains, so that the other views have the room to themselves."""
        training = self._training
        self.model.setVisible(self.views[shown].offers_training())
        self._buttons.setVisible(not self.model.isHidden() or training.is_active)
        text = "Pause" if training.is_running else "Resume" if training.is_active else "Train"
        self.train_button.setText(text)
        set_icon(self.train_button, "pause" if training.is_running else "play")
        for each in (self.train_button, self.step_button):
            each.setEnabled(training.is_active or self.workspace.graph.node_count > 0)
        self.stop_button.setEnabled(training.is_active)
        self.reset_button.setEnabled(training.is_active or training.model is not None)

    def _choose_view(self, view: str) -> None:
        self.workspace.unlight()
        self.change(view=view)

    def _toggle(self) -> None:
        if self._training.is_running:
            self._training.pause()
        else:
            self._get_ready()
            self._training.play()

    def _step(self) -> None:
        self._get_ready()
        self._training.step()

    def _get_ready(self) -> None:
        if not self._training.is_active:
            self.workspace.set_depth(self._training.settings.layers)
        if self.state.view == "setup":  # which does not show the run
            self.change(view=None)
