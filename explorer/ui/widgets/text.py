"""Text that stays text, whatever users put in their files."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QVBoxLayout, QWidget


def as_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so this makes it markup that shows just the text."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>"


def explain(widget: QWidget, name: str, tip: str) -> None:
    """Every control has a name for screen readers and a tooltip."""
    widget.setAccessibleName(name)
    widget.setToolTip(as_tooltip(tip))


class Label(QLabel):
    """Plain text. The roles are heading, strong, muted and warning."""

    def __init__(self, text: str = "", role: str = "", wraps: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wraps)
        self.setText(text)
        if wraps:  # a long name must not widen the panel
            policy = self.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
            self.setSizePolicy(policy)

    def say(self, text: str | None) -> None:
        """Show this text, and take up no room when there is none."""
        self.setText(text or "")
        self.setVisible(bool(text))


class Card(QFrame):
    """A titled box, as for the selected node worked out."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.title, self.body = Label(role="strong"), Label()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(12, 10, 12, 10)
        self.column.setSpacing(4)
        self.column.addWidget(self.title)
        self.column.addWidget(self.body)

    def say(self, title: str, body: str = "") -> None:
        self.title.say(title)
        self.body.say(body)
