"""Nodes' names beside them, wherever there is room."""

from collections.abc import Iterable

import numpy as np

from explorer.arrays import Floats
from explorer.looks.camera import Camera
from explorer.looks.shapes import Text
from explorer.looks.theme import Theme

_SIZE = 13
_HALF_HEIGHT = 9
_LONGEST = 24
_CELL = 3  # pixels: the grain of the map of what is taken


def place_names(
    names: Iterable[tuple[Floats, str]],
    obstacles: Floats,
    radius: float,
    camera: Camera,
    theme: Theme,
) -> list[Text]:
    """Set each name by its point, first come first served, clear of all others and the legend.

    The obstacles are the centers of discs that no name may cover.
    """
    taken = np.zeros((camera.height // _CELL + 1, camera.width // _CELL + 1), dtype=bool)
    rows, columns = taken.shape
    reach = np.linspace(-radius, radius, int(2 * radius / _CELL) + 2)
    cells = ((obstacles[:, :, None] + reach) // _CELL).astype(np.int64)
    xs, ys = np.clip(cells[:, 0], 0, columns - 1), np.clip(cells[:, 1], 0, rows - 1)
    taken[ys[:, :, None], xs[:, None, :]] = True
    backdrop = f"#c8{theme.canvas[1:]}"  # edges show faintly through it
    texts = []
    for point, name in names:
        name = " ".join(name[: 4 * _LONGEST].split())
        name = name if len(name) <= _LONGEST else f"{name[: _LONGEST - 1]}…"
        half = _SIZE * sum(map(_width, name)) / 2 + 3
        aside, below = radius + half + _CELL + 0.5, radius + _HALF_HEIGHT + _CELL + 0.5
        for right, down in ((0, below), (0, -below), (aside, 0), (-aside, 0)):
            x, y = float(point[0] + right), float(point[1] + down)
            top, bottom = y - _HALF_HEIGHT, y + _HALF_HEIGHT
            if down and 0 < x < camera.width:  # under a node at the side, it slides into view
                x = min(max(x, half), camera.width - half)
            if not half <= x <= camera.width - half:
                continue
            if top < camera.clear_rows[0] or bottom > camera.clear_rows[1]:
                continue
            box = taken[
                int(top // _CELL) : int(bottom // _CELL) + 1,
                int((x - half) // _CELL) : int((x + half) // _CELL) + 1,
            ]
            if not box.any():
                box[:] = True
                texts.append(Text(x, y, name, _SIZE, theme.text, backdrop))
                break
    return texts


def _width(letter: str) -> float:
    """In font sizes, generously: a scene is made without knowing the font."""
    if letter in "ijlI.,:;'|! ":
        return 0.36
    if letter in "mwMW@%…" or ord(letter) > 0x2000:
        return 1.05
    return 0.8 if letter.isupper() else 0.65
