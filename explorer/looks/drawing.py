"""All that a scene is built from, and the choices that frame it for a slide or a paper."""

from dataclasses import dataclass, field, replace

import numpy as np

from explorer.arrays import Floats
from explorer.graph.geometry import corners
from explorer.graph.graph import Graph
from explorer.looks.camera import Camera
from explorer.looks.look import Look
from explorer.looks.scene import Detail, Emphasis, Scene, build_scene
from explorer.looks.theme import Theme

_LEGEND_WIDTH = 560  # pixels that cropping leaves to a title or a key


@dataclass(frozen=True)
class Framing:
    size: tuple[int, int] | None = None  # None keeps the view's, and its magnification
    magnification: float = 1.0
    title: str | None = None  # None keeps the view's, and "" leaves it out
    has_legend: bool = True
    is_cropped: bool = False  # to the drawing, without the empty room around it


@dataclass(frozen=True, eq=False)
class Drawing:
    graph: Graph
    positions: Floats
    spacing: float
    look: Look
    camera: Camera
    theme: Theme
    emphasis: Emphasis | None = None
    detail: Detail = field(default_factory=Detail)

    def scene(self) -> Scene:
        subject = self.graph, self.positions, self.spacing, self.look
        return build_scene(*subject, self.camera, self.theme, self.emphasis, self.detail)

    def fitted(self) -> Drawing:
        """With all nodes in the picture."""
        camera = replace(self.camera, node_size=self.look.node_size)
        return replace(self, camera=camera.fitted(self.positions, self.spacing))

    def framed(self, framing: Framing) -> Drawing:
        """With every edge. A view of the whole graph stays one; a closer view keeps its part."""
        old, look = self.camera, self.look
        shown = self.positions[look.node_colors[:, 3] > 0]
        rows = look.key_rows_on(self.graph) if framing.has_legend else 0
        camera = replace(old, has_title=framing.title != "", key_rows=rows)
        if framing.size is not None:
            width, height = framing.size
            scale = old.scale * min(width / old.width, height / old.height)
            camera = replace(
                camera, width=width, height=height, scale=scale, magnification=framing.magnification
            )
        if camera != old and old.shows(shown):
            camera = camera.fitted(shown, self.spacing)
        if framing.is_cropped and len(shown):
            camera = _cropped(camera, shown, self.spacing)
        if framing.title:
            look = replace(look, legend=replace(look.legend, title=framing.title))
        return replace(self, look=look, camera=camera, detail=self.detail._replace(most_edges=None))


def _cropped(camera: Camera, positions: Floats, spacing: float) -> Camera:
    """The same picture at the same scale, in a frame that is no larger than it needs to be."""
    (left, bottom), (right, top) = camera.to_pixels(corners(positions))
    (first, last), margin = camera.clear_rows, camera.margin_for(spacing)
    low = np.maximum([left - margin, top - margin], (0, first))
    high = np.minimum([right + margin, bottom + margin], (camera.width, last))
    if (high <= low).any():  # no node is in view
        return camera
    width, height = np.ceil(high - low).astype(int).tolist()
    if camera.has_title or camera.key_rows:
        width = max(width, min(round(_LEGEND_WIDTH * camera.magnification), camera.width))
    x, y = camera.to_drawing((low + high) / 2).tolist()
    height += camera.height - (last - first)
    cropped = replace(camera, width=width, height=height, x=x, y=y, uncropped_area=camera.area)
    return cropped.panned(0, (sum(cropped.clear_rows) - height) / 2)
