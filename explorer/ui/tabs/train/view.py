"""What the Train tab's views have in common."""

from explorer.analysis.projection import SteadyProjection
from explorer.looks.classes import prediction_look
from explorer.looks.embedding import embedding_look
from explorer.looks.look import Look
from explorer.looks.missing_links import found_look, likely_look
from explorer.ui.display import Depths, Display, Pane
from explorer.ui.tabs.panel import Panel, TabView
from explorer.ui.tabs.train.state import TrainState


class TrainView(TabView[TrainState]):
    def __init__(self, panel: Panel[TrainState]) -> None:
        super().__init__(panel)
        self.sentence = panel.sentence
        self._project = SteadyProjection(3)

    def offers_training(self) -> bool:
        """Whether the choice of a model and the Train button stand above it."""
        return True

    def problem(self) -> str | None:
        return self.training.error

    def display(self, look: Look | None = None, depths: Depths | None = None) -> Display:
        """By default, of what the model on show makes of the graph."""
        fade = 0 if self.training.is_running else 0.1
        pane = Pane(self.workspace.sheet, look or self._model_look(), fade)
        model, hint = self.training.model, "Train a model to step through its epochs."
        if model is not None and not model.traits.is_known:
            hint = "For epochs here, call keep_epoch() while it trains."
        return Display((pane,), depths, True, hint)

    def _model_look(self) -> Look:
        training, panel = self.training, self.panel
        model, trace = training.model, training.trace()
        if model is None or trace is None:
            return panel.blank("No predictions" if training.error else "No predictions yet")
        graph, node, theme = self.workspace.graph, self.workspace.sheet.focus, self.workspace.theme
        if model.task.predicts_links:
            if node is None:
                return panel.look(found_look, graph, trace, None, theme)
            return panel.look(likely_look, graph, trace, node, theme)
        if not model.task.has_labels:
            return panel.look(embedding_look, trace, model.depth, self._project)
        member = self.workspace.document.member
        return panel.look(prediction_look, trace, model.task, not training.is_edited, theme, member)
