"""Read a tour from its TOML file. A tour only names things; it holds no code."""

import inspect
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from explorer.errors import InputError
from explorer.graph.layout import LAYOUTS
from explorer.inputs.recipe import INPUT_KINDS
from explorer.models.kinds import all_options, settings_for
from explorer.tours.checks import Kinds, check_kind, check_present, check_table, known
from explorer.tours.graphs import PAIRS
from explorer.tours.measures import ARGUMENT_CHOICES, MEASURES, Measure
from explorer.tours.tour import Claim, Graphs, NodeId, Question, Staging, Step, Tour

Table = Mapping[str, Any]
_LARGEST_FILE = 2**20
_CLAIM: Any = float | str | list
_GRAPHS: Kinds = {each.name: str for each in fields(Graphs)}
_VIEW: Kinds = {"tab": str, "view": dict, "depth": int, "select": list, "zoom": list, "tool": str}
_QUESTION: Kinds = {
    **dict.fromkeys(("ask", "reveal", "why", "hint"), str),
    **dict.fromkeys(("answer", "options", "then"), dict),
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
    check_table(table, {"say": str, "model": dict, **_GRAPHS, **_VIEW, **_QUESTION}, needed=["say"])
    if "model" in table:
        _check_model(table["model"])
    setup = Staging(_graphs(table), table.get("model"), **_view(table))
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


def _check_model(table: Table) -> None:
    settings = {name: type(option.default) for name, option in all_options().items()}
    check_table(table, {**_DATA, **settings}, needed=["model"])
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
    check_present(table, ["ask", "answer", "reveal"])
    check_present(table["answer"], ["measure"])
    arguments = dict(table["answer"])
    name = known("measure", str(arguments.pop("measure")), MEASURES)
    _check_arguments(MEASURES[name], arguments)
    options, then = table.get("options", {}), table.get("then", {})
    for text, claim in options.items():
        _check_claim(MEASURES[name], text, claim)
    if "expect" in table:
        _check_claim(MEASURES[name], "expect", table["expect"])
    check_table(then, _VIEW)
    return Question(
        ask=table["ask"],
        measure=name,
        arguments=arguments,
        reveal=table["reveal"],
        expect=table.get("expect"),
        why=table.get("why", ""),
        hint=table.get("hint", ""),
        options=options,
        then=Staging(**_view(then)),
    )


def _check_arguments(measure: Measure, arguments: Table) -> None:
    _, *wanted = inspect.signature(measure.compute).parameters.values()
    kinds = {"measure": str} | {each.name: each.annotation for each in wanted}
    check_table(arguments, kinds, [each.name for each in wanted if each.default is each.empty])
    for key in arguments.keys() & ARGUMENT_CHOICES:
        known(key, arguments[key], ARGUMENT_CHOICES[key])


def _check_claim(measure: Measure, key: str, claim: Claim) -> None:
    """A claim that no answer could meet would call every guess wrong."""
    if not measure.is_numeric:
        check_kind(key, claim, str)
    else:
        check_kind(key, claim, _CLAIM if measure.words else float | list)
    if isinstance(claim, str) and measure.words is not None:
        known("answer", claim, measure.words)
    if isinstance(claim, list):
        is_pair = len(claim) == 2 and all(type(end) in (int, float) for end in claim)
        if not is_pair or not claim[0] <= claim[1]:
            raise InputError(f"'{key}' must be [lowest, highest], not {claim!r:.60}.")
