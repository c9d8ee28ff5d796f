"""Why the model does not learn: what was measured, the strongest finding first."""

from collections.abc import Callable

import numpy as np

from explorer.analysis.diagnosis import Diagnosis, diagnose
from explorer.analysis.findings import Chart, Finding
from explorer.arrays import Ints
from explorer.looks.classes import prediction_look
from explorer.looks.colors import rgba
from explorer.looks.confusion import ConfusionPicture, shaded
from explorer.looks.look import Legend
from explorer.looks.theme import Theme
from explorer.runs.run import Run
from explorer.ui.display import Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.tabs.train.view import TrainView
from explorer.ui.widgets.confusion_matrix import Cell, ConfusionMatrix
from explorer.ui.widgets.listing import Listing
from explorer.ui.widgets.plots import Bars
from explorer.ui.widgets.text import Label, explain

_MOST_LABELS = 8
_ROWS_IN_VIEW = 4


class _ChartBars(Bars):
    def __init__(
        self, on_hover: Callable[[int | None], object], on_click: Callable[[int], object]
    ) -> None:
        super().__init__("Measurement", "A bar of errors selects its nodes.", on_hover, on_click)
        self.chart: Chart | None = None

    def show_chart(self, chart: Chart, theme: Theme) -> None:
        if not self.set_theme(theme) and chart is self.chart:
            return
        self.chart, count = chart, len(chart.labels)
        colors = np.tile(rgba(theme.edge), (count, 1))
        if chart.marked is not None:
            colors[chart.marked] = rgba(theme.warning)
        highest = chart.heights.max()
        tick_format = ".0%" if chart.is_share else ",.0f" if highest >= 100 else ".3g"
        self.show_bars(chart.heights, colors, chart.labels, tick_format, chart.level)
        self.setXRange(-0.6, count - 0.4, padding=0)
        stride = -(-count // _MOST_LABELS)
        self.getAxis("bottom").setTicks([list(enumerate(chart.labels))[::stride]])
        self.key = Legend(chart.title)


class DiagnosisView(TrainView):
    title = "Why"
    about = "Why will it not learn? Homophily, an MLP, where the errors are, and more"

    def __init__(self, panel: Panel[TrainState]) -> None:
        super().__init__(panel)
        self._diagnosis: Derived[Diagnosis] = self.workspace.derived("Measuring")
        self._picture: Derived[ConfusionPicture] = self.workspace.derived("Counting")
        self._topics: dict[str, Finding] = {}
        self._hovered: int | None = None
        self.findings = Listing(
            "Findings", "The strongest first. ● marks those that stand out.", self._choose
        )
        self.text, self.caption, self.scope = Label(), Label(role="muted"), Label(role="muted")
        self.bars = _ChartBars(self._hover_bar, lambda bar: self._pick(self._bar_members(bar)))
        self.matrix = ConfusionMatrix(
            lambda cell: self._light(self._cell_members(cell)),
            self._choose_cell,
            axes=("Node", "Its neighbors"),
        )
        self._cell: Cell | None = None
        explain(self.matrix, "Class mixing", "How many neighbors of each class a class has.")
        plots = self.bars, self.matrix
        below = self.text, *plots, self.caption, self.scope
        self.add(self.findings, *below, grows=(self.findings, *plots))

    def applies(self) -> bool:
        return self.training.run is not None or self.training.model is None

    def offers_training(self) -> bool:
        return self.training.run is None or self.training.is_edited

    def problem(self) -> str | None:
        return self._diagnosis.error or super().problem()

    def refresh(self) -> Display:
        run, obstacle, found = self.training.run, self._obstacle(), None
        if run is None or obstacle:
            self._diagnosis.clear()
        else:
            found = self._measured(run)
        self._topics = {finding.topic: finding for finding in found.findings} if found else {}
        self.scope.say(found.scope if found else None)
        self._show_findings()
        if run is None or found is None:
            self.sentence.say(obstacle or (None if self._diagnosis.error else "Measuring…"))
            return self.display()
        self.sentence.say(found.lead)
        hint = f"Measured at epoch {run.best_epoch:,}, the run's result."
        if run.task.has_labels and not run.task.whole_graphs:
            theme = self.workspace.theme
            look = self.panel.look(prediction_look, found.trace, run.task, True, theme)
            return Display((Pane(self.workspace.sheet, look),), hint=hint)
        return self.display()

    def _obstacle(self) -> str | None:
        training = self.training
        if training.is_live:
            return "The measurements start when the run ends."
        if training.run is None or training.run.last_epoch == 0:
            return "Train a model. If it does not learn, measurements here may tell why."
        if training.is_edited:
            return "This model was trained on another graph, or before your edit. Train again."
        return None

    def _measured(self, run: Run) -> Diagnosis | None:
        data, pending = self.workspace.document.data, self._diagnosis
        scope = run.identity, run.last_epoch
        if pending.get(scope, diagnose, run, data, run.scores_by_part) is None:
            return pending.partial if pending.is_busy else None
        return pending.value

    def _show_findings(self) -> None:
        topics, theme = self._topics, self.workspace.theme
        shown = topics[first_offered(topics, self.state.finding)] if topics else None
        self.findings.setVisible(shown is not None)
        self.text.say(shown.text if shown else None)
        chart, mixing = (shown.chart, shown.mixing) if shown else (None, None)
        picture = self._picture.get(mixing, shaded, mixing, theme) if mixing else None
        self.bars.setVisible(chart is not None)
        self.matrix.setVisible(picture is not None)
        if chart is not None:
            self.bars.show_chart(chart, theme)
        if picture is not None:
            is_inside = self._cell is not None and max(self._cell) < len(picture.counts)
            self.matrix.show_picture(picture, self._cell if is_inside else None, theme)
        self.caption.say(chart.caption(self._hovered) if chart else None)
        if shown is not None:
            lines = [f"{'●' if each.weight else '○'} {each.headline}" for each in topics.values()]
            self.findings.show_lines(lines)
            row = self.findings.model().index(list(topics).index(shown.topic), 0)
            self.findings.setCurrentIndex(row)
            height = self.findings.sizeHintForRow(0)
            self.findings.setMinimumHeight(height * min(len(lines), _ROWS_IN_VIEW) + 6)
            self.findings.setMaximumHeight(height * len(lines) + 6)

    def _choose(self, row: int) -> None:
        self._hovered = self._cell = None
        self.workspace.unlight()
        self.panel.change(finding=list(self._topics)[row])

    def _hover_bar(self, bar: int | None) -> None:
        self._hovered = bar
        self._light(self._bar_members(bar))

    def _choose_cell(self, cell: Cell) -> None:
        self._cell = cell
        self._pick(self._cell_members(cell))

    def _bar_members(self, bar: int | None) -> Ints | None:
        chart = self.bars.chart
        return chart.members[bar] if chart and chart.members and bar is not None else None

    def _cell_members(self, cell: Cell | None) -> Ints | None:
        picture = self.matrix.picture
        return np.unique(picture.confusion.members(*cell)) if picture and cell else None

    def _light(self, members: Ints | None) -> None:
        if self.workspace.document.collection is None:
            self.panel.light(members)
        self.workspace.touch()

    def _pick(self, members: Ints | None) -> None:
        """Select these nodes, or show the next of these graphs."""
        document = self.workspace.document
        if members is not None and document.collection is None:
            document.sheet.pick(members)
        elif members is not None:
            later = members[members > (document.member or 0)]
            document.show_member(int((later if len(later) else members)[0]))
        self.workspace.touch()
