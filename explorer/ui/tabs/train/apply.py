"""Inductive use: the model on a new node, or on another graph, with no retraining."""

from explorer.models.trace import Trace
from explorer.runs.inductive import agreement, check_carries_over, node_outcome
from explorer.runs.run import Run
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.state.run_store import StoredRun
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.train.node_inputs import NodeInputs
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.tabs.train.view import TrainView
from explorer.ui.widgets.controls import button
from explorer.ui.widgets.text import Card, as_tooltip


class ApplyView(TrainView):
    title = "Apply"
    about = "Use the model on a new node or another graph, with no retraining"

    def __init__(self, panel: Panel[TrainState]) -> None:
        super().__init__(panel)
        workspace = self.workspace
        self._carries: Derived[bool] = workspace.derived("Checking the inputs")
        self._agreement: Derived[str] = workspace.derived("Counting")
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
        is_wanted = not (self.training.runs or self.training.is_active) and graph.node_count > 0
        if carried is None or not is_wanted:
            self._carries.clear()
        else:
            recipe, name = carried.run.recipe, self.workspace.document.data.name
            self._carries.get(
                (graph, recipe), check_carries_over, recipe, carried.origin, graph, name
            )
            self.offer_button.setText(f"Apply the last {carried.run.title} to this graph")
            tip = f"It was trained on {carried.origin}, and needs no retraining."
            self.offer_button.setToolTip(as_tooltip(tip))
        self.offer_button.setVisible(has_room and bool(self._carries.value))

    def offers_training(self) -> bool:
        return self.training.run is None

    def problem(self) -> str | None:
        return self.inputs.error or self.training.error

    def refresh(self) -> Display:
        training, carried = self.training, self.training.carried
        shown, trace = training.store.shown, training.trace()
        self.sentence.say(self._story(shown, trace))
        self.refusal.setVisible(bool(self._carries.error))
        if carried is not None and self._carries.error:
            title = f"The {carried.run.title} from {carried.origin} cannot be used here"
            self.refusal.say(title, self._carries.error)
        run = training.run
        is_bound = run is not None and run.recipe.kind == "identity"
        node = None if run is None or is_bound else self._node(run)
        self.degree_button.setVisible(is_bound and not training.is_active)
        self.draw_button.setVisible(run is not None and not is_bound)
        self.draw_button.setEnabled(self.workspace.tool != "draw")
        self.inputs.show_node(run.recipe if run else None, node)
        self.node.setVisible(node is not None)
        if run is not None and node is not None:
            name = f"Node {self.workspace.graph.node_name(node)}"
            self.node.say(name, "…" if trace is None else node_outcome(trace, node))
        return self.display()

    def _node(self, run: Run) -> int | None:
        """The selected node, or else the one drawn last."""
        count, shown = self.workspace.graph.node_count, self.training.store.shown
        is_own = shown is not None and not shown.origin and not self.workspace.document.collection
        focus = self.workspace.sheet.focus
        return count - 1 if focus is None and is_own and count > len(run.task.labels) else focus

    def _story(self, shown: StoredRun | None, trace: Trace | None) -> str:
        if shown is None:
            return "A trained model can be used on nodes and graphs that it has never seen."
        run = shown.run
        if shown.origin:
            agrees = trace and self._agreement.get(trace.graph, agreement, run.task, trace)
            return (
                f"This {run.title} was trained on {shown.origin}, and is used here with "
                f"no retraining. {agrees or ''}"
            )
        if run.recipe.kind == "identity":
            return (
                "One-hot identity gives each node an input of its own, so this model has none for "
                "a new node. Features, attributes, degree and a constant carry over."
            )
        return (
            "Draw a node and link it, or open another graph: the model works from "
            f"{run.recipe.title} and the edges, with no retraining."
        )

    def _take_offer(self) -> None:
        self.training.apply_carried()
        self.panel.change(view="apply")

    def _train(self) -> None:
        run = self.training.run
        self.training.choose(model=run and run.settings.model, inputs="degree")
        self.training.play()
