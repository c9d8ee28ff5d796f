"""The weights that a training loop has handed over, in bounded memory."""

from dataclasses import dataclass, field

from explorer.errors import InputError
from explorer.gnn.wrapped.copying import State, same_state
from explorer.models.external import LAST_EPOCH

_MOST_EPOCHS = 128
_MOST_BYTES = 128 * 2**20


@dataclass
class KeptEpochs:
    """The first, the latest, and evenly spaced ones between them."""

    states: dict[int, State] = field(default_factory=dict)
    _calls: dict[int, int] = field(default_factory=dict)  # which call brought each epoch, from 0
    _stride: int = 1

    def keep(self, state: State, epoch: int | None) -> None:
        last = max(self.states, default=None)
        if epoch is None:
            epoch = (last or 0) + 1
        if not 0 <= epoch < LAST_EPOCH:
            raise InputError(f"An epoch's number must be from 0 to {LAST_EPOCH - 1:,}.")
        if last is not None and epoch <= last:
            raise InputError(
                f"Epoch {last:,} is kept already, so the next cannot be {epoch:,}. To start over, "
                "wrap the module again."
            )
        call = 0 if last is None else self._calls[last] + 1
        size = sum(each.numel() * each.element_size() for each in state.values())
        room = max(min(_MOST_EPOCHS, _MOST_BYTES // max(size, 1)), 2)
        while len(older := [e for e, at in self._calls.items() if at % self._stride == 0]) >= room:
            self._stride *= 2
        self._calls = {kept: self._calls[kept] for kept in older} | {epoch: call}
        self.states = {kept: self.states[kept] for kept in older} | {epoch: state}

    def ending_in(self, now: State) -> tuple[dict[int, State], int]:
        """All epochs, and the one that the module is at: a kept one, or else one more."""
        for epoch, state in reversed(self.states.items()):
            if same_state(state, now):
                return self.states, epoch
        epoch = max(self.states, default=-1) + 1
        return self.states | {epoch: now}, epoch
