"""What the views of the vs WL tab share."""

from collections.abc import Sequence

from explorer.analysis.separation import OWN
from explorer.graph.graph import Graph
from explorer.inputs.edge_recipe import NONE
from explorer.inputs.recipe import INPUT_KINDS
from explorer.inputs.structure import STRUCTURE_KINDS, joined_inputs
from explorer.looks.look import Look
from explorer.runs.untrained import EXAMPLE_MODELS
from explorer.ui.display import Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.panel import Panel, TabView
from explorer.ui.tabs.versus.state import VersusState
from explorer.ui.widgets.controls import Form, Picker, icon_button, row
from explorer.wl.labels import edge_choices

ATTRIBUTE = "attribute:"


def attribute_choices(*graphs: Graph) -> dict[str, str]:
    """A constant, and the node attributes that all these graphs have."""
    names = (name for name in graphs[0].node_attributes if name in graphs[-1].node_attributes)
    constant = {"constant": INPUT_KINDS["constant"]}
    return constant | {f"{ATTRIBUTE}{name}": f"the attribute '{name}'" for name in names}


def input_choices(*graphs: Graph) -> dict[str, str]:
    """What a model with random weights can start from."""
    kinds = [*STRUCTURE_KINDS, "random"]
    if all(graph.features is not None for graph in graphs):
        kinds = ["features", *kinds, *(str(joined_inputs("features", k)) for k in STRUCTURE_KINDS)]
    return attribute_choices(*graphs) | {kind: INPUT_KINDS[kind] for kind in kinds}


def inputs_named(choice: str) -> str | tuple[str, ...]:
    return (choice.removeprefix(ATTRIBUTE),) if choice.startswith(ATTRIBUTE) else choice


class VersusView(TabView[VersusState]):
    form: Form  # which holds the inputs and the edges

    def __init__(self, panel: Panel[VersusState]) -> None:
        super().__init__(panel)
        self.looks: Derived[tuple[Look, Look]] = self.workspace.derived()
        tip = (
            "What the model and WL both start from. Closed walks, cycles and eigenvectors come "
            "from the edges, and show what WL cannot find by itself."
        )
        self.inputs = Picker("Inputs", tip, panel.choose("inputs"))
        self.redraw = icon_button(
            "dice-5-outline",
            "Draw other random weights",
            lambda: panel.change(seed=self.state.seed + 1),
        )
        self.inputs_row = row(self.inputs, self.redraw, stretch=0)
        self.inputs_row.setAccessibleName("Inputs")
        tip = "The edge attribute that WL reads, and every model that has a place for it."
        self.edges = Picker("Edges", tip, panel.choose("edges"))

    def model_choices(self) -> dict[str, str]:
        model = self.training.model
        own = {} if model is None else {OWN: f"your {model.title}"}
        return own | {name: f"{title} (random)" for name, (title, _) in EXAMPLE_MODELS.items()}

    def offer_edges(
        self, graphs: Sequence[Graph], usual: Sequence[str | None] = ()
    ) -> tuple[str, ...]:
        """The chosen edge attribute, if there is one. Without a choice, the first of `usual`."""
        names = edge_choices(*graphs)
        chosen = first_offered([NONE, *names], self.state.edges, *usual)
        self.edges.offer({NONE: "all alike"} | {name: name for name in names}, chosen)
        self.form.show_row(self.edges, bool(names))
        return () if chosen == NONE else (chosen,)

    def blank_display(self) -> Display:
        document, blank = self.workspace.document, self.panel.blank
        other = document.sheets[-1]
        return Display((Pane(document.sheet, blank("")), Pane(other, blank("", other))))
