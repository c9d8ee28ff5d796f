"""Start Qt, open the window, and keep Python's own machinery out of its way."""

import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication

from explorer.ui.state.document import Source
from explorer.ui.state.jobs import describe_error
from explorer.ui.window import Window

_FONT_PIXELS = 14
_SWITCH_SECONDS = 0.0005
_COLLECT_MILLISECONDS = 250
_YOUNG_OBJECTS, _COLLECTIONS_PER_FULL = 2000, 200


def application() -> QApplication:
    """The running application, or a new one, set up for this window."""
    app = QApplication.instance() or QApplication(["gnn-explorer"])
    assert isinstance(app, QApplication)
    app.setApplicationName("gnn-explorer")
    app.setStyle("Fusion")
    font = app.font()
    font.setPixelSize(_FONT_PIXELS)
    app.setFont(font)
    return app


def run_app(source: Source | None) -> None:
    app = application()
    window = Window(QSettings("gnn-explorer", "gnn-explorer"))
    with kept_responsive(window):
        window.open("karate" if source is None else source)
        window.show()
        app.exec()


@contextmanager
def kept_responsive(window: Window) -> Iterator[None]:
    """Interpreter settings for as long as the window is open; on leaving, its jobs have ended."""

    def collect() -> None:
        young, _, since_full = gc.get_count()
        if young > _YOUNG_OBJECTS:
            is_due = since_full > _COLLECTIONS_PER_FULL and window.workspace.is_settled
            gc.collect(2 if is_due else 1)

    # The cyclic collector would destroy Qt objects on whichever worker happened to set it off.
    collector = QTimer(window, interval=_COLLECT_MILLISECONDS)
    collector.timeout.connect(collect)
    collector.start()
    was_collecting, interval, hook = gc.isenabled(), sys.getswitchinterval(), sys.excepthook
    gc.disable()
    # The window's thread gives up the GIL in many Qt calls, and each time waits this long for it.
    sys.setswitchinterval(_SWITCH_SECONDS)
    sys.excepthook = lambda _, error, __: window.workspace.notices.warn(describe_error(error))
    interrupt = signal.signal(signal.SIGINT, lambda *_: window.close())
    try:
        yield
    finally:
        window.workspace.jobs.close()
        window.workspace.jobs.join()
        collector.stop()
        signal.signal(signal.SIGINT, interrupt)
        sys.excepthook = hook
        sys.setswitchinterval(interval)
        if was_collecting:
            gc.enable()
