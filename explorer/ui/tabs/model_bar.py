"""The bar above every tab that shows a model: which one, its score, and Train or Pause."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QToolButton, QVBoxLayout

from explorer.models.hand_weights import hand_kinds
from explorer.models.kind import ModelKind
from explorer.models.kinds import KINDS
from explorer.ui.state.model_list import entries, score_line
from explorer.ui.state.model_store import StoredModel
from explorer.ui.state.workspace import Workspace
from explorer.ui.style import set_icon
from explorer.ui.widgets.controls import Picker, button, icon_button, row
from explorer.ui.widgets.text import Label, as_tooltip


class ModelBar(QFrame):
    by_hand_asked = Signal(str)  # with the model's name

    def __init__(
        self,
        workspace: Workspace,
        get_ready: Callable[[type[ModelKind] | None], object],
        on_model: Callable[[], object],
    ) -> None:
        """`get_ready` comes before a new run, with the kind if the user has named one.

        `on_model` follows each gesture that puts a model on show.
        """
        super().__init__()
        self.setObjectName("modelbar")
        self._workspace, self._get_ready, self._on_model = workspace, get_ready, on_model
        training = self._training = workspace.training
        self.models = Picker(
            "Model on show", "Every tab shows this one. All stay until you remove them.", self._show
        )
        self.train_button = button("Train", "Train, pause or go on", self.toggle, "play", True)
        self.kinds_button = icon_button(
            "plus", "Train another model, or set one by hand", lambda: None
        )
        self.kinds = QMenu(self.kinds_button, toolTipsVisible=True)
        for kind in KINDS.values():
            action = self.kinds.addAction(f"Train {kind.title}")
            action.setToolTip(as_tooltip(kind.idea))
            action.triggered.connect(lambda _=False, kind=kind: self._start(training.play, kind))
        self.kinds.addSeparator()
        for name, kind in hand_kinds().items():
            action = self.kinds.addAction(f"Set a {kind.title} by hand")
            action.triggered.connect(lambda _=False, name=name: self.by_hand_asked.emit(name))
        self.kinds_button.setMenu(self.kinds)
        self.kinds_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.score = Label(role="strong", wraps=False)
        self.score.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.step_button = icon_button(
            "step-forward", "Train one epoch and pause", lambda: self._start(training.step)
        )
        self.stop_button = icon_button("stop", "Stop and keep what was learned", training.stop)
        self.reset_button = icon_button(
            "eye-off-outline", "Put the model aside. It stays in the list.", training.reset
        )
        self.remove_button = icon_button("delete-outline", "Remove this model", self._remove)
        small = self.step_button, self.stop_button, self.reset_button, self.remove_button
        for each in (self.kinds_button, *small):
            each.setIconSize(QSize(20, 20))
        lines = QVBoxLayout(self)
        lines.setContentsMargins(20, 8, 20, 4)
        lines.setSpacing(2)
        lines.addWidget(row(self.models, self.train_button, self.kinds_button, stretch=0))
        lines.addWidget(row(self.score, *small, stretch=0))

    def refresh(self, kind: type[ModelKind]) -> None:
        """`kind` is what the Train button would train."""
        training, store = self._training, self._training.store
        self.models.setPlaceholderText("Choose a model" if store.kept else "No model yet")
        self.models.offer(entries(training), store.shown)
        self.models.setEnabled(bool(store.kept))
        self.score.setText(score_line(training))
        self.score.setToolTip(as_tooltip(self.score.text()))
        if training.is_active:
            self.train_button.setText("Pause" if training.is_running else "Resume")
        else:
            self.train_button.setText(f"Train {kind.title}")
        set_icon(self.train_button, "pause" if training.is_running else "play")
        has_nodes = self._workspace.graph.node_count > 0
        for each in (self.train_button, self.step_button):
            each.setEnabled(training.is_active or has_nodes)
        self.kinds_button.setEnabled(has_nodes and not training.is_active)
        self.stop_button.setVisible(training.is_active)
        self.reset_button.setEnabled(training.is_active or store.shown is not None)
        self.remove_button.setVisible(not training.is_active)
        self.remove_button.setEnabled(store.shown is not None)

    def toggle(self) -> None:
        if self._training.is_running:
            self._training.pause()
        else:
            self._start(self._training.play)

    def _start(self, go: Callable[[], object], kind: type[ModelKind] | None = None) -> None:
        if not self._training.is_active:
            self._get_ready(kind)
        go()
        self._on_model()

    def _show(self, kept: StoredModel) -> None:
        self._training.show_model(self._training.store.kept.index(kept))
        self._on_model()

    def _remove(self) -> None:
        store = self._training.store
        if store.shown is not None:
            self._training.remove_model(store.kept.index(store.shown))
