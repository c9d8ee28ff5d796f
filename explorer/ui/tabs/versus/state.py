from dataclasses import dataclass

from explorer.ui.state.tab_state import TabState


@dataclass(frozen=True)
class VersusState(TabState):
    model: str | None = None  # an example model, or "trained"; None is the trained one, if any
    inputs: str | None = None  # "constant", "features" or "attribute:NAME"; None is the model's own
    seed: int = 0
