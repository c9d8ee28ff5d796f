"""Values that follow from others, computed off the window's thread and never shown stale."""

import inspect
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from explorer.graph.graph import Graph
from explorer.ui.state.jobs import Job, Jobs
from explorer.work import Work

_PATIENCE_SECONDS = 0.008  # quicker work is waited for, so that the picture does not flicker


class Derived[Result]:
    """The latest result of one computation. Ask for it with `get` whenever the window refreshes.

    The scope says what a result belongs to, usually a graph. When it changes, the old result is
    dropped and its work cancelled. When only the arguments change, as while scrubbing, the last
    result stands until the next is ready, and requests in between are skipped.
    """

    def __init__(self, jobs: Jobs, on_ready: Callable[[], object], title: str = "Drawing") -> None:
        self._jobs, self._on_ready, self._title = jobs, on_ready, title
        self._scope: object = None
        self._request: tuple[Any, ...] | None = None
        self._job: Job | None = None
        self._is_quick = True
        self._is_asking = False
        self.patience = _PATIENCE_SECONDS
        self.value: Result | None = None
        self.partial: Any = None  # what the running work last showed of its result
        self.error: str | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None and self._job.is_active

    def get(
        self, scope: object, compute: Callable[..., Result | Work[Result]], *arguments: Any
    ) -> Result | None:
        """`compute(*arguments)`, or None while there is no result within this scope."""
        if not same(scope, self._scope):
            self.clear()
            self._scope = scope
        request = (compute, *arguments)
        if not self.is_busy and not same(request, self._request):
            self._request, self.error = request, None
            self._job = Job(self._title, self._take, self._fail, self._show, self._cancelled)
            self._is_asking = True
            patience = self.patience if self._is_quick or self.value is None else 0
            self._jobs.start(self._job, self._timed(compute, arguments), patience)
            self._is_asking = False
        return self.value

    def cancel(self) -> None:
        """Stop the work under way. It is not started again until it is asked for differently."""
        if self._job is not None:
            self._job.cancel()

    def clear(self) -> None:
        if self._job is not None:
            self._job.on_cancel = None
            self._job.cancel()
        self._scope = self._request = self._job = self.value = self.partial = self.error = None

    def _timed(self, compute: Callable[..., Any], arguments: tuple[Any, ...]) -> Work[Result]:
        start = time.perf_counter()
        result = compute(*arguments)
        if inspect.isgenerator(result):
            result = yield from result
        self._is_quick = time.perf_counter() - start < _PATIENCE_SECONDS
        return result

    def _show(self, progress: Any) -> None:
        if progress.partial is not None and progress.partial is not self.partial:
            self.partial = progress.partial
            self._on_ready()

    def _take(self, value: Result | None, error: str | None = None) -> None:
        self.value, self.error = value, error
        if not self._is_asking:
            self._on_ready()

    def _fail(self, message: str) -> None:
        self._take(None, message)

    def _cancelled(self) -> None:
        self._fail(f"{self._title} was cancelled.")


def same(a: Any, b: Any) -> bool:
    """Equality for requests: arrays by identity, and graphs whatever their nodes' positions."""
    if a is b:
        return True
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(same, a, b, strict=True))
    if isinstance(a, Graph) and isinstance(b, Graph):
        return a.content is b.content
    return not isinstance(a, np.ndarray) and not isinstance(b, np.ndarray) and bool(a == b)
