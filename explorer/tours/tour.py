"""A tour is a list of steps. Each sets the app up, and may ask a question."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from explorer.looks.amounts import number_text

type Answer = int | float | str
type NodeId = str | int
type Claim = Answer | list[float]  # a value, or the lowest and highest that count


def holds(claim: Claim, answer: Answer) -> bool:
    if isinstance(claim, list):
        return not isinstance(answer, str) and claim[0] <= answer <= claim[1]
    if isinstance(answer, float) and not isinstance(claim, str):
        return abs(claim - answer) <= _slack(answer)
    return claim == answer


def _slack(answer: float) -> float:
    """For rounding: a model computes with about seven digits."""
    return 2e-7 * max(abs(answer), 1) if isinstance(answer, float) else 1e-9


@dataclass(frozen=True)
class Graphs:
    """What is on the canvas: one graph, or two. Each is a source or a typed edge list."""

    open: str = ""
    edges: str = ""
    other: str = ""
    other_edges: str = ""
    pair: str = ""  # of the gallery, or of the models' blind spots
    name: str = ""  # in place of its own, which may give an answer away
    other_name: str = ""
    layout: str = "force"  # for a graph that has no positions of its own


@dataclass(frozen=True)
class Staging:
    """The state of the app. None leaves a thing as the steps before have it."""

    graphs: Graphs | None = None
    features: Mapping[str, list[float]] | None = None  # of the first graph, by node id
    model: Mapping[str, Any] | None = None  # is trained with these choices, unless it has weights
    tab: str | None = None
    view: Mapping[str, Any] | None = None  # the tab's choices
    depth: int | None = None
    play: bool | str | None = None  # the phases that lead to the depth: all, or up to this one
    select: list[NodeId] | None = None
    zoom: list[NodeId] | None = None  # the nodes that fill the canvas
    tool: str | None = None

    def followed_by(self, later: Staging) -> Staging:
        if later.graphs is not None:
            return later
        changes = {name: value for name, value in vars(later).items() if value is not None}
        keeps_tab = later.tab in (None, self.tab)
        view = {**((self.view or {}) if keeps_tab else {}), **(later.view or {})}
        changes["view"] = view
        if later.features is not None:
            changes["features"] = {**(self.features or {}), **later.features}
        if later.depth is not None:
            changes["play"] = later.play
        return replace(self, **changes)


@dataclass(frozen=True)
class Question:
    ask: str
    measure: str | None  # computes the answer; without one, it is `stated`
    arguments: Mapping[str, Any]
    reveal: str  # with {answer} where the answer goes
    expect: Claim | None = None  # without options, the goal of a task
    why: str = ""  # is shown only if the answer is the expected one
    hint: str = ""  # is shown in its place otherwise
    options: Mapping[str, Claim] = field(default_factory=dict)
    then: Staging = Staging()  # shows the answer on the canvas
    tolerance: float | None = None  # how far off a typed number may be; None if none is typed
    stated: Answer | None = None
    is_share: bool = False  # the answer is told in percent

    @property
    def is_task(self) -> bool:
        """It has nothing to choose or type, and is done once the app shows what it expects."""
        return not self.options and self.tolerance is None and self.expect is not None

    def is_right(self, guess: Answer | None, answer: Answer) -> bool | None:
        """A guess is an option's text, or a typed number. None while there is nothing to judge."""
        if self.is_task:
            return True if self.expect is not None and holds(self.expect, answer) else None
        if guess is None:
            return None
        if isinstance(guess, str):
            return holds(self.options[guess], answer)
        if isinstance(answer, str):
            return False
        return abs(guess - answer) <= (self.tolerance or 0) + _slack(answer)

    def sentence(self, answer: Answer) -> str:
        text = str(answer)
        if isinstance(answer, float):
            text = f"{answer:.0%}" if self.is_share else number_text(answer, self._digits)
        is_expected = self.expect is None or holds(self.expect, answer)
        comment = self.why if is_expected else self.hint
        return f"{self.reveal.replace('{answer}', text)} {comment}".strip()

    @property
    def _digits(self) -> str:
        """A computed number is told to one place more than it is asked for."""
        if self.measure is None or not self.tolerance:
            return ".10g" if self.measure is None else ".6g"
        return f".{min(max(1 - math.floor(math.log10(self.tolerance)), 1), 6)}f"


@dataclass(frozen=True)
class Step:
    say: str
    setup: Staging
    question: Question | None = None


@dataclass(frozen=True)
class Tour:
    title: str
    steps: tuple[Step, ...]
    path: Path  # graph files are named relative to its folder

    def setup_at(self, index: int) -> Staging:
        """All that the steps up to this one have set, so that any step can be gone to directly."""
        setup = Staging()
        for step in self.steps[:index]:
            setup = setup.followed_by(step.setup)
            if step.question is not None:
                setup = setup.followed_by(step.question.then)
        return setup.followed_by(self.steps[index].setup)

    def score(self, results: Mapping[int, bool]) -> str:
        """`results` says of each step that was answered whether the answer was right."""
        count = self.question_count
        text = f"You got {sum(results.values())} of {count} right."
        skipped = count - len(results)
        return f"{text} You skipped {skipped}." if skipped else text

    @property
    def question_count(self) -> int:
        """Of those that can be got right."""
        asked = [step.question for step in self.steps if step.question is not None]
        return sum(q.is_task or bool(q.options) or q.tolerance is not None for q in asked)
