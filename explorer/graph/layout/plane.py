"""Inside this package a point is a complex number, so that turning is multiplying."""

import numpy as np
from numpy.typing import NDArray

from explorer.compiled import compiled

type Points = NDArray[np.complex128]


@compiled
def square(vector: complex) -> float:
    return vector.real * vector.real + vector.imag * vector.imag


@compiled
def length(vector: complex) -> float:
    """Several times quicker than `abs`, and never zero, so that it can divide."""
    return np.sqrt(square(vector) + 1e-18)


@compiled
def scaled(vector: complex, factor: float) -> complex:
    """Numba's own product first makes the factor complex, which doubles the work."""
    return complex(vector.real * factor, vector.imag * factor)


@compiled
def center(points: Points) -> float:
    """Move the mean to the origin, and return the root mean square distance from it."""
    mean, total = 0j, 0.0
    for point in points:
        mean += scaled(point, 1 / len(points))
    for node in range(len(points)):
        points[node] -= mean
        total += square(points[node])
    return np.sqrt(total / len(points))


@compiled
def separate(points: Points, closest: float, passes: int) -> None:
    """Push apart the nodes that are nearer than `closest`, found through a hashed grid."""
    mask = 15
    while mask < 2 * len(points):
        mask = 2 * mask + 1
    row = int(np.sqrt(mask)) + 2
    latest = np.empty(mask + 1, np.int32)  # each cell's nodes are a linked list
    earlier = np.empty(len(points), np.int32)
    for _ in range(passes):
        latest[:] = -1
        crowded = False
        for node in range(len(points)):
            # Cells are twice `closest` wide, so the four about the nearest corner suffice.
            x, y = points[node].real / (2 * closest), points[node].imag / (2 * closest)
            corner = int(np.floor(x - 0.5)) + row * int(np.floor(y - 0.5))
            for cell in (corner, corner + 1, corner + row, corner + row + 1):
                other, patience = latest[cell & mask], 24  # a pile must not take quadratic time
                while other >= 0 and patience:
                    apart = points[node] - points[other]
                    if square(apart) < 0.9 * closest * closest:
                        crowded = True
                        apart += complex(1e-6, 1e-6 * (node % 7 - 3))
                        push = scaled(apart, 0.6 * (closest / length(apart) - 1))
                        points[node] += push
                        points[other] -= push
                    other, patience = earlier[other], patience - 1
            cell = (int(np.floor(x)) + row * int(np.floor(y))) & mask
            earlier[node], latest[cell] = latest[cell], node
        if not crowded:
            return
