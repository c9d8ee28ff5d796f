"""The Examination of the prediction on show, and its picture."""

from typing import Any

from explorer.explaining.examination import Examination, examine
from explorer.explaining.subject import true_class
from explorer.looks.explanation import explanation_look
from explorer.models.intervention import ALL_ON, Intervention
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.tasks.task import Task
from explorer.ui.display import Pane
from explorer.ui.state.derived import Derived, same
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.explain.state import ExplainState


class Examiner:
    """One for the tab, so that changing the view computes nothing again."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._found: Derived[Examination] = workspace.derived("Explaining")
        self._made: tuple[tuple[object, ...], Pane] | None = None
        self._scope: tuple[object, ...] = ()
        self._dependents: list[Derived[Any]] = []
        self.shown: Examination | None = None
        # Also while another tab is open: a hub's work would go on for minutes, for nothing.
        workspace.document.opened.connect(self.stop)
        workspace.sheet.edited.connect(self._note_edit)

    def derived(self, title: str) -> Derived[Any]:
        """For further work on the subject, which is cancelled when that changes."""
        self._dependents.append(self._workspace.derived(title))
        return self._dependents[-1]

    @property
    def error(self) -> str | None:
        return self._found.error

    def get(self, model: Model, trace: Trace, nodes: tuple[int, ...]) -> Examination | None:
        workspace = self._workspace
        against = workspace.state(ExplainState).against
        if against is None:
            against = self.truth(model.task, nodes)
        if against not in model.task.class_names:
            against = None
        scope = workspace.graph, model.identity, nodes, against
        if not same(scope, self._scope):
            self._clear()
            self._scope = scope
        found = self._found.get(scope, examine, model, workspace.graph, nodes, trace.epoch, against)
        self.shown = found or self._found.partial
        return self.shown

    def stop(self) -> None:
        self._clear()
        self.shown = self._made = None

    def truth(self, task: Task, nodes: tuple[int, ...]) -> str | None:
        workspace = self._workspace
        example = nodes[0] if nodes else workspace.document.member
        is_own = not workspace.training.is_edited and task.fits(workspace.document.data)
        is_own &= task.whole_graphs or workspace.document.collection is None
        if is_own and task.classifies and task.is_labeled[example]:
            return task.label_text(task.labels[example])
        return true_class(task, workspace.graph, nodes)

    def pane(self, found: Examination, off: Intervention = ALL_ON) -> Pane:
        sheet, theme = self._workspace.sheet, self._workspace.theme
        wanted = sheet.graph, found, theme, off, sheet.spacing
        if self._made is None or not same(wanted, self._made[0]):
            moved = found.positions(sheet.positions, sheet.spacing)
            positions = None if found.close_up is None else moved
            look = explanation_look(sheet.graph, found, theme, off)
            self._made = wanted, Pane(sheet, look, 0, positions, close_up=found.close_up)
        return self._made[1]

    def last_pane(self) -> Pane | None:
        """It stays while the next is made, or the whole graph would flash up in between."""
        if self._made is None or self.error:
            return None
        wanted, pane = self._made
        return pane if same(wanted[0], pane.sheet.graph) else None

    def _clear(self) -> None:
        self._scope = ()
        for each in (self._found, *self._dependents):
            each.clear()

    def _note_edit(self) -> None:
        if not same(self._scope[:1], (self._workspace.graph,)):  # moving nodes changes nothing
            self.stop()
