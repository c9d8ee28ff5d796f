"""The pieces that all layers are built from. Randomness comes from the run's own generator."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

import torch
from torch import Tensor, nn

from explorer.gnn.rows import Rows, SparseRows

ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "relu": torch.relu,
    "elu": nn.functional.elu,
    "tanh": torch.tanh,
}

AnyRows = TypeVar("AnyRows", bound=Rows)


def glorot(rows: int, columns: int, random: torch.Generator) -> nn.Parameter:
    bound = math.sqrt(6 / (rows + columns))
    return nn.Parameter(torch.empty(rows, columns).uniform_(-bound, bound, generator=random))


class Linear(nn.Module):
    """h W + b."""

    def __init__(self, inputs: int, outputs: int, random: torch.Generator) -> None:
        super().__init__()
        self.weight = glorot(inputs, outputs, random)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, h: Rows) -> Tensor:
        return h @ self.weight + self.bias


class Dropout(nn.Module):
    def __init__(self, rate: float, random: torch.Generator) -> None:
        super().__init__()
        self.rate, self.random = rate, random

    def forward(self, h: Rows) -> Rows:
        if not self.training or self.rate == 0:
            return h
        if isinstance(h, SparseRows):  # a zero stays zero, so only the entries need a draw
            return h.with_values(self(h.values))
        assert isinstance(h, Tensor)
        # Several times quicker than torch's own dropout, which also takes no generator.
        draws = torch.rand(h.shape, generator=self.random, dtype=h.dtype)
        return h * draws.ge_(self.rate).div_(1 - self.rate)


@dataclass
class Probe:
    """A window into one layer's forward pass: it keeps the values that the layer names."""

    masked_heads: tuple[int, ...] = ()
    per_node: dict[str, Rows] = field(default_factory=dict)  # (n, ...)
    per_edge: dict[str, Tensor] = field(default_factory=dict)  # (heads, edges), with self-loops

    def nodes(self, name: str, values: AnyRows) -> AnyRows:
        self.per_node[name] = values
        return values

    def edges(self, name: str, values: Tensor) -> Tensor:
        self.per_edge[name] = values
        return values


@dataclass(frozen=True)
class Slot:
    """A layer's place in the network."""

    inputs: int
    classes: int | None  # set for the last layer, which gives one score per class
    random: torch.Generator


class Layer(nn.Module):
    """Made as `Layer(settings, slot)`; called as `layer(h, neighbors, probe)`."""

    outputs: int

    def __init__(self, activation: str, slot: Slot) -> None:
        super().__init__()
        self.is_last = slot.classes is not None
        self.activate = nn.Identity() if self.is_last else ACTIVATIONS[activation]
