"""Each head of a layer against uniform attention."""

import numpy as np

from explorer.analysis.attention import HeadSummary, entropy_text, heads_story, summarize_heads
from explorer.looks.colors import rgba
from explorer.looks.look import Legend
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.attend.state import AttendState
from explorer.ui.tabs.attend.view import AttentionView
from explorer.ui.tabs.model_panel import ModelPanel
from explorer.ui.widgets.plots import Bars
from explorer.ui.widgets.text import Label


class StatisticsView(AttentionView):
    title = "Statistics"

    def __init__(self, panel: ModelPanel[AttendState]) -> None:
        super().__init__(panel)
        self._summaries: Derived[list[HeadSummary]] = self.workspace.derived("Measuring attention")
        self.entropy, self.same_class = (
            Bars(name, f"{tip} Click a bar to see that head.", lambda _: None, panel.choose("head"))
            for name, tip in (
                ("Entropy by head", "100% is uniform; 0 is all attention on one node."),
                ("Same-class share by head", "Of the weight between labeled neighbors."),
            )
        )
        self.entropy_caption, self.class_caption = Label(role="strong"), Label(role="strong")
        widgets = self.entropy_caption, self.entropy, self.class_caption, self.same_class
        self.add(*widgets, grows=(self.entropy, self.same_class))

    def present(self, model: Model, trace: Trace) -> Display:
        (layer, head), theme = self.place(trace), self.workspace.theme
        arguments = trace, layer, self.known_task
        heads = self._summaries.get(self.scope(model, layer), summarize_heads, *arguments) or []
        self.say(f"The heads of layer {trace.layer_of(layer)}", heads_story(heads, head))
        chosen = [[head in (None, at)] for at in range(len(heads))]
        colors = np.where(np.reshape(chosen, (-1, 1)), rgba(theme.accent), rgba(theme.edge))
        labels = [str(at + 1) for at in range(len(heads))]
        by_chance = heads[0].same_class_if_equal if heads else np.nan
        for bars, caption, title, values, level in (
            (self.entropy, self.entropy_caption, "Entropy", [h.entropy for h in heads], 1.0),
            (
                self.same_class,
                self.class_caption,
                "Same-class share",
                [h.same_class for h in heads],
                by_chance,
            ),
        ):
            is_known = bool(values) and bool(np.isfinite(values).all())
            bars.setVisible(is_known)
            text = entropy_text if bars is self.entropy else "{:.1%}".format
            if is_known and head is not None:
                caption.say(f"{title}, head {head + 1}: {text(values[head])}")
            else:
                caption.say(title if is_known else "")
            if is_known:
                bars.set_theme(theme)
                bars.key = Legend("", note="A bar for each head. Dashed: uniform attention.")
                bars.show_bars(np.array(values), colors, labels, ".0%", level)
        return self.display_attention(trace)
