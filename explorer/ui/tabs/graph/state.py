from dataclasses import dataclass, replace
from typing import Self

from explorer.graph.graph import TARGET
from explorer.ui.state.tab_state import TabState


@dataclass(frozen=True)
class GraphState(TabState):
    color: str | None = TARGET  # an attribute
    sort: tuple[str, str, bool] | None = None  # a column's kind and title, and whether it descends

    def for_tool(self, tool: str) -> Self:
        """The classes stay in view when painting is over."""
        return replace(self, color=TARGET) if tool == "paint" else self
