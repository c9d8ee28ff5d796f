from dataclasses import dataclass, field, replace
from typing import Self

from explorer.ui.state.tab_state import TabState


@dataclass(frozen=True)
class WLState(TabState):
    start: str | None = None
    edges: str | None = None  # the attribute that tells edges apart
    speed: str = "normal"
    view: str = "histogram"
    pair_view: str = field(default="histogram", metadata={"key": "pair view"})
    target: str | None = None
    remedy: str | None = None
    marks: tuple[int, int] = (0, 0)  # a node of each graph
    morph: bool = False  # the first graph lies on the second

    def for_new_document(self) -> Self:
        return replace(self, remedy=None, marks=(0, 0), morph=False)

    def for_tool(self, tool: str) -> Self:
        return self if tool == "select" else replace(self, morph=False)  # the user means to edit
