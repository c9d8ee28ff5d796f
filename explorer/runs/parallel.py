"""Do the same work on many items, here and in other processes at once.

This process goes through the items as it would alone. Only if that promises to take long does it
start others, which draw from the same queue. When the queue is empty it does their unfinished items
too, and the first result counts. So a slow or dead process costs no time and changes no result.

`multiprocessing` would run the user's script again in each process, or fork a window's threads.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Container, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from queue import SimpleQueue

from explorer.work import Work, finish

WORTH_SHARING = 4.0  # seconds of work left: another process takes about half of that to start
_TIMED_FOR = 1 / 20  # of that, before the pace is trusted
_SERVE = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer);"
    f"from {__name__} import serve; serve()"
)


@dataclass(frozen=True)
class Advance[Result]:
    results: dict[int, Result]  # so far, by the item's place
    message: str  # of the item that this process is on
    fraction: float


def in_parallel[Item, Result](
    work_on: Callable[[Item], Work[Result]],
    items: Sequence[Item],
    room: Callable[[], int],
    is_long: bool = False,
) -> Generator[Advance[Result]]:
    """The last Advance has every result. `room` says how many other processes may be started.

    `work_on` is pickled once for each of them, so it should carry what the items share. If it
    `is_long` they start at once, and load their libraries while this process does.
    """
    waiting, results = deque(range(len(items))), dict[int, Result]()
    workers: list[_Worker[Item, Result]] | None = None
    pace, shown = _Pace(), dict[int, Result]()
    try:
        while len(shown) < len(items):
            place, part = _next_place(waiting, results, len(items)), 0.0
            with closing(work_on(items[place])) as work:
                while len(shown) < len(items) and place not in shown:
                    if workers is None and waiting and is_long:
                        workers = []
                        for job in _copies(work_on, min(room(), len(waiting))):
                            workers.append(_Worker(job, items, waiting, results))
                    try:
                        step = next(work)
                        message, part = step.message, step.fraction or part
                    except StopIteration as stop:
                        message, part, results[place] = "", 0.0, stop.value
                    shown = shown if len(shown) == len(results) else results.copy()
                    fraction = min((len(shown) + part) / len(items), 1)
                    is_long = is_long or pace.is_slow(fraction)
                    yield Advance(shown, message, fraction)
    finally:
        for worker in workers or ():
            worker.stop()


def _next_place(waiting: deque[int], results: Container[int], count: int) -> int:
    try:
        return waiting.popleft()
    except IndexError:  # the earliest is the likeliest to have been lost
        return next((place for place in range(count) if place not in results), 0)


def _copies(work_on: object, count: int) -> list[bytes]:
    """None, if it cannot be sent: a class may have been defined within a function."""
    with suppress(pickle.PicklingError, TypeError):
        return [pickle.dumps(work_on)] * count if count > 0 else []
    return []


class _Pace:
    """Timed from the first step on, since that one loads the libraries."""

    _start: tuple[float, float] | None = None

    def is_slow(self, fraction: float) -> bool:
        now = time.monotonic()
        self._start = self._start or (now, fraction)
        taken, done = now - self._start[0], fraction - self._start[1]
        is_timed = taken >= _TIMED_FOR * WORTH_SHARING
        return is_timed and taken * (1 - fraction) >= WORTH_SHARING * done


class _Worker[Item, Result]:
    """Another process, and the thread that hands it items."""

    def __init__(
        self, job: bytes, items: Sequence[Item], waiting: deque[int], results: dict[int, Result]
    ) -> None:
        self._items, self._waiting, self._results = items, waiting, results
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._feed, args=(job,), daemon=True)
        with suppress(OSError):  # the system allows no more processes
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _SERVE],  # -P: import nothing from this folder
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        self._thread.start()

    def stop(self) -> None:
        if self._process is not None:
            self._process.kill()
        self._thread.join()

    def _feed(self, job: bytes) -> None:
        if (process := self._process) is None:
            return
        assert process.stdin is not None
        assert process.stdout is not None
        # It ends with the queue, or with any failure: the item is then done where errors show.
        with suppress(IndexError, EOFError, OSError, pickle.PickleError), process:
            process.stdin.write(pickle.dumps(sys.path))
            process.stdin.write(job)
            while True:
                place = self._waiting.popleft()
                pickle.dump(self._items[place], process.stdin)
                process.stdin.flush()
                self._results[place] = pickle.load(process.stdout)  # written by `serve`


def serve() -> None:
    """In the other process: answer each item with its result, until the input ends."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not get among the results
    requests = SimpleQueue[object]()

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        finally:  # at once, also where the first process was killed in the middle of an item
            os._exit(0)

    work_on = pickle.load(sys.stdin.buffer)
    threading.Thread(target=listen, daemon=True).start()
    try:
        while True:
            pickle.dump(finish(work_on(requests.get())), answers)
            answers.flush()
    finally:
        os._exit(1)
