"""What lies under the pointer."""

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.graph.finding import distances_to_lines
from explorer.graph.geometry import ring
from explorer.looks.camera import Camera
from explorer.looks.links import edge_curves
from explorer.looks.shapes import along, link_curves
from explorer.ui.canvas.view import View

SLACK = 5.0  # pixels by which the pointer may miss
_FREE_PIXELS, _RINGS = 95, (8, 13, 19, 25, 31)
_MOST_EDGES_TO_PICK = 20_000  # in view: among more, none can be made out


class PickingView(View):
    _points: tuple[Floats, Camera, Floats] | None = None

    @property
    def points(self) -> Floats:
        """The nodes' pixels."""
        last = self._points
        if last is None or last[0] is not self.positions or last[1] != self.camera:
            last = self._points = self.positions, self.camera, self.camera.to_pixels(self.positions)
        return last[2]

    def node_at(self, pixel: Floats, slack: float = SLACK) -> int | None:
        place = self.camera.to_drawing(pixel)
        near = self.index.along(place, place, (self.radius + slack) / self.camera.scale)
        return int(near[0]) if len(near) else None

    def free_place(self) -> Floats:
        """For a new node: the first place clear of others, on rings around the view's middle."""
        camera, step = self.camera, _FREE_PIXELS / self.camera.scale
        places = (camera.x, camera.y) + step * np.vstack([ring(count) for count in _RINGS])
        return next((at for at in places if not len(self.index.along(at, at, step / 2))), places[0])

    def edge_at(self, pixel: Floats) -> int | None:
        place = self.camera.to_drawing(pixel)
        edges = self.edges_along(place, place)
        return int(edges[0]) if len(edges) else None

    def arrow_at(self, pixel: Floats) -> int | None:
        """Which of the look's arrows passes the pixel."""
        arrows = self.pane.look.arrows
        if arrows is None or not 0 < len(arrows.pairs) <= _MOST_EDGES_TO_PICK:
            return None
        curves = link_curves(self.points, arrows.pairs, arrows.bent, self.radius)
        found = _passing(curves, pixel[None])
        return int(found[0]) if len(found) else None

    def edges_along(self, start: Floats, end: Floats) -> Ints:
        """The edges that touch this line of the drawing, nearest first."""
        edges, scale = self._edges_in_view(), self.camera.scale
        first, second = (self.positions[ends] for ends in self.sheet.graph.edges[edges].T)
        # A loop or a bent arrow strays this far from the line between its ends.
        stray = (3 * self.radius + SLACK) / scale + 0.1 * np.abs(first - second).sum(axis=1)
        length = float(np.linalg.norm(end - start))
        near = edges[distances_to_lines((start + end) / 2, first, second) <= stray + length / 2]
        if len(near) == 0:
            return near
        stops = np.linspace(start, end, min(1 + int(length * scale / SLACK), 200))
        return near[_passing(self.curves_of(near), self.camera.to_pixels(stops))]

    def curves_of(self, edges: Ints) -> Floats:
        """In pixels, as they are drawn."""
        return edge_curves(self.sheet.graph, edges, self.points, self.radius)

    def _edges_in_view(self) -> Ints:
        graph, frame = self.sheet.graph, self.frames.latest
        if graph.edge_count <= _MOST_EDGES_TO_PICK:
            return np.arange(graph.edge_count)
        is_current = frame is not None and frame.structure is graph.structure
        if frame is not None and is_current and len(frame.scene.edges) <= _MOST_EDGES_TO_PICK:
            return frame.scene.edges
        return np.arange(0)


def _passing(controls: Floats, pixels: Floats) -> Ints:
    """Which curves pass one of the pixels, nearest first."""
    stops = np.stack([along(controls, share) for share in np.linspace(0, 1, 9)], axis=1)
    distances = np.full(len(controls), np.inf)
    for pixel in pixels:
        to_pieces = distances_to_lines(pixel, stops[:, :-1], stops[:, 1:])
        distances = np.minimum(distances, to_pieces.min(axis=1))
    return np.argsort(distances)[: np.count_nonzero(distances <= SLACK)]
