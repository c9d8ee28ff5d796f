"""GraphSAGE's three ways to make one vector of a node's neighbors. No neighbors give zero."""

import numpy as np
from torch import Tensor, nn

from explorer.gnn.ops.neighborhoods import Neighborhoods
from explorer.gnn.ops.recurrence import last_states
from explorer.gnn.ops.rows import Rows
from explorer.gnn.parts import ACTIVATIONS, LayerSlot, Linear, glorot
from explorer.gnn.probe import Probe
from explorer.models.kinds.sage import GraphSAGE


class Mean(nn.Module):
    """The mean of h_u, weighted where edges have weights."""

    def __init__(self, settings: GraphSAGE, slot: LayerSlot) -> None:
        super().__init__()
        self.outputs = slot.inputs

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Rows:
        return neighbors.mean(h)


class MaxPool(nn.Module):
    """In each dimension, the largest of act(W_pool h_u + b)."""

    def __init__(self, settings: GraphSAGE, slot: LayerSlot) -> None:
        super().__init__()
        self.outputs = settings.width
        self.pool = Linear(slot.inputs, self.outputs, slot.random)
        self.activate = ACTIVATIONS[settings.activation]

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Rows:
        return neighbors.max(probe.around("messages", self.activate(self.pool(h))))


class LSTM(nn.Module):
    """The last state of an LSTM that reads the neighbors in a random order.

    Training draws a new order each time. Otherwise it is fixed by the seed, so a Trace repeats.
    """

    def __init__(self, settings: GraphSAGE, slot: LayerSlot) -> None:
        super().__init__()
        self.outputs = settings.width
        self.read = Linear(slot.inputs, 4 * self.outputs, slot.random)
        self.recur = glorot(self.outputs, 4 * self.outputs, slot.random)
        self.random, self.seed = slot.random, settings.seed

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Tensor:
        random = self.random if self.training else np.random.default_rng(self.seed)
        turns = neighbors.in_turns(random)
        probe.edges("order", turns.turn)
        return last_states(self.read(h), self.recur, turns)


AGGREGATORS: dict[str, type[Mean | MaxPool | LSTM]] = {"mean": Mean, "max": MaxPool, "lstm": LSTM}
