"""What the Attend tab's views share: the layer and head on show, and their picture."""

from collections.abc import Callable

from explorer.looks.attention import MEASURES, NODE_MEASURES, attention_look
from explorer.looks.look import Look
from explorer.runs.run import Run
from explorer.runs.trace import Trace
from explorer.ui.display import Depths, Display
from explorer.ui.panels.model_panel import ModelView


class AttentionView(ModelView):
    @property
    def measure(self) -> str:
        return self.panel.chosen("measure", MEASURES)

    def depths(self, trace: Trace) -> Depths:
        return Depths("Layer", len(trace.attention), first=1)

    def place(self, trace: Trace) -> tuple[int, int | None]:
        """The layer, from 1, and the head, from 0; None for the mean of several."""
        layer = self.depths(trace).clamp(self.workspace.depth)
        heads = trace.attention[layer - 1].heads
        is_mean = heads > 1 and self.panel.choices.get("head", 0) is None
        return layer, None if is_mean else self.panel.chosen_number("head", heads - 1)

    def model_name(self, run: Run) -> str:
        return "GATv2" if run.settings.gatv2 else "GAT"

    def display_attention(
        self, trace: Trace, make: Callable[..., Look] = attention_look
    ) -> Display:
        node, theme = self.workspace.sheet.focus, self.workspace.theme
        measures = self.measure, self.panel.chosen("nodes", NODE_MEASURES)
        look = self.panel.look(make, trace, *self.place(trace), node, theme, *measures)
        return self.display(look, self.depths(trace))
