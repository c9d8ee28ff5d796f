"""A scene's shapes as pixels, for pictures with more shapes than QPainter draws in a frame."""

from typing import Any

import numpy as np

from explorer.arrays import Array, Bools, Colors, Floats, Ints
from explorer.compiled import compiled
from explorer.looks.colors import rgba
from explorer.looks.scene import Scene
from explorer.looks.shapes import Curves, Dashes, Discs, Lines, Triangles

_CHANNELS, _HALVES = 0xFF00FF00FF, 0x8000800080  # of a color spread out as in `_mix`
_BITS = 24  # behind the point of a fixed-point number
_ONE = 1 << _BITS
_GRAIN = 32  # steps of a pattern of dashes in each pixel


def rasterize(scene: Scene, scale: float) -> Array:
    """(height, width) pixels as 0xffRRGGBB, at `scale` pixels per pixel of the scene."""
    size = round(scene.camera.height * scale), round(scene.camera.width * scale)
    image = np.full(size, _packed(rgba(scene.theme.canvas)[None])[0], dtype=np.uint32)
    for shapes in scene.shapes:
        colors = _packed(shapes.colors)
        # Fresh arrays of one type each, so that every loop is compiled just once.
        match shapes:
            case Lines(points, pairs, _, widths, dashes):
                ends, ink = np.array(pairs, np.int32), _ink(dashes, scale)
                _lines(image, points * scale, ends, colors, _scaled(widths, scale), ink)
            case Curves(controls, _, widths, dashes):
                ink = _ink(dashes, scale)
                _curves(image, controls * scale, colors, _scaled(widths, scale), ink)
            case Triangles(corners, _):
                _triangles(image, corners * scale, colors)
            case Discs(centers, _, radius):
                _discs(image, centers * scale, colors, radius * scale)
    return image


def _packed(colors: Colors) -> Array:
    """Rows of red, green, blue and alpha as 0xAARRGGBB."""
    if len(colors) > 1 and colors.strides[0] == 0:  # one color for all
        return np.full(len(colors), _packed(colors[:1])[0])
    words = np.ascontiguousarray(colors).view(np.uint32)[:, 0]
    return (words & 0xFF00FF00) | (words & 0xFF) << 16 | (words >> 16) & 0xFF


def _scaled(widths: Floats, scale: float) -> Floats:
    return np.multiply(widths, scale, dtype=np.float64)


def _ink(dashes: Dashes, scale: float) -> Bools:
    """Whether each grain along one period of a pattern has ink. Empty for a solid line."""
    ends = np.rint(np.cumsum(dashes.lengths) * dashes.unit * scale * _GRAIN).astype(np.int64)
    return np.repeat(np.arange(len(ends)) % 2 == 0, np.diff(ends, prepend=0))


@compiled
def _mix(under: Any, color: Any, share: Any) -> int:
    """`share` is out of 256. The channels lie 16 bits apart, so one product serves all three."""
    old, new = (under | under << 24) & _CHANNELS, (color | color << 24) & _CHANNELS
    mixed = (old * (256 - share) + new * share + _HALVES) >> 8 & _CHANNELS
    return 0xFF000000 | mixed | mixed >> 24


@compiled
def _blend(under: int, color: int, coverage: float) -> int:
    return _mix(np.int64(under), np.int64(color), int(coverage * (color >> 24) * (256 / 255) + 0.5))


@compiled
def _segment(
    image: Array,
    x0: float,
    y0: float,
    x1: float,
    y1: float,
    color: int,
    width: float,
    ink: Bools,
    done: float,
) -> None:
    """Step along the longer axis, and cover the pixels across it by how much the line does.

    `done` is the length of the line before this segment, at which its pattern of `ink` goes on.
    """
    pixels = image.ravel()
    length, breadth, step, stride = image.shape[1], image.shape[0], 1, image.shape[1]
    if abs(y1 - y0) > abs(x1 - x0):
        x0, y0, x1, y1 = y0, x0, y1, x1
        length, breadth, step, stride = breadth, length, stride, step
    origin, period = x0, len(ink)
    if x1 < x0:
        x0, y0, x1, y1 = x1, y1, x0, y0
    if x1 - x0 < 1e-9 or max(y0, y1) < -width or min(y0, y1) > breadth + width:
        return
    slope = (y1 - y0) / (x1 - x0)
    stretch = np.sqrt(1 + slope * slope)
    half = 0.5 * width * stretch
    if abs(slope) > 1e-9:  # skip the steps at which the line is beside the picture
        enters, leaves = x0 + (-half - y0) / slope, x0 + (breadth + half - y0) / slope
        low, high = max(x0, min(enters, leaves)), min(x1, max(enters, leaves))
    else:
        low, high = x0, x1
    first, last = int(min(max(low + 0.5, 0), length)), int(min(max(high + 0.5, 0), length))
    # In fixed point, and equally many pixels at each step, so that no branch is hard to foresee.
    top, rise = int((y0 + slope * (first + 0.5 - x0) - half) * _ONE), int(slope * _ONE)
    thickness, across = int(2 * half * _ONE), int(2 * half) + 2
    opacity = (np.int64(color) >> 24) * 256 // 255
    place, pace = 0.0, _GRAIN * (stretch if origin == x0 else -stretch)
    if period:
        place = (done + abs(first + 0.5 - origin) * stretch) * _GRAIN % period
    for x in range(first, last):
        y, left, room = top >> _BITS, thickness, _ONE - (top & (_ONE - 1))
        top += rise
        if period:
            has_ink = ink[min(max(int(place), 0), period - 1)]
            place += pace
            place += period * ((place < 0) - (place >= period))
            if not has_ink:
                continue
        for _ in range(across):
            covered = min(left, room)
            if 0 <= y < breadth:
                at = np.uint64(x * step + y * stride)
                share = (covered * opacity + _ONE // 2) >> _BITS
                pixels[at] = _mix(np.int64(pixels[at]), np.int64(color), share)
            y, left, room = y + 1, left - covered, _ONE


@compiled
def _lines(
    image: Array, points: Floats, pairs: Ints, colors: Array, widths: Floats, ink: Bools
) -> None:
    for index in range(len(pairs)):
        a, b = pairs[index, 0], pairs[index, 1]
        x0, y0, x1, y1 = points[a, 0], points[a, 1], points[b, 0], points[b, 1]
        _segment(image, x0, y0, x1, y1, colors[index], widths[index], ink, 0.0)


@compiled
def _curves(image: Array, controls: Floats, colors: Array, widths: Floats, ink: Bools) -> None:
    for index in range(len(controls)):
        c = controls[index]
        bow = 0.0
        for axis in range(2):
            bow += abs(c[0, axis] - 2 * c[1, axis] + c[2, axis])
            bow += abs(c[1, axis] - 2 * c[2, axis] + c[3, axis])
        pieces = 1 + min(int(np.sqrt(bow)), 40)
        x0, y0, done = c[0, 0], c[0, 1], 0.0
        for piece in range(1, pieces + 1):
            t = piece / pieces
            w0, w1, w2, w3 = (1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3
            x1 = w0 * c[0, 0] + w1 * c[1, 0] + w2 * c[2, 0] + w3 * c[3, 0]
            y1 = w0 * c[0, 1] + w1 * c[1, 1] + w2 * c[2, 1] + w3 * c[3, 1]
            _segment(image, x0, y0, x1, y1, colors[index], widths[index], ink, done)
            x0, y0, done = x1, y1, done + np.sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2)


@compiled
def _span(low: float, high: float, size: int) -> tuple[int, int]:
    return int(min(max(low - 1, 0), size)), int(min(max(high + 2, 0), size))


@compiled
def _triangles(image: Array, corners: Floats, colors: Array) -> None:
    for index in range(len(corners)):
        c = corners[index]
        top, bottom = _span(
            min(c[0, 1], c[1, 1], c[2, 1]), max(c[0, 1], c[1, 1], c[2, 1]), image.shape[0]
        )
        left, right = _span(
            min(c[0, 0], c[1, 0], c[2, 0]), max(c[0, 0], c[1, 0], c[2, 0]), image.shape[1]
        )
        for y in range(top, bottom):
            for x in range(left, right):
                inside = 0.5  # how far the pixel's center lies within the nearest side
                for side in range(3):
                    ax, ay = c[side, 0], c[side, 1]
                    dx, dy = c[(side + 1) % 3, 0] - ax, c[(side + 1) % 3, 1] - ay
                    turn = (x + 0.5 - ax) * dy - (y + 0.5 - ay) * dx
                    inside = min(inside, turn / np.sqrt(dx * dx + dy * dy + 1e-12))
                if inside > -0.5:
                    image[y, x] = _blend(image[y, x], colors[index], inside + 0.5)


@compiled
def _discs(image: Array, centers: Floats, colors: Array, radius: float) -> None:
    for index in range(len(centers)):
        cx, cy = centers[index, 0], centers[index, 1]
        top, bottom = _span(cy - radius + 0.5, cy + radius - 0.5, image.shape[0])
        left, right = _span(cx - radius + 0.5, cx + radius - 0.5, image.shape[1])
        for y in range(top, bottom):
            for x in range(left, right):
                coverage = radius + 0.5 - np.sqrt((x + 0.5 - cx) ** 2 + (y + 0.5 - cy) ** 2)
                if coverage > 0:
                    image[y, x] = _blend(image[y, x], colors[index], min(coverage, 1.0))
