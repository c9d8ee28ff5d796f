from dataclasses import dataclass, replace
from typing import Self

from explorer.ui.state.tab_state import TabState


@dataclass(frozen=True)
class VersusState(TabState):
    model: str | None = None  # an example model, or "trained"; None is the trained one, if any
    inputs: str | None = None  # a kind, or "attribute:NAME"; None is the model's own
    seed: int = 0
    edges: str | None = None  # an edge attribute, or "none"; None is the view's default
    view: str | None = None  # "power", or else the nodes of one graph or a pair
    test: str | None = None  # of the ladder, which Power measures in place of the model
    labels: bool = False  # the search for the smallest pair gives nodes one of two labels

    def for_new_document(self) -> Self:
        return replace(self, view=None)
