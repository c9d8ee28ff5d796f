"""Move nodes off each other and off foreign edges, and undo crossings where that is cheap.

A random search over a cost of the kind that Davidson and Harel (1996) proposed.
"""

from typing import NamedTuple

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.compiled import compiled
from explorer.graph.layout.plane import Points, length, scaled, square

_NODE_ROOM, _NODE_WEIGHT = 0.9, 30.0
_EDGE_ROOM, _EDGE_WEIGHT = 0.42, 25.0


class Placement(NamedTuple):
    points: Points
    hops: Floats
    unit: float  # the length of a hop on paper
    edges: Ints
    crossing: float  # the cost of one


def cost_of_drawing(placement: Placement) -> float:
    return sum(_totals(placement))


def faults_of_drawing(placement: Placement) -> float:
    return _totals(placement)[1]


def tidy(placement: Placement, sweeps: int) -> bool:
    """Returns whether there was anything to tidy."""
    if faults_of_drawing(placement) < 1e-3:
        return False
    for sweep in range(sweeps):
        left = 1 - sweep / sweeps
        _sweep(
            placement, placement.unit * (0.02 + 2 * left**3), min(placement.crossing, 0.4) * left**3
        )
    return True


@compiled
def _totals(placement: Placement) -> tuple[float, float]:
    stress = faults = 0.0
    for node, point in enumerate(placement.points):
        stress += _stress(placement, node, point)
        faults += _faults(placement, node, point, np.inf)
    return stress, faults / 2


@compiled
def _sweep(placement: Placement, reach: float, heat: float) -> None:
    for node, point in enumerate(placement.points):
        cost = _stress(placement, node, point) + _faults(placement, node, point, np.inf)
        for attempt in range(6):
            draw = complex(np.random.random() - 0.5, np.random.random() - 0.5)  # noqa: NPY002
            trial = placement.points[node] + scaled(draw, 2 * reach / (1 + attempt))
            allowed = cost - heat * np.log(np.random.random())  # noqa: NPY002
            new_cost = _stress(placement, node, trial)
            new_cost += _faults(placement, node, trial, allowed - new_cost)
            if new_cost < allowed:
                placement.points[node], cost = trial, new_cost


@compiled
def _stress(placement: Placement, node: int, point: complex) -> float:
    total = 0.0
    for other, place in enumerate(placement.points):
        if other != node:
            total += (
                length(point - place) / (placement.unit * placement.hops[node, other]) - 1
            ) ** 2
    return total


@compiled
def _faults(placement: Placement, node: int, point: complex, enough: float) -> float:
    """The cost of what the node and its edges would touch or cross, were it at this point."""
    points, edges, total = placement.points, placement.edges, 0.0
    for other, place in enumerate(points):
        if other != node and square(point - place) < _NODE_ROOM**2:
            total += _NODE_WEIGHT * (_NODE_ROOM - length(point - place)) ** 2
    for edge in range(len(edges)):
        a, b = edges[edge, 0], edges[edge, 1]
        if node != a and node != b:
            total += _touch(point, points[a], points[b])
    for neighbor, end in enumerate(points):
        if total > enough:
            break
        if placement.hops[node, neighbor] != 1:
            continue
        for other, place in enumerate(points):
            if other != node and other != neighbor:
                total += _touch(place, point, end)
        crossings = 0
        for edge in range(len(edges) if placement.crossing else 0):
            a, b = edges[edge, 0], edges[edge, 1]
            crossings += (
                (_side(point, end, points[a]) * _side(point, end, points[b]) < -1e-12)
                & (_side(points[a], points[b], point) * _side(points[a], points[b], end) < -1e-12)
                & (a != node)
                & (b != node)
            )
        total += placement.crossing * crossings
    return total


@compiled
def _side(start: complex, end: complex, point: complex) -> float:
    """Twice the triangle's area: positive when the point lies to the left of the line."""
    return ((end - start).conjugate() * (point - start)).imag


@compiled
def _touch(point: complex, start: complex, end: complex) -> float:
    relative, span = (end - start).conjugate() * (point - start), square(end - start)
    if relative.imag**2 >= _EDGE_ROOM**2 * span or not 0 < relative.real < span:
        return 0.0
    return _EDGE_WEIGHT * (_EDGE_ROOM - abs(relative.imag) / np.sqrt(span)) ** 2
