"""How many of a collection's non-isomorphic pairs a test or a model separates."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from explorer.analysis.methods import Method
from explorer.arrays import Array, Ints
from explorer.graph.collection import Collection
from explorer.graph.structure import Structure
from explorer.wl.batch import GraphBatch, pairs_within
from explorer.wl.comparison import SEARCH_LIMIT
from explorer.wl.labels import combined
from explorer.wording import counted
from explorer.work import Work

MOST_FAILURES = 1000  # that are listed
_BREC = {  # its pairs, in their order (Wang and Zhang, 2023)
    "basic": 60,
    "regular": 50,
    "strongly regular": 50,
    "extension": 100,
    "CFI": 100,
    "4-vertex condition": 20,
    "distance-regular": 20,
}
# Most methods read no labels, so the exact search that tells their duplicates runs once for all.
_bare_shapes: WeakKeyDictionary[Structure, dict[bool, tuple[Ints, int]]] = WeakKeyDictionary()


class Tally(NamedTuple):
    pairs: int
    separated: int
    false_alarms: int


class Failure(NamedTuple):
    """Two different graphs that were not told apart, and the size of the larger."""

    first: int
    second: int
    nodes: int
    edges: int

    def __str__(self) -> str:
        sizes = f"{counted(self.nodes, 'node')}, {counted(self.edges, 'edge')}"
        return f"#{self.first} and #{self.second}: {sizes}"


@dataclass(frozen=True, eq=False, repr=False)
class Power:
    title: str
    about: str
    pairs: int  # that are not isomorphic, with the labels that were read
    separated: int
    false_alarms: int  # pairs told apart by what also tells a graph from its own copy
    reason: str | None  # for the false alarms
    duplicates: int  # isomorphic pairs, which nothing should separate
    undecided: int  # graphs on which the exact search gave up; they count as different
    categories: dict[str, Tally]
    failures: list[Failure]  # the smallest first

    @property
    def headline(self) -> str:
        return f"{self.separated:,} of {counted(self.pairs, 'pair')} separated"

    @property
    def sentence(self) -> str:
        told = [
            f"{self.title}, {self.about}, separates {self.separated:,} of "
            f"{counted(self.pairs, 'pair')} of different graphs."
        ]
        if self.false_alarms:
            verb = "is" if self.false_alarms == 1 else "are"
            told.append(
                f"{counted(self.false_alarms, 'false alarm')} {verb} not counted: it also tells "
                f"these graphs from their own shuffled copies. {self.reason}"
            )
        else:
            told.append("Shuffled copies raise no false alarm.")
        if self.duplicates:
            told.append(f"Left out: {counted(self.duplicates, 'pair')} of isomorphic graphs.")
        if self.undecided:
            told.append(
                f"The exact search gave up on {counted(self.undecided, 'graph')}, here taken as "
                "different from all others."
            )
        return " ".join(told)

    @property
    def by_category(self) -> str:
        counts = (f"{name} {c.separated}/{c.pairs}" for name, c in self.categories.items())
        return ", ".join(counts)

    @property
    def failures_caption(self) -> str:
        if len(self.failures) == MOST_FAILURES:
            return f"The {MOST_FAILURES:,} smallest pairs that it does not separate"
        return "Not separated, smallest first" if self.failures else ""

    def __repr__(self) -> str:
        return (
            f"<Power of {self.title}: {self.headline}, {counted(self.false_alarms, 'false alarm')}>"
        )


def is_brec(collection: Collection) -> bool:
    return collection.name.lower() == "brec" and len(collection) == 2 * sum(_BREC.values())


def measure_power(collection: Collection, method: Method) -> Work[Power]:
    """Over BREC's 400 pairs, or over all pairs of any other collection."""
    paired = is_brec(collection)
    within = np.arange(len(collection)) // 2 if paired else np.zeros(len(collection), np.int64)
    found = yield from method.judge(collection, within)
    graphs = GraphBatch.of(collection, found.colors, found.edge_labels)
    keys = combined(within, found.keys)
    is_bare = not found.colors.any() and found.edge_labels is None
    known = _bare_shapes.setdefault(collection.union.structure, {}) if is_bare else {}
    if paired not in known:
        known[paired] = yield from _shapes(graphs, within)
    shapes, undecided = known[paired]
    # The collection's own duplicates are a control too.
    is_split = np.bincount(shapes)[shapes] > np.bincount(both := combined(shapes, keys))[both]
    steady = found.steady & ~is_split

    def tally(among: Array) -> Tally:
        every, sound = pairs_within(within[among]), among & steady
        separated = pairs_within(within[sound]) - pairs_within(keys[sound])
        told_apart = every - pairs_within(keys[among])
        return Tally(every - pairs_within(shapes[among]), separated, told_apart - separated)

    total, categories = tally(np.ones(len(collection), dtype=bool)), {}
    if paired:
        kinds = np.arange(len(_BREC)).repeat(2 * np.array([*_BREC.values()]))
        categories = {name: tally(kinds == at) for at, name in enumerate(_BREC)}
    reason = found.reason or "It tells isomorphic graphs of the collection apart."
    return Power(
        found.title,
        found.about,
        *total,
        reason if total.false_alarms else None,
        pairs_within(shapes),
        undecided,
        categories,
        list(islice(failures(graphs, keys, shapes), MOST_FAILURES)),
    )


def failures(graphs: GraphBatch, keys: Ints, shapes: Ints) -> Iterator[Failure]:
    """The pairs with one key and two shapes, by the size of the larger graph."""
    shared = np.flatnonzero(np.bincount(keys)[keys] > 1)
    sizes, edges = graphs.sizes, graphs.edge_counts
    met: dict[int, dict[int, list[int]]] = {}
    for graph in shared[np.lexsort((edges[shared], sizes[shared]))].tolist():
        by_shape, own = met.setdefault(int(keys[graph]), {}), int(shapes[graph])
        for shape, others in by_shape.items():
            for other in others if shape != own else ():
                yield Failure(other, graph, int(sizes[graph]), int(edges[graph]))
        by_shape.setdefault(own, []).append(graph)


def _shapes(graphs: GraphBatch, within: Ints) -> Work[tuple[Ints, int]]:
    """A class for each graph, the same for isomorphic ones; and how many stayed undecided."""
    from explorer.wl.isomorphism import UNDECIDED, find_copies

    alike = combined(within, (yield from graphs.wl_classes()))
    shapes = np.arange(len(graphs))
    unsure = np.flatnonzero(np.bincount(alike)[alike] > 1)
    if not len(unsure):
        return shapes, 0
    some = graphs.take(unsure)
    some = some.starting_also_from(alike[unsure].repeat(some.sizes))
    firsts = yield from find_copies(
        some.structure, some.offsets, some.colors, SEARCH_LIMIT, some.labels
    )
    decided = firsts != UNDECIDED
    shapes[unsure[decided]] = unsure[firsts[decided]]
    return shapes, int((~decided).sum())
