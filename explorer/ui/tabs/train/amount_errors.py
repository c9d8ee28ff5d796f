"""The Errors view for regression: predicted against actual, linked to residuals on the canvas."""

import numpy as np

from explorer.analysis.residuals import Residuals
from explorer.arrays import Ints
from explorer.looks.look import Look
from explorer.looks.residuals import residual_look
from explorer.models.trace import Trace
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.panel import Panel, TabView
from explorer.ui.tabs.train.actual_plot import ActualPlot
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.widgets.controls import Form, Picker
from explorer.ui.widgets.text import Label

_MOST_LISTED = 30


class AmountErrors(TabView[TrainState]):
    def __init__(self, panel: Panel[TrainState]) -> None:
        super().__init__(panel)
        self._residuals: Derived[Residuals] = self.workspace.derived("Measuring")
        self._listed: tuple[Residuals | None, dict[int, str]] = None, {}
        self.plot = ActualPlot(self._hover, self._choose_places)
        self.detail = Label(role="muted")
        self.worst = Picker("Worst", "The largest errors.", lambda at: self._choose(np.array([at])))
        self.worst.setPlaceholderText("Choose one")
        self.add(self.plot, self.detail, Form(self.worst), grows=(self.plot,))

    def show_errors(self, trace: Trace, part: int) -> Look | None:
        task, workspace = trace.task, self.workspace
        residuals = self._residuals.get(task, Residuals.of, task, trace, part)
        self.setVisible(residuals is not None)
        if residuals is None:
            self.panel.sentence.say(self._residuals.error or "Measuring…")
            return None
        self.panel.sentence.say(residuals.summary())
        member = np.array([workspace.document.member])
        chosen = member if task.whole_graphs else workspace.sheet.selected_nodes
        self.plot.show_residuals(residuals, chosen, workspace.theme)
        places = np.flatnonzero(np.isin(residuals.items, chosen[-1:])).tolist()
        told = next(iter(places), None) if self.plot.hovered is None else self.plot.hovered
        hint = f"Click a dot to see its {task.noun}."
        self.detail.say(hint if told is None else self._line(residuals, told))
        if self._listed[0] is not residuals:
            worst = residuals.worst_first()[:_MOST_LISTED].tolist()
            self._listed = residuals, {residuals.items[p]: self._line(residuals, p) for p in worst}
        self.worst.offer(self._listed[1], chosen[-1] if len(chosen) else None)
        if task.whole_graphs:
            return None
        arguments = workspace.graph, residuals, trace.when, workspace.theme
        return self.panel.look(residual_look, *arguments)

    def _line(self, residuals: Residuals, place: int) -> str:
        item, is_graph = int(residuals.items[place]), residuals.task.whole_graphs
        name = f"Graph {item}" if is_graph else f"Node {self.workspace.graph.node_name(item)}"
        return f"{name}: {residuals.describe(place)}"

    def _hover(self, place: int | None) -> None:
        residuals = self.plot.residuals
        if residuals is not None and not residuals.task.whole_graphs:
            self.panel.light(None if place is None else residuals.items[[place]])
        self.workspace.touch()

    def _choose_places(self, places: Ints) -> None:
        """The worst comes last, so that it is the one told of."""
        residuals = self.plot.residuals
        assert residuals is not None
        self._choose(residuals.items[places[np.argsort(np.abs(residuals.errors[places]))]])

    def _choose(self, items: Ints) -> None:
        document = self.workspace.document
        if document.collection is None:
            document.sheet.pick(items)
        elif len(items):
            document.show_member(int(items[-1]))
