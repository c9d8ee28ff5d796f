"""Where the model errs. For classes, a matrix whose cells select nodes or list graphs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from explorer.graph.roles import part_name
from explorer.looks.confusion import ConfusionPicture, confusion_picture, mistakes_look
from explorer.looks.look import Look
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.train.amount_errors import AmountErrors
from explorer.ui.tabs.train.link_errors import LinkErrors
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.tabs.train.view import TrainView
from explorer.ui.widgets.confusion_matrix import Cell, ConfusionMatrix
from explorer.ui.widgets.controls import Form, Picker, Segments, column
from explorer.wording import counted

_MOST_GRAPHS_LISTED = 500
_EDITED = "This model's labels are of another graph, or from before your edit."


class ErrorsView(TrainView):
    title = "Errors"
    about = "Where the model is wrong, and by how much"

    def __init__(self, panel: Panel[TrainState]) -> None:
        super().__init__(panel)
        self._picture: Derived[ConfusionPicture] = self.workspace.derived("Counting")
        self.part = Segments("Set", "Which part of the split is counted.", self._choose_part)
        self.matrix = ConfusionMatrix(self._hover, self.choose_cell)
        self.mistakes = Picker("Mistakes", "The commonest, first.", self.choose_cell)
        self.graphs = Picker(
            "Graphs", "Show a graph of the chosen cell.", self.workspace.document.show_member
        )
        self._form = Form(self.mistakes, self.graphs)
        # The empty widget takes the room that a small matrix leaves.
        self._classes = column(self.matrix, self._form, QWidget(), stretch=0)
        self.amounts, self.links = AmountErrors(panel), LinkErrors(panel)
        bodies = self._classes, self.amounts, self.links
        self.add(self.part, *bodies, grows=bodies)

    def offers_training(self) -> bool:
        return self.training.is_edited

    def applies(self) -> bool:
        model = self.training.model
        task = None if model is None else model.task
        return task is not None and bool(
            (task.has_labels or task.predicts_links) and task.scored_parts
        )

    def refresh(self) -> Display:
        model, is_edited = self.training.model, self.training.is_edited
        trace = None if is_edited else self.training.data_trace()
        if model is None or trace is None:
            self.part.hide()
            self._show_only(None)
            self.sentence.say(self._obstacle() if is_edited else "Counting…")
            return self.display()
        task = model.task
        parts = {part_name(part): part for part in task.scored_parts}
        name = first_offered(reversed(parts), self.state.part)
        self.part.offer({key: key.capitalize() for key in parts}, name)
        self.part.setVisible(len(parts) > 1)  # a lone "Train" would pass for the button
        if task.classifies:
            self._show_only(self._classes)
            return self.display(self._show_classes(model, trace, parts[name]))
        errors = self.links if task.predicts_links else self.amounts
        self._show_only(errors)
        return self.display(errors.show_errors(trace, parts[name]))

    def _obstacle(self) -> str:
        return _EDITED if self.training.run is None else f"{_EDITED} Train again."

    def _show_only(self, body: QWidget | None) -> None:
        for each in (self._classes, self.amounts, self.links):
            if each is not body:
                each.hide()

    def _show_classes(self, model: Model, trace: Trace, part: int) -> Look | None:
        task, theme = model.task, self.workspace.theme
        picture = self._picture.get(task, confusion_picture, task, trace, part, theme)
        self._classes.setVisible(picture is not None)
        if picture is None:
            self.sentence.say(self._picture.error or "Counting…")
            return None
        self._show(model, picture)
        if task.whole_graphs:
            return None
        return self.panel.look(mistakes_look, task, trace, picture.confusion.part, theme)

    def _show(self, model: Model, picture: ConfusionPicture) -> None:
        confusion, names = picture.confusion, [f"‘{name}’" for name in model.task.class_names]
        cell = self._cell(len(names))
        self.matrix.show_picture(picture, cell, self.workspace.theme)
        noun = model.task.noun
        if (told := self.matrix.hovered or cell) is None:
            detail = f"Click a cell to see its {noun}s."
        else:
            taken = "rightly predicted" if told[0] == told[1] else f"taken for {names[told[1]]}"
            detail = f"{counted(picture.counts[told], noun)} of {names[told[0]]}, {taken}."
        # Two lines whatever they say, so that the matrix stays put under the pointer.
        detail = self.fontMetrics().elidedText(
            detail, Qt.TextElideMode.ElideMiddle, self.sentence.width() - 4
        )
        self.sentence.say(f"{confusion.summary()}\n{detail}")
        mistakes = {
            (a, p): f"{picture.counts[a, p]:,} of {names[a]} taken for {names[p]}"
            for a, p in picture.mistakes
        }
        self.mistakes.setPlaceholderText("Choose one" if mistakes else "None")
        self.mistakes.offer(mistakes, cell)
        self.mistakes.setEnabled(bool(mistakes))
        members = confusion.members(*cell).tolist() if cell and model.task.whole_graphs else []
        self._form.show_row(self.graphs, model.task.whole_graphs)
        self.graphs.setPlaceholderText("Choose one" if members else "None chosen")
        self.graphs.setEnabled(bool(members))
        listed = {member: f"Graph {member}" for member in members[:_MOST_GRAPHS_LISTED]}
        self.graphs.offer(listed, self.workspace.document.member)

    def _cell(self, size: int) -> Cell | None:
        cell = self.state.cell
        return cell if cell is not None and max(cell) < size else None

    def _choose_part(self, part: str) -> None:
        self.panel.change(part=part, cell=None)

    def _hover(self, cell: Cell | None) -> None:
        picture = self.matrix.picture
        if self.workspace.document.collection is None and picture is not None:
            self.panel.light(None if cell is None else picture.confusion.members(*cell))
        self.workspace.touch()

    def choose_cell(self, cell: Cell) -> None:
        """Select its nodes, or show the first of its graphs."""
        assert self.matrix.picture is not None
        members, document = self.matrix.picture.confusion.members(*cell), self.workspace.document
        if document.collection is None:
            document.sheet.pick(members)
        elif len(members) and document.member not in members:
            document.show_member(int(members[0]))
        self.panel.change(cell=cell)
