"""Nodes colored by their WL color in one round."""

import numpy as np

from explorer.arrays import Colors
from explorer.looks.colors import PALETTE_SIZE, palette, to_oklab
from explorer.looks.look import MOST_SWATCHES, Legend, Look, Swatch
from explorer.wl.refinement import Refinement
from explorer.wording import counted

_CLEARLY_DIFFERENT = 0.1  # a distance in Oklab


def wl_palette(refinement: Refinement) -> Colors:
    """A color for each WL color, clearly different from that of the class that it split from."""
    lab = to_oklab(palette())
    too_alike = np.linalg.norm(lab[:, None] - lab, axis=2) < _CLEARLY_DIFFERENT
    parent = refinement.parent
    slots = np.arange(len(parent)) % PALETTE_SIZE
    for _ in range(8):  # moving a color can bring it close to its own children
        clash = (parent >= 0) & too_alike[slots, slots[parent]]
        if not clash.any():
            break
        slots[clash] = (slots[clash] + 37) % PALETTE_SIZE
    return palette()[slots]


def wl_look(refinement: Refinement, depth: int) -> Look:
    colors, paints = refinement.colors(depth), wl_palette(refinement)
    sizes = np.bincount(colors)
    listed = np.arange(len(sizes))
    if len(sizes) > MOST_SWATCHES:
        listed = np.argsort(-sizes, kind="stable")[:MOST_SWATCHES]
    swatches = tuple(Swatch(str(color), paints[color], color) for color in listed.tolist())
    return Look(
        paints[colors],
        Legend(f"WL colors in round {depth:,}", swatches, len(sizes) - len(listed)),
        label=lambda node: str(colors[node]),
        describe=lambda node: f"color {colors[node]}, {counted(sizes[colors[node]], 'node')}",
        groups=colors,
    )
