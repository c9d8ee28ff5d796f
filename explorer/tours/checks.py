"""Hold the values in a tour's file against what they must be, and name what is wrong."""

from collections.abc import Iterable, Mapping
from types import UnionType
from typing import Any, TypeAliasType, get_args

from explorer.errors import InputError
from explorer.wording import listed

Kinds = Mapping[str, Any]  # each key's type, or a union of types
_WORDS = {
    str: "a text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "a table in { }",
}


def check_table(table: Mapping[str, Any], kinds: Kinds, needed: Iterable[str] = ()) -> None:
    for key, value in table.items():
        check_kind(key, value, kinds[known("key", key, kinds)])
    check_present(table, needed)


def check_present(table: Mapping[str, Any], keys: Iterable[str]) -> None:
    for key in keys:
        if key not in table:
            raise InputError(f"'{key}' is missing.")


def check_kind(key: str, value: object, kind: Any) -> None:
    kinds = [each for each in _members(kind) if each in _WORDS]
    if type(value) not in kinds and not (type(value) is int and float in kinds):
        wanted = " or ".join(_WORDS[each] for each in kinds)
        raise InputError(f"'{key}' must be {wanted}, not {value!r:.60}.")
    if kinds == [int] and isinstance(value, int) and value < 0:
        raise InputError(f"'{key}' cannot be negative.")


def _members(kind: Any) -> list[Any]:
    """The plain types that a union, or a name for one, stands for."""
    if isinstance(kind, TypeAliasType):
        return _members(kind.__value__)
    if isinstance(kind, UnionType):
        return [member for each in get_args(kind) for member in _members(each)]
    return [kind]


def known(kind: str, name: str, names: Iterable[str]) -> str:
    if name not in names:
        raise InputError(f"there is no {kind} '{name}'. There are: {listed(names, 99)}.")
    return name
