from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from explorer.tours.shipped import shipped_tours
from explorer.ui.actions.action import Action

if TYPE_CHECKING:
    from explorer.ui.window import Window

_MENU = "&Help/&Tours"


def _open(window: Window) -> None:
    path, _ = QFileDialog.getOpenFileName(window, "Open a tour", "", "Tours (*.toml)")
    if path:
        window.guide.open(Path(path))


def _tour(path: Path, title: str) -> Action:
    tip = "A short guided tour"
    return Action(f"tour {path.stem}", _MENU, title, tip, lambda w: w.guide.open(path))


ACTIONS = (
    *(_tour(path, title) for path, title in shipped_tours().items()),
    Action(
        "open tour", _MENU, "From a &file…", "Play a tour of your own", _open, starts_section=True
    ),
)
