"""The embeddings as colors on the graph, and as a scatter plot that the graph can morph into."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox

from explorer.analysis.projection import TSNE_NODES, SteadyProjection, morphed, tsne
from explorer.analysis.similarity import Nearest, make_up, nearest
from explorer.arrays import Floats
from explorer.looks import embedding as looks
from explorer.looks.amounts import number_text
from explorer.looks.classes import class_look, prediction_look
from explorer.looks.look import Look
from explorer.runs.run import Run
from explorer.runs.trace import Trace
from explorer.ui.display import Depths, Display
from explorer.ui.panels.inside.morph import Morph
from explorer.ui.panels.inside.scatter import Scatter
from explorer.ui.panels.model_panel import ModelPanel, ModelView
from explorer.ui.state.derived import Derived
from explorer.ui.widgets.controls import Form, Picker, row
from explorer.ui.widgets.text import Card, explain
from explorer.wording import counted

_COLORINGS = {
    "embedding": "the whole embedding",
    "dimension": "one dimension",
    "similarity": "similarity to the selected node",
    "field": "the selected node's receptive field",
}
_OF_PREDICTIONS = {"prediction": "the predicted class", "confidence": "confidence"}
_LAST_LABELED_PERCENT = 50  # further on, nodes overlap


@lru_cache(maxsize=1)
def _unlabeled(look: Look) -> Look:
    return replace(look, label=None)


class MapView(ModelView):
    title = "Map"

    def __init__(self, panel: ModelPanel, hues: SteadyProjection, plane: SteadyProjection) -> None:
        super().__init__(panel)
        workspace = self.workspace
        self._hues, self._plane = hues, plane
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
            Scatter(workspace),
            Morph(panel.choose("morph")),
            Card(),
        )
        self._form = Form(self.color, self.dimension)
        controls = row(self.projection, self.morph, stretch=1)
        self.add(self._form, self.scatter, controls, self.card, grows=(self.scatter,))

    def present(self, run: Run, trace: Trace) -> Display:
        sheet = self.workspace.sheet
        depths = Depths("Layer", run.settings.layers, origin=f"from {run.recipe.title}")
        depth = depths.clamp(self.workspace.depth)
        hops = 0 if run.settings.model == "mlp" else depth
        width = counted(trace.embeddings.matrices[depth].shape[1], "number")
        self.say(
            f"{run.settings.title}, " + (f"layer {depth}" if depth else "inputs"),
            f"Each node is {width}, drawn from {counted(hops, 'hop')} around it."
            if depth
            else f"Each node starts as {width}: {run.recipe.title}.",
        )
        look, points = self._look(run, trace, depth, hops), self._points(run, trace, depth)
        self.scatter.show_points(points, look)
        self._show_nearest(run, trace, depth)
        percent = self.panel.chosen_number("morph", 100)
        self.morph.show_percent(percent)
        positions = None
        if percent and points is not None:
            arguments = sheet.positions, points, percent / 100, sheet.spacing
            positions = self._morphed.get(self.scope(run), morphed, *arguments)
            look = _unlabeled(look) if percent > _LAST_LABELED_PERCENT else look
        else:
            self._morphed.clear()
        return self.display(look, depths, positions=positions, overlay=self.scatter.mark_hovered)

    def _look(self, run: Run, trace: Trace, depth: int, hops: int) -> Look:
        panel, theme, node = self.panel, self.workspace.theme, self.workspace.sheet.focus
        task = panel.known_task
        offered = _COLORINGS | (_OF_PREDICTIONS if trace.classifies_nodes else {})
        offered |= {} if task is None else {"truth": "the true class", "error": "error"}
        coloring = panel.chosen("color", offered)
        self.color.offer(offered, coloring)
        self._form.show_row(self.dimension, coloring == "dimension")
        match coloring:
            case "dimension":
                width = trace.embeddings.matrices[depth].shape[1]
                dimension = panel.chosen_number("dimension", width - 1)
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
                return panel.look(prediction_look, trace, run.task, task is not None, theme)
            case "confidence":
                return panel.look(looks.confidence_look, trace, theme)
            case "truth" if task is not None:
                title = f"True classes of {task.target}"
                return panel.look(class_look, task.labels, task.class_names, title, theme)
            case "error":
                return panel.look(looks.error_look, trace, task, theme)
        return panel.look(looks.embedding_look, trace, depth, self._hues)

    def _points(self, run: Run, trace: Trace, depth: int) -> Floats | None:
        offered = {"pca": "PCA"} | (
            {"tsne": "t-SNE"} if trace.graph.node_count in TSNE_NODES else {}
        )
        projection = self.panel.chosen("projection", offered)
        self.projection.offer(offered, projection)
        rows = trace.embeddings.matrices[depth]
        points = self._pca.get(self.scope(run), self._project, trace, depth)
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

    def _project(self, trace: Trace, depth: int) -> Floats:
        return self._plane(trace.embeddings.matrices[depth], trace.graph.positions)

    def _show_nearest(self, run: Run, trace: Trace, depth: int) -> None:
        node, name = self.workspace.sheet.focus, trace.graph.node_name
        if node is None:
            self.card.say("", "Select a node to find its nearest, or drag around some in the plot.")
            self.scatter.nearest = np.empty(0, dtype=np.int64)
            return
        if len(selected := self.workspace.sheet.selected_nodes) > 1:
            self.card.say(
                f"{len(selected):,} nodes selected", make_up(self.panel.known_task, selected)
            )
            return
        found = self._nearest.get(self.scope(run, node, depth), nearest, trace, depth, node)
        self.scatter.nearest = np.empty(0, dtype=np.int64) if found is None else found.others
        body = "…" if found is None else "There is no other node."
        if found is not None and len(found.others):
            pairs = zip(found.others.tolist(), found.cosines.tolist(), strict=True)
            body = ", ".join(f"{name(at)}\u00a0({number_text(c, '.3f')})" for at, c in pairs)
            body += f"\nAmong them: {counted(found.linked, 'neighbor')} in the graph."
        self.card.say(f"Nearest to node {name(node)}, by cosine", body)
