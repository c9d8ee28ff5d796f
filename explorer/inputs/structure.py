"""Inputs made from the structure, which stand alone or follow a node's own."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.graph.graph import Graph
from explorer.inputs.encoding import standardized
from explorer.wl.starts import STARTS, Start
from explorer.work import Work, finish

STRUCTURE_KINDS = {kind: STARTS[kind].title for kind in ("walks", "cycles", "spectral")}


@dataclass(frozen=True, eq=False)
class StructureCode:
    """Counts span many orders of magnitude, so a model gets their standardized logarithms."""

    kind: str
    scaling: Floats  # each column's center and spread

    @classmethod
    def fit(cls, graph: Graph, kind: str, size: float = 1.0) -> StructureCode:
        """`size` is how large the inputs are to be."""
        start = STARTS[kind]
        center: Floats = np.zeros(len(start.columns))
        spread = np.ones(len(start.columns))
        values = _values(start, graph)
        if len(values) and not start.ambiguity:
            center = values.mean(axis=0)
            spread = np.where(np.ptp(values, axis=0) > 0, values.std(axis=0), 1)
        return cls(kind, np.array([center, spread / size], dtype=np.float32))

    @property
    def width(self) -> int:
        return self.scaling.shape[1]

    def encode(self, graph: Graph) -> Floats:
        return standardized(_values(STARTS[self.kind], graph), *self.scaling)


def count_ahead(inputs: str | Sequence[str] | None, graph: Graph) -> Work[None]:
    """The slow part of making these inputs, as work that reports and can be cancelled."""
    if (kind := split_inputs(inputs)[1]) is not None:
        yield from STARTS[kind].values(graph.structure)


def _values(start: Start, graph: Graph) -> Floats:
    values = finish(start.values(graph.structure))
    return values if start.ambiguity else np.log1p(values)


def split_inputs(
    inputs: str | Sequence[str] | None,
) -> tuple[str | tuple[str, ...] | None, str | None]:
    """A node's own inputs, and the kind made from the structure. Either may be None.

    Takes "walks", "features+walks", or attributes' names followed by "+walks".
    """
    if inputs is None:
        return None, None
    if isinstance(inputs, str):
        own, _, kind = inputs.rpartition("+")
        return (own or None, kind) if kind in STRUCTURE_KINDS else (inputs, None)
    names = tuple(inputs)
    for kind in STRUCTURE_KINDS:
        if names[-1:] == (f"+{kind}",):
            return names[:-1] or None, kind
    return names, None


def joined_inputs(own: str | tuple[str, ...] | None, kind: str) -> str | tuple[str, ...]:
    """The reverse of `split_inputs`."""
    if not own:
        return kind
    return f"{own}+{kind}" if isinstance(own, str) else (*own, f"+{kind}")
