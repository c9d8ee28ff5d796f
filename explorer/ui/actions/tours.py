from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from explorer.tours.shipped import shipped_tours
from explorer.ui.actions.action import Action
from explorer.ui.saving.choosing import last_folder, remember_folder

if TYPE_CHECKING:
    from explorer.ui.window import Window

_MENU = "&Help/&Tours"


def _open(window: Window) -> None:
    folder = str(last_folder(window))
    if path := QFileDialog.getOpenFileName(window, "Open a tour", folder, "Tours (*.toml)")[0]:
        remember_folder(window, Path(path))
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
