"""Read a tour from its TOML file. A tour only names things; it holds no code."""

import inspect
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from explorer.errors import InputError
from explorer.tours.measures import MEASURES
from explorer.tours.tour import Graphs, Question, Setup, Step, Tour
from explorer.wording import listed

_LARGEST_FILE = 2**20
_Kinds = Mapping[str, Any]
_GRAPHS: _Kinds = {each.name: str for each in fields(Graphs)}
_VIEW: _Kinds = {"tab": str, "view": dict, "depth": int, "select": list, "zoom": list, "tool": str}
_QUESTION: _Kinds = {"ask": str, "answer": dict, "reveal": str, "expect": object}
_STEP: _Kinds = {"say": str, "model": dict, "options": dict, "then": dict, "why": str, "hint": str}


def read_tour(path: Path) -> Tour:
    place = path.name
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise InputError("a tour's file can hold at most 1 MB.")
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        _check(table, {"title": str, "step": list}, needed=("title", "step"))
        steps = []
        for number, step in enumerate(table["step"], start=1):
            place = f"{path.name}, step {number}"
            steps.append(_step(step))
        if not steps or steps[0].setup.graphs is None:
            place = path.name
            raise InputError("the first step needs a graph: give it open, edges or pair.")
    except UnicodeDecodeError as error:
        raise InputError(f"{place}: a tour must be saved as UTF-8.") from error
    except (InputError, OSError, RecursionError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{place}: {error}") from error
    return Tour(table["title"], tuple(steps), path)


def _step(table: Any) -> Step:
    _check(table, {**_STEP, **_GRAPHS, **_VIEW, **_QUESTION}, needed=("say",))
    graphs = {name: table[name] for name in _GRAPHS if name in table}
    if graphs and sum(name in graphs for name in ("open", "edges", "pair")) != 1:
        raise InputError("give exactly one of open, edges and pair.")
    setup = Setup(Graphs(**graphs) if graphs else None, table.get("model"), **_view(table))
    asks = any(name in table for name in (*_QUESTION, "options", "then", "why", "hint"))
    return Step(table["say"], setup, _question(table) if asks else None)


def _question(table: Mapping[str, Any]) -> Question:
    _check(table, dict.fromkeys(table, object), needed=("ask", "answer", "reveal"))
    arguments = dict(table["answer"])
    measure = str(arguments.pop("measure", ""))
    if measure not in MEASURES:
        raise InputError(f"there is no measure '{measure}'. There are: {listed(MEASURES, 99)}.")
    try:
        inspect.signature(MEASURES[measure]).bind(None, **arguments)
    except TypeError as error:
        raise InputError(f"the measure '{measure}': {error}.") from error
    options, then = table.get("options", {}), table.get("then", {})
    for claim in (*options.values(), table.get("expect", "")):
        is_range = isinstance(claim, list) and [type(end) in (int, float) for end in claim] == [
            1,
            1,
        ]
        if not is_range and not isinstance(claim, int | float | str):
            raise InputError(f"{claim} should be a number, a text, or [lowest, highest].")
    _check(then, _VIEW)
    return Question(
        *(table["ask"], measure, arguments, table["reveal"]),
        *(table.get("expect"), table.get("why", ""), table.get("hint", "")),
        *(options, Setup(**_view(then))),
    )


def _view(table: Mapping[str, Any]) -> dict[str, Any]:
    return {name: table[name] for name in _VIEW if name in table}


def _check(table: Any, kinds: _Kinds, needed: tuple[str, ...] = ()) -> None:
    if not isinstance(table, dict):
        raise InputError("each step starts with the line [[step]].")
    for name, value in table.items():
        if name not in kinds:
            raise InputError(f"'{name}' is not a key here. The keys are: {listed(kinds, 99)}.")
        if not isinstance(value, kinds[name]):
            raise InputError(f"'{name}' cannot be {value!r}.")
    for name in needed:
        if name not in table:
            raise InputError(f"'{name}' is missing.")
