"""The strip above the canvas that tells a tour's step."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QFrame,
    QGridLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from explorer.errors import InputError
from explorer.tours.tour import Question
from explorer.ui.style import set_role
from explorer.ui.tours.player import Player
from explorer.ui.widgets.controls import button, icon_button, row
from explorer.ui.widgets.number_cell import typed_number
from explorer.ui.widgets.text import Label, explain

_FONT, _MARGIN = 15, 20  # pixels
_MARKS = {True: "✓ Right.", False: "✗ Not quite.", None: ""}


class TourBar(QFrame):
    def __init__(self, player: Player, on_finish: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("tour")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.player, self._on_finish = player, on_finish
        self._asked: Question | None = None
        self._shown: object = None  # the step, and whether it was asking
        self._magnification = 1.0
        self.option_buttons: dict[str, QPushButton] = {}
        self.title = Label(role="muted")
        self.text, self.question, self.result = Label(), Label(role="strong"), Label()
        self.back_button = button("Back", "The step before", lambda: self.go(-1))
        self.next_button = button("Next", "Go on (Enter)", lambda: self.go(1))
        self.reveal_button = button("Show me", "Reveal the answer", player.reveal)
        self.close_button = icon_button("close", "Leave the tour", player.close)
        self.entry = QLineEdit(maxLength=30, placeholderText="A number")
        explain(self.entry, "Your answer", "Such as 0.25, 0,25, 1/4 or 25%")
        self.check_button = button("Check", "Check it (Enter)", self._check, primary=True)
        self.problem = Label(role="muted")
        self._options = QWidget()
        self._grid = QGridLayout(self._options)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        self._options.setMinimumWidth(1)  # a long option must not widen the window
        replies = self._options, self.entry, self.check_button, self.reveal_button, self.problem
        self._replies = row(*replies, stretch=len(replies) - 1)
        top = row(self.title, self.back_button, self.next_button, self.close_button, stretch=0)
        column = QVBoxLayout(self)
        column.setContentsMargins(_MARGIN, 6, 8, 12)
        column.setSpacing(5)
        for widget in (top, self.text, self.question, self._replies, self.result):
            column.addWidget(widget)
        self.entry.setFixedWidth(8 * _FONT)

    def set_magnification(self, factor: float) -> None:
        if factor != self._magnification:
            self._magnification, size = factor, round(_FONT * factor)
            self.setStyleSheet(f"#tour * {{ font-size: {size}px; }}" if factor > 1 else "")
            self.close_button.setIconSize(QSize(size + 1, size + 1))
            self.entry.setFixedWidth(8 * size)
            self._line_up_options()

    def show_step(self, has_next_tour: bool) -> None:
        player, tour, step = self.player, self.player.tour, self.player.step
        self.setVisible(tour is not None)
        if tour is None:
            self._shown = None
            return
        question, count, is_asking = player.question, len(tour.steps), player.is_asking
        place = "the end" if step is None else f"step {player.index + 1} of {count}"
        self.title.setText(f"{tour.title}  ·  {place}")
        self.back_button.setEnabled(player.index > 0 or player.is_over)
        if step is None:
            self.next_button.setText("Next tour" if has_next_tour else "Close")
        else:
            self.next_button.setText("Next" if player.index + 1 < count else "Finish")
        is_new = (step, is_asking) != self._shown
        if is_new:
            self._shown = step, is_asking
            self.setFocus()  # where Enter goes on, and before the focused answer is hidden
        self._offer_replies(question)
        is_told = question is not None and not is_asking
        # The answer takes the introduction's place, so that the canvas keeps its room.
        self.text.say("" if step is None or is_told else step.say)
        if step is None:
            self.question.say(tour.score(player.results))
        else:
            self.question.say(question.ask if question else "")
        self._replies.setVisible(is_asking)
        set_role(self.next_button, "" if is_asking else "primary")
        self.result.say(self._result(question) if question and is_told else "")
        if is_new:
            self._start_replies()

    def go(self, steps: int) -> None:
        player, tour = self.player, self.player.tour
        if tour is None:
            return
        index = player.index + player.is_over + steps
        if index < len(tour.steps):
            player.go(tour, max(index, 0))
        elif tour.question_count and not player.is_over:
            player.show_score()
        else:
            self._on_finish()

    def event(self, event: QEvent) -> bool:
        """Space presses the button that has the focus. Elsewhere it is the timeline's."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.key() == Qt.Key.Key_Space
            and isinstance(self.focusWidget(), QAbstractButton)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or event.isAutoRepeat():
            super().keyPressEvent(event)
        elif isinstance(focused, QAbstractButton):
            focused.click()
        elif focused is self.entry:
            self._check()
        else:
            self.go(1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._line_up_options()

    def _result(self, question: Question) -> str:
        player, answer = self.player, self.player.answer()
        if answer is None:
            return f"{player.error} {question.hint}".strip() if player.error else "Working it out…"
        mark = "✓ You did it." if question.is_task and player.is_right else _MARKS[player.is_right]
        return f"{mark} {question.sentence(answer)}".strip()

    def _check(self) -> None:
        try:
            self.player.reveal(typed_number(self.entry.text()))
        except InputError as error:
            self.problem.setText(str(error))

    def _start_replies(self) -> None:
        """The answers come first in the tab order, and the first one gets the focus."""
        self.entry.clear()
        tolerance = self._asked and self._asked.tolerance
        self.problem.setText(f"To within {tolerance:g}" if tolerance else "")
        answers = [*self.option_buttons.values(), self.entry, self.check_button, self.reveal_button]
        order = [*answers, self.next_button, self.back_button, self.close_button]
        for first, second in pairwise(order):
            QWidget.setTabOrder(first, second)
        next((each for each in answers if each.isVisibleTo(self)), self).setFocus()

    def _offer_replies(self, question: Question | None) -> None:
        if question is self._asked:
            return
        self._asked = question
        for old in self.option_buttons.values():
            old.hide()
            old.deleteLater()
        self.option_buttons = {
            text: button(text.replace("&", "&&"), text, partial(self.player.reveal, text))
            for text in (question.options if question else ())
        }
        self._line_up_options()
        is_typed = question is not None and question.tolerance is not None
        self._options.setVisible(bool(self.option_buttons))
        self.entry.setVisible(is_typed)
        self.check_button.setVisible(is_typed)
        self.reveal_button.setVisible(not self.option_buttons)
        has_hint = question is not None and question.is_task and bool(question.hint)
        self.reveal_button.setText("Hint" if has_hint else "Show me")

    def _line_up_options(self) -> None:
        """Side by side if they fit, and otherwise one below the other."""
        buttons, width = list(self.option_buttons.values()), 2 * _MARGIN
        for at, each in enumerate(buttons):
            self._grid.addWidget(each, 0, at)
            each.show()
            each.setMinimumWidth(round(56 * self._magnification))
            width += max(each.sizeHint().width(), each.minimumWidth()) + self._grid.spacing()
        if width > self.width():
            for at, each in enumerate(buttons):
                self._grid.addWidget(each, at, 0)
