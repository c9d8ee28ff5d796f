"""WL and the stronger tests, on many graphs at once and checked against shuffled copies."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.arrays import Array, Ints
from explorer.errors import InputError
from explorer.wl.batch import GraphBatch, multiset_classes
from explorer.wl.comparison import MOST_NODES_FOR_2FWL, retold
from explorer.wl.labels import combined
from explorer.wl.starts import STARTS, Start
from explorer.wording import listed
from explorer.work import Work

MOST_FOR_MARKS = 2_000_000  # a graph's nodes, times its nodes and edges
_LARGEST_GROUP = 10  # graphs that need one color table: as much as so many of the largest
_STEPS_PER_BATCH = 300_000
_COPIES_IF_AMBIGUOUS = 3


@dataclass(frozen=True)
class Limit:
    sentence: str
    size: Callable[[Ints, Ints], Ints]  # from the numbers of nodes and edges
    most: int


@dataclass(frozen=True)
class Rung:
    """One test. It gives graphs the same class unless it separates them."""

    title: str
    about: str
    cost: str  # how its time grows, for n nodes and m edges
    classes: Callable[[GraphBatch, int], Work[Ints]]  # may stop once it has so many classes
    limit: Limit | None = None

    @property
    def full_title(self) -> str:
        return self.title if self.title.endswith("WL") else f"WL with {self.title.lower()}"


@dataclass(frozen=True, eq=False)
class Sorting:
    keys: Ints  # a class for each graph
    steady: Array  # for each graph, whether the test gave its shuffled copies its class


def _from_start(start: Start | None, graphs: GraphBatch, _: int) -> Work[Ints]:
    return (yield from (yield from _started(graphs, start)).wl_classes())


def _marks(graphs: GraphBatch, _: int) -> Work[Ints]:
    """WL once for each node, with that node marked. A graph is the multiset of the results."""
    marked = graphs.take(np.arange(len(graphs)).repeat(graphs.sizes))
    marks = np.zeros(len(marked.colors), dtype=np.int64)
    within = np.arange(len(marked)) - graphs.offsets[:-1].repeat(graphs.sizes)
    marks[marked.offsets[:-1] + within] = 1
    results = yield from marked.starting_also_from(marks).wl_classes()
    return multiset_classes(results, graphs.offsets)


def _2fwl(graphs: GraphBatch, enough: int) -> Work[Ints]:
    from explorer.wl.pair_refinement import pair_classes

    work = pair_classes(graphs.structure, len(graphs), graphs.colors, graphs.labels, enough)
    return (yield from work)[0]


LADDER = {
    "wl": Rung(
        "WL", "Colors nodes by their neighbors' colors.", "O(m log n)", partial(_from_start, None)
    ),
    "triangles": Rung(
        "Triangles",
        "WL, with each node starting from its number of triangles.",
        "O(m √m)",
        partial(_from_start, STARTS["triangles"]),
    ),
    "walks": Rung(
        "Walks",
        "WL, with each node starting from its numbers of closed walks of lengths 1 to 8.",
        "O(n m)",
        partial(_from_start, STARTS["walks"]),
    ),
    "marks": Rung(
        "Marks",
        "WL once for each node, with that node marked, as subgraph GNNs do.",
        "O(n m log n)",
        _marks,
        Limit(
            f"Marking each node takes graphs whose nodes × (nodes + edges) is up to "
            f"{MOST_FOR_MARKS:,}",
            lambda nodes, edges: nodes * (nodes + edges),
            MOST_FOR_MARKS,
        ),
    ),
    "2fwl": Rung(
        "2-FWL",
        "Colors pairs of nodes. It is as strong as 3-WL.",
        "O(n³) a round",
        _2fwl,
        Limit(
            f"2-FWL takes graphs of up to {MOST_NODES_FOR_2FWL} nodes",
            lambda nodes, _: nodes**2,
            MOST_NODES_FOR_2FWL**2,
        ),
    ),
}


def rung_named(test: object) -> Rung:
    if not isinstance(test, str) or test not in LADDER:
        raise InputError(f"There is no test '{test}'. Choose from: {listed(LADDER)}.")
    return LADDER[test]


def sort_graphs(
    graphs: GraphBatch, test: str, start: Start | None = None, within: Ints | None = None
) -> Work[Sorting]:
    """Graphs are compared only if they have the same number in `within`.

    Every test separates all that WL does, so it runs only on the graphs that WL leaves together.
    """
    rung = rung_named(test)
    first = yield from _checked(LADDER["wl"], graphs, start, len(graphs))
    groups = first.keys if within is None else combined(first.keys, within)
    finer, steady = np.zeros_like(groups), first.steady.copy()
    batches = [] if test == "wl" else list(_batches(graphs, groups, rung.limit))
    for done, members in enumerate(batches):
        told = {"message": f"Running the test: {rung.title}", "fraction": done / len(batches)}
        batch = yield from _started(graphs.take(members), start)
        finer[members] = yield from retold(rung.classes(batch, len(batch)), **told)
        # Only a claim needs the control, and most of the slow cases end without one.
        claimed = members[_is_split(groups[members], finer[members])]
        if len(claimed):
            enough = len(np.unique(finer[claimed]))
            control = yield from retold(_checked(rung, graphs.take(claimed), start, enough), **told)
            steady[claimed] &= control.steady
    return Sorting(combined(groups, finer), steady)


def _started(graphs: GraphBatch, start: Start | None) -> Work[GraphBatch]:
    if start is None:
        return graphs
    return graphs.starting_also_from((yield from start.colors(graphs.structure)))


def _checked(rung: Rung, graphs: GraphBatch, start: Start | None, enough: int) -> Work[Sorting]:
    copies = _COPIES_IF_AMBIGUOUS if start and start.ambiguity else 1
    every = yield from _started(graphs.with_shuffled_copies(copies), start)
    keys = (yield from rung.classes(every, enough)).reshape(1 + copies, -1)
    return Sorting(keys[0], (keys == keys[0]).all(axis=0))


def _is_split(groups: Ints, finer: Ints) -> Array:
    """For each graph, whether another of its group has another class."""
    groups = combined(groups)
    one = np.zeros(len(groups), dtype=np.int64)
    one[groups] = finer
    return np.isin(groups, groups[finer != one[groups]])


def _batches(graphs: GraphBatch, groups: Ints, limit: Limit | None) -> Iterator[Ints]:
    """Whole groups of two or more. For a test with a limit, a few at a time, all of one size."""
    shared = np.flatnonzero(np.bincount(groups)[groups] > 1)
    if limit is None or not len(shared):
        yield from [shared] if len(shared) else []
        return
    shared = shared[np.lexsort((groups[shared], graphs.sizes[shared]))]
    nodes, edges = graphs.sizes[shared], graphs.edge_counts[shared]
    steps = limit.size(nodes, edges)
    if steps[worst := steps.argmax()] > limit.most:
        raise InputError(
            f"{limit.sentence}, and one here has {nodes[worst]:,} nodes and {edges[worst]:,} edges."
        )
    if np.bincount(groups[shared], steps).max() > _LARGEST_GROUP * limit.most:
        raise InputError(
            f"{limit.sentence}, and at once no more than {_LARGEST_GROUP} of that size. "
            "Here too many look alike to WL."
        )
    firsts = np.flatnonzero(np.diff(groups[shared], prepend=-1))
    load = (steps.cumsum() - steps)[firsts] // _STEPS_PER_BATCH
    is_new = (np.diff(nodes[firsts]) != 0) | (np.diff(load) != 0)
    yield from np.split(shared, firsts[1:][is_new])
