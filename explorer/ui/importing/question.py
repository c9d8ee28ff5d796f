"""Why a table cannot be opened unasked, with a button for each way to read it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton

from explorer.files.tables.questions import Reading, UnclearTableError
from explorer.ui.widgets.controls import button
from explorer.ui.widgets.text import Card


class QuestionCard(Card):
    def __init__(self, on_answer: Callable[[Reading], object]) -> None:
        super().__init__()
        self.answers: list[QPushButton] = []
        self._on_answer = on_answer
        self._asked: UnclearTableError | None = None
        self.column.setSpacing(8)

    def ask(self, question: UnclearTableError | None) -> None:
        self.setVisible(question is not None)
        if question is self._asked:
            return
        for old in self.answers:
            old.hide()
            old.deleteLater()
        self._asked, self.answers = question, []
        if question is None:
            return
        self.say("How should this table be read?", _capitalized(question.cause))
        for reading in question.readings:
            text = _capitalized(reading.title).replace("&", "&&")
            tip = "Read it this way, and see the graph that it gives"
            answer = button(text, tip, partial(self._on_answer, reading))
            answer.setMinimumWidth(1)  # a long heading must not widen the dialog
            self.answers.append(answer)
            self.column.addWidget(answer)


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
