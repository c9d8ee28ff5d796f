"""What lies under the pointer."""

import numpy as np

from explorer.arrays import Bools, Floats, Ints
from explorer.looks.camera import Camera
from explorer.looks.shapes import along, link_curves

_SLACK = 5.0  # pixels by which the pointer may miss


def node_at(positions: Floats, camera: Camera, radius: float, pixel: Floats) -> int | None:
    if len(positions) == 0:
        return None
    x, y = camera.to_drawing(pixel)
    squares = (positions[:, 0] - x) ** 2 + (positions[:, 1] - y) ** 2
    nearest = int(squares.argmin())
    return nearest if np.sqrt(squares[nearest]) * camera.scale <= radius + _SLACK else None


def link_at(points: Floats, pairs: Ints, bent: Bools, radius: float, pixel: Floats) -> int | None:
    """The edge or arrow that passes the pixel, as `link_curves` draws it."""
    if len(pairs) == 0:
        return None
    controls = link_curves(points, pairs, bent, radius)
    stops = np.stack([along(controls, share) for share in np.linspace(0, 1, 7)], axis=1) - pixel
    start, step = stops[:, :-1], np.diff(stops, axis=1)
    share = np.clip(-(start * step).sum(axis=2) / np.maximum((step**2).sum(axis=2), 1e-9), 0, 1)
    distances = np.linalg.norm(start + share[..., None] * step, axis=2).min(axis=1)
    nearest = int(distances.argmin())
    return nearest if distances[nearest] <= _SLACK else None
