"""After installing, fill numba's cache in a process of its own, before the user has to wait."""

import sys
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, QSettings

_DONE_FOR = "compiled_for"


def compile_ahead(preferences: QSettings, parent: QObject) -> QProcess | None:
    """The process, if this installation still needs one. Whoever starts it must end it."""
    installation = f"{__file__} {Path(__file__).stat().st_mtime_ns}"
    if preferences.value(_DONE_FOR, "", type=str) == installation:
        return None
    process = QProcess(parent)
    process.finished.connect(
        lambda code: preferences.setValue(_DONE_FOR, installation) if code == 0 else None
    )
    process.setWorkingDirectory(str(Path(__file__).parents[2]))  # never the user's own modules
    process.start(sys.executable, ["-m", "explorer.api.rehearsal"])
    return process
