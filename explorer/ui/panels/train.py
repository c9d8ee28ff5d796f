"""The Train tab: choose a model, train it, and watch it learn."""

import numpy as np
from PySide6.QtWidgets import QLabel

from explorer.graph.graph import Graph
from explorer.looks.classes import prediction_look
from explorer.runs.recipe import INPUT_KINDS, default_inputs
from explorer.runs.run import Run
from explorer.runs.settings import MODELS
from explorer.runs.task import PART_NAMES, SPLIT, STRUCTURAL_TARGETS, default_target
from explorer.ui.display import Display, Pane
from explorer.ui.panels.curves import PART_COLORS, CurvePlot
from explorer.ui.panels.panel import Panel
from explorer.ui.state.training import Training
from explorer.ui.state.workspace import Workspace
from explorer.ui.style import set_icon
from explorer.ui.widgets.controls import Fold, Form, Picker, Segments, button, column, row
from explorer.ui.widgets.settings_form import SettingsForm
from explorer.ui.widgets.text import Label


class TrainPanel(Panel):
    about = "Train a graph neural network on this graph"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        training = self._training = workspace.training
        self.model = Segments("Model", "The kind of layer.", self._choose_model)
        self.target = Picker("Predict", "The class that the model learns.", self._choose_target)
        self.inputs = Picker("From", "What each node starts with.", self._choose_inputs)
        self.settings = SettingsForm(self._choose_setting)
        self.train_button = button(
            "Train", "Train, pause or go on", self._toggle, "play", primary=True
        )
        self.step_button = button("Step", "Train one epoch and pause", training.step)
        self.stop_button = button("Stop", "Stop and keep what was learned", training.stop)
        self.reset_button = button("Reset", "Forget the trained model", training.reset)
        self.warning, self.sentence = Label(role="warning"), Label()
        self.loss = CurvePlot("Loss", False, training.show_epoch)
        self.accuracy = CurvePlot("Accuracy", True, training.show_epoch)
        self._loss_caption, self._accuracy_caption = QLabel(), QLabel()
        self._plots = column(self._loss_caption, self.loss, self._accuracy_caption, self.accuracy)
        self._choosers = column(self.model, Form(self.target, self.inputs))
        self.add(
            self._choosers,
            Fold("Settings", self.settings),
            row(
                self.train_button, self.step_button, self.stop_button, self.reset_button, stretch=0
            ),
            *(self.warning, self.sentence, self._plots),
            grows=self._plots,
        )

    def refresh(self) -> Display:
        workspace, training = self.workspace, self._training
        self._show_choices(workspace.graph)
        self._show_buttons()
        run, trace = training.run, training.trace()
        self.warning.say(training.error)
        self.sentence.setText(_story(training))
        self._plots.setVisible(run is not None)
        if run is not None:
            self._show_curves(run)
        if run is None or trace is None:
            look = self.blank("No predictions yet")
        else:
            look = self.look(
                prediction_look, trace, run.task, not training.is_edited, workspace.theme
            )
        pane = Pane(workspace.sheet, look, fade_seconds=0 if training.is_running else 0.1)
        return Display((pane,), has_epochs=True, hint="Train a model to step through its epochs.")

    def _show_choices(self, graph: Graph) -> None:
        training = self._training
        targets = {key: f"{key} (found from the edges)" for key in STRUCTURAL_TARGETS}
        targets = {key: key for key in graph.node_attributes if key != SPLIT} | {
            key: text for key, text in targets.items() if key not in graph.node_attributes
        }
        kinds = {
            k: t for k, t in INPUT_KINDS.items() if k != "features" or graph.features is not None
        }
        self.model.offer(
            {key: model.title for key, model in MODELS.items()}, training.settings.model
        )
        self.target.offer(targets, training.target or default_target(graph))
        self.inputs.offer(kinds, training.inputs or default_inputs(graph))
        self.settings.show_settings(training.settings)
        for controls in (self._choosers, self.settings):
            controls.setEnabled(not training.is_active)

    def _show_buttons(self) -> None:
        training = self._training
        text = "Pause" if training.is_running else "Resume" if training.is_active else "Train"
        self.train_button.setText(text)
        set_icon(self.train_button, "pause" if training.is_running else "play")
        for each in (self.train_button, self.step_button):
            each.setEnabled(training.is_active or self.workspace.graph.node_count > 0)
        self.stop_button.setEnabled(training.is_active)
        self.reset_button.setEnabled(training.is_active or training.run is not None)

    def _show_curves(self, run: Run) -> None:
        epoch, theme = self._training.epoch, self.workspace.theme
        for plot, caption, values, form in (
            (self.loss, self._loss_caption, run.curves.loss, ".2f"),
            (self.accuracy, self._accuracy_caption, run.curves.accuracy, ".0%"),
        ):
            plot.show_curves(values, run.settings.epochs, epoch, theme)
            keys = (
                f"<span style='color:{color}'>●</span> "
                f"{PART_NAMES[part]} {values[epoch, part]:{form}}"
                for part, color in PART_COLORS.items()
                if np.isfinite(values[epoch, part])
            )
            caption.setText(" &nbsp; ".join([f"<b>{plot.accessibleName()}</b>", *keys]))

    def _toggle(self) -> None:
        if self._training.is_running:
            self._training.pause()
            return
        if not self._training.is_active:
            self.workspace.set_depth(self._training.settings.layers)
        self._training.play()

    def _choose_model(self, model: str) -> None:
        self._training.choose(model=model)
        self.workspace.touch()

    def _choose_setting(self, name: str, value: object) -> None:
        self._training.choose(**{name: value})
        self.workspace.touch()

    def _choose_target(self, target: str) -> None:
        self._training.target = target

    def _choose_inputs(self, inputs: str) -> None:
        self._training.inputs = inputs


def _story(training: Training) -> str:
    run = training.run
    if run is None:
        return "Starting…" if training.is_active else MODELS[training.settings.model].idea
    subject = f"{run.settings.title}, {run.task.target} from {run.recipe.title}"
    if training.is_edited:
        return f"{subject}. The curves are of the graph before your edit."
    if training.is_active:
        return f"{subject}."
    if run.test_accuracy is None:
        return f"{subject}. There are too few labeled nodes to hold any out for a test."
    return f"{subject}: {run.test_accuracy:.1%} right on the test nodes, at epoch {run.best_epoch}."
