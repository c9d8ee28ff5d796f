"""What the tabs that look inside a model share: views, and nothing to show without a model."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QWidget

from explorer.arrays import Ints
from explorer.files.catalog import suggested_training
from explorer.looks.attributes import graph_look
from explorer.looks.close_up import MOST_IN_A_RING, CloseUp, cleared, close_up, is_crowded
from explorer.looks.look import Look
from explorer.models.kind import ModelKind
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.models.traits import Traits
from explorer.tasks.task import Task
from explorer.ui.display import Depths, Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import TabState
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.panel import WORKING, Panel, TabView
from explorer.ui.widgets.controls import Segments, button
from explorer.ui.widgets.text import Label


class ModelPanel[State: TabState](Panel[State]):
    shows_model = True
    invitation = ""  # what the tab would show, given a model
    kind: type[ModelKind] | None = None  # the one to offer, where not every model suits the tab

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.views: Mapping[str, ModelView[State]] = {}
        self.view = Segments("View", "What to look at.", self.choose("view"))
        self.warning = Label(role="warning")
        assert self.bar is not None
        self.train_button = self.bar.train_button
        self.untrained_button = button(
            "Look at random weights", "Look at the model before any training", self._show_untrained
        )

    def fill(self, views: Mapping[str, ModelView[State]]) -> None:
        """The views, by their names in the state."""
        self.views = views
        for widget in (self.view, self.heading, self.sentence, self.warning, self.untrained_button):
            self.column.addWidget(widget)
        for view in views.values():
            self.column.addWidget(view, 100)
        self.column.addStretch(1)

    @property
    def view_name(self) -> str:
        raise NotImplementedError

    def suits(self, traits: Traits) -> bool:
        return True

    def refresh(self) -> Display:
        training = self.workspace.training
        model = training.model
        suits = model is not None and self.suits(model.traits)
        trace = training.trace() if suits else None
        self.warning.say(training.error)
        name = self.offer_views(self.view, self.views, self.view_name)
        for key, view in self.views.items():
            if trace is None or key != name:
                view.hide()
        self.view.setVisible(trace is not None and len(self.view.buttons) > 1)
        self.views[name].setVisible(trace is not None)
        graph = self.workspace.graph
        has_nodes = graph.node_count > 0
        is_expected = suits or (model is None and training.is_active)
        is_coming = has_nodes and is_expected and not training.error
        self.untrained_button.setVisible(trace is None and not is_coming)
        if model is not None and trace is not None:
            return self.marking_held_out(self.views[name].present(model, trace), model.task)
        title = self.kind_to_train.title
        if is_coming:
            self.heading.setText("Starting…" if model is None else f"Applying {model.title}…")
            self.sentence.say("")
            return Display((Pane(self.workspace.sheet, self.blank(WORKING)),))
        if suits and has_nodes:
            self.heading.setText("No result")  # the warning says why
        else:
            self.heading.setText(f"No {title if self.kind else 'model'} on show")
        self.sentence.say(self.invitation if has_nodes else "Draw or open a graph first.")
        self.untrained_button.setEnabled(has_nodes)
        pane = Pane(self.workspace.sheet, self.look(graph_look, graph, None, self.workspace.theme))
        return Display((pane,), hint="Train a model to step through its layers.")

    @property
    def kind_to_train(self) -> type[ModelKind]:
        chosen = self.workspace.training.settings
        return type(chosen) if self.kind is None or self.suits(chosen.traits) else self.kind

    def get_ready(self, kind: type[ModelKind] | None = None) -> None:
        training, kind = self.workspace.training, kind or self.kind_to_train
        if kind.model != training.settings.model:
            suggested = suggested_training(self.workspace.document.data)
            training.choose(**{**suggested, "model": kind.model})
        self.workspace.set_depth(max(self.workspace.depth, 1))

    def train(self, **choices: Any) -> None:
        training = self.workspace.training
        training.reset()
        self.get_ready()
        training.choose(**choices)
        training.play()

    def _show_untrained(self) -> None:
        self.start_inspecting()
        self.workspace.training.show_untrained(self.kind_to_train.model)
        self.workspace.set_depth(1)


class ModelView[State: TabState](TabView[State]):
    """One way of looking at a Trace."""

    def __init__(self, panel: Panel[State]) -> None:
        super().__init__(panel)
        self._close_up: Derived[CloseUp] = self.workspace.derived()

    def present(self, model: Model, trace: Trace) -> Display:
        raise NotImplementedError

    @property
    def known_task(self) -> Task | None:
        """The model's task, if its labels are those of the nodes on the sheet."""
        model = self.training.model
        if model is None or self.training.is_edited or self.workspace.document.collection:
            return None
        return model.task if model.task.has_labels else None

    def scope(self, model: Model, *details: object) -> tuple[object, ...]:
        """For a Derived whose last result may stand in while the epochs pass."""
        return self.workspace.graph, model.identity, *details

    def display(
        self,
        look: Look,
        depths: Depths,
        large: QWidget | None = None,
        around: tuple[int, Ints] | None = None,
        **pane: Any,
    ) -> Display:
        """`large` is a plot of this view that opens in the canvas's place.

        In a crowded graph, the canvas closes in on `around`: a node, and its neighbors with the
        most important first. Not while the user edits, which takes the nodes in their own places.
        """
        workspace, sheet = self.workspace, self.workspace.sheet
        if around is not None and workspace.tool == "select" and is_crowded(sheet.graph):
            ring = tuple(sorted(around[1][:MOST_IN_A_RING].tolist()))
            arguments = sheet.positions, sheet.spacing, around[0], ring
            if found := self._close_up.get(sheet.graph, close_up, *arguments):
                pane |= {"positions": found.positions, "close_up": found.nodes}
                if not look.is_blank:
                    look = cleared(look, found, sheet.graph.structure, workspace.theme)
        else:
            self._close_up.clear()
        fade = 0 if self.workspace.training.is_running else 0.15
        panes = (Pane(self.workspace.sheet, look, fade, **pane),)
        # With just one depth to show, the timeline's buttons step through the epochs.
        steps = depths if depths.first < depths.last else None
        return Display(panes, steps, has_epochs=True, large=large)
