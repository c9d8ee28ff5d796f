"""What the Attend tab's views share: the layer and head on show, and their picture."""

from collections.abc import Callable

from explorer.looks.attention import MEASURES, NODE_MEASURES, attention_look
from explorer.looks.look import Look
from explorer.models.trace import Trace
from explorer.ui.display import Depths, Display
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.attend.state import AttendState
from explorer.ui.tabs.model_panel import ModelView


class AttentionView(ModelView[AttendState]):
    @property
    def measure(self) -> str:
        return first_offered(MEASURES, self.state.measure)

    def depths(self, trace: Trace) -> Depths:
        return Depths("Layer", len(trace.attention), first=1)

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
        measures = self.measure, first_offered(NODE_MEASURES, self.state.nodes)
        look = self.panel.look(make, trace, *self.place(trace), node, theme, *measures)
        return self.display(look, self.depths(trace))
