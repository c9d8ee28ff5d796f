"""The one way this package uses numba."""

from collections.abc import Callable
from typing import Any

import numba


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a loop that numpy cannot express.

    It runs without the GIL, so the window stays live, and serially, because numba's parallel
    back ends clash with torch's OpenMP and with worker threads. Importing numba and compiling
    take a while: import modules with compiled loops inside jobs, not at start-up.
    """
    return numba.njit(nogil=True, cache=True, error_model="numpy")(function)
