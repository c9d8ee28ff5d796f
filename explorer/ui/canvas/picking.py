"""What lies under the pointer. What is faded or hidden by the legend is out of its reach."""

import numpy as np

from explorer.arrays import Bools, Floats, Ints
from explorer.graph.finding import distances_to_lines
from explorer.graph.geometry import ring
from explorer.looks.camera import Camera
from explorer.looks.links import Detours, Routes
from explorer.looks.scene import Scene
from explorer.looks.shapes import along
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
        near = self.nodes_along(place, place, slack)
        return int(near[0]) if len(near) else None

    def nodes_along(self, start: Floats, end: Floats, slack: float) -> Ints:
        """The nodes whose rims come within so many pixels of this line, nearest first."""
        return self._within_reach(self._touched(start, end, slack))

    def nodes_in_box(self, corner: Floats, opposite: Floats) -> Ints:
        return self._within_reach(self.index.in_box(corner, opposite))

    def is_free(self, place: Floats) -> bool:
        """Whether a new node would be seen here: not on a faded one, nor under the legend."""
        is_hidden = self.is_in_legend(self.camera.to_pixels(place))
        return not is_hidden and len(self._touched(place, place, 0)) == 0

    def is_in_legend(self, pixel: Floats) -> bool:
        first, last = self.camera.clear_rows
        return self.sheet.graph.node_count > 0 and not first <= pixel[1] <= last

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
        arrows, frame = self.pane.look.arrows, self.frames.latest
        if arrows is None or frame is None or frame.look is not self.pane.look:
            return None
        shown = np.flatnonzero(self._is_lit(arrows.pairs).all(axis=1))
        if frame.scene.arrow_curves is None or not 0 < len(shown) <= _MOST_EDGES_TO_PICK:
            return None
        found = shown[_passing(frame.scene.arrow_curves[shown], pixel[None])]
        return int(found[0]) if len(found) else None

    def edges_along(self, start: Floats, end: Floats) -> Ints:
        """The edges that touch this line of the drawing, nearest first."""
        edges, scale = self._edges_within_reach(), self.camera.scale
        first, second = (self.positions[ends] for ends in self.sheet.graph.edges[edges].T)
        # A loop or a bent arrow strays this far from the line between its ends.
        stray = (3 * self.radius + SLACK) / scale + 0.1 * np.abs(first - second).sum(axis=1)
        length = float(np.linalg.norm(end - start))
        near = edges[distances_to_lines((start + end) / 2, first, second) <= stray + length / 2]
        if len(near) == 0:
            return near
        stops = np.linspace(start, end, min(1 + int(length * scale / SLACK), 200))
        pixels = [at for at in self.camera.to_pixels(stops) if not self.is_in_legend(at)]
        return near[_passing(self.curves_of(near), np.array(pixels))]

    def curves_of(self, edges: Ints) -> Floats:
        """In pixels, as they are drawn."""
        scene = self._current_scene()
        detours = Detours() if scene is None else scene.detours
        return Routes(self.sheet.graph, self.points, self.radius, detours).curves(edges)

    def _current_scene(self) -> Scene | None:
        frame = self.frames.latest
        return frame.scene if frame and frame.structure is self.sheet.graph.structure else None

    def _touched(self, start: Floats, end: Floats, slack: float) -> Ints:
        return self.index.along(start, end, (self.radius + slack) / self.camera.scale)

    def _is_lit(self, nodes: Ints) -> Bools:
        has_ended = self.sheet.spotlight is None and self.pane.close_up is None
        if self.spotlit is None or has_ended:
            return np.ones(nodes.shape, dtype=bool)
        return np.isin(nodes, self.spotlit, kind="table")

    def _within_reach(self, nodes: Ints) -> Ints:
        (first, last), y = (
            self.camera.clear_rows,
            self.camera.to_pixels(self.positions[nodes])[:, 1],
        )
        return nodes[self._is_lit(nodes) & (y + self.radius > first) & (y - self.radius < last)]

    def _edges_within_reach(self) -> Ints:
        graph, scene = self.sheet.graph, self._current_scene()
        if graph.edge_count <= _MOST_EDGES_TO_PICK:
            edges: Ints = np.arange(graph.edge_count)
        else:
            edges = np.arange(0) if scene is None else scene.edges
        if self.spotlit is not None:
            edges = edges[self._is_lit(graph.edges.take(edges, axis=0)).all(axis=1)]
        return edges if len(edges) <= _MOST_EDGES_TO_PICK else edges[:0]


def _passing(controls: Floats, pixels: Floats) -> Ints:
    """Which curves pass one of the pixels, nearest first."""
    stops = np.stack([along(controls, share) for share in np.linspace(0, 1, 9)], axis=1)
    distances = np.full(len(controls), np.inf)
    for pixel in pixels:
        to_pieces = distances_to_lines(pixel, stops[:, :-1], stops[:, 1:])
        distances = np.minimum(distances, to_pieces.min(axis=1))
    return np.argsort(distances)[: np.count_nonzero(distances <= SLACK)]
