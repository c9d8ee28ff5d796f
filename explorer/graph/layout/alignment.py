"""Turn a drawing the way a person would, and square it up if it is a grid."""

import numpy as np

from explorer.arrays import Ints
from explorer.compiled import compiled
from explorer.graph.layout.components import edge_count
from explorer.graph.layout.plane import Points, center, length, scaled, square


@compiled
def align(starts: Ints, neighbors: Ints, points: Points) -> bool:
    """Returns whether the nodes now lie on a square lattice."""
    radius = center(points)
    axes = 0j  # fourth powers of directions agree when the edges meet at right angles
    long_axis, farthest = 0j, 0j
    for node, point in enumerate(points):
        long_axis += point * point
        if square(point) > 1.001 * square(farthest):
            farthest = point
        for other in neighbors[starts[node] : starts[node + 1]]:
            direction = scaled(point - points[other], 1 / length(point - points[other]))
            axes += (direction * direction) * (direction * direction)
    squareness = length(axes) / (2 * edge_count(starts))
    is_long = length(long_axis) > 0.04 * len(points) * radius**2
    if squareness > 0.45:
        angle = np.arctan2(axes.imag, axes.real) / 4
        if is_long and np.cos(np.arctan2(long_axis.imag, long_axis.real) - 2 * angle) < 0:
            angle += np.pi / 2
    elif is_long:
        angle = np.arctan2(long_axis.imag, long_axis.real) / 2
    else:
        angle = np.arctan2(farthest.imag, farthest.real) - np.pi / 2
    turn = complex(np.cos(angle), -np.sin(angle))
    if (is_long or squareness > 0.45) and (points[0] * turn).real > 0:
        turn = -turn  # the first node on the left, as one reads
    for node in range(len(points)):
        points[node] *= turn
    return squareness > 0.45 and _snap(starts, neighbors, points)


@compiled
def _snap(starts: Ints, neighbors: Ints, points: Points) -> bool:
    """Make each edge a unit step along its nearer axis, if that works out for all of them."""
    snapped = np.empty(len(points), np.complex128)
    snapped[0], placed = 0j, 1
    for node in range(len(points)):
        for other in neighbors[starts[node] : starts[node + 1]]:
            edge = points[other] - points[node]
            flat = abs(edge.real) > abs(edge.imag)
            step = complex(np.sign(edge.real), 0) if flat else complex(0, np.sign(edge.imag))
            if other == placed:  # nodes are numbered in the order in which this loop meets them
                snapped[other] = snapped[node] + step
                placed += 1
            elif other > placed or snapped[other] != snapped[node] + step:
                return False
    if _has_repeats(snapped):
        return False
    for node in range(len(points)):
        points[node] = snapped[node]
    return True


@compiled
def _has_repeats(lattice_points: Points) -> bool:
    """By an open hash table, which compiles in a fraction of the time of a set or a sort."""
    table = np.empty(2 * len(lattice_points) + 1, np.int32)
    table[:] = -1
    for node, point in enumerate(lattice_points):
        offset = point - lattice_points[0]
        slot = (round(offset.real) * 73856093 ^ round(offset.imag) * 19349663) % len(table)
        while table[slot] >= 0:
            if square(lattice_points[table[slot]] - point) < 0.25:
                return True
            slot = (slot + 1) % len(table)
        table[slot] = node
    return False
