"""Which part of the drawing a picture shows."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Floats
from explorer.graph.geometry import corners

HEADER, FOOTER = 46, 42  # pixels kept clear for the legend's title and its key
_LEAST_MARGIN = 24
_LARGEST_RADIUS = 17.0
_LOOP_ROOM = 2.6  # radii from a node's center to beyond its self-loop
_WIDEST_SPACING = 110  # pixels between neighbors, so that a tiny graph is not blown up


@dataclass(frozen=True)
class Camera:
    width: int
    height: int
    x: float = 0.0  # the point of the drawing that is at the picture's center
    y: float = 0.0
    scale: float = 70.0  # pixels per unit
    has_legend: bool = True

    def to_pixels(self, positions: ArrayLike) -> Floats:
        return np.subtract(positions, (self.x, self.y)) * self._stretch + self._middle

    def to_drawing(self, pixels: ArrayLike) -> Floats:
        return np.subtract(pixels, self._middle) / self._stretch + (self.x, self.y)

    @property
    def clear_rows(self) -> tuple[int, int]:
        """The top and the bottom of what the legend leaves free."""
        return (HEADER, self.height - FOOTER) if self.has_legend else (0, self.height)

    def radius_for(self, spacing: float) -> float:
        """The radius of nodes that stand this far apart in the drawing."""
        return min(0.36 * spacing * self.scale, _LARGEST_RADIUS)

    def shows(self, positions: Floats) -> bool:
        """Whether all of these lie in the picture, clear of the legend."""
        if len(positions) == 0:
            return True
        (left, bottom), (right, top) = self.to_pixels(corners(positions))
        first, last = self.clear_rows
        return bool(0 < left <= right < self.width and first < top <= bottom < last)

    def fitted(self, positions: Floats, spacing: float) -> Camera:
        """Showing all of these, with room for nodes and their self-loops beside the legend."""
        if len(positions) == 0:
            return Camera(self.width, self.height, has_legend=self.has_legend)
        low, high = corners(positions)
        x, y = ((low + high) / 2).tolist()
        camera = replace(self, x=x, y=y, scale=_WIDEST_SPACING / spacing)
        size, extent = np.array([self.width, np.ptp(self.clear_rows)]), high - low + 1e-9
        for _ in range(3):  # the margin follows the nodes' size, which follows the scale
            margin = max(_LOOP_ROOM * camera.radius_for(spacing), _LEAST_MARGIN)
            scale = float((np.maximum(size - 2 * margin, 1) / extent).min())
            camera = replace(camera, scale=min(scale, _WIDEST_SPACING / spacing))
        return camera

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
