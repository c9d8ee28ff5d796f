"""What the Attend tab's views share: the layer and head on show, and their picture."""

from collections.abc import Callable

from explorer.analysis.attention import ranking
from explorer.looks.attention import MEASURES, NODE_MEASURES, attention_look
from explorer.looks.close_up import is_crowded
from explorer.looks.look import Look
from explorer.models.trace import Trace
from explorer.ui.display import Depths, Display
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.attend.state import AttendState
from explorer.ui.tabs.model_panel import ModelView


class AttentionView(ModelView[AttendState]):
    @property
    def measure(self) -> str:
        """In a crowd, all weights make a mat. Where they depart from uniform can be read."""
        is_overview = is_crowded(self.workspace.graph) and self.workspace.sheet.focus is None
        return first_offered(
            MEASURES, self.state.measure, "difference" if is_overview else "weight"
        )

    @property
    def node_measure(self) -> str:
        usual = "focus" if is_crowded(self.workspace.graph) else "received"
        return first_offered(NODE_MEASURES, self.state.nodes, usual)

    def depths(self, trace: Trace) -> Depths:
        is_every_layer = trace.layer_of(len(trace.attention)) == len(trace.attention)
        return Depths(
            "Layer" if is_every_layer else "Attention layer", len(trace.attention), first=1
        )

    def place(self, trace: Trace) -> tuple[int, int | None]:
        """The layer, from 1, and the head, from 0; None for the mean of several."""
        layer = self.depths(trace).clamp(self.workspace.depth)
        heads = trace.attention[layer - 1].heads
        head = self.state.head
        return layer, None if head is None and heads > 1 else min(head or 0, heads - 1)

    def display_attention(
        self, trace: Trace, make: Callable[..., Look] = attention_look
    ) -> Display:
        node, theme = self.workspace.sheet.focus, self.workspace.theme
        layer, head = self.place(trace)
        look = self.panel.look(
            make, trace, layer, head, node, theme, self.measure, self.node_measure
        )
        around = None
        if (
            node is not None
            and self.state.close_up
            and len(self.workspace.sheet.selected_nodes) == 1
        ):
            around = node, ranking(trace.attention[layer - 1], head, node).sources
        return self.display(look, self.depths(trace), around=around)
