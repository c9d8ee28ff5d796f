"""The embeddings as colors on the graph, and as a scatter plot that the graph can morph into."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox

from explorer.analysis.projection import TSNE_NODES, SteadyProjection, morphed, tsne
from explorer.analysis.similarity import Nearest, layer_story, make_up, nearest
from explorer.arrays import Floats, dense
from explorer.looks import embedding as looks
from explorer.looks.classes import label_look, prediction_look
from explorer.looks.layer_motion import vector_look
from explorer.looks.look import Look
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.ui.display import Depths, Display
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.embed.morph import MorphSlider
from explorer.ui.tabs.embed.projections import Projections
from explorer.ui.tabs.embed.scatter import NodeScatter
from explorer.ui.tabs.embed.state import EmbedState
from explorer.ui.tabs.layer_animation import LayerAnimation
from explorer.ui.tabs.model_panel import ModelPanel, ModelView
from explorer.ui.widgets.controls import Form, Picker, row
from explorer.ui.widgets.text import Card, explain

_COLORINGS = {
    "embedding": "the whole embedding",
    "dimension": "one dimension",
    "similarity": "similarity to the selected node",
    "field": "the selected node's receptive field",
}
_OF_TRUE_CLASSES = {"truth": "the true class", "error": "error"}
_OF_CLASSES = {"prediction": "the predicted class", "confidence": "confidence"}
_LAST_LABELED_PERCENT = 50  # further on, nodes overlap


@lru_cache(maxsize=1)
def _unlabeled(look: Look) -> Look:
    return replace(look, label=None)


def _project(trace: Trace, depth: int, plane: SteadyProjection) -> Floats:
    rows = trace.embeddings.matrices[depth]
    if rows.shape[1] == 1:  # a number line: turned like the drawing, it would pass for a trend
        return np.column_stack([dense(rows), np.zeros(rows.shape[0])])
    return plane(rows, trace.graph.positions)


class MapView(ModelView[EmbedState]):
    title = "Map"

    def __init__(self, panel: ModelPanel[EmbedState], projections: Projections) -> None:
        super().__init__(panel)
        workspace = self.workspace
        self._projections, self._animation = projections, LayerAnimation(workspace)
        self._pca: Derived[Floats] = workspace.derived("Projecting")
        self._tsne: Derived[Floats] = workspace.derived("Running t-SNE")
        self._morphed: Derived[Floats] = workspace.derived()
        self._nearest: Derived[Nearest] = workspace.derived("Comparing")
        self.color = Picker("Color by", "What the nodes' colors show.", panel.choose("color"))
        self.dimension = QSpinBox(minimum=1)
        explain(self.dimension, "Dimension", "Which of each node's numbers gives its color.")
        self.dimension.valueChanged.connect(lambda value: panel.choose("dimension")(value - 1))
        self.projection = Picker(
            "Projection",
            "PCA keeps the large distances. t-SNE keeps near neighbors, and its gaps mean little.",
            panel.choose("projection"),
        )
        self.projection.setFixedWidth(88)
        self.scatter, self.morph, self.card = (
            NodeScatter(workspace),
            MorphSlider(panel.choose("morph")),
            Card(),
        )
        self._form = Form(self.color, self.dimension)
        controls = row(self.projection, self.morph, stretch=1)
        self.add(self._form, self.scatter, controls, self.card, grows=(self.scatter,))

    def present(self, model: Model, trace: Trace) -> Display:
        sheet = self.workspace.sheet
        depths = Depths("Layer", model.depth, origin=f"from {model.inputs_title}")
        shows_layer = self.state.color in ("embedding", "dimension") and not self.state.morph
        depth = self._animation.follow(model, shows_layer)
        hops = model.traits.hops(depth)
        self.say(*layer_story(model, trace, depth))
        look, points = self._look(model, trace, depth, hops), self._points(model, trace, depth)
        if points is None:
            self.scatter.show_nothing()
        else:
            self.scatter.show_points(sheet.graph, points, look, self.workspace.lit.get(sheet))
        self._show_nearest(model, trace, depth)
        percent = min(self.state.morph, 100)
        self.morph.show_percent(percent)
        positions = None
        if percent and points is not None:
            arguments = sheet.positions, points, percent / 100, sheet.spacing
            positions = self._morphed.get(self.scope(model), morphed, *arguments)
            look = _unlabeled(look) if percent > _LAST_LABELED_PERCENT else look
        else:
            self._morphed.clear()
        shown = self.display(look, depths, positions=positions, overlay=self.scatter.mark_hovered)
        return self._animation.played(shown, model, trace)

    def _look(self, model: Model, trace: Trace, depth: int, hops: int) -> Look:
        panel, theme, node = self.panel, self.workspace.theme, self.workspace.sheet.focus
        task = self.known_task
        offered = dict(_COLORINGS)
        if trace.classifies_nodes:
            offered |= _OF_CLASSES | ({} if task is None else _OF_TRUE_CLASSES)
        elif trace.predicts_nodes:
            offered |= {"prediction": "the prediction"} | ({"truth": "the label"} if task else {})
        coloring = first_offered(offered, self.state.color)
        self.color.offer(offered, coloring)
        self._form.show_row(self.dimension, coloring == "dimension")
        match coloring:
            case "dimension":
                width = trace.embeddings.matrices[depth].shape[1]
                dimension = min(self.state.dimension, width - 1)
                with QSignalBlocker(self.dimension):
                    self.dimension.setMaximum(width)
                    if self.dimension.value() != dimension + 1:
                        self.dimension.setValue(dimension + 1)
                return panel.look(looks.dimension_look, trace, depth, dimension, theme)
            case "similarity" | "field" if node is None:
                return panel.blank("Select a node")
            case "similarity":
                return panel.look(looks.similarity_look, trace, depth, node, theme)
            case "field":
                return panel.look(looks.field_look, trace.graph, node, hops, theme)
            case "prediction":
                return panel.look(prediction_look, trace, model.task, task is not None, theme)
            case "confidence":
                return panel.look(looks.confidence_look, trace, theme)
            case "truth" if task is not None:
                title = f"True {'classes' if task.classifies else 'values'} of {task.target}"
                return panel.look(label_look, task, task.labels, title, theme)
            case "error":
                return panel.look(looks.error_look, trace, task, theme)
        make = vector_look if model.is_by_hand else looks.embedding_look
        return panel.look(make, trace, depth, self._projections.hues)

    def _points(self, model: Model, trace: Trace, depth: int) -> Floats | None:
        offered = {"pca": "PCA"} | (
            {"tsne": "t-SNE"} if trace.graph.node_count in TSNE_NODES else {}
        )
        projection = first_offered(offered, self.state.projection)
        self.projection.offer(offered, projection)
        rows = trace.embeddings.matrices[depth]
        points = self._pca.get(self.scope(model), _project, trace, depth, self._projections.plane)
        waits = self.workspace.training.is_running or self._pca.is_busy or points is None
        self.scatter.caption = "PCA" if points is None or points.any() else "All in one point"
        if projection != "tsne" or waits:
            self._tsne.clear()
            if projection == "tsne" and self.workspace.training.is_running:
                self.scatter.caption = "PCA, until training pauses"
            return points
        found = self._tsne.get((trace, depth), tsne, rows, points)
        found = self._tsne.partial if found is None else found
        if found is None:
            self.scatter.caption = self._tsne.error or "PCA, while t-SNE starts"
            return points
        self.scatter.caption = "t-SNE" if found.any() else self.scatter.caption
        return found

    def _show_nearest(self, model: Model, trace: Trace, depth: int) -> None:
        node, name = self.workspace.sheet.focus, trace.graph.node_name
        if node is None:
            self.card.say("", "Select a node to find its nearest, or drag around some in the plot.")
            self.scatter.nearest = np.empty(0, dtype=np.int64)
            return
        if len(selected := self.workspace.sheet.selected_nodes) > 1:
            self.card.say(f"{len(selected):,} nodes selected", make_up(self.known_task, selected))
            return
        found = self._nearest.get(self.scope(model, node, depth), nearest, trace, depth, node)
        self.scatter.nearest = np.empty(0, dtype=np.int64) if found is None else found.others
        body = "…" if found is None else looks.nearest_story(found, trace.graph)
        self.card.say(f"Nearest to node {name(node)}, by cosine", body)
