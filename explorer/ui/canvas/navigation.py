"""Wheels, trackpads and arrow keys, as movements of a view."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QWheelEvent

from explorer.arrays import Floats
from explorer.ui.canvas.view import View

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_NOTCH = 120  # Qt's angle for one step of a wheel
_ZOOM_PER_NOTCH, _PIXELS_PER_NOTCH = 1.2, 60


def as_pixel(point: QPointF) -> Floats:
    return np.array([point.x(), point.y()])


def follow_wheel(view: View, event: QWheelEvent) -> None:
    """A wheel zooms and two fingers pan. Some systems report a pinch as the wheel with Ctrl."""
    notches, pixels = QPointF(event.angleDelta()) / _NOTCH, QPointF(event.pixelDelta())
    is_trackpad = event.phase() != Qt.ScrollPhase.NoScrollPhase or (
        event.deviceType() == QInputDevice.DeviceType.TouchPad and not pixels.isNull()
    )
    is_pinch = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    if (is_trackpad or notches.x()) and not is_pinch:
        step = notches * _PIXELS_PER_NOTCH if pixels.isNull() else pixels
        view.look_through(view.camera.panned(step.x(), step.y()))
    else:
        view.zoom(_ZOOM_PER_NOTCH ** notches.y(), as_pixel(event.position()))


def follow_gesture(view: View, event: QNativeGestureEvent) -> bool:
    """Returns whether the gesture means something here."""
    match event.gestureType():
        case Qt.NativeGestureType.ZoomNativeGesture:
            view.zoom(1 + event.value(), as_pixel(event.position()))
        case Qt.NativeGestureType.PanNativeGesture:
            view.look_through(view.camera.panned(event.delta().x(), event.delta().y()))
        case Qt.NativeGestureType.SmartZoomNativeGesture:
            view.fit()
        case _:
            return False
    return True
