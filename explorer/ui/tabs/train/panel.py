from explorer.models.kind import ModelKind
from explorer.models.kinds import KINDS
from explorer.ui.display import Display
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.train.apply import ApplyView
from explorer.ui.tabs.train.compare import CompareView
from explorer.ui.tabs.train.errors import ErrorsView
from explorer.ui.tabs.train.progress import ProgressView
from explorer.ui.tabs.train.rivals import Rivals
from explorer.ui.tabs.train.sample import SampleView
from explorer.ui.tabs.train.setup import SetupView
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.tabs.train.view import TrainView
from explorer.ui.tabs.train.why import DiagnosisView
from explorer.ui.widgets.controls import Segments
from explorer.ui.widgets.text import Label, as_tooltip


class TrainPanel(Panel[TrainState]):
    state_type = TrainState
    shows_model = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        training = self._training = workspace.training
        self.model = Segments(
            "Model to train", "The kind of layer.", lambda key: training.choose(model=key)
        )
        assert self.bar is not None
        self.train_button = self.bar.train_button
        self.view = Segments("View", "What this tab shows.", self._choose_view)
        self.warning = Label(role="warning")
        setup, apply = SetupView(self), ApplyView(self)
        self.target, self.inputs, self.settings = setup.target, setup.inputs, setup.settings
        self.views: dict[str, TrainView] = {
            "setup": setup,
            "curves": ProgressView(self),
            "errors": ErrorsView(self),
            "why": DiagnosisView(self),
            "compare": CompareView(self, setup.task),
            "sample": SampleView(self),
            "apply": apply,
        }
        self._show_offer = apply.show_offer
        self.rivals = Rivals(workspace)
        for widget in (
            self.view,
            self.rivals,
            self.model,
            apply.offer_button,
            self.warning,
            self.sentence,
        ):
            self.column.addWidget(widget)
        for view in self.views.values():
            self.column.addWidget(view, 1)
        self.model.offer({key: model.title for key, model in KINDS.items()}, None)
        for key, model in KINDS.items():
            self.model.buttons[key].setToolTip(as_tooltip(model.idea))

    def refresh(self) -> Display:
        training = self._training
        usual = "curves" if training.models or training.is_active else "setup"
        shown = self.offer_views(self.view, self.views, self.state.view, usual)
        self.model.buttons[training.setup.model].setChecked(True)
        self.rivals.refresh()
        self.model.setEnabled(not training.is_active)
        self.model.setVisible(self.views[shown].offers_training())
        self._show_offer(shown in ("setup", "curves", "apply"))
        for key, view in self.views.items():
            if key != shown and view.isAncestorOf(self.focusWidget()):
                self.setFocus()  # or Qt would hand it to a model's button
            view.setVisible(key == shown)
        display = self.views[shown].refresh()
        self.warning.say(self.views[shown].problem())
        return display

    def get_ready(self, kind: type[ModelKind] | None = None) -> None:
        super().get_ready(kind)
        self.workspace.set_depth(self._training.settings.layers)

    def model_shown(self) -> None:
        if self.state.view == "setup":  # which does not show the run
            self.change(view=None)

    def _choose_view(self, view: str) -> None:
        self.workspace.unlight()
        self.change(view=view)
