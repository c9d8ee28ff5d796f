"""The one way this package uses numba, which is loaded only when a loop needs it."""

import functools
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import numpy as np

_MOST_PLAIN_VALUES = 20_000  # in all the arrays of a call


class _Allowance:
    """The time that loops may spend as plain Python: about what it takes to load numba."""

    seconds = 0.3


class _Thread(threading.local):
    deadline: float | None = None  # by this thread's clock, while it runs a loop as plain Python


_allowance, _thread = _Allowance(), _Thread()


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a loop that numpy cannot express, when it is first called.

    It runs without the GIL, so the window stays live, and serially, because numba's parallel
    back ends clash with torch's OpenMP and with worker threads.
    """
    return cast(Function, _Loop(function, may_run_plain=False))


def compiled_if_large[Function: Callable[..., Any]](function: Function) -> Function:
    """Like `compiled`, but on small arrays it runs as plain Python, as do the loops that it calls.

    If that overflows, fails or takes long, the arrays are put back and the compiled loop starts
    over. So it only has to avoid what differs silently: hashes that wrap around, sums of two
    booleans, floats and random numbers.
    """
    return cast(Function, _Loop(function, may_run_plain=True))


def always_compile() -> None:
    """From now on in this process."""
    _allowance.seconds = 0


class _Loop:
    def __init__(self, function: Callable[..., Any], may_run_plain: bool) -> None:
        functools.update_wrapper(self, function)
        self._function, self._may_run_plain = function, may_run_plain

    @functools.cached_property
    def dispatcher(self) -> Any:
        import numba

        jit = functools.partial(numba.njit, nogil=True, error_model="numpy")
        try:
            dispatcher = jit(cache=True)(self._function)
        except RuntimeError:  # no folder for the cache is writable
            return jit(cache=False)(self._function)
        _drop_outdated(Path(dispatcher.stats.cache_path), Path(self._function.__code__.co_filename))
        return dispatcher

    @property
    def _numba_type_(self) -> Any:
        """What numba takes this for when it compiles a loop that calls it."""
        return self.dispatcher._numba_type_

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if _thread.deadline is not None:
            if time.thread_time() > _thread.deadline:
                raise TimeoutError
            return self._function(*map(_widened, arguments), **named)
        if self._may_run_plain and _allowance.seconds > 0:
            arrays = list(_arrays_in((*arguments, *named.values())))
            if sum(each.size for each in arrays) <= _MOST_PLAIN_VALUES:
                before = [(each, each.copy()) for each in arrays if each.flags.writeable]
                try:
                    return self._run_plain(arguments, named)
                except Exception:
                    for array, values in before:
                        array[...] = values
            always_compile()  # numba is about to be loaded anyway
        return self.dispatcher(*arguments, **named)

    def _run_plain(self, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        start = time.thread_time()
        _thread.deadline = start + _allowance.seconds
        try:
            with np.errstate(all="raise"):
                return _as_python(self(*arguments, **named))
        finally:
            _thread.deadline = None
            _allowance.seconds -= time.thread_time() - start


def _drop_outdated(cache: Path, source: Path) -> None:
    """numba unpickles an index before it checks its age, and fails on a type that is gone."""
    with suppress(OSError):
        for index in cache.glob(f"{source.stem}.*.nbi"):
            if index.stat().st_mtime < source.stat().st_mtime:
                index.unlink()


def _widened(value: Any) -> Any:
    """numba counts in 64 bits, where numpy would narrow a Python int to the other operand."""
    return np.int64(value) if type(value) is int else value


def _as_python(result: Any) -> Any:
    if type(result) is tuple:
        return tuple(map(_as_python, result))
    return result.item() if isinstance(result, np.generic) else result


def _arrays_in(value: Any) -> Iterator[np.ndarray]:
    if isinstance(value, np.ndarray):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _arrays_in(each)
