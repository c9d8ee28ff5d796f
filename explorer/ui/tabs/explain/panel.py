from explorer.arrays import Array
from explorer.explaining.patterns import pattern_table
from explorer.ui.display import Display
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.explain.attention import AgreementView
from explorer.ui.tabs.explain.examiner import Examiner
from explorer.ui.tabs.explain.patterns import PatternsView
from explorer.ui.tabs.explain.state import ExplainState
from explorer.ui.tabs.explain.what_if import FlipView, WhatIfView
from explorer.ui.tabs.explain.why import WhyView
from explorer.ui.tabs.model_panel import ModelPanel
from explorer.work import Work, in_one_step


class ExplainPanel(ModelPanel[ExplainState]):
    invitation = (
        "Train a model to see which edges, nodes and features speak for or against each of its "
        "predictions, and what would change its mind."
    )
    state_type = ExplainState

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        examiner = self.examiner = Examiner(workspace)
        self.why, self.flip = WhyView(self, examiner), FlipView(self, examiner)
        self.what_if, self.attention = WhatIfView(self, examiner), AgreementView(self, examiner)
        self.patterns = PatternsView(self, examiner)
        self.fill(
            {
                "why": self.why,
                "flip": self.flip,
                "what if": self.what_if,
                "attention": self.attention,
                "patterns": self.patterns,
            }
        )

    @property
    def view_name(self) -> str:
        return self.state.view

    def refresh(self) -> Display:
        self.examiner.shown = None
        return super().refresh()

    def table(self) -> tuple[str, Work[dict[str, Array]]] | None:
        """A title for what is on show, and the work that makes a table of it."""
        if self.patterns.isVisible():
            title, found = f"{self.workspace.document.data.name} patterns", self.patterns.patterns
            return (title, in_one_step(pattern_table, found)) if found else None
        shown = self.examiner.shown
        if shown is None or not shown.has_all_edges:
            return None
        return f"{shown.why.subject.title} explained", shown.why.tabulate()
