"""Inductive use: the model on a new node, or on another graph, with no retraining."""

from explorer.analysis.missing_links import LikelyLinks
from explorer.graph.graph import Graph
from explorer.inputs.recipe import Recipe
from explorer.models.model import Model
from explorer.models.recorded import needs_live_model
from explorer.models.trace import Trace
from explorer.runs.inductive import agreement, check_carries_over, node_outcome
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.state.model_store import StoredModel
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.train.node_inputs import NodeInputs
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.tabs.train.view import TrainView
from explorer.ui.widgets.controls import button
from explorer.ui.widgets.text import Card, as_tooltip
from explorer.work import Work

_FEATURES = Recipe("features", 0)  # what can be typed in for a model that was not trained here


def _check(carried: StoredModel, graph: Graph, name: str) -> Work[bool]:
    """True, or an InputError that says why the model cannot be used on this graph."""
    if carried.run is not None:
        return check_carries_over(carried.run.recipe, carried.origin or "", graph, name)
    yield from carried.model.apply(graph)
    return True


def _outcome(trace: Trace, graph: Graph, node: int) -> str:
    if not trace.task.predicts_links:
        return node_outcome(trace, node)
    likely = LikelyLinks.of(trace, graph, node)
    return "\n".join([likely.summary(graph), *likely.lines(graph)])


class ApplyView(TrainView):
    title = "Apply"
    about = "Use the model on a new node or another graph, with no retraining"

    def __init__(self, panel: Panel[TrainState]) -> None:
        super().__init__(panel)
        workspace = self.workspace
        self._carries: Derived[bool] = workspace.derived("Checking the inputs")
        self._agreement: Derived[str] = workspace.derived("Counting")
        self._outcome: Derived[str] = workspace.derived("Predicting")
        self.offer_button = button("Apply the last model", "With no retraining", self._take_offer)
        self.draw_button = button(
            "Draw a node", "Take up the Draw tool", lambda: workspace.set_tool("draw")
        )
        self.degree_button = button(
            "Train again, from degree", "Every node has a degree, new or not", self._train, "play"
        )
        self.refusal, self.node, self.inputs = Card(), Card(), NodeInputs(workspace)
        self.add(self.refusal, self.node, self.inputs, self.draw_button, self.degree_button)

    def show_offer(self, has_room: bool) -> None:
        """The button for the last graph's model, which stands above the open view."""
        carried, graph = self.training.carried, self.workspace.graph
        is_wanted = not (self.training.models or self.training.is_active) and graph.node_count > 0
        if carried is None or not is_wanted:
            self._carries.clear()
        else:
            model, name = carried.model, self.workspace.document.data.name
            self._carries.get((graph, model.identity), _check, carried, graph, name)
            self.offer_button.setText(f"Apply the last {model.title} to this graph")
            tip = f"It was trained on {carried.origin}, and needs no retraining."
            self.offer_button.setToolTip(as_tooltip(tip))
        self.offer_button.setVisible(has_room and bool(self._carries.value))

    def applies(self) -> bool:
        return self.training.model is not None or self.training.carried is not None

    def offers_training(self) -> bool:
        return self.training.model is None

    def problem(self) -> str | None:
        return self.inputs.error or self.training.error

    def refresh(self) -> Display:
        training, carried = self.training, self.training.carried
        shown, trace = training.store.shown, training.trace()
        self.sentence.say(self._story(shown, trace))
        self.refusal.setVisible(bool(self._carries.error))
        if carried is not None and self._carries.error:
            title = f"The {carried.model.title} from {carried.origin} cannot be used here"
            self.refusal.say(title, self._carries.error)
        model, run = training.model, training.run
        is_bound = run is not None and run.recipe.kind == "identity"
        is_silent = model is not None and is_bound and not model.task.predicts_links
        node = None if model is None or is_silent or not model.traits.is_live else self._node(model)
        self.degree_button.setVisible(is_bound and not training.is_active)
        self.draw_button.setVisible(model is not None and model.traits.is_live and not is_bound)
        self.draw_button.setEnabled(self.workspace.tool != "draw")
        self.inputs.show_node(run.recipe if run else _FEATURES, None if is_bound else node)
        self.node.setVisible(node is not None)
        if node is not None:
            graph = self.workspace.graph
            outcome = trace and self._outcome.get((graph, node), _outcome, trace, graph, node)
            self.node.say(f"Node {graph.node_name(node)}", outcome or "…")
        return self.display()

    def _node(self, model: Model) -> int | None:
        """The selected node, or else the one drawn last."""
        count, shown = self.workspace.graph.node_count, self.training.store.shown
        is_own = shown is not None and not shown.origin and not self.workspace.document.collection
        focus = self.workspace.sheet.focus
        return count - 1 if focus is None and is_own and count > len(model.task.labels) else focus

    def _story(self, shown: StoredModel | None, trace: Trace | None) -> str:
        if shown is None:
            return "A trained model can be used on nodes and graphs that it has never seen."
        model = shown.model
        if not model.traits.is_live:
            return needs_live_model(model.title)
        if shown.origin:
            agrees = trace and self._agreement.get(trace.graph, agreement, model.task, trace)
            return (
                f"This {model.title} was trained on {shown.origin}, and is used here with "
                f"no retraining. {agrees or ''}"
            )
        if model.task.predicts_links:
            return "Select a node, or draw one, to see the links that it most likely lacks."
        if shown.run is not None and shown.run.recipe.kind == "identity":
            return (
                "One-hot identity gives each node an input of its own, so this model has none for "
                "a new node. Features, attributes, degree and a constant carry over."
            )
        return (
            "Draw a node and link it, or open another graph: the model works from "
            f"{model.inputs_title} and the edges, with no retraining."
        )

    def _take_offer(self) -> None:
        self.training.apply_carried()
        self.panel.change(view="apply")

    def _train(self) -> None:
        run = self.training.run
        self.training.choose(model=run and run.settings.model, inputs="degree")
        self.training.play()
