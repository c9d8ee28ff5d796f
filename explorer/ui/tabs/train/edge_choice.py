"""Which edge attributes the next run reads, and a sentence on what it makes of them."""

from explorer.graph.collection import nodes_of
from explorer.inputs.edge_recipe import NO_EDGE_INPUTS, EdgeRecipe
from explorer.models.edge_use import EdgeUse, edge_use
from explorer.ui.state.derived import Derived
from explorer.ui.state.model_store import content_of
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.check_list import CheckList
from explorer.ui.widgets.controls import Form
from explorer.ui.widgets.text import Label

_TIP = "The edge attributes that the model reads. With none ticked, all edges are alike."


class EdgeList(CheckList):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Edges", _TIP, lambda names: workspace.training.choose(edges=names))
        self._workspace = workspace
        self._use: Derived[EdgeUse] = workspace.derived("Reading the edges")
        self.note = Label(role="muted")

    def refresh(self, form: Form) -> EdgeRecipe:
        """Its row of the form shows only where edges have values. Gives what the model reads."""
        data, plan = self._workspace.document.data, self._workspace.training.plan
        use = None
        if nodes_of(data).edge_attributes and plan.settings.traits.uses_edges:
            use = self._use.get(
                content_of(data), edge_use, nodes_of(data), plan.settings, plan.edges
            )
        else:
            self._use.clear()
        form.show_row(self, bool(use and use.offered))
        self.note.say(use.summary if use else None)
        if use is None:
            return NO_EDGE_INPUTS
        self.offer(use.offered, use.chosen if plan.edges is None else plan.edges)
        return use.recipe
