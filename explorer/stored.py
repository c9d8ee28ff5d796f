"""Read the entries of a project file. None is trusted: compiled loops index by what they say."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from explorer.arrays import Array
from explorer.errors import InputError

Entry = Mapping[str, Any]


def require(condition: object, key: str) -> None:
    if not condition:
        raise InputError(f"it is damaged: '{key}' does not fit the rest.")


def typed[Value](entry: Entry, key: str, kind: type[Value]) -> Value:
    require(type(entry[key]) is kind, key)
    return entry[key]


def texts(entry: Entry, key: str) -> tuple[str, ...]:
    require(all(isinstance(text, str) for text in typed(entry, key, list)), key)
    return tuple(entry[key])


def array(entry: Entry, key: str, dtype: DTypeLike, *shape: int | None) -> Array:
    """None in the shape stands for any length."""
    values = typed(entry, key, np.ndarray)
    require(values.dtype.kind == np.dtype(dtype).kind and values.ndim == len(shape), key)
    require(all(want in (None, have) for want, have in zip(shape, values.shape, strict=True)), key)
    return np.ascontiguousarray(values, dtype)


def numbers_within(
    entry: Entry, key: str, allowed: range, dtype: DTypeLike, *shape: int | None
) -> Array:
    values = array(entry, key, dtype, *shape)
    stored = entry[key]  # as it was before any narrowing
    require(not stored.size or allowed.start <= stored.min() <= stored.max() < allowed.stop, key)
    return values
