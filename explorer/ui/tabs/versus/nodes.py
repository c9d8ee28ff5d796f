"""One graph, colored by WL and by which nodes a model tells apart."""

import time

from explorer.analysis.bound import (
    ModelVsWL,
    against_wl,
    count_classes,
    random_against_wl,
    story,
)
from explorer.analysis.methods import LAYERS
from explorer.analysis.separation import OWN, PairCounts, count_pairs, random_pairs
from explorer.looks.colors import hex_code, palette
from explorer.looks.look import Look
from explorer.looks.versus import first_look, side_by_side
from explorer.models.model import Model
from explorer.runs.untrained import EXAMPLE_MODELS, PLOTTED_MODELS
from explorer.ui.display import Depths, Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.layer_animation import LayerAnimation
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.versus.merge_card import MergeCard
from explorer.ui.tabs.versus.state import VersusState
from explorer.ui.tabs.versus.view import VersusView, input_choices, inputs_named
from explorer.ui.widgets.controls import Form, Picker, button
from explorer.ui.widgets.plots import DepthPlot, Series
from explorer.ui.widgets.text import Label

_LARGE = 50_000  # nodes plus edges: the model takes long enough to show WL first
_PATIENCE_SECONDS = 0.15  # less than it takes to draw such a graph blank in the meantime
_HEAD_START_SECONDS = 3.0  # at most, for drawing it, which loading torch would hold up


class NodesView(VersusView):
    title = "Nodes"
    about = "Which nodes get the same embedding, and which the same WL color"

    def __init__(self, panel: Panel[VersusState]) -> None:
        super().__init__(panel)
        workspace = self.workspace
        self._animation = LayerAnimation(workspace)
        self.found: Derived[ModelVsWL] = workspace.derived("Comparing with WL")
        self._counts: Derived[dict[str, list[int]]] = workspace.derived("Comparing with WL")
        self.model = Picker("Model", "Random weights need no training.", self._choose_model)
        self.constant = button(
            "Try constant inputs",
            "The same model with random weights, where only the edges can tell nodes apart",
            lambda: panel.choose("inputs")("constant"),
            primary=True,
        )
        self.plot = DepthPlot(
            "Classes by depth",
            "How many classes of nodes WL and each model tell apart.",
            workspace.set_depth,
        )
        self.merge, self.census = MergeCard(workspace), Label()
        self._pairs: Derived[PairCounts] = workspace.derived("Comparing all graphs")
        self._first: Derived[Look] = workspace.derived("Refining")
        self._first.patience = _PATIENCE_SECONDS
        self._soon = workspace.wait(30)
        self._head_start_end: float | None = None
        self.form = Form(self.model, self.inputs_row, self.edges)
        self.add(self.constant, self.form, self.plot, self.census, self.merge, grows=(self.plot,))

    def applies(self) -> bool:
        return not self.workspace.document.is_comparing

    def refresh(self) -> Display:
        workspace, graph = self.workspace, self.workspace.graph
        key, model = self._offer_models()
        inputs = self._offer_inputs(model)
        is_trained = model is not None and inputs is None
        self.redraw.setEnabled(not is_trained)
        edges = self.offer_edges([] if model else [graph])
        first = self._first_look(model, inputs, edges)
        is_waiting = self._first.is_busy if first is None else self._is_being_drawn()
        versus = None
        if graph.node_count and not is_waiting:
            versus = self._find(key, model, inputs, edges)
        if versus is None:
            for widget in (self.plot, self.census, self.merge, self.constant):
                widget.hide()
            if not graph.node_count:
                self.say("Nothing to compare", "Draw or open a graph first.")
            elif self.found.error and not is_waiting:
                self.say("No comparison", self.found.error)
            else:
                self.say(
                    "Comparing…", "Which nodes get the same embedding, and which the same color?"
                )
            return self._meanwhile(first)
        depths = Depths("Depth", versus.model.depth, origin=f"from {versus.origin}")
        depth = self._animation.follow(versus.model)
        name = EXAMPLE_MODELS[key][0] if model is None else model.title
        self.say(*story(versus, depth, name))
        self.constant.setVisible(versus.inputs_say_it_all and versus.model.blueprint is not None)
        looks = self.looks.get(graph, side_by_side, versus, depth, workspace.theme)
        if looks is None:  # the picture comes before the rest, which runs more models
            for widget in (self.plot, self.census, self.merge):
                widget.hide()
            return self._meanwhile(first)
        self._show_counts(versus, key, depth)
        self.census.say(self._count_pairs(versus, depth, name, is_trained))
        self.merge.show_merges(versus, depth)
        panes = tuple(
            Pane(workspace.sheet, look, 0.3, overlay=self.merge.point_out) for look in looks
        )
        display = self._animation.beside_wl(Display(panes, depths, has_epochs=is_trained), versus)
        return self.panel.marking_held_out(display, versus.model.task)

    def _choose_model(self, key: str) -> None:
        self.panel.change(model=key, inputs=None if key == OWN else self.state.inputs)

    def _offer_models(self) -> tuple[str, Model | None]:
        model, offered = self.training.model, self.model_choices()
        key = first_offered(offered, self.state.model)
        self.model.offer(offered, key)
        return key, model if key == OWN else None

    def _offer_inputs(self, model: Model | None) -> str | None:
        graph = self.workspace.graph
        offered: dict[str | None, str] = {}
        if model is not None:
            offered = {None: f"its own: {model.inputs_title}"}
            offered |= (
                {} if model.blueprint is None else {"constant": "a constant (random weights)"}
            )
        else:
            offered.update(input_choices(graph).items())
        inputs = first_offered(offered, self.state.inputs, None, "features")
        self.inputs.offer(offered, inputs)
        return inputs

    def _first_look(
        self, model: Model | None, chosen: str | None, edges: tuple[str, ...]
    ) -> Look | None:
        """Of a large graph, WL's colors alone."""
        graph, blueprint = self.workspace.graph, model and model.blueprint
        if graph.node_count + graph.edge_count < _LARGE or (model and not blueprint):
            self._first.clear()
            return None
        inputs = inputs_named(chosen) if chosen else blueprint and blueprint.inputs
        is_plain = model is None and not edges  # or else WL may have more to read
        depth = min(self.workspace.depth, LAYERS) if is_plain else 0
        return self._first.get((graph, inputs), first_look, graph, inputs, depth)

    def _is_being_drawn(self) -> bool:
        """Whether the first of all first looks has yet to reach the screen."""
        if self._head_start_end is None:
            self._head_start_end = time.monotonic() + _HEAD_START_SECONDS
        elif not self.workspace.jobs.active or time.monotonic() > self._head_start_end:
            self._head_start_end = 0
            return False
        self._soon.start()
        return True

    def _meanwhile(self, first: Look | None) -> Display:
        return (
            self.blank_display() if first is None else Display((Pane(self.workspace.sheet, first),))
        )

    def _find(
        self, key: str, model: Model | None, chosen: str | None, edges: tuple[str, ...]
    ) -> ModelVsWL | None:
        graph = self.workspace.graph
        if model is not None and chosen is None:
            epoch = self.workspace.training.epoch
            return self.found.get((graph, model.identity), against_wl, model, graph, epoch)
        layers: int | None
        if model is not None and model.blueprint is not None:
            (settings, _, edges), layers = model.blueprint, model.depth
        else:
            settings = EXAMPLE_MODELS[key][1]
            layers = LAYERS if self.workspace.document.collection else None
        arguments = graph, settings, chosen and inputs_named(chosen), layers, self.state.seed, edges
        return self.found.get(arguments, random_against_wl, *arguments)

    def _count_pairs(
        self, versus: ModelVsWL, depth: int, name: str, is_trained: bool
    ) -> str | None:
        collection, training = self.workspace.document.collection, self.workspace.training
        if collection is None or training.is_running:
            self._pairs.clear()
            return None
        model = versus.model
        if is_trained or model.blueprint is None:
            arguments = collection, model, versus.trace.epoch
            pairs = self._pairs.get(arguments, count_pairs, *arguments)
        else:
            wanted = collection, *model.blueprint
            pairs = self._pairs.get(wanted, random_pairs, *wanted)
        if pairs is None:
            return self._pairs.error or f"Comparing all {len(collection):,} graphs…"
        return pairs.sentence(name, depth)

    def _show_counts(self, versus: ModelVsWL, key: str, depth: int) -> None:
        model, theme = versus.model, self.workspace.theme
        counts: dict[str, list[int]] = {}
        if model.blueprint is not None:
            settings, inputs, edges = model.blueprint
            graph, names = model.task.message_graph(self.workspace.graph), tuple(PLOTTED_MODELS)
            wanted = graph, names, inputs, model.depth, settings.seed, edges
            counts = self._counts.get(wanted, count_classes, *wanted) or {}
        lines = {label: counts.get(name, []) for name, label in PLOTTED_MODELS.items()}
        lines[PLOTTED_MODELS.get(key, "yours" if key == OWN else "chosen")] = versus.counts
        series = [Series("WL", theme.blank_node, tuple(versus.wl_counts), is_band=True)]
        series += [
            Series(label, hex_code(color), tuple(values))
            for (label, values), color in zip(lines.items(), palette(), strict=False)
            if values
        ]
        self.plot.show()
        self.plot.show_series(series, depth, theme)
