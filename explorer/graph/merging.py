"""Repeated edges as one edge each: the one rule for every reader and every change of direction.

Counts and weights add up, labels are joined, and other numbers are averaged. No value depends on
the order of the rows. An edge that both of its ends list equally often and with the same weight is
not a repeat: it counts once.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.arrays import Array, Bools, Floats, Ints
from explorer.graph.columns import TEXT, as_text, blank, is_missing, is_text, parse_column
from explorer.graph.structure import edge_keys
from explorer.wording import listed

WEIGHT = "weight"
COUNT = "count"  # how many edges of the source an edge stands for
_BETWEEN_LABELS = " | "
_NUMBERED_LABEL = re.compile(
    r"(?i:(.*[ _])?(label|type|kind|class|category|relation|bond|id|key)( \d+)?)|.*[a-z](Id|Type)"
)
_SIDES = (" (forward)", " (backward)")


@dataclass(frozen=True, eq=False)
class Merged:
    edges: Ints  # each as it was first listed
    columns: Mapping[str, Array]
    remarks: tuple[str, ...] = ()


def one_way_names(name: str) -> tuple[str, str]:
    """The attributes with an undirected edge's values from its first end, and from its second.

    They are filled only where the two differ.
    """
    return name + _SIDES[0], name + _SIDES[1]


def is_one_way(name: str) -> bool:
    """Such an attribute depends on which end comes first, so it says nothing of the edge alone."""
    return name.endswith(_SIDES)


def one_way_values(columns: Mapping[str, Array], edges: Ints, is_back: Bools) -> dict[str, Array]:
    """The attributes of these edges, each as it is in the direction in which it is taken."""
    values = {name: column[edges] for name, column in columns.items()}
    for name in columns:
        if name in values and all(key in values for key in one_way_names(name)):
            forward, backward = (values.pop(key) for key in one_way_names(name))
            parts = [values[name], forward, backward]
            both, *sides = map(as_text, parts) if any(map(is_text, parts)) else parts
            own = np.where(is_back, *reversed(sides))
            column = np.where(is_missing(own), both, own)
            was_joined = is_text(column) and not is_text(forward)
            values[name] = parse_column(column) if was_joined else column
    return values


def merge_edges(
    pairs: Ints, columns: Mapping[str, Array], directed: bool, mirrored: bool = False
) -> Merged:
    """`mirrored` says that the two directions are one edge even where their weights differ."""
    keys = edge_keys(pairs, directed)
    if np.diff(np.sort(keys)).all():
        return Merged(pairs, columns)
    repeats = _Repeats(pairs, keys)
    tally = COUNT
    while tally in columns and is_text(columns[tally]):
        tally = f"edge {tally}"
    counts = np.nan_to_num(columns[tally], nan=1) if tally in columns else np.ones(len(pairs))
    added = {
        name: column
        for name, column in {**columns, tally: counts}.items()
        if name.lower() in (WEIGHT, tally) and not is_text(column)
    }
    totals = {name: repeats.totals(column) for name, column in added.items()}
    is_once = np.all([_same(*sides.T) for sides in totals.values()], axis=0) | mirrored

    merged: dict[str, Array] = {}
    one_way: dict[str, Array] = {}
    averaged = []
    for name, column in {**columns, **added}.items():
        if name in added:
            sides, groups = totals[name], np.arange(totals[name].size) // 2
            total, present = _sums(sides.ravel(), groups, repeats.count)
            values = total / np.where(is_once, present.clip(1), 1)
            keeps_sides = mirrored
        else:
            is_label = is_text(column) or _NUMBERED_LABEL.fullmatch(name) is not None
            part = column[repeats.rows]
            values, differs = _combined(part, repeats.slots // 2, repeats.count, is_label)
            keeps_sides = differs and (mirrored or not is_label)
            if keeps_sides:
                sides = _combined(part, repeats.slots, 2 * repeats.count, is_label)[0]
            if differs and not is_label:
                averaged.append(name)
        merged[name] = repeats.filled(column[repeats.kept], values)
        if keeps_sides:
            one_way |= repeats.one_way_columns(name, sides.reshape(-1, 2))
    if tally not in columns and np.ptp(merged[tally]) == 0:  # it tells no edge from another
        del merged[tally]
    return Merged(pairs[repeats.kept], merged | one_way, _remarks(averaged, one_way))


class _Repeats:
    """The rows that share their edge with another row. Those edges are the groups."""

    def __init__(self, pairs: Ints, keys: Ints) -> None:
        order = np.argsort(keys)
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        firsts, sizes = np.minimum.reduceat(order, starts), np.diff(starts, append=len(keys))
        is_first = np.zeros(len(keys), dtype=bool)
        is_first[firsts] = True
        self.kept = np.flatnonzero(is_first)
        self.rows = order[np.repeat(sizes > 1, sizes)]
        firsts, sizes = firsts[sizes > 1], sizes[sizes > 1]
        self.count = len(firsts)
        self.edges = is_first.cumsum()[firsts] - 1  # each group's place among the kept rows
        sources = pairs[:, 0]
        is_backward = sources[self.rows] != np.repeat(sources[firsts], sizes)
        # Group g has slot 2g for the direction of its first row, and 2g + 1 for the other.
        self.slots = np.repeat(2 * np.arange(self.count), sizes) + is_backward

    def totals(self, column: Floats) -> Floats:
        """Each group's sum in either direction: (groups, 2), NaN where there is no value."""
        return _sums(column[self.rows], self.slots, 2 * self.count)[0].reshape(-1, 2)

    def filled(self, column: Array, values: Array) -> Array:
        """A column of the kept rows, with these values for the groups."""
        column = as_text(column) if is_text(values) else column
        column[self.edges] = values
        return column

    def one_way_columns(self, name: str, sides: Array) -> dict[str, Array]:
        differs = ~is_missing(sides).any(axis=1) & ~_same(*sides.T)
        if not differs.any():
            return {}
        sides = np.where(differs[:, None], sides, blank(sides, 1))
        return {
            key: self.filled(blank(side, len(self.kept)), side)
            for key, side in zip(one_way_names(name), sides.T, strict=True)
        }


def _same(first: Array, second: Array) -> Bools:
    """Fractions may differ by what a 32-bit number rounds away."""
    if is_text(first):
        return np.asarray(first == second)
    is_whole = (first == first.round()) & (second == second.round())
    is_close = np.isclose(first, second, rtol=1e-6, atol=0, equal_nan=True)
    return np.where(is_whole, first == second, is_close)


def _sums(values: Floats, groups: Ints, count: int) -> tuple[Floats, Ints]:
    """Each group's sum, NaN if it has no value, and how many values it has."""
    if (missing := np.isnan(values)).any():
        values, groups = values[~missing], groups[~missing]
    sizes = np.bincount(groups, minlength=count)
    if sizes.max() > 2 and (values != values.round()).any():  # rounding would depend on the order
        order = np.argsort(values)
        values, groups = values[order], groups[order]
    return np.where(sizes > 0, np.bincount(groups, values, count), np.nan), sizes


def _combined(values: Array, groups: Ints, count: int, is_label: bool) -> tuple[Array, bool]:
    """A value for each group, and whether any group had several different ones."""
    if (missing := is_missing(values)).any():
        values, groups = values[~missing], groups[~missing]
    combined = blank(values, count)
    combined[groups] = values
    is_mixed = np.zeros(count, dtype=bool)
    is_mixed[groups[values != combined[groups]]] = True
    if not is_mixed.any():
        return combined, False
    values, groups = values[is_mixed[groups]], groups[is_mixed[groups]]
    if is_label:
        combined = as_text(combined)
        combined[is_mixed] = _joined(values, groups)
    else:
        sums, sizes = _sums(values, groups, count)
        combined[is_mixed] = sums[is_mixed] / sizes[is_mixed]
    return combined, True


def _joined(labels: Array, groups: Ints) -> Array:
    """Each group's different labels, sorted. Labels joined before are taken apart first."""
    order = np.argsort(groups, kind="stable")
    texts = as_text(labels)[order].tolist()
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1)).tolist()
    mark = _BETWEEN_LABELS
    lines = [mark.join(texts[start:end]) for start, end in pairwise([*starts, len(texts)])]
    tidy = {line: mark.join(sorted(set(line.split(mark)))) for line in set(lines)}
    return np.array([tidy[line] for line in lines], dtype=TEXT)


def _remarks(averaged: list[str], one_way: Mapping[str, Array]) -> tuple[str, ...]:
    remarks = []
    if averaged:
        remarks.append(f"a merged edge has the mean of its values of {listed(averaged)}")
    if one_way:
        remarks.append(f"values that differ by direction are in {listed(one_way)}")
    return tuple(remarks)
