"""Numbers made from the structure that WL cannot find: a start for WL, or inputs to a model."""

from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from explorer.arrays import Array, Ints
from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.graph.structure import Structure
from explorer.wl.labels import combined, value_codes
from explorer.work import Work, finish

_EIGENVECTORS = 4


@dataclass(frozen=True, eq=False)
class Start:
    title: str
    columns: tuple[str, ...]
    compute: Callable[[Structure], Work[Array]]
    ambiguity: str = ""  # why it may change when the nodes are renumbered; counts never do

    def values(self, structure: Structure) -> Work[Array]:
        """A row for each node. In a union of graphs, each gets what it would get alone."""
        known = _known.setdefault(structure, {})
        if self not in known:
            known[self] = yield from self.compute(structure)
        return known[self]

    def colors(self, structure: Structure) -> Work[Ints]:
        """The same for nodes with the same row."""
        values = yield from self.values(structure)
        return combined(*map(value_codes, values.T))

    def text(self, structure: Structure, node: int) -> str:
        """A node's row. Quick once `values` has run."""
        row = finish(self.values(structure))[node].tolist()
        return ", ".join(f"{value:.2f}" if self.ambiguity else str(value) for value in row)

    def check_comparable(self) -> None:
        if self.ambiguity:
            raise InputError(
                f"From {self.title}, WL would tell a graph from its own copy. {self.ambiguity}"
            )


_known: WeakKeyDictionary[Structure, dict[Start, Array]] = WeakKeyDictionary()


# Each of these loads scipy.


def _triangles(structure: Structure) -> Work[Array]:
    from explorer.wl.triangles import triangle_counts

    return (yield from triangle_counts(structure))[:, np.newaxis]


def _cycles(structure: Structure) -> Work[Array]:
    from explorer.wl.walks import cycle_counts

    return cycle_counts(structure)


def _walks(structure: Structure) -> Work[Array]:
    from explorer.wl.walks import closed_walks

    return closed_walks(structure)


def _spectral(structure: Structure) -> Work[Array]:
    from explorer.wl.spectrum import eigenvectors

    return eigenvectors(structure, _EIGENVECTORS)


STARTS = {
    "triangles": Start("triangle counts", ("triangles",), _triangles),
    "cycles": Start("cycle counts", tuple(f"{size}-cycles" for size in range(3, 7)), _cycles),
    "walks": Start("closed walks", tuple(f"closed {size}-walks" for size in range(1, 9)), _walks),
    "spectral": Start(
        "eigenvectors",
        tuple(f"eigenvector {number + 1}" for number in range(_EIGENVECTORS)),
        _spectral,
        "The sign of an eigenvector is arbitrary, and so is the basis where an eigenvalue repeats.",
    ),
}


def structural_start(start: object, *graphs: Graph) -> Start | None:
    """The Start of this name, unless a graph has a node attribute that is called so."""
    if not isinstance(start, str) or any(start in graph.node_attributes for graph in graphs):
        return None
    return STARTS.get(start)


def start_choices(*graphs: Graph, comparable: bool) -> dict[str, str]:
    """What WL can start from in all these graphs. `comparable` leaves out the ambiguous."""
    names = graphs[0].node_attributes
    return {name: name for name in names if name in graphs[-1].node_attributes} | {
        name: start.title
        for name, start in STARTS.items()
        if structural_start(name, *graphs) and not (comparable and start.ambiguity)
    }
