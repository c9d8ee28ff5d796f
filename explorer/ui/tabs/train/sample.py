"""GraphSAGE's sampling: whom the selected node draws, and how far that moves its embedding."""

import numpy as np

from explorer.graph.graph import Graph
from explorer.looks.colors import rgba
from explorer.looks.look import Legend, Swatch
from explorer.looks.sampling import sampling_look
from explorer.models.kinds import first_kind
from explorer.runs.resampling import Resampling, resample
from explorer.runs.run import Run
from explorer.ui.display import Depths, Display
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.panel import WORKING, Panel
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.tabs.train.view import TrainView
from explorer.ui.widgets.controls import Form, button, column, row
from explorer.ui.widgets.plots import Bars
from explorer.ui.widgets.settings_form import count_box
from explorer.ui.widgets.text import Card, Label

_DRAWS = 20  # at a time
_LARGEST_FAN_OUT = 1000
_KIND = first_kind(lambda traits: traits.can_sample)
_IDEA = f"{_KIND.title} can draw a few neighbors per node, step by step, in place of all."


def _resample(
    run: Run, graph: Graph, node: int, fan_out: int | None, seed: int, epoch: int
) -> Resampling:
    return resample(run, graph, node, fan_out=fan_out, seed=seed, samples=_DRAWS, epoch=epoch)


class SampleView(TrainView):
    title = "Sample"
    about = "GraphSAGE's sampled neighborhood of the selected node, against the full one"

    def __init__(self, panel: Panel[TrainState]) -> None:
        super().__init__(panel)
        self.drawn: Derived[Resampling] = self.workspace.derived("Sampling")
        self.fan_out = count_box(
            "Neighbors", "How many each node draws.", _LARGEST_FAN_OUT, panel.choose("fan_out")
        )
        self.resample_button = button(
            "Resample",
            "Draw again",
            lambda: panel.change(draw=self.state.draw + 1),
            "dice-multiple",
        )
        self.hops, self.caption = Card(), Label(role="muted")
        self.shifts = Bars(
            "Shift per draw",
            "The embedding's distance from the one with all neighbors. Click to see a draw.",
            lambda bar: None,
            lambda bar: panel.change(draw=self.state.draw // _DRAWS * _DRAWS + bar),
        )
        self.shifts.setMinimumHeight(100)
        controls = row(Form(self.fan_out), self.resample_button, stretch=1)
        self._body = column(controls, self.hops, self.caption, self.shifts, stretch=3)
        self.add(self._body, grows=(self._body,))

    def applies(self) -> bool:
        training = self.training
        if training.model is None:
            return training.settings.traits.can_sample
        return training.run is not None and training.run.traits.can_sample

    def offers_training(self) -> bool:
        return False

    def problem(self) -> str | None:
        return self.training.error or self.drawn.error

    def refresh(self) -> Display:
        workspace, training = self.workspace, self.training
        run, graph, node = training.run, workspace.graph, workspace.sheet.focus
        samples = run is not None and run.traits.can_sample
        if run is None or not samples or node is None:
            self.drawn.clear()
            self._body.hide()
            self.sentence.say(f"{_IDEA} {'Select a node' if samples else 'Train one'} to see it.")
            return self.display()
        fan_out = min(self.state.fan_out or 0, _LARGEST_FAN_OUT) or None
        seed, sample = divmod(self.state.draw, _DRAWS)
        drawn = self.drawn.get(
            (graph, run.recipe, node), _resample, run, graph, node, fan_out, seed, training.epoch
        )
        depths = Depths("Step", run.settings.layers, first=1)
        self._body.setVisible(drawn is not None)
        if drawn is None:
            self.sentence.say(_IDEA)
            return self.display(self.panel.blank(self.drawn.error or WORKING), depths)
        self._show(drawn, sample)
        hops = depths.clamp(workspace.depth)
        look = self.panel.look(sampling_look, graph, drawn, sample, hops, workspace.theme)
        return self.display(look, depths)

    def _show(self, drawn: Resampling, sample: int) -> None:
        theme, shifts = self.workspace.theme, drawn.shifts
        self.sentence.say(drawn.summary(sample))
        if not self.drawn.is_busy:
            self.fan_out.show_value(drawn.fan_out)
        self.hops.say("", drawn.reach(sample))
        self.caption.say(f"How far it moves in {_DRAWS} draws: {shifts.mean():.0%} on average")
        colors = np.tile(rgba(theme.blank_node), (_DRAWS, 1))
        colors[sample] = rgba(theme.accent)
        self.shifts.set_theme(theme)
        self.shifts.key = Legend("", (Swatch("the draw on show", rgba(theme.accent)),))
        self.shifts.show_bars(shifts, colors, [], ".0%")
        self.shifts.getAxis("bottom").setTicks([[(sample, "▲")]])
