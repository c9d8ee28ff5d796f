from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from explorer.tours.shipped import shipped_tours
from explorer.ui.actions.action import Action
from explorer.ui.shell import Shell
from explorer.ui.tours.guide import Guide

_MENU = "&Help/&Tours"


def _open(window: Shell) -> None:
    folder = window.workspace.places.folder
    if path := QFileDialog.getOpenFileName(window, "Open a tour", folder, "Tours (*.toml)")[0]:
        window.workspace.places.remember_folder_of(Path(path))
        window.open(Path(path))


def _tour(path: Path, title: str, guide: Guide) -> Action:
    tip = "A short guided tour"
    return Action(f"tour {path.stem}", _MENU, title, tip, lambda _: guide.open(path))


def actions(guide: Guide) -> tuple[Action, ...]:
    return (
        *(_tour(path, title, guide) for path, title in shipped_tours().items()),
        Action(
            "open tour",
            _MENU,
            "From a &file…",
            "Play a tour of your own",
            _open,
            starts_section=True,
        ),
    )
