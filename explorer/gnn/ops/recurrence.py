"""An LSTM over every node's neighbors at once, though some have few and a hub has thousands."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

_LONG = 16  # turns: from here, torch's own loop is worth setting up


@dataclass(frozen=True)
class Turns:
    turn: Tensor  # per edge: when its neighbor is read
    rank: Tensor  # per node: its place when nodes are sorted by falling degree
    sources: Tensor  # the neighbors read, turn after turn, by the rank of who reads them
    listeners: list[int]  # per turn: how many nodes still read


def last_states(gates: Tensor, recur: Tensor, turns: Turns) -> Tensor:
    """(n, 4d) as each node is read, and the (d, 4d) weights of the state -> (n, d)."""
    heard = gates.index_select(0, turns.sources)
    state = cell = heard.new_zeros(len(turns.rank), len(recur))
    counts, lengths = (a[::-1] for a in np.unique(turns.listeners, return_counts=True))
    stretches = heard.split((counts * lengths).tolist())
    finished = []
    for stretch, count, length in zip(stretches, counts.tolist(), lengths.tolist(), strict=True):
        finished.append(state[count:].clone())  # the others read on, for `length` turns
        steps = stretch.view(length, count, recur.shape[1])
        state, cell = _read(steps, state[:count], cell[:count], recur)
    return torch.cat([state, *reversed(finished)]).index_select(0, turns.rank)


def _read(steps: Tensor, state: Tensor, cell: Tensor, recur: Tensor) -> tuple[Tensor, Tensor]:
    if len(steps) >= _LONG:
        # The inputs have met their weights already, so torch is given the identity for them.
        weights = [torch.eye(recur.shape[1]).to(recur), recur.T.contiguous()]
        start, learns = (state[None], cell[None]), torch.is_grad_enabled()
        _, state, cell = torch.lstm(steps, start, weights, False, 1, 0.0, learns, False, False)
        return state[0], cell[0]
    for gates in steps.unbind():
        write, keep, news, show = (gates + state @ recur).chunk(4, dim=1)
        cell = keep.sigmoid() * cell + write.sigmoid() * news.tanh()
        state = show.sigmoid() * cell.tanh()
    return state, cell
