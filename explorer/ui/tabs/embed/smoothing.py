"""Over-smoothing: how alike the nodes become, depth by depth."""

from dataclasses import replace

import numpy as np

from explorer.analysis.smoothing import (
    DEEP_LAYERS,
    Smoothing,
    deepened,
    estimated,
    smoothing,
    smoothing_story,
)
from explorer.looks.colors import hex_code, palette
from explorer.looks.embedding import embedding_look
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.ui.display import Depths, Display
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.embed.projections import Projections
from explorer.ui.tabs.embed.state import EmbedState
from explorer.ui.tabs.model_panel import ModelPanel, ModelView
from explorer.ui.tabs.panel import WORKING
from explorer.ui.widgets.controls import Segments
from explorer.ui.widgets.plots import DepthPlot, Series
from explorer.ui.widgets.text import Label

_MODELS = {False: "This model", True: f"{DEEP_LAYERS} layers, untrained"}


class SmoothingView(ModelView[EmbedState]):
    title = "Smoothing"

    def __init__(self, panel: ModelPanel[EmbedState], projections: Projections) -> None:
        super().__init__(panel)
        self._projections = projections
        self._deep: Derived[Trace] = self.workspace.derived("Building a deep model")
        self._found: Derived[Smoothing] = self.workspace.derived("Measuring")
        tip = "Over-smoothing takes many layers, so try the same kind of model with more."
        self.model = Segments("Model", tip, panel.choose("deep"))
        self.plot = DepthPlot(
            "Distance by depth", "One minus the cosine, on average.", self.workspace.set_depth
        )
        caption = Label("Mean cosine distance between embeddings, by depth", role="muted")
        self.story = Label()
        self.add(self.model, caption, self.plot, self.story, grows=(self.plot,))

    def present(self, model: Model, trace: Trace) -> Display:
        workspace, is_deep = self.workspace, self.state.deep and model.blueprint is not None
        self.model.offer(_MODELS, is_deep)
        self.model.setVisible(model.blueprint is not None)
        layers = DEEP_LAYERS if is_deep else model.depth
        depths = Depths("Layer", layers, 0, f"from {model.inputs_title}", 0.5 if is_deep else 1.1)
        depth = depths.clamp(workspace.depth)
        self.say(
            f"{model.title}, layer {depth} of {layers}",
            "Mixing with neighbors can make all nodes alike. Then both lines sink to 0.",
        )
        shown: Trace | None = trace
        if is_deep:
            graph = model.task.message_graph(workspace.graph)
            shown = self._deep.get(self.scope(model), deepened, model.blueprint, graph)
            shown = shown or self._deep.partial
        else:
            self._deep.clear()
        found = None if shown is None else self._measured(model, shown, is_deep)
        lines = {} if found is None else {"neighbors": found.neighbors, "any two": found.any_two}
        series = [
            Series(label, hex_code(color), tuple(values.round(9).tolist()))
            for (label, values), color in zip(lines.items(), palette(), strict=False)
            if np.isfinite(values).all()
        ]
        self.plot.show_series(series, depth, workspace.theme, ".2g")
        self.story.say(self._deep.error if found is None else smoothing_story(found, depth))
        if shown is None or depth >= len(shown.embeddings):
            look = self.panel.blank("" if self._deep.error else WORKING)
        else:
            look = self.panel.look(embedding_look, shown, depth, self._projections.hues)
        return replace(self.display(look, depths), has_epochs=not is_deep)

    def _measured(self, model: Model, shown: Trace, is_deep: bool) -> Smoothing | None:
        """While there are only the first layers, an estimate will do."""
        measure = estimated if is_deep and self._deep.value is None else smoothing
        scope = self.scope(model, is_deep, measure)
        return self._found.get(scope, measure, shown) or self._found.partial
