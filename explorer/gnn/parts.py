"""The pieces that all layers are built from. Randomness comes from the run's own generator."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from explorer.gnn.ops.rows import Rows, SparseRows, project

# They overwrite their argument, which saves memory and the time to get it.
ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "relu": torch.relu_,
    "elu": nn.functional.elu_,
    "tanh": torch.tanh_,
}


def _uniform(shape: tuple[int, ...], bound: float, random: np.random.Generator) -> nn.Parameter:
    draws = torch.from_numpy(random.random(shape, np.float32))
    return nn.Parameter(draws.mul_(2 * bound).sub_(bound))


def glorot(rows: int, columns: int, random: np.random.Generator) -> nn.Parameter:
    return _uniform((rows, columns), math.sqrt(6 / (rows + columns)), random)


class Linear(nn.Module):
    """h W + b."""

    def __init__(self, inputs: int, outputs: int, random: np.random.Generator) -> None:
        super().__init__()
        self.weight = glorot(inputs, outputs, random)
        # Not zero: an untrained ReLU network without biases could only scale a constant input.
        self.bias = _uniform((outputs,), 1 / math.sqrt(max(inputs, 1)), random)

    def forward(self, h: Rows) -> Tensor:
        return project(h, self.weight, self.bias)


class GraphMLP(nn.Module):
    """From a graph's vector to its prediction. It starts by predicting the same for all graphs."""

    def __init__(self, inputs: int, outputs: int, random: np.random.Generator) -> None:
        super().__init__()
        # A sum over the nodes is large, and Adam's steps would overshoot on it.
        self.scale = nn.Parameter(torch.ones(()), requires_grad=False)
        self.hidden, self.last = Linear(inputs, inputs, random), Linear(inputs, outputs, random)
        nn.init.zeros_(self.last.weight)

    def forward(self, g: Tensor) -> Tensor:
        return self.last(self.hidden(g * self.scale).relu_())


class Dropout(nn.Module):
    def __init__(self, rate: float, random: np.random.Generator) -> None:
        super().__init__()
        self.rate, self.random = rate, random

    def forward(self, h: Rows) -> Rows:
        if not self.training or self.rate == 0:
            return h
        if isinstance(h, SparseRows):  # a zero stays zero, so only the entries need a draw
            return SparseRows(h.pattern, self(h.values))
        assert isinstance(h, Tensor)
        # Four draws from each random word: many times quicker than torch's own dropout.
        count = h.numel()
        draws = self.random.bit_generator.random_raw(count // 4 + 1).view(np.uint16)[:count]
        kept = torch.from_numpy((draws >= int(self.rate * 2**16)).view(np.uint8))
        return h * kept.to(h).view(h.shape).mul_(1 / (1 - self.rate))


@dataclass(frozen=True)
class LayerSlot:
    """A layer's place in the network."""

    inputs: int
    outputs: int | None  # set for a last layer, which has this width and no activation
    random: np.random.Generator
    edge_inputs: int = 0  # the width of an edge's vector
    is_first: bool = False


class Layer(nn.Module):
    """Made as `Layer(settings, slot)`; called as `layer(h, neighbors, probe)`.

    Unless it adds self-loops, it takes the nodes' own vectors from `neighbors.own(h)`.
    """

    outputs: int

    def __init__(self, activation: str, slot: LayerSlot) -> None:
        super().__init__()
        self.is_last = slot.outputs is not None
        self.activate = nn.Identity() if self.is_last else ACTIVATIONS[activation]
