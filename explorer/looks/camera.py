"""Which part of the drawing a picture shows, and how large."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Floats
from explorer.graph.geometry import corners

HEADER, FOOTER = 52, 40  # pixels kept clear for the legend's title, and for a key of one row
KEY_ROW = 26  # for each further row of the key
COLOR_ROW = 18  # between two rows of colors, which share the footer
PLAIN_RADIUS = 17.0  # the largest, in a picture of the plain size
_PLAIN_AREA, _MOST_GROWTH = 880 * 560, 2.0
_PLAIN_SCALE = 70.0
_LEAST_MARGIN = 24
_LOOP_ROOM = 2.6  # radii from a node's center to beyond its self-loop
_WIDEST_SPACING = 110  # pixels between neighbors, so that a tiny graph is not blown up
_PLAIN_SHARE, _LARGEST_SHARE = 0.36, 0.45  # a node's radius, of the way to its nearest neighbor


@dataclass(frozen=True)
class Camera:
    width: int
    height: int
    x: float = 0.0  # the point of the drawing that is at the picture's center
    y: float = 0.0
    scale: float = _PLAIN_SCALE  # pixels per unit
    has_title: bool = True
    key_rows: int = 1  # 0 for no key, 2 for one that also explains the edges
    magnification: float = 1.0  # of nodes, lines, text and legend
    node_size: float = 1.0  # of the nodes alone, as a look asks
    uncropped_area: int | None = None  # cropping changes the size of nothing that it leaves

    def to_pixels(self, positions: ArrayLike) -> Floats:
        return np.subtract(positions, (self.x, self.y)) * self._stretch + self._middle

    def to_drawing(self, pixels: ArrayLike) -> Floats:
        return np.subtract(pixels, self._middle) / self._stretch + (self.x, self.y)

    @property
    def area(self) -> int:
        return self.uncropped_area or self.width * self.height

    @property
    def clear_rows(self) -> tuple[int, int]:
        """The top and the bottom of what the legend leaves to the drawing."""
        header = HEADER if self.has_title else 0
        footer = FOOTER + KEY_ROW * (self.key_rows - 1) if self.key_rows else 0
        return round(header * self.magnification), self.height - round(footer * self.magnification)

    def radius_for(self, spacing: float) -> float:
        """The radius of nodes that stand this far apart. No magnification lets them crowd."""
        share = min(_PLAIN_SHARE * self.node_size, _LARGEST_SHARE)
        return min(share * spacing * self.scale, PLAIN_RADIUS * self._growth * self.node_size)

    def shows(self, positions: Floats, margin: float = 0) -> bool:
        """Whether all of these lie so many pixels within the picture, clear of the legend."""
        if len(positions) == 0:
            return True
        (left, bottom), (right, top) = self.to_pixels(corners(positions))
        first, last = self.clear_rows
        return bool(min(left, self.width - right, top - first, last - bottom) > margin)

    def margin_for(self, spacing: float) -> float:
        """The room that the outermost nodes need for their self-loops and names."""
        return max(_LOOP_ROOM * self.radius_for(spacing), _LEAST_MARGIN * self.magnification)

    def fitted(self, positions: Floats, spacing: float) -> Camera:
        """Showing all of these, with room for nodes and their self-loops beside the legend."""
        if len(positions) == 0:
            return replace(self, x=0.0, y=0.0, scale=_PLAIN_SCALE * self._growth)
        low, high = corners(positions)
        x, y = ((low + high) / 2).tolist()
        widest = _WIDEST_SPACING * self._growth * self.node_size / spacing
        camera, (first, last) = replace(self, x=x, y=y, scale=widest), self.clear_rows
        size, extent = np.array([self.width, last - first]), high - low + 1e-9
        # The margin follows the nodes' size, which follows the scale: close in on the largest.
        fitting = float((np.maximum(size - 2 * camera.margin_for(spacing), 1) / extent).min())
        too_large = min(widest, float((np.maximum(size, 1) / extent).min()))
        for _ in range(12 if fitting < widest else 0):
            camera = replace(camera, scale=(fitting + too_large) / 2)
            if (extent * camera.scale + 2 * camera.margin_for(spacing) <= size).all():
                fitting = camera.scale
            else:
                too_large = camera.scale
        camera = replace(camera, scale=min(fitting, widest))
        return camera.panned(0, (first + last - self.height) / 2)

    def panned(self, right: float, down: float) -> Camera:
        return replace(self, x=self.x - right / self.scale, y=self.y + down / self.scale)

    def zoomed(self, factor: float, pixel: Floats) -> Camera:
        """Zoomed so that what lies under this pixel stays there."""
        zoomed = replace(self, scale=self.scale * factor)
        return zoomed.panned(*(pixel - zoomed.to_pixels(self.to_drawing(pixel))).tolist())

    @property
    def _growth(self) -> float:
        """How much larger than plain a small graph is drawn: it grows with the picture."""
        room = math.sqrt(self.area / _PLAIN_AREA)
        return min(max(room, 1.0), _MOST_GROWTH) * self.magnification

    @property
    def _stretch(self) -> tuple[float, float]:
        return self.scale, -self.scale  # the drawing's y points up, the screen's down

    @property
    def _middle(self) -> tuple[float, float]:
        return self.width / 2, self.height / 2
