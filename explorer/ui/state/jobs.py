"""The one job runner: it drives work on worker threads and reports back on the window's thread."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from explorer.errors import InputError
from explorer.work import Progress, Work

_PROGRESS_MILLISECONDS = 40
_log = logging.getLogger(__name__)


def describe_error(error: BaseException) -> str:
    """A line for the user. An error that is not theirs to fix is logged as well."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Try a smaller graph or model."
    _log.error("Unexpected error", exc_info=error)
    return f"Something went wrong ({type(error).__name__}: {error}). Your work is untouched."


@dataclass(eq=False)
class Job:
    """One piece of work under way. Its methods are for the window's thread."""

    title: str
    on_done: Callable[[Any], object]
    on_error: Callable[[str], object]
    on_progress: Callable[[Progress], object] | None = None
    on_cancel: Callable[[], object] | None = None
    seconds_per_step: float = 0.0  # slows quick work down so that it can be watched
    is_paused: bool = False
    is_active: bool = True  # until its result is delivered or it is cancelled
    progress: Progress | None = None  # the latest; the worker replaces it
    started: float = field(default_factory=time.monotonic)
    _steps_allowed: int = 0
    _gate: threading.Condition = field(default_factory=threading.Condition)
    _reported: Progress | None = None
    _outcome: tuple[Any, BaseException | None] | None = None

    def pause(self) -> None:
        self._set(paused=True, steps=0)

    def resume(self) -> None:
        self._set(paused=False, steps=0)

    def step(self) -> None:
        """Pause after one more step."""
        self._set(paused=True, steps=self._steps_allowed + 1)

    def cancel(self) -> None:
        """The work stops at its next step, and nothing more is heard from it."""
        if self.is_active:
            self.is_active = False
            self.resume()
            if self.on_cancel is not None:
                self.on_cancel()

    def _set(self, paused: bool, steps: int) -> None:
        with self._gate:
            self.is_paused, self._steps_allowed = paused, steps
            self._gate.notify()

    def _drive(self, work: Work[Any]) -> None:
        """On the worker thread."""
        try:
            while self.is_active:
                due = time.monotonic() + self.seconds_per_step
                self.progress = next(work)
                with self._gate:
                    self._gate.wait_for(lambda: not self.is_active, max(due - time.monotonic(), 0))
                    self._gate.wait_for(lambda: not self.is_paused or self._steps_allowed > 0)
                    self._steps_allowed = max(self._steps_allowed - 1, 0)
            work.close()
        except StopIteration as stop:
            self._outcome = stop.value, None
        except Exception as error:
            self._outcome = None, error

    def _report(self) -> None:
        progress = self.progress
        if self.is_active and progress is not None and progress is not self._reported:
            self._reported = progress
            if self.on_progress is not None:
                self.on_progress(progress)

    def _deliver(self) -> None:
        if not self.is_active or self._outcome is None:
            return
        result, error = self._outcome
        if error is not None:
            self._report()
        self.is_active, self._outcome = False, None
        if error is None:
            self.on_done(result)
        else:
            self.on_error(describe_error(error))


class Jobs(QObject):
    """Every job has a thread of its own, so none waits for another, running or paused."""

    ticked = Signal()  # now and then while there are jobs, and when one ends
    _ended = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._threads: dict[Job, threading.Thread] = {}
        self._closed = False
        # Progress is polled, so that quick work cannot flood the window with events.
        self._timer = QTimer(self, interval=_PROGRESS_MILLISECONDS)
        self._timer.timeout.connect(self._tick)
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    @property
    def active(self) -> list[Job]:
        return [job for job in self._threads if job.is_active]

    def start(self, job: Job, work: Work[Any], wait_seconds: float = 0.0) -> Job:
        """With `wait_seconds`, work that ends within that time is delivered before returning."""
        if self._closed:
            job.is_active = False
            return job
        thread = self._threads[job] = threading.Thread(target=self._run, args=(job, work))
        thread.start()
        if not self._timer.isActive():
            self._timer.start()
        if wait_seconds:
            thread.join(wait_seconds)
            job._deliver()
        return job

    def close(self) -> None:
        """Cancel everything, and start nothing more."""
        self._closed = True
        self._timer.stop()
        for job in self.active:
            job.cancel()

    def join(self) -> None:
        for thread in list(self._threads.values()):
            thread.join()

    def _run(self, job: Job, work: Work[Any]) -> None:
        job._drive(work)
        if not self._closed:
            self._ended.emit(job)

    def _tick(self) -> None:
        for job in self.active:
            job._report()
        self.ticked.emit()

    def _finish(self, job: Job) -> None:
        del self._threads[job]
        if not self._threads:
            self._timer.stop()
        job._deliver()
        self.ticked.emit()
