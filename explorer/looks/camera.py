"""Which part of the drawing a picture shows."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Floats

HEADER, FOOTER = 46, 42  # pixels kept clear for the legend's title and its key
_MARGIN = 28
_WIDEST_SPACING = 110  # pixels between neighbors, so that a tiny graph is not blown up


@dataclass(frozen=True)
class Camera:
    width: int
    height: int
    x: float = 0.0  # the point of the drawing that is at the picture's center
    y: float = 0.0
    scale: float = 70.0  # pixels per unit

    def to_pixels(self, positions: ArrayLike) -> Floats:
        return np.subtract(positions, (self.x, self.y)) * self._stretch + self._middle

    def to_drawing(self, pixels: ArrayLike) -> Floats:
        return np.subtract(pixels, self._middle) / self._stretch + (self.x, self.y)

    def fitted(self, positions: Floats, spacing: float) -> Camera:
        if len(positions) == 0:
            return Camera(self.width, self.height)
        xs, ys = positions.T
        left, right, low, high = float(xs.min()), float(xs.max()), float(ys.min()), float(ys.max())
        scale = min(
            max(self.width - 4 * _MARGIN, 1) / max(right - left, 1e-9),
            max(self.height - HEADER - FOOTER - 2 * _MARGIN, 1) / max(high - low, 1e-9),
            _WIDEST_SPACING / spacing,
        )
        return replace(self, x=(left + right) / 2, y=(low + high) / 2, scale=scale)

    def panned(self, right: float, down: float) -> Camera:
        return replace(self, x=self.x - right / self.scale, y=self.y + down / self.scale)

    def zoomed(self, factor: float, pixel: Floats) -> Camera:
        """Zoomed so that what lies under this pixel stays there."""
        zoomed = replace(self, scale=self.scale * factor)
        return zoomed.panned(*(pixel - zoomed.to_pixels(self.to_drawing(pixel))).tolist())

    @property
    def _stretch(self) -> tuple[float, float]:
        return self.scale, -self.scale  # the drawing's y points up, the screen's down

    @property
    def _middle(self) -> tuple[float, float]:
        return self.width / 2, self.height / 2
