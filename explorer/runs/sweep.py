"""A comparison in which one setting takes several values."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import mean
from typing import Any

from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.models.kind import ModelKind
from explorer.models.settings import Option
from explorer.runs.comparison import compare_models
from explorer.runs.plan import Plan
from explorer.runs.results import Score, Scoreboard
from explorer.wording import listed
from explorer.work import Work

_MOST_VALUES, _WIDEST_SCALE = 40, 12
_FIXED = "seed", "folds"  # they say which runs make up one score
_RANGE = re.compile(r"(\d{1,9})(?:-|–|\.\.)(\d{1,9})")
_USUAL: dict[str, tuple[float, ...]] = {
    "layers": (1, 2, 3, 4, 6, 8),
    "dropout": (0, 0.2, 0.4, 0.6, 0.8),
    "input_dropout": (0, 0.2, 0.4, 0.6, 0.8),
    "learning_rate": (0.0001, 0.001, 0.01, 0.1),
    "weight_decay": (0, 0.00005, 0.0005, 0.005, 0.05),
    "labels_per_class": (1, 2, 5, 10, 20),
}


def sweep_options(kinds: Iterable[type[ModelKind]], is_collection: bool) -> dict[str, Option]:
    """The settings that one of these kinds of model can be swept over."""
    return {
        name: option
        for kind in kinds
        for name, option in kind.options().items()
        if name not in _FIXED and option.applies(is_collection)
    }


def sweep_option(data: Graph | Collection, plans: Sequence[Plan], setting: str) -> Option:
    options = sweep_options((type(plan.settings) for plan in plans), isinstance(data, Collection))
    if setting not in options:
        raise InputError(f"'{setting}' cannot be swept. Choose from: {listed(options, 40)}.")
    return options[setting]


def usual_values(setting: str, option: Option) -> list[Any]:
    """Values worth trying first."""
    if option.limits is None:
        return list(option.choices or (False, True))
    low, high = option.limits
    around = (option.default * factor for factor in (0.25, 0.5, 1, 2, 4))
    values = _USUAL.get(setting) or (tuple(around) if option.default else (0, 1, 2, 5, 10))
    kind = type(option.default)
    return list(dict.fromkeys(kind(value) for value in values if low <= kind(value) <= high))


def parse_values(text: str, option: Option) -> list[Any]:
    """'1, 2, 4', '1-6', 'sum mean' or 'off, on'."""
    text = re.sub(r"(?<=\d)\s*(–|\.\.)\s*|(?<=\d)\s+-\s+", "-", text.strip())
    may_be_decimals = isinstance(option.default, float) and "." not in text
    if may_be_decimals and re.search(r"\d,\d", text) and re.search(r"[\s;]", text):
        raise InputError("Write decimals with a point, and put a comma between values: 0.1, 0.5.")
    values: list[Any] = []
    for word in re.findall(r"[^\s,;()\[\]'\"]+", text.lower()):
        if (span := _RANGE.fullmatch(word)) and option.limits and int(span[1]) <= int(span[2]):
            values += range(int(span[1]), int(span[2]) + 1)[: _MOST_VALUES + 1]
        else:
            values.append(option.parsed(word))
    return values


def sweep(
    data: Graph | Collection,
    plans: Sequence[Plan],
    setting: str,
    values: Iterable[Any] | None = None,
    seeds: int = 5,
    cores: int | None = None,
) -> Work[Scoreboard]:
    """A score for each plan that has the setting, at each value. All else stays as planned."""
    option = sweep_option(data, plans, setting)
    values = checked_values(usual_values(setting, option) if values is None else values, option)
    varied = [
        replace(plan, settings=replace(plan.settings, **{setting: value}))
        for plan in plans
        if setting in plan.settings.options()
        for value in values
    ]
    return compare_models(data, varied, seeds, setting, cores)


def checked_values(values: Iterable[Any], option: Option) -> list[Any]:
    """Each once, and numbers in rising order."""
    values = parse_values(values, option) if isinstance(values, str) else values
    checked = list(dict.fromkeys(map(option.checked, values)))
    if not 2 <= len(checked) <= _MOST_VALUES:
        raise InputError(f"A sweep takes from 2 to {_MOST_VALUES} different values.")
    return checked if option.choices else sorted(checked)


@dataclass(frozen=True)
class SweepLines:
    """A swept board, arranged for a plot."""

    option: Option
    values: list[Any]
    lines: dict[str, dict[Any, Score]]  # by the model's title, then by the value
    baseline: dict[Any, float]  # by the value, which may change the split

    @classmethod
    def of(cls, board: Scoreboard) -> SweepLines:
        option = board.scores[0].settings.options()[board.swept]
        lines: dict[str, dict[Any, Score]] = {}
        baseline = {}
        for score in (each for each in board.scores if each.test):
            value = getattr(score.settings, board.swept)
            lines.setdefault(type(score.settings).title, {})[value] = score
            if guesses := score.baseline.get(score.metric.name):
                baseline[value] = mean(guesses)
        values = list(dict.fromkeys(value for line in lines.values() for value in line))
        return cls(option, values if option.choices else sorted(values), lines, baseline)

    def places(self) -> dict[Any, float]:
        """Where each value lies on an axis: to scale, unless that would crowd some together."""
        values = self.values
        if self.option.limits and len(values) > 1:
            closest = min(high - low for low, high in pairwise(values))
            if values[-1] - values[0] <= _WIDEST_SCALE * closest:
                return {value: value for value in values}
        return {value: place for place, value in enumerate(values)}


def picked(scores: Iterable[Score]) -> Score:
    """The best by validation, so that its test score stays honest."""
    return max(scores, key=_merit)


def _merit(score: Score) -> float:
    return score.metric.merit(mean(score.validation)) if score.validation else -math.inf


def sweep_story(board: Scoreboard) -> str:
    failures = " ".join(board.failures[:2])
    if len(board.failures) > 2:
        failures += f" {len(board.failures) - 2:,} more failed."
    scores = [score for score in board.scores if score.test and score.validation]
    if not board.is_complete:
        return "The sweep ended early, so the values have had different numbers of runs."
    if not scores:
        return f"Picking a value takes a validation set and a test set. {failures}".strip()
    metric = scores[0].metric
    best = picked(scores)
    peers = [score for score in scores if type(score.settings) is type(best.settings)]
    worst = min(peers, key=_merit)
    story = (
        f"Validation picks {best.settings.title} with {best.settings.wording(board.swept)}: "
        f"test {metric.title} {best.summary()}."
    )
    if worst is not best:
        story += f" With {worst.settings.wording(board.swept)} it gets {worst.summary()}"
        lead = metric.merit(mean(best.test)) - metric.merit(mean(worst.test))
        if best.spread is None or worst.spread is None:
            story += ", but one run each cannot tell that from luck."
        else:
            is_close = abs(lead) <= max(best.spread, worst.spread)
            story += ", which is within the spread." if is_close else "."
    return f"{story} {failures}".strip()


def sweep_table(board: Scoreboard) -> list[tuple[str, ...]]:
    """A heading, then a row per model and value."""
    found = SweepLines.of(board)
    heading = "Model", found.option.label, "Test", "Validation", "Baseline", "Runs"
    rows: list[tuple[str, ...]] = [heading]
    for title, line in found.lines.items():
        for value, score in line.items():
            means = mean(score.validation) if score.validation else None, found.baseline.get(value)
            others = ("" if each is None else score.metric.text(each) for each in means)
            cells = found.option.text(value), score.summary(), *others, str(len(score.test))
            rows.append((title, *cells))
    return rows
