"""Long work is a plain generator that yields progress and returns its result.

The window, the command line and Python all drive the same generators. Closing one cancels it.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Progress:
    message: str
    fraction: float | None = None
    partial: Any = None  # the result so far, where that is worth showing


type Work[Result] = Generator[Progress, None, Result]


def finish[Result](
    work: Work[Result], report: Callable[[Progress], object] | None = None
) -> Result:
    """Run the work to its end on this thread."""
    try:
        while True:
            progress = next(work)
            if report is not None:
                report(progress)
    except StopIteration as stop:
        return stop.value
    finally:
        work.close()


def in_one_step[**Arguments, Result](
    function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Work[Result]:
    """A plain call as work, so that it can leave the window's thread."""
    yield from ()
    return function(*args, **kwargs)
