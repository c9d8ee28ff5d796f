from dataclasses import dataclass, replace
from typing import Self

from explorer.ui.state.tab_state import TabState


@dataclass(frozen=True)
class TrainState(TabState):
    view: str | None = None  # None is "setup" until there is a run, then "curves"
    canvas: str = "labels"  # or "split"
    overlay: bool = True
    part: str | None = None  # of the confusion matrix: "train", "validation" or "test"
    cell: tuple[int, int] | None = None  # of that matrix: the actual and the predicted class
    models: tuple[str, ...] | None = None  # to compare; None for all
    seeds: int = 5
    fan_out: int | None = None
    draw: int = 0

    def for_new_document(self) -> Self:
        return replace(self, cell=None)
