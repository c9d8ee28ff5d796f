"""Dress the application in a theme."""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QColor, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from explorer.looks.theme import Theme
from explorer.paths import RESOURCES
from explorer.ui.icons import icon

ICONS = RESOURCES / "icons"
_ICON = "icon_name"


def apply_theme(window: QWidget, theme: Theme) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.card), QColor(theme.window))
    for roles, color in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme.text),
        ((role.Base, role.ToolTipBase), theme.card),
        ((role.Highlight, role.Link, role.Accent), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
        ((role.PlaceholderText,), theme.muted),
        ((role.Mid,), theme.border),
        ((role.AlternateBase,), theme.window),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.edge))
    QApplication.setPalette(palette)
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    window.setStyleSheet(sheet.substitute(asdict(theme), icons=ICONS.as_posix()))
    for child in window.findChildren(QObject):
        if isinstance(child, QAction | QAbstractButton) and child.property(_ICON):
            _paint_icon(child)


def set_role(widget: QWidget, role: str) -> None:
    """Change how the style sheet dresses a widget that already exists."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def set_icon(target: QAction | QAbstractButton, name: str) -> None:
    """Give it a Material Design icon that follows the theme."""
    if target.property(_ICON) != name:
        target.setProperty(_ICON, name)
        _paint_icon(target)


def _paint_icon(target: QAction | QAbstractButton) -> None:
    palette = QApplication.palette()
    on_accent = target.property("role") == "primary"
    color = (palette.highlightedText() if on_accent else palette.text()).color()
    faint = palette.color(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text)
    target.setIcon(icon(target.property(_ICON), color, faint))
