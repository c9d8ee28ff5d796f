"""The real window, for benchmarks that time what a user waits for."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QSettings

from explorer.ui.app import kept_responsive
from explorer.ui.application import application
from explorer.ui.window import Window
from tests.ui.driver import Driver


@contextmanager
def driven_window():
    application()
    with tempfile.TemporaryDirectory() as folder:
        window = Window(QSettings(str(Path(folder) / "p.ini"), QSettings.Format.IniFormat))
        window.resize(1280, 720)
        window.tabs.setMaximumWidth(400)
        with kept_responsive(window):
            window.show()
            yield Driver(window)
            window.hide()
