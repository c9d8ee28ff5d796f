"""WL on a collection: which graphs it tells apart, round by round, and which it never does."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import numpy as np

from explorer.arrays import Ints
from explorer.graph.collection import Collection
from explorer.wl.comparison import SEARCH_LIMIT
from explorer.wl.coverage import labels_given, labels_left_out, with_labels
from explorer.wl.labels import codes_of, pieces
from explorer.wl.refinement import Refinement, refine
from explorer.wl.starts import structural_start
from explorer.wording import counted, listed
from explorer.work import Progress, Work

_ROWS_PER_STEP = 10_000


@dataclass(frozen=True, eq=False)
class Census:
    collection: Collection
    start: str | None
    nodes: Refinement  # of the union
    graphs: Refinement  # one "color" per graph: equal where the histograms are equal
    unseparated_pairs: list[int]  # by round
    edges: str | None = None

    @property
    def distinct_graphs(self) -> list[int]:
        """By round, how many different histograms there are."""
        return self.graphs.classes

    def groups(self, depth: int | None = None) -> list[Ints]:
        """The sets of graphs that share a histogram, largest first; by default, for good."""
        colors = self.graphs.last_colors if depth is None else self.graphs.colors(depth)
        shared = np.flatnonzero(np.bincount(colors)[colors] > 1)
        shared = shared[np.argsort(colors[shared], kind="stable")]
        groups = np.split(shared, np.flatnonzero(np.diff(colors[shared])) + 1)
        return sorted(filter(len, groups), key=lambda group: (-len(group), group[0]))

    def sentence(self, depth: int) -> str:
        at = min(depth, self.graphs.rounds)
        pairs = self.unseparated_pairs[at]
        return (
            f"In round {depth:,}, WL sees {self.distinct_graphs[at]:,} distinct among "
            f"{counted(len(self.collection), 'graph')}, and leaves "
            f"{counted(pairs, 'pair') if pairs else 'no pair'} unseparated."
        )


@dataclass(frozen=True)
class Lookalikes:
    """Graphs that WL never separates, sorted by an exact search into sets of true copies."""

    copies: tuple[tuple[int, ...], ...]  # the same graph within a set, labels and all
    undecided: tuple[int, ...]  # the graphs on which the search reached its limit
    # For each set, a number from 0 upward. Sets share it if they differ only in labels that WL
    # was not given.
    shapes: tuple[int, ...]

    @property
    def duplicate_pairs(self) -> int:
        return sum(_pairs(len(copies)) for copies in self.copies)

    @property
    def relabeled_pairs(self) -> int:
        """The pairs that differ only in labels that WL was not given."""
        sizes: Counter[int] = Counter()
        for shape, copies in zip(self.shapes, self.copies, strict=True):
            sizes[shape] += len(copies)
        return sum(map(_pairs, sizes.values())) - self.duplicate_pairs

    @property
    def fooled_pairs(self) -> int:
        return _pairs(sum(map(len, self.copies))) - self.duplicate_pairs - self.relabeled_pairs

    @property
    def undecided_pairs(self) -> int:
        decided = sum(map(len, self.copies))
        return _pairs(decided + len(self.undecided)) - _pairs(decided)

    @property
    def members(self) -> list[int]:
        """The most different first, so that the first two are a fooled pair if any is."""
        new_shapes = [self.copies[at][0] for at in np.unique(self.shapes, return_index=True)[1]]
        firsts = [copies[0] for copies in self.copies]
        others = [at for copies in self.copies for at in copies[1:]]
        return list(dict.fromkeys([*new_shapes, *firsts, *others, *self.undecided]))

    def text(self, unequal: str = "≠", alike: str = "≈") -> str:
        """'#3 = #8 ≈ #9 ≠ #20', where = is the same graph, and ≈ the same but for labels."""
        by_shape = defaultdict(list)
        for shape, copies in zip(self.shapes, self.copies, strict=True):
            by_shape[shape].append(" = ".join(f"#{index}" for index in copies))
        text = f" {unequal} ".join(f" {alike} ".join(sets) for sets in by_shape.values())
        undecided = listed(f"#{index}" for index in self.undecided)
        return f"{text}; undecided: {undecided}" if self.undecided else text


def take_census(
    collection: Collection, start: str | None = None, edges: str | None = None
) -> Work[Census]:
    """A graph's histogram changes only by the colors born in a round, so only those are read."""
    if made := structural_start(start, collection.union):
        made.check_comparable()
    nodes = yield from refine(collection.union, start=start, edges=edges)
    rounds, owners, entries = _births_by_graph(collection, nodes)
    changes = np.diff(rounds, prepend=-1, append=-1) | np.diff(owners, prepend=-1, append=-1)
    bounds = np.flatnonzero(changes)
    depths, histograms = rounds[bounds[:-1]].tolist(), pieces(entries.ravel(), 2 * bounds)
    rows = zip(depths, owners[bounds[:-1]].tolist(), histograms, strict=True)

    colors, sizes, parent, born = [0] * len(collection), [len(collection)], [-1], [0]
    parted = np.zeros(nodes.rounds + 1, dtype=np.int64)  # pairs of graphs, by round
    read = 0
    for depth, rows_of_round in groupby(rows, itemgetter(0)):
        parts = defaultdict(list)
        for _, graph, histogram in rows_of_round:
            parts[colors[graph], histogram].append(graph)
            if (read := read + 1) % _ROWS_PER_STEP == 0:
                yield Progress("Comparing histograms", read / len(depths))
        for (old, _), members in parts.items():
            if len(members) < sizes[old]:  # whoever is left keeps the color
                sizes[old] -= len(members)
                parted[depth] += len(members) * sizes[old]
                for graph in members:
                    colors[graph] = len(sizes)
                sizes.append(len(members))
                parent.append(old if depth else -1)
                born.append(depth)
    graphs = Refinement(np.array(colors), np.array(parent), np.array(born), nodes.rounds, True)
    unseparated = _pairs(len(collection)) - np.cumsum(parted)
    return Census(collection, start, nodes, graphs, unseparated.tolist(), edges)


def _births_by_graph(collection: Collection, nodes: Refinement) -> tuple[Ints, Ints, Ints]:
    """Rows of round, graph and (color, its nodes in that graph at birth), sorted in that order."""
    owners, colors = collection.graph_index, nodes.last_colors.astype(np.int64)
    keys = [np.empty(0, dtype=np.int64)]
    while len(colors):  # a new color has at most half its parent's nodes: log n passes
        keys.append(colors * len(collection) + owners)
        colors = nodes.parent[colors].astype(np.int64)
        owners, colors = owners[colors >= 0], colors[colors >= 0]
    distinct, counts = np.unique(np.concatenate(keys), return_counts=True)
    colors, owners = np.divmod(distinct, len(collection))
    order = np.lexsort((owners, nodes.born[colors]))
    return nodes.born[colors[order]], owners[order], np.c_[colors, counts][order]


def sort_lookalikes(census: Census, limit: int = SEARCH_LIMIT) -> Work[list[Lookalikes]]:
    """Tell true duplicates from fooled pairs, in each of `census.groups()`."""
    from explorer.wl.isomorphism import UNDECIDED, find_copies

    groups = census.groups()
    if not groups:
        return []
    union, offsets = census.collection.union, census.collection.offsets
    colors, codes = census.nodes.last_colors, codes_of(census.nodes.edge_labels)
    shapes = firsts = yield from find_copies(union.structure, offsets, colors, limit, codes, True)
    if left_out := labels_left_out(union, census.start, census.edges):
        full = with_labels(
            union, colors, labels_given(union, census.start, census.edges) + left_out
        )
        firsts = yield from find_copies(full.structure, offsets, full.colors, limit, full.labels)
    is_decided = (shapes != UNDECIDED) & (firsts != UNDECIDED)
    results = []
    for group in groups:
        sets: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        decided = group[is_decided[group]]
        for index, shape, first in zip(
            decided.tolist(), shapes[decided].tolist(), firsts[decided].tolist(), strict=True
        ):
            sets[shape][first].append(index)
        results.append(
            Lookalikes(
                tuple(tuple(copies) for alike in sets.values() for copies in alike.values()),
                tuple(group[~is_decided[group]].tolist()),
                tuple(number for number, alike in enumerate(sets.values()) for _ in alike),
            )
        )
    return results


def lookalikes_sentence(groups: list[Lookalikes]) -> str:
    if not groups:
        return "WL tells every graph from every other."
    duplicates = sum(group.duplicate_pairs for group in groups)
    fooled = sum(group.fooled_pairs for group in groups)
    undecided = sum(group.undecided_pairs for group in groups)
    relabeled = sum(group.relabeled_pairs for group in groups)
    in_labels = f"{relabeled:,} that differ only in labels that it was not given, "
    sentence = (
        f"WL never separates {counted(duplicates + relabeled + fooled + undecided, 'pair')}: "
        f"{duplicates:,} of true duplicates, {in_labels if relabeled else ''}"
        f"and {fooled:,} of different graphs that fool it."
    )
    if undecided:
        sentence += f" The search reached its limit on {undecided:,} more."
    return sentence


def _pairs(count: int) -> int:
    return count * (count - 1) // 2
