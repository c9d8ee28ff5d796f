"""Which classes the model takes for which. A cell selects its nodes, or lists its graphs."""

from PySide6.QtCore import Qt

from explorer.analysis.confusion import NO_CLASSES
from explorer.graph.roles import PART_NAMES, TEST, TRAIN, VALIDATION
from explorer.looks.confusion import ConfusionPicture, confusion_picture, mistakes_look
from explorer.models.model import Model
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.tabs.train.view import TrainView
from explorer.ui.widgets.confusion_matrix import Cell, ConfusionMatrix
from explorer.ui.widgets.controls import Form, Picker, Segments
from explorer.wording import counted

_MOST_GRAPHS_LISTED = 500


class ErrorsView(TrainView):
    title = "Errors"
    about = "The confusion matrix: which classes the model takes for which"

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
        self.add(self.part, self.matrix, self._form, grows=(self.matrix,))

    def offers_training(self) -> bool:
        return self.training.model is None or self.training.is_edited

    def refresh(self) -> Display:
        model, obstacle = self.training.model, self._obstacle()
        picture = None if model is None or obstacle else self._counted(model)
        for widget in (self.part, self.matrix, self._form):
            widget.setVisible(picture is not None)
        if model is None or picture is None:
            self.sentence.say(obstacle or "Counting…")
            return self.display()
        self._show(model, picture)
        if model.task.whole_graphs:
            return self.display()
        arguments = model.task, self.training.trace(), picture.confusion.part, self.workspace.theme
        return self.display(self.panel.look(mistakes_look, *arguments))

    def _obstacle(self) -> str | None:
        model = self.training.model
        if model is None:
            return "Train a model to see which classes it confuses."
        if not model.task.classifies:
            return NO_CLASSES
        if self.training.is_edited:
            return (
                "This model's labels are of another graph, or from before your edit. Train again."
            )
        return self._picture.error

    def _counted(self, model: Model) -> ConfusionPicture | None:
        trace = self.training.data_trace()
        if trace is None:
            return None
        parts = {PART_NAMES[p]: p for p in (TRAIN, VALIDATION, TEST) if len(model.task.members(p))}
        name = first_offered(reversed(parts), self.state.part)
        self.part.offer({key: key.capitalize() for key in parts}, name)
        theme = self.workspace.theme
        return self._picture.get(
            model.task, confusion_picture, model.task, trace, parts[name], theme
        )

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
