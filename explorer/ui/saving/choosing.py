"""Ask where a file should go."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

if TYPE_CHECKING:
    from explorer.ui.window import Window

_LONGEST_STEM = 60


def last_folder(window: Window) -> Path:
    return Path(str(window.preferences.value("folder", "", type=str)))


def remember_folder(window: Window, path: Path) -> None:
    window.preferences.setValue("folder", str(path.absolute().parent))


def choose_destination(
    window: Window, title: str, name: str, kinds: Mapping[str, Sequence[str]]
) -> Path | None:
    """`kinds` gives the suffixes of each kind of file. The path always has one of them."""
    filters = {f"{kind} (*{' *'.join(ends)})": ends[0] for kind, ends in kinds.items()}
    kind = next(iter(filters))
    stem = re.sub(r"[^\w#-]+", " ", name).strip()[:_LONGEST_STEM] or "Untitled"
    # With several kinds, the suggestion has no suffix, which would overrule the kind chosen.
    path = last_folder(window) / (stem + filters[kind] * (len(filters) == 1))
    while True:
        chosen, kind = QFileDialog.getSaveFileName(
            window, title, str(path), ";;".join(filters), kind
        )
        if not chosen:
            return None
        path = Path(chosen)
        remember_folder(window, path)
        if any(path.suffix.lower() in ends for ends in kinds.values()):
            return path
        path = path.with_name(path.name + filters.get(kind, next(iter(filters.values()))))
        if not path.exists():  # else the dialog has yet to ask about replacing this one
            return path
