from dataclasses import dataclass, replace
from typing import Self

from explorer.ui.state.tab_state import TabState


@dataclass(frozen=True)
class AttendState(TabState):
    view: str = "weights"
    head: int | None = 0  # None for the mean of all
    measure: str | None = None  # None for what suits the graph's size
    nodes: str | None = None
    close_up: bool = True
    off: tuple[tuple[int, int], ...] = ()  # layer and head, from 0

    def for_new_document(self) -> Self:
        return replace(self, off=())
