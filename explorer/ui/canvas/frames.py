"""The canvas's finished pictures: the latest one, and the one that it is fading in over."""

import time
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from explorer.graph.structure import Structure
from explorer.looks.camera import Camera
from explorer.looks.drawing import Drawing
from explorer.looks.look import Look
from explorer.looks.scene import Scene
from explorer.ui.canvas.painting import render_image


@dataclass(frozen=True, eq=False)
class Frame:
    drawing: Drawing
    scene: Scene
    image: QImage

    @property
    def look(self) -> Look:
        return self.drawing.look

    @property
    def structure(self) -> Structure:
        return self.drawing.graph.structure


def render_frame(scale: float, *parts: Any) -> Frame:
    """Takes the fields of a Drawing one by one, so that a request for the same can be told."""
    drawing = Drawing(*parts)
    scene = drawing.scene()
    return Frame(drawing, scene, render_image(scene, scale))


class Frames:
    def __init__(self) -> None:
        self.latest: Frame | None = None
        self._under: QImage | None = None
        self._fade_start = self._fade_seconds = 0.0

    @property
    def is_fading(self) -> bool:
        return self._under is not None

    def show(self, frame: Frame | None, fade_seconds: float) -> None:
        last, under = self.latest, None
        if frame is last:
            return
        if frame and last and frame.scene.camera == last.scene.camera:
            if frame.look is last.look:
                under = self._under
            elif fade_seconds:
                under = last.image.copy() if self._under is None else self._under
                if self._under is not None:  # go on from the blend that is on screen
                    with QPainter(under) as painter:
                        painter.setOpacity(self._faded())
                        painter.drawImage(0, 0, last.image)
                self._fade_start, self._fade_seconds = time.monotonic(), fade_seconds
        self.latest, self._under = frame, under

    def paint(self, painter: QPainter, camera: Camera) -> None:
        """While a picture for this camera is being made, the last one is moved into its place."""
        if self.latest is None:
            return
        made_with = self.latest.scene.camera
        if made_with != camera:
            corners = made_with.to_drawing([(0, 0), (made_with.width, made_with.height)])
            (left, top), (right, bottom) = camera.to_pixels(corners).tolist()
            painter.drawImage(QRectF(left, top, right - left, bottom - top), self.latest.image)
            self._under = None
            return
        if self._faded() == 1:
            self._under = None
        if self._under is not None:
            painter.drawImage(0, 0, self._under)
            painter.setOpacity(self._faded())
        painter.drawImage(0, 0, self.latest.image)
        painter.setOpacity(1)

    def _faded(self) -> float:
        share = min((time.monotonic() - self._fade_start) / max(self._fade_seconds, 1e-9), 1)
        return share * share * (3 - 2 * share)
