"""Ask where a file should go."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from explorer.ui.shell import Shell

_LONGEST_STEM = 60


def choose_destination(
    window: Shell, title: str, name: str, kinds: Mapping[str, Sequence[str]]
) -> Path | None:
    """`kinds` gives the suffixes of each kind of file. The path always has one of them."""
    filters = {f"{kind} (*{' *'.join(ends)})": ends[0] for kind, ends in kinds.items()}
    kind = next(iter(filters))
    stem = re.sub(r"[^\w#-]+", " ", name).strip()[:_LONGEST_STEM] or "Untitled"
    # With several kinds, the suggestion has no suffix, which would overrule the kind chosen.
    path = Path(window.workspace.places.folder) / (stem + filters[kind] * (len(filters) == 1))
    while True:
        chosen, kind = QFileDialog.getSaveFileName(
            window, title, str(path), ";;".join(filters), kind
        )
        if not chosen:
            return None
        path = Path(chosen)
        window.workspace.places.remember_folder_of(path)
        if any(path.suffix.lower() in ends for ends in kinds.values()):
            return path
        path = path.with_name(path.name + filters.get(kind, next(iter(filters.values()))))
        if not path.exists():  # else the dialog has yet to ask about replacing this one
            return path
