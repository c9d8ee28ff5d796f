"""Keeps an error in one of our overrides of a Qt method from crashing the process.

Before Python 3.12, an error raised in C, such as numpy's IndexError, becomes an exception object
only once something catches it. PySide takes it for one regardless, and segfaults.
"""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from shiboken6 import Shiboken


def guard_overrides() -> None:
    """Of every Qt subclass that this package defines from now on."""
    every_qt_class: Any = Shiboken.Object
    every_qt_class.__init_subclass__ = classmethod(_guard_class)


def _guard_class(subclass: Any, /, **options: Any) -> None:
    super(Shiboken.Object, subclass).__init_subclass__(**options)
    if subclass.__module__.startswith("explorer."):
        qt_classes = [base for base in subclass.__mro__ if base.__module__.startswith("PySide6.")]
        for name, method in list(vars(subclass).items()):
            is_override = not name.startswith("_") and any(name in vars(qt) for qt in qt_classes)
            if is_override and inspect.isfunction(method):
                setattr(subclass, name, _catching(method))


def _catching(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return method(*arguments, **options)
        except Exception:
            raise  # now as an object

    return call
