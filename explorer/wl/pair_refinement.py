"""2-FWL, which is as strong as 3-WL: it colors ordered pairs of nodes.

The new color of (u, v) stands for its old color and the multiset, over all nodes w, of
(color of (u, w), color of (w, v)). A hash only suggests which pairs to compare, and the
multisets themselves decide, so the colors are exact.
"""

import numpy as np

from explorer.arrays import Array, Ints
from explorer.compiled import compiled
from explorer.graph.structure import Structure
from explorer.wl.labels import combined, first_equal
from explorer.work import Progress, Work

_TRIPLES_PER_STEP = 4_000_000


def pair_classes(
    union: Structure, graphs: int, colors: Ints, labels: Ints | None, enough: int
) -> Work[tuple[Ints, int]]:
    """A class for each of so many graphs of one size, by its pair colors; and the last round.

    It stops once there are `enough` classes. `labels` holds a small whole number for each edge.
    """
    if union.node_count == 0:
        return np.zeros(graphs, dtype=np.int64), 0
    pair_colors = _starting_pair_colors(union, graphs, colors, labels)
    depth = known = 0
    while True:
        in_order = np.sort(pair_colors.reshape(graphs, -1))
        classes = combined(first_equal(row.tobytes() for row in in_order))
        found = int(in_order[:, -1].max()) + 1
        if classes.max() + 1 >= enough or found == known:
            return classes, depth
        depth, known = depth + 1, found
        pair_colors = yield from _next_round(pair_colors, known, depth)


def _starting_pair_colors(union: Structure, graphs: int, colors: Ints, labels: Ints | None) -> Ints:
    """(graph, u, v) -> whether u is v, the labeled arrows between them, and their own colors."""
    count = union.node_count // graphs
    side, (source, target) = union.edges[:, 0] // count, union.edges.T % count
    arrows = np.zeros((graphs, count, count), dtype=np.int64)
    arrows[side, target, source] = 1 if labels is None else labels + 1
    if not union.directed:
        arrows = np.maximum(arrows, arrows.transpose(0, 2, 1))
    own, same = colors.reshape(graphs, count), np.eye(count, dtype=np.int64)
    parts = np.broadcast_arrays(
        same, arrows, arrows.transpose(0, 2, 1), own[:, :, None], own[:, None, :]
    )
    return combined(*(part.ravel() for part in parts)).astype(np.uint32).reshape(arrows.shape)


def _next_round(pair_colors: Ints, classes: int, depth: int) -> Work[Ints]:
    count = pair_colors.shape[1]
    rows = pair_colors.reshape(-1, count)
    columns = pair_colors.transpose(0, 2, 1).copy().reshape(-1, count)
    salts = _salts(classes)
    row_salts, column_salts = salts[0][rows], salts[1][columns]
    by_color = np.argsort(rows, axis=1).astype(np.uint32)
    table = np.full((2 * rows.size, 2), -1, dtype=np.int64)
    tally = np.zeros(classes, dtype=np.int32)
    new = np.empty_like(rows)
    total, step = 0, max(1, _TRIPLES_PER_STEP // count**2)
    for start in range(0, len(rows), step):
        yield Progress(f"2-FWL: round {depth}", start / len(rows))
        total = _recolor(
            (rows, columns, by_color),
            (row_salts, column_salts),
            (table, tally, new),
            start,
            min(start + step, len(rows)),
            total,
        )
    return new.reshape(pair_colors.shape)


def _salts(classes: int) -> Array:
    return np.random.default_rng(0).integers(2**32, size=(2, classes), dtype=np.uint32)


@compiled
def _recolor(
    old: tuple[Ints, Ints, Ints],
    salts: tuple[Ints, Ints],
    work: tuple[Ints, Ints, Ints],
    start: int,
    end: int,
    total: int,
) -> int:
    """Color the pairs of some rows. `table` holds a hash and a first pair for each new color."""
    (rows, columns, by_color), (row_salts, column_salts), (table, tally, new) = old, salts, work
    count = rows.shape[1]
    for u in range(start, end):
        for v in range(count):
            column = u - u % count + v
            mixed = np.uint64(rows[u, v])
            for w in range(count):
                mixed += np.uint64(row_salts[u, w]) * np.uint64(column_salts[column, w])
            key = np.int64(mixed >> np.uint64(1))
            slot = key % len(table)
            while table[slot, 0] >= 0:
                x, y = divmod(table[slot, 1], count)
                if (
                    table[slot, 0] == key
                    and rows[x, y] == rows[u, v]
                    and _same(rows, columns, by_color, tally, u, column, x, x - x % count + y)
                ):
                    new[u, v] = new[x, y]
                    break
                slot = (slot + 1) % len(table)
            else:
                table[slot, 0], table[slot, 1], new[u, v] = key, u * count + v, total
                total += 1
    return total


@compiled
def _same(
    rows: Ints, columns: Ints, by_color: Ints, tally: Ints, u: int, v: int, x: int, y: int
) -> bool:
    """Do (u, v) and (x, y) have equal multisets? Compared one color of (u, w) at a time."""
    count, run_start = rows.shape[1], 0
    for at in range(count):
        color = rows[u, by_color[u, at]]
        tally[columns[v, by_color[u, at]]] += 1
        tally[columns[y, by_color[x, at]]] -= 1
        same = color == rows[x, by_color[x, at]]
        if same and (at + 1 == count or rows[u, by_color[u, at + 1]] != color):
            for earlier in range(run_start, at + 1):
                same &= tally[columns[v, by_color[u, earlier]]] == 0
            run_start = at + 1
        if not same:
            tally[:] = 0
            return False
    return True
