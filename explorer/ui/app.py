"""Start Qt, open the window, and keep Python's own machinery out of its way."""

import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSettings, QThread, QTimer
from threadpoolctl import threadpool_limits

from explorer.errors import InputError
from explorer.files.crashes import error_log, log_crashes, state_folder
from explorer.files.project import Project
from explorer.ui.application import NAME, application
from explorer.ui.compile_ahead import compile_ahead
from explorer.ui.state.document import Source
from explorer.ui.state.jobs import describe_error
from explorer.ui.window import Window

_SWITCH_SECONDS = 0.0005
_COLLECT_MILLISECONDS = 250
_LOAD_AHEAD_MILLISECONDS = 400
_YOUNG_OBJECTS, _COLLECTIONS_PER_FULL = 2000, 200
_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]

_windows: list[Window] = []  # several can be open in IPython, and can close in any order
_interpreter_settings = ExitStack()


def run_app(source: Source | Project | None) -> None:
    """Returns when the window closes, or at once where something else runs Qt's events."""
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAYS)):  # Qt would abort
        raise InputError("There is no display for a window. `gnn-explorer render` needs none.")
    log_crashes()
    app = application()
    window = Window(QSettings(NAME, NAME))
    window.guard_work(state_folder() / "recovery")
    window.guide.offer_once()
    with ExitStack() as lifetime:
        lifetime.callback(window.deleteLater)
        lifetime.enter_context(kept_responsive(window))
        lifetime.enter_context(errors_logged(window, error_log()))
        # The slot takes no argument: PySide crashes on passing it the session manager.
        logout = app.commitDataRequest.connect(window.recovery.copy_now)
        lifetime.callback(QObject.disconnect, logout)
        window.open("karate" if source is None else source)
        window.show()
        QTimer.singleShot(_LOAD_AHEAD_MILLISECONDS, window, lambda: get_ready(window))
        if _has_event_loop():
            close = lifetime.pop_all().close
            window.closed.connect(close)
            # Python waits for threads before `atexit`, and a paused job would keep it for ever.
            threading._register_atexit(close)  # type: ignore[attr-defined]
            return
        interrupt = signal.signal(signal.SIGINT, lambda *_: window.close())
        lifetime.callback(signal.signal, signal.SIGINT, interrupt)
        for ending in _ENDINGS:
            lifetime.enter_context(_copying_before(ending, window))
        app.exec()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def get_ready(window: Window) -> None:
    """What the first picture can do without."""
    window.tabs.load_ahead()
    if compiler := compile_ahead(window.preferences, window):
        window.closed.connect(compiler.close)


@contextmanager
def kept_responsive(window: Window) -> Iterator[None]:
    """Interpreter settings for as long as the window is open; on leaving, its jobs have ended."""

    def collect() -> None:
        young, _, since_full = gc.get_count()
        if young > _YOUNG_OBJECTS:
            is_due = since_full > _COLLECTIONS_PER_FULL and window.workspace.is_settled
            gc.collect(2 if is_due else 1)

    collector = QTimer(window, interval=_COLLECT_MILLISECONDS)
    collector.timeout.connect(collect)
    collector.start()
    if not _windows:
        _interpreter_settings.enter_context(_tuned_interpreter())
    _windows.append(window)
    try:
        yield
    finally:
        window.workspace.jobs.close()
        window.workspace.jobs.join()
        collector.stop()
        _windows.remove(window)
        if not _windows:
            _interpreter_settings.close()


@contextmanager
def errors_logged(window: Window, path: Path) -> Iterator[None]:
    """An unexpected error is written to this file, and unsaved work is autosaved at once."""

    def rescue(_: logging.LogRecord) -> bool:
        if window is not _windows[-1]:
            return False
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
        QTimer.singleShot(0, window, window.recovery.autosave)
        window.workspace.notices.tell(f"The error is described in {path}")
        return os.access(path.parent, os.W_OK)

    handler = logging.FileHandler(path, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    handler.setLevel(logging.ERROR)
    handler.addFilter(rescue)
    logging.getLogger("explorer").addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger("explorer").removeHandler(handler)
        handler.close()


@contextmanager
def _copying_before(ending: signal.Signals, window: Window) -> Iterator[None]:
    """The signal does what it would have done, but only once unsaved work has been copied."""
    former = signal.getsignal(ending)

    def end() -> None:
        try:
            window.recovery.copy_now()
        finally:
            handler = signal.signal(ending, former)
            signal.raise_signal(ending)
            signal.signal(ending, handler)

    # Not in the handler itself, which may be in the middle of an edit.
    signal.signal(ending, lambda *_: QTimer.singleShot(0, window, end))
    try:
        yield
    finally:
        signal.signal(ending, former)


@contextmanager
def _tuned_interpreter() -> Iterator[None]:
    was_collecting, interval, hook = gc.isenabled(), sys.getswitchinterval(), sys.excepthook
    # The cyclic collector would destroy Qt objects on whichever worker happened to set it off.
    gc.disable()
    # The window's thread gives up the GIL in many Qt calls, and each time waits this long for it.
    sys.setswitchinterval(_SWITCH_SECONDS)
    sys.excepthook = lambda _, error, __: _windows[-1].workspace.notices.warn(describe_error(error))
    try:
        # numpy's helper threads spin while a worker has the other cores, and small products stall.
        with threadpool_limits(1, "blas"):
            yield
    finally:
        sys.excepthook = hook
        sys.setswitchinterval(interval)
        if was_collecting:
            gc.enable()


def _has_event_loop() -> bool:
    """As after IPython's `%gui qt`, or inside another Qt program."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    is_hosted = str(getattr(shell, "active_eventloop", None)).startswith("qt")
    return is_hosted or QThread.currentThread().loopLevel() > 0
