from dataclasses import dataclass, replace
from typing import Self

from explorer.ui.state.tab_state import TabState

type Turn = tuple[tuple[float, ...], ...] | None


@dataclass(frozen=True)
class EmbedState(TabState):
    view: str = "map"
    color: str = "embedding"
    graph_color: str = "prediction"  # or "truth"
    dimension: int = 0
    projection: str = "pca"
    morph: int = 0  # percent of the way from the drawing to the embedding
    deep: bool = False
    head: int = 0
    hues_turn: Turn = None  # how the projections stood when saved
    plane_turn: Turn = None

    def for_new_document(self) -> Self:
        return replace(self, morph=0, hues_turn=None, plane_turn=None)
