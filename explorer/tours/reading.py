"""Read a tour from its TOML file. A tour only names things; it holds no code."""

import inspect
import math
import tomllib
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from explorer.errors import InputError
from explorer.graph.layout import LAYOUTS
from explorer.inputs.recipe import INPUT_KINDS
from explorer.models.hand_weights import MOST_NUMBERS, checked, hand_weights
from explorer.models.kinds import all_options, settings_for
from explorer.tours.checks import Kinds, check_kind, check_present, check_table, known
from explorer.tours.graphs import PAIRS
from explorer.tours.measures import ARGUMENT_CHOICES, MEASURES, Measure
from explorer.tours.tour import Answer, Claim, Graphs, NodeId, Question, Staging, Step, Tour, holds
from explorer.wording import listed

Table = Mapping[str, Any]
_LARGEST_FILE = 2**20
_CLAIM: Any = float | str | list
_GRAPHS: Kinds = {each.name: str for each in fields(Graphs)}
_VIEW: Kinds = {
    "tab": str,
    "view": dict,
    "depth": int,
    "select": list,
    "zoom": list,
    "tool": str,
    "play": bool | str,
}
_QUESTION: Kinds = {
    **dict.fromkeys(("ask", "reveal", "why", "hint"), str),
    "then": dict,
    "answer": dict | str | float,
    "options": dict | list,
    "tolerance": float,
    "expect": _CLAIM,
}
_DATA: Kinds = {"model": str, "target": str, "task": str, "inputs": str | list, "edges": str | list}


def read_tour(path: Path) -> Tour:
    place = path.name
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise InputError("a tour's file can hold at most 1 MB.")
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        written = table.get("step")
        if not isinstance(written, list) or not all(isinstance(step, dict) for step in written):
            raise InputError("each step starts with the line [[step]].")
        check_table(table, {"title": str, "step": list}, needed=["title"])
        steps = []
        for number, step in enumerate(written, start=1):
            place = f"{path.name}, step {number}"
            steps.append(_step(step))
        if not steps or steps[0].setup.graphs is None:
            place = path.name
            raise InputError("the first step needs a graph: give it open, edges or pair.")
    except UnicodeDecodeError as error:
        raise InputError(f"{place}: a tour must be saved as UTF-8.") from error
    except OSError as error:
        raise InputError(f"{place}: {error.strerror}.") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{place}: this is not valid TOML. {error}.") from error
    except (InputError, RecursionError, ValueError) as error:
        raise InputError(f"{place}: {error}") from error
    return Tour(table["title"], tuple(steps), path)


def _step(table: Table) -> Step:
    kinds = {"say": str, "model": dict, "features": dict, **_GRAPHS, **_VIEW, **_QUESTION}
    check_table(table, kinds, needed=["say"])
    if "model" in table:
        _check_model(table["model"])
    setup = Staging(_graphs(table), _features(table), table.get("model"), **_view(table))
    return Step(table["say"], setup, _question(table) if table.keys() & _QUESTION else None)


def _graphs(table: Table) -> Graphs | None:
    given = {key: table[key] for key in _GRAPHS if key in table}
    if not given:
        return None
    graphs = Graphs(**given)
    if sum(map(bool, (graphs.open, graphs.edges, graphs.pair))) != 1:
        raise InputError("give exactly one of open, edges and pair.")
    if sum(map(bool, (graphs.other, graphs.other_edges, graphs.pair))) > 1:
        raise InputError("give at most one of other, other_edges and pair.")
    known("layout", graphs.layout, LAYOUTS)
    if graphs.pair:
        known("pair", graphs.pair, PAIRS)
    return graphs


def _features(table: Table) -> dict[str, list[float]] | None:
    rows = {
        node: row if isinstance(row, list) else [row]
        for node, row in table.get("features", {}).items()
    }
    for node, row in rows.items():
        if not 1 <= len(row) <= MOST_NUMBERS:
            raise InputError(f"node '{node}' must have 1 to {MOST_NUMBERS} features.")
        for value in row:
            check_kind(f"a feature of {node}", value, float)
    checked("features", list(rows.values()))
    return rows or None


def _check_model(table: Table) -> None:
    settings = {name: type(option.default) for name, option in all_options().items()}
    if "weights" in table:
        check_table(table, {"model": str, "weights": dict | list, **settings}, needed=["model"])
        hand_weights(**table)
        return
    check_table(table, {**_DATA, "weights": dict, **settings}, needed=["model"])
    settings_for(table["model"], **{key: table[key] for key in table.keys() - _DATA})
    if isinstance(edges := table.get("edges"), list):
        for attribute in edges:
            check_kind("edges", attribute, str)
    inputs = table.get("inputs", [])
    if isinstance(inputs, str):
        known("kind of inputs", inputs, INPUT_KINDS)
    else:
        for attribute in inputs:
            check_kind("inputs", attribute, str)


def _view(table: Table) -> dict[str, Any]:
    for key in ("select", "zoom"):
        for node in table.get(key, ()):
            check_kind(key, node, NodeId)
    return {key: table[key] for key in _VIEW if key in table}


def _question(table: Table) -> Question:
    check_present(table, ["ask", "answer"])
    then, tolerance = table.get("then", {}), table.get("tolerance")
    check_table(then, _VIEW)
    if tolerance is not None and not 0 <= tolerance < math.inf:
        raise InputError(f"'tolerance' must be 0 or more, not {tolerance}.")
    if tolerance is not None and "options" in table:
        raise InputError("give 'options' to choose from or a 'tolerance' for typing, not both.")
    question = Question(
        ask=table["ask"],
        measure=None,
        arguments={},
        reveal=table.get("reveal", "The answer is {answer}."),
        expect=table.get("expect"),
        why=table.get("why", ""),
        hint=table.get("hint", ""),
        options=_options(table.get("options", {})),
        then=Staging(**_view(then)),
        tolerance=tolerance,
    )
    answer = table["answer"]
    return _measured(question, answer) if isinstance(answer, dict) else _stated(question, answer)


def _options(written: Table | list[Any]) -> Mapping[str, Claim]:
    """In a list, each option stands for itself."""
    if isinstance(written, Mapping):
        return written
    for option in written:
        check_kind("options", option, str | float)
    options = {str(option): option for option in written}
    if len(options) < len(written):
        raise InputError("two of the options are the same.")
    return options


def _stated(question: Question, answer: Answer) -> Question:
    if question.expect is not None:
        raise InputError("'expect' goes with a measure. Here, 'answer' says it all.")
    if isinstance(answer, float) and not math.isfinite(answer):
        raise InputError(f"'answer' cannot be {answer}.")
    for text, claim in question.options.items():
        _check_claim(text, claim, words=None)
    if question.options:
        if not any(holds(claim, answer) for claim in question.options.values()):
            claims = listed(map(repr, question.options.values()), 99)
            raise InputError(f"the answer {answer!r:.60} is none of the options: {claims}.")
        return replace(question, stated=answer)
    if isinstance(answer, str):
        raise InputError("a text as 'answer' needs 'options'. A number to type has no quotes.")
    return replace(question, stated=answer, tolerance=question.tolerance or 0)


def _measured(question: Question, answer: Table) -> Question:
    check_present(answer, ["measure"])
    arguments = dict(answer)
    name = known("measure", str(arguments.pop("measure")), MEASURES)
    measure, is_typed = MEASURES[name], question.tolerance is not None
    _check_arguments(measure, arguments)
    if is_typed and not measure.is_numeric:
        raise InputError(f"'{name}' is no number, so it takes 'options' and no 'tolerance'.")
    expected = [] if question.expect is None else [("expect", question.expect)]
    for key, claim in [*question.options.items(), *expected]:
        _check_claim(key, claim, measure.words, measure.is_numeric)
    is_share = measure.is_share and not is_typed
    return replace(question, measure=name, arguments=arguments, is_share=is_share)


def _check_arguments(measure: Measure, arguments: Table) -> None:
    _, *wanted = inspect.signature(measure.compute).parameters.values()
    kinds = {"measure": str} | {each.name: each.annotation for each in wanted}
    check_table(arguments, kinds, [each.name for each in wanted if each.default is each.empty])
    for key in arguments.keys() & ARGUMENT_CHOICES:
        known(key, arguments[key], ARGUMENT_CHOICES[key])


def _check_claim(
    key: str, claim: Claim, words: tuple[str, ...] | None, is_numeric: bool = True
) -> None:
    """A claim that no answer could meet would call every guess wrong."""
    if not is_numeric:
        check_kind(key, claim, str)
    else:
        check_kind(key, claim, float | list if words == () else _CLAIM)
    if isinstance(claim, str) and words is not None:
        known("answer", claim, words)
    if isinstance(claim, list):
        is_pair = len(claim) == 2 and all(type(end) in (int, float) for end in claim)
        if not is_pair or not claim[0] <= claim[1]:
            raise InputError(f"'{key}' must be [lowest, highest], not {claim!r:.60}.")
