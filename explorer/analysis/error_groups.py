"""Where a model errs: its held-out examples in groups, by something that each of them has."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.arrays import Array, Floats, Ints
from explorer.graph.graph import Graph

_MOST_GROUPS = 6
_FARTHEST = 5  # hops
_FEWEST_TO_JUDGE = 10
_CLEAR = 3.0  # standard errors: more than the usual two, since the worst of many groups is picked


@dataclass(frozen=True, eq=False)
class ErrorGroups:
    """No group is empty."""

    names: tuple[str, ...]
    members: tuple[Ints, ...]  # nodes, or graphs
    errors: tuple[Floats, ...]  # each member's: 1 for a wrong class, or the absolute error

    @classmethod
    def of(cls, names: list[str], groups: Ints, examples: Ints, errors: Floats) -> ErrorGroups:
        """`groups` and `errors` have an entry for each of the examples."""
        used = np.unique(groups).tolist()
        return cls(
            tuple(names[group] for group in used),
            tuple(examples[groups == group] for group in used),
            tuple(errors[groups == group] for group in used),
        )

    @property
    def means(self) -> Floats:
        return np.array([errors.mean() for errors in self.errors])

    @property
    def overall(self) -> float:
        return float(np.concatenate(self.errors).mean())

    @property
    def can_be_judged(self) -> bool:
        total = sum(map(len, self.errors))
        return any(
            _FEWEST_TO_JUDGE <= len(each) <= total - _FEWEST_TO_JUDGE for each in self.errors
        )

    def others(self, group: int) -> Floats:
        """The errors in all other groups."""
        return np.concatenate([np.empty(0), *self.errors[:group], *self.errors[group + 1 :]])

    def excess(self, group: int) -> float:
        """The share of all error that would go if this group did as well as the others.

        0 unless it does worse by more than chance would explain.
        """
        own, others = self.errors[group], self.others(group)
        if min(len(own), len(others)) < _FEWEST_TO_JUDGE:
            return 0.0
        both, gap = np.r_[own, others], own.mean() - others.mean()
        noise = both.std() * np.sqrt(1 / len(own) + 1 / len(others))
        return float(gap * len(own) / both.sum()) if gap > _CLEAR * noise else 0.0


def count_groups(counts: Ints) -> tuple[list[str], Ints]:
    """Whole numbers, such as degrees, in ranges with about as many members each."""
    shares = np.arange(_MOST_GROUPS) / _MOST_GROUPS
    starts = np.unique(counts)
    if len(starts) > _MOST_GROUPS:
        starts = np.unique([*np.quantile(counts, shares, method="higher"), starts[1]])
    bounds = pairwise([*starts.tolist(), int(counts.max()) + 1])
    names = [f"{low}" if end == low + 1 else f"{low}–{end - 1}" for low, end in bounds]
    return names, np.searchsorted(starts, counts, side="right") - 1


def share_groups(shares: Floats) -> tuple[list[str], Ints]:
    """Shares from 0 to 1, with a last group for NaN."""
    names = ["0", "<½", "½", ">½", "1", "n/a"]
    conditions = [shares == 0, shares < 0.5, shares == 0.5, shares < 1, shares == 1]
    return names, np.select(conditions, list(range(5)), default=5)


def distance_groups(hops: Array) -> tuple[list[str], Ints]:
    """Hops, with a last group for infinity."""
    names = [*map(str, range(_FARTHEST)), f"{_FARTHEST}+", "∞"]
    return names, np.where(np.isinf(hops), _FARTHEST + 1, np.minimum(hops, _FARTHEST)).astype(int)


def hops_from(graph: Graph, sources: Ints) -> Floats:
    """How many edges a message travels from the nearest source to each node."""
    from scipy.sparse.csgraph import dijkstra

    return dijkstra(graph.structure.outgoing, indices=sources, unweighted=True, min_only=True)
