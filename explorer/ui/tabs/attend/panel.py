from explorer.models.kinds import first_kind
from explorer.models.traits import Traits
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.attend.heads import GridView, SwitchView
from explorer.ui.tabs.attend.state import AttendState
from explorer.ui.tabs.attend.statistics import StatisticsView
from explorer.ui.tabs.attend.weights import WeightsView
from explorer.ui.tabs.model_panel import ModelPanel


class AttendPanel(ModelPanel[AttendState]):
    invitation = (
        "A GAT learns how much each node should listen to each neighbor. Train one to see it."
    )
    kind = first_kind(lambda traits: traits.has_attention)
    state_type = AttendState

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.weights, self.grid = WeightsView(self), GridView(self)
        self.statistics, self.switches = StatisticsView(self), SwitchView(self)
        self.layer, self.head, self.bars = self.weights.layer, self.weights.head, self.weights.bars
        self._opened_on: object = None
        self.fill(
            {
                "weights": self.weights,
                "grid": self.grid,
                "statistics": self.statistics,
                "switch": self.switches,
            }
        )

    @property
    def view_name(self) -> str:
        return self.state.view

    def opened(self) -> None:
        """At first sight of a model, leave a last layer of one head for one that has several."""
        super().opened()
        training = self.workspace.training
        model = training.model
        if model is None or model.identity is self._opened_on or not self.suits(model.traits):
            return
        self._opened_on, trace = model.identity, training.trace()
        heads = [] if trace is None else [attention.heads for attention in trace.attention]
        depth = min(max(self.workspace.depth, 1), len(heads))
        if not heads or heads[depth - 1] == 1 < max(heads):
            self.workspace.set_depth(heads.index(max(heads)) + 1 if heads else 1)

    def suits(self, traits: Traits) -> bool:
        return traits.has_attention
