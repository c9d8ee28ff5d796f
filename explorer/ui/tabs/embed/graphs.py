"""A collection with a dot for each graph. A click opens that graph."""

import numpy as np

from explorer.analysis.graph_map import graph_points, map_story
from explorer.analysis.projection import SteadyProjection
from explorer.arrays import Floats, Ints
from explorer.looks.classes import prediction_look
from explorer.looks.embedding import embedding_look, graphs_look
from explorer.looks.look import Look
from explorer.looks.split import labels_look
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.ui.display import Depths, Display
from explorer.ui.state.derived import Derived
from explorer.ui.state.model_store import content_of
from explorer.ui.state.tab_state import first_offered
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.embed.projections import Projections
from explorer.ui.tabs.embed.scatter import Scatter
from explorer.ui.tabs.embed.state import EmbedState
from explorer.ui.tabs.model_panel import ModelPanel, ModelView
from explorer.ui.widgets.controls import Form, Picker
from explorer.ui.widgets.text import Label


class GraphScatter(Scatter):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "A dot per graph", "Click a dot to open that graph.")
        self._member = np.zeros(1, dtype=np.int64)

    @property
    def selected(self) -> Ints:
        if self._member[0] != self.workspace.document.member:
            self._member = np.array([self.workspace.document.member])
        return self._member

    def name_of(self, dot: int) -> str:
        picture = self.picture.value
        describe = None if picture is None else picture.look.describe
        return f"Graph #{dot}" + ("" if describe is None else f": {describe(dot)}")

    def choose(self, dots: Ints, is_adding: bool) -> None:
        if len(dots):
            self.workspace.document.show_member(int(dots[0]))


class GraphsView(ModelView[EmbedState]):
    title = "Graphs"
    about = "The whole collection, with a dot for each graph"

    def __init__(self, panel: ModelPanel[EmbedState], projections: Projections) -> None:
        super().__init__(panel)
        self._projections, self._plane = projections, SteadyProjection(2)
        self._points: Derived[Floats] = self.workspace.derived("Projecting")
        self._dots: Derived[Look] = self.workspace.derived()
        self.color = Picker("Color by", "What the dots' colors show.", panel.choose("graph_color"))
        self.scatter, self.caption = GraphScatter(self.workspace), Label(role="muted")
        self._form = Form(self.color)
        self.add(self._form, self.scatter, self.caption, grows=(self.scatter,))

    def applies(self) -> bool:
        return self.workspace.document.collection is not None

    def present(self, model: Model, trace: Trace) -> Display:
        workspace, task, document = self.workspace, model.task, self.workspace.document
        collection, theme = document.collection, workspace.theme
        assert collection is not None
        has_readout = trace.graph_embeddings is not None
        depths = Depths("Layer", model.depth, model.depth if has_readout else 0)
        depth = depths.clamp(workspace.depth)
        self.say(*map_story(len(collection), has_readout, depth))
        is_known = task.whole_graphs and task.fits(collection) and not self.training.is_edited
        offered = {"prediction": "the prediction"} | ({"truth": "the label"} if is_known else {})
        by_truth = first_offered(offered, self.state.graph_color) == "truth"
        self.color.offer(offered, "truth" if by_truth else "prediction")
        self._form.setVisible(is_known)
        self._show_dots(model, depth, is_known, by_truth)
        if by_truth:
            look = self.panel.look(labels_look, workspace.graph, task, document.member, theme)
        elif task.whole_graphs:
            look = self.panel.look(prediction_look, trace, task, is_known, theme, document.member)
        else:
            look = self.panel.look(embedding_look, trace, depth, self._projections.hues)
        return self.display(look, depths)

    def _show_dots(self, model: Model, depth: int, is_known: bool, by_truth: bool) -> None:
        collection, whole = self.workspace.document.collection, self.training.data_trace()
        assert collection is not None
        scope = content_of(collection), model.identity
        points = dots = None
        if whole is not None:
            offsets, theme = collection.offsets, self.workspace.theme
            points = self._points.get(scope, graph_points, whole, offsets, depth, self._plane)
            arguments = whole, len(collection), is_known, by_truth, theme
            dots = self._dots.get(scope, graphs_look, *arguments)
        self.caption.say(None if dots is None else dots.legend.note)
        if points is None or dots is None:
            self.scatter.caption = self._points.error or "Applying the model to all graphs…"
            self.scatter.show_nothing()
        else:
            self.scatter.caption = "PCA" if points.any() else "All in one point"
            self.scatter.show_points(scope, points, dots)
