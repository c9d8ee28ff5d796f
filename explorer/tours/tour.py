"""A tour is a list of steps. Each sets the app up, and may ask a question."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

type Answer = int | float | str
type NodeId = str | int
type Claim = Answer | list[float]  # a value, or the lowest and highest that count


def holds(claim: Claim, answer: Answer) -> bool:
    if isinstance(claim, list):
        return not isinstance(answer, str) and claim[0] <= answer <= claim[1]
    return claim == answer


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
    model: Mapping[str, Any] | None = None  # is trained with these choices
    tab: str | None = None
    view: Mapping[str, Any] | None = None  # the tab's choices
    depth: int | None = None
    select: list[NodeId] | None = None
    zoom: list[NodeId] | None = None  # the nodes that fill the canvas
    tool: str | None = None

    def followed_by(self, later: Staging) -> Staging:
        if later.graphs is not None:
            return later
        changes = {name: value for name, value in vars(later).items() if value is not None}
        keeps_tab = later.tab in (None, self.tab)
        view = {**((self.view or {}) if keeps_tab else {}), **(later.view or {})}
        return replace(replace(self, **changes), view=view)


@dataclass(frozen=True)
class Question:
    ask: str
    measure: str  # computes the answer
    arguments: Mapping[str, Any]
    reveal: str  # with {answer} where the answer goes
    expect: Claim | None = None  # without options, the goal of a task
    why: str = ""  # is shown only if the answer is the expected one
    hint: str = ""  # is shown in its place otherwise
    options: Mapping[str, Claim] = field(default_factory=dict)
    then: Staging = Staging()  # shows the answer on the canvas

    def sentence(self, answer: Answer) -> str:
        text = f"{answer:.0%}" if isinstance(answer, float) else str(answer)
        is_expected = self.expect is None or holds(self.expect, answer)
        comment = self.why if is_expected else self.hint
        return f"{self.reveal.replace('{answer}', text)} {comment}".strip()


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
