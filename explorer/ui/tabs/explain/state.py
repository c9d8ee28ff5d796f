from dataclasses import dataclass
from typing import Self

from explorer.ui.state.tab_state import TabState


@dataclass(frozen=True)
class SwitchedOff:
    """By ids, which outlast an edit. It holds only for the subject with this title."""

    subject: str = ""
    edges: tuple[tuple[str, str], ...] = ()
    nodes: tuple[str, ...] = ()


@dataclass(frozen=True)
class ExplainState(TabState):
    view: str = "why"
    rank: str = "edges"
    against: str | None = None  # a class; "" for all others; None for the true one of a mistake
    off: SwitchedOff = SwitchedOff()
    patterns: str = "edges"
    round: int = 1
    toward: str | None = None  # the class that the patterns' effects are on

    def for_new_document(self) -> Self:
        return type(self)(self.view, self.rank, patterns=self.patterns, round=self.round)
