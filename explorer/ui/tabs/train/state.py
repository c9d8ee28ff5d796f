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
    swept: str = ""  # the setting that the comparison varies, if any
    values: str = ""  # of that setting, as typed; none for the usual ones
    finding: str | None = None  # the topic on show under Why; None for the strongest
    fan_out: int | None = None
    draw: int = 0

    def for_new_document(self) -> Self:
        return replace(self, cell=None, finding=None)
