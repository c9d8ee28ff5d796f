"""One graph, colored by WL and by which nodes a model tells apart."""

from explorer.analysis.bound import (
    CONTENDERS,
    Sight,
    count_classes,
    inputs_like,
    look_through,
    random_sight,
)
from explorer.analysis.separation import random_pairs, trained_pairs
from explorer.looks.colors import hex_code, palette
from explorer.looks.versus import side_by_side
from explorer.runs.run import Run
from explorer.ui.display import Depths, Display, Pane
from explorer.ui.panels.inside.merge_card import MergeCard
from explorer.ui.panels.inside.versus_view import ATTRIBUTE, VersusView, attribute_inputs
from explorer.ui.panels.panel import Panel
from explorer.ui.state.derived import Derived
from explorer.ui.widgets.controls import Form, Picker, button
from explorer.ui.widgets.plots import DepthPlot, Series
from explorer.ui.widgets.text import Label
from explorer.wording import counted

TRAINED = "trained"
_LAYERS_IN_A_COLLECTION = 5
_PLOTTED = {"gin": "GIN", "sage": "SAGE", "gat": "GAT"}


class NodesView(VersusView):
    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        workspace = self.workspace
        self.sight: Derived[Sight] = workspace.derived("Comparing with WL")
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
        self.merge, self.census = MergeCard(workspace), Label(role="strong")
        self._pairs: Derived[list[tuple[int, int]]] = workspace.derived("Comparing all graphs")
        for widget in (
            self.constant,
            Form(self.model, self.inputs_row),
            self.plot,
            self.census,
            self.merge,
        ):
            self.column.addWidget(widget, 100 * (widget is self.plot))
        self.column.addStretch(1)

    def present(self) -> Display | None:
        workspace, graph = self.workspace, self.workspace.graph
        model, run = self._offer_models()
        inputs = self._offer_inputs(run)
        is_trained = run is not None and inputs is None
        self.redraw.setEnabled(not is_trained)
        sight = self._find(model, run, inputs) if graph.node_count else None
        if sight is None:
            for widget in (self.plot, self.census, self.merge, self.constant):
                widget.hide()
            if not graph.node_count:
                self.say("Nothing to compare", "Draw or open a graph first.")
            elif self.sight.error:
                self.say("No comparison", self.sight.error)
            else:
                self.say(
                    "Comparing…", "Which nodes get the same embedding, and which the same color?"
                )
            return None
        depths = Depths("Depth", sight.run.settings.layers, origin=f"from {sight.run.recipe.title}")
        depth = depths.clamp(workspace.depth)
        name = CONTENDERS[model][0] if run is None else run.settings.title
        self.say(*_story(sight, depth, name))
        self.constant.setVisible(sight.inputs_say_it_all)
        self._show_counts(sight, model, depth, is_trained)
        self.census.say(self._count_pairs(sight, depth, name, is_trained))
        self.merge.show_merges(sight, depth)
        looks = self.looks.get(graph, side_by_side, sight, depth, workspace.theme)
        if looks is None:
            return None
        panes = tuple(
            Pane(workspace.sheet, look, 0.3, overlay=self.merge.point_out) for look in looks
        )
        return Display(panes, depths, has_epochs=is_trained)

    def _choose_model(self, model: str) -> None:
        if model == TRAINED:
            self.panel.choices["inputs"] = None
        self.panel.choose("model")(model)

    def _offer_models(self) -> tuple[str, Run | None]:
        run = self.workspace.training.run
        offered = {} if run is None else {TRAINED: f"your {run.settings.title}"}
        offered |= {name: f"{title} (random)" for name, (title, _) in CONTENDERS.items()}
        model = self.panel.chosen("model", offered)
        self.model.offer(offered, model)
        return model, run if model == TRAINED else None

    def _offer_inputs(self, run: Run | None) -> str | None:
        graph = self.workspace.graph
        offered: dict[str | None, str] = {}
        if run is not None:
            offered = {
                None: f"its own: {run.recipe.title}",
                "constant": "a constant (random weights)",
            }
        else:
            offered = {} if graph.features is None else {"features": "the graph's features"}
            offered |= {"constant": "a constant"} | attribute_inputs(graph.node_attributes)
        inputs = self.panel.chosen("inputs", offered)
        self.inputs.offer(offered, inputs)
        return inputs

    def _find(self, model: str, run: Run | None, chosen: str | None) -> Sight | None:
        graph = self.workspace.graph
        if run is not None and chosen is None:
            epoch = self.workspace.training.epoch
            return self.sight.get((graph, run.recipe), look_through, run, graph, epoch)
        usual = None if self.workspace.document.collection is None else _LAYERS_IN_A_COLLECTION
        settings, layers = (
            (CONTENDERS[model][1], usual) if run is None else (run.settings, run.settings.layers)
        )
        inputs = (
            (chosen.removeprefix(ATTRIBUTE),) if chosen and chosen.startswith(ATTRIBUTE) else chosen
        )
        arguments = graph, settings, inputs, layers, self.seed
        return self.sight.get(arguments, random_sight, *arguments)

    def _count_pairs(self, sight: Sight, depth: int, name: str, is_trained: bool) -> str | None:
        collection, training = self.workspace.document.collection, self.workspace.training
        if collection is None or training.is_running:
            self._pairs.clear()
            return None
        run = sight.run
        if is_trained:
            arguments = collection, run, sight.trace.epoch
            pairs = self._pairs.get(arguments, trained_pairs, *arguments)
        else:
            wanted = collection, run.settings, inputs_like(run.recipe)
            pairs = self._pairs.get(wanted, random_pairs, *wanted)
        if pairs is None:
            return self._pairs.error or f"Comparing all {len(collection):,} graphs…"
        return (
            f"Among all {len(collection):,} graphs, {name} leaves "
            f"{counted(pairs[depth][0], 'pair')} unseparated, and WL {pairs[depth][1]:,}."
        )

    def _show_counts(self, sight: Sight, model: str, depth: int, is_trained: bool) -> None:
        run, theme = sight.run, self.workspace.theme
        seed = run.recipe.seed if is_trained else self.seed
        arguments = (
            self.workspace.graph,
            tuple(_PLOTTED),
            inputs_like(run.recipe),
            run.settings.layers,
            seed,
        )
        counts = self._counts.get(arguments, count_classes, *arguments) or {}
        lines = {label: counts.get(name, []) for name, label in _PLOTTED.items()}
        lines[_PLOTTED.get(model, "yours" if model == TRAINED else "chosen")] = sight.counts
        series = [Series("WL", theme.blank_node, tuple(sight.wl_counts), is_band=True)]
        series += [
            Series(label, hex_code(color), tuple(values))
            for (label, values), color in zip(lines.items(), palette(), strict=False)
            if values
        ]
        self.plot.show()
        self.plot.show_series(series, depth, theme)


def _story(sight: Sight, depth: int, name: str) -> tuple[str, str]:
    found, bound = sight.counts[depth], sight.wl_counts[depth]
    heading = f"{found:,} of WL's {counted(bound, 'class', 'classes')}"
    if found > bound or (sight.run.settings.aggregator == "lstm" and sight.excess(depth)):
        if sight.run.settings.aggregator == "lstm":
            cause = "An LSTM reads neighbors in an order, so it splits some WL classes by chance."
        else:
            cause = "Rounding has split some WL classes. That tells nothing of the graph."
        return f"{found:,} classes, and WL has {bound:,}", cause
    if sight.inputs_say_it_all:
        return heading, (
            f"The inputs alone make {sight.counts[0]:,} classes of "
            f"{sight.trace.graph.node_count:,} nodes, so the edges have little left to show."
        )
    if depth == 0:
        return heading, "Both start from the same inputs. Press play: each layer is one WL round."
    lag = " GCN reads its neighbors' degrees, so it is a round ahead." * (
        sight.round_for(depth) > depth
    )
    if found == bound:
        return heading, f"{name} tells apart all that WL does, and no weights could do more.{lag}"
    return heading, f"{name} gives one embedding to ringed nodes that WL tells apart.{lag}"
