"""Dataclasses as plain JSON values and back. Here, and nowhere else, a saved view is checked."""

from dataclasses import Field, fields, is_dataclass, replace
from types import UnionType
from typing import Any, TypeAliasType, get_args, get_origin, get_type_hints

_LARGEST = 2**31 - 1  # Qt's widgets count no further


class UnfitError(ValueError):
    pass


def keys_of(kind: Any) -> dict[str, Field[Any]]:
    return {each.metadata.get("key", each.name): each for each in fields(kind)}


def as_plain(value: Any) -> Any:
    if is_dataclass(value):
        return {key: as_plain(getattr(value, each.name)) for key, each in keys_of(value).items()}
    return list(map(as_plain, value)) if isinstance(value, tuple) else value


def with_value[State](state: State, key: str, value: object) -> State:
    """Raises UnfitError for a value that is not of the field's type."""
    name = keys_of(state)[key].name
    return replace(state, **{name: _checked(value, get_type_hints(type(state))[name])})  # type: ignore[type-var]


def from_plain[State](kind: type[State], saved: object) -> State:
    """What is missing, unknown or unfit is passed over, and leaves the default."""
    state = kind()
    for key, value in saved.items() if isinstance(saved, dict) else ():
        try:
            state = with_value(state, key, value) if key in keys_of(kind) else state
        except UnfitError:
            continue
    return state


def _checked(value: Any, kind: Any) -> Any:
    """Whole numbers are never negative, and other numbers are finite."""
    parts = get_args(kind)
    if isinstance(kind, TypeAliasType):
        return _checked(value, kind.__value__)
    if isinstance(kind, UnionType):  # of one type and None
        return None if value is None else _checked(value, parts[0])
    if isinstance(kind, type) and is_dataclass(kind):
        return from_plain(kind, value)
    if get_origin(kind) is tuple and isinstance(value, list):
        parts = parts[:1] * len(value) if parts[-1] is ... else parts
        if len(parts) == len(value):
            return tuple(map(_checked, value, parts, strict=True))
    elif kind is float and type(value) in (int, float) and abs(value) < 1e300:
        return float(value)
    elif type(value) is (get_origin(kind) or kind) and (kind is not int or 0 <= value <= _LARGEST):
        return value
    raise UnfitError
