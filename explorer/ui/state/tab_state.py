"""What the user has chosen in a tab. The workspace holds it, and projects and tours can set it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class TabState:
    """Fields have defaults, and types that `plain.py` can check."""

    def for_new_document(self) -> Self:
        return self

    def for_tool(self, tool: str) -> Self:
        """After the user has taken up this tool."""
        return self


def first_offered[Value](offered: Iterable[Value], *wishes: object) -> Value:
    """A wish may name what the open graph lacks. Then the next counts, and last the first offer."""
    offers = list(offered)
    return next((offers[offers.index(wish)] for wish in wishes if wish in offers), offers[0])
