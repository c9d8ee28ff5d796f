"""The strip above the canvas that tells a tour's step."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton, QVBoxLayout, QWidget

from explorer.tours.tour import Answer, Question, holds
from explorer.ui.style import set_role
from explorer.ui.tours.player import Player
from explorer.ui.widgets.controls import button, icon_button, row
from explorer.ui.widgets.text import Label


class TourBar(QFrame):
    def __init__(self, player: Player, on_finish: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("tour")
        self.player, self._on_finish = player, on_finish
        self._asked: Question | None = None
        self.option_buttons: dict[str, QPushButton] = {}
        self.title = Label(role="muted")
        self.text, self.question, self.result = Label(), Label(role="strong"), Label()
        self.back_button = button("Back", "The step before", lambda: self._go(-1))
        self.next_button = button("Next", "The next step", lambda: self._go(1))
        self.reveal_button = button("Show me", "Reveal the answer", player.reveal)
        self.close_button = icon_button("close", "Leave the tour", player.close)
        self._options = row()
        self._replies = row(self._options, self.reveal_button, QWidget(), stretch=2)
        top = row(self.title, self.back_button, self.next_button, self.close_button, stretch=0)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 6, 8, 12)
        column.setSpacing(5)
        for widget in (top, self.text, self.question, self._replies, self.result):
            column.addWidget(widget)

    def show_step(self, finish_text: str) -> None:
        player, tour, step = self.player, self.player.tour, self.player.step
        self.setVisible(tour is not None)
        if tour is None or step is None:
            return
        question, count = step.question, len(tour.steps)
        self.title.setText(f"{tour.title}  ·  step {player.index + 1} of {count}")
        self.back_button.setEnabled(player.index > 0)
        self.next_button.setText("Next" if player.index + 1 < count else finish_text)
        self._offer_options(question)
        answer = player.answer()
        is_told = question is not None and (player.is_revealed or _is_solved(question, answer))
        # The answer takes the introduction's place, so that the canvas keeps its room.
        self.text.say("" if is_told else step.say)
        self.question.say(question.ask if question else "")
        self._replies.setVisible(question is not None and not is_told)
        set_role(self.next_button, "primary" if question is None or is_told else "")
        self.result.say(self._result(question, answer) if question and is_told else "")

    def _result(self, question: Question, answer: Answer | None) -> str:
        if answer is None:
            error = self.player.error
            return f"{error} {question.hint}".strip() if error else "Working it out…"
        guess = self.player.guess
        if guess is not None:
            mark = "✓ Right." if holds(question.options[guess], answer) else "✗ Not quite."
        else:
            mark = "✓ You did it." if _is_solved(question, answer) else ""
        return f"{mark} {question.sentence(answer)}".strip()

    def _offer_options(self, question: Question | None) -> None:
        if question is self._asked:
            return
        self._asked = question
        for old in self.option_buttons.values():
            old.hide()
            old.deleteLater()
        self.option_buttons = {
            text: button(text.replace("&", "&&"), "Your guess", partial(self.player.reveal, text))
            for text in (question.options if question else ())
        }
        layout = self._options.layout()
        assert layout is not None
        for each in self.option_buttons.values():
            each.setMinimumWidth(max(each.sizeHint().width(), 56))
            layout.addWidget(each)
            each.show()
        self._options.setVisible(bool(self.option_buttons))
        self.reveal_button.setVisible(not self.option_buttons)
        self.reveal_button.setText("Hint" if question and question.hint else "Show me")

    def _go(self, steps: int) -> None:
        tour, index = self.player.tour, self.player.index + steps
        if tour is not None and index < len(tour.steps):
            self.player.go(tour, max(index, 0))
        else:
            self._on_finish()


def _is_solved(question: Question, answer: Answer | None) -> bool:
    """A task has no options, and is done once the app shows what it expects."""
    if question.options or question.expect is None or answer is None:
        return False
    return holds(question.expect, answer)
