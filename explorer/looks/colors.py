"""Colors as (..., 4) byte arrays: for classes, for amounts, and from the Oklab color space."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Colors, Floats, Ints

# Far apart in hue and lightness, also for the common kinds of color blindness.
_FIRST_CLASSES = (
    "#4e70d4", "#f79b21", "#01ad91", "#d2433a", "#b48ee4",
    "#f0dd4f", "#79cbf3", "#894f9b", "#824313", "#fcb1b1",
)  # fmt: skip
PALETTE_SIZE = 64
# The stops of each scale: on a light canvas, and on a dark one.
_AMOUNTS = (
    ("#f9dc96", "#f59d56", "#dd5264", "#8f2d84", "#301a63"),
    ("#3d4470", "#8b4a9c", "#dd6078", "#fa9b4f", "#fcec8f"),
)
_SECOND_AMOUNTS = ("#d3e6e2", "#4fb3a0", "#0b4f4f"), ("#2c4146", "#2f9e8f", "#c5f7e4")
_SIGNED = (
    ("#1c4fa8", "#6ea6e6", "#e2e4e9", "#ef8f6e", "#b01f2e"),
    ("#9ccbff", "#3f7fd0", "#39404e", "#d0603f", "#ffb899"),
)

# Bjorn Ottosson's matrices: Oklab -> cube roots of cone responses; cone responses -> linear sRGB.
_TO_CONES = np.array(
    [
        [1, 0.3963377774, 0.2158037573],
        [1, -0.1055613458, -0.0638541728],
        [1, -0.0894841775, -1.291485548],
    ]
)
_TO_RGB = np.array(
    [
        [4.0767416621, -3.3077115913, 0.2309699292],
        [-1.2684380046, 2.6097574011, -0.3413193965],
        [-0.0041960863, -0.7034186147, 1.707614701],
    ]
)
_BYTES = np.arange(256) / 255
# The light that each byte of sRGB stands for.
_LINEAR = np.where(_BYTES > 0.04045, ((_BYTES + 0.055) / 1.055) ** 2.4, _BYTES / 12.92)
_LIGHTEST_FOR_WHITE = 0.183  # up to here, white has a contrast ratio of 4.5; beyond, black has


def rgba(code: str, opacity: float = 1.0) -> Colors:
    return np.array([*bytes.fromhex(code[1:]), round(255 * opacity)], dtype=np.uint8)


def hex_code(color: Colors) -> str:
    return "#" + color[:3].tobytes().hex()


def from_oklab(lab: Floats) -> Colors:
    cones = lab @ _TO_CONES.T
    linear = np.clip((cones * cones * cones) @ _TO_RGB.T, 0, 1)
    encoded = np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
    colors = np.full((*lab.shape[:-1], 4), 255, dtype=np.uint8)
    colors[..., :3] = np.rint(255 * encoded)
    return colors


def to_oklab(colors: Colors) -> Floats:
    linear = _LINEAR[colors[..., :3]]
    return np.cbrt(linear @ np.linalg.inv(_TO_RGB).T) @ np.linalg.inv(_TO_CONES).T


@cache
def palette() -> Colors:
    """The chosen colors, then again and again the one that is farthest from all before it."""
    lightness, chroma, hue = np.meshgrid(
        np.linspace(0.5, 0.88, 7), (0.07, 0.11, 0.15), np.linspace(0, 2 * np.pi, 30, endpoint=False)
    )
    offered = from_oklab(np.stack([lightness, chroma * np.cos(hue), chroma * np.sin(hue)], axis=-1))
    colors = np.vstack([*map(rgba, _FIRST_CLASSES), offered.reshape(-1, 4)])
    lab = to_oklab(colors)
    nearest = np.full(len(colors), np.inf)
    chosen = []
    for index in range(PALETTE_SIZE):
        chosen.append(index if index < len(_FIRST_CLASSES) else int(nearest.argmax()))
        nearest = np.minimum(nearest, np.linalg.norm(lab - lab[chosen[-1]], axis=1))
    return colors[chosen]


def class_colors(classes: Ints) -> Colors:
    return palette()[classes % PALETTE_SIZE]


def amount_colors(shares: ArrayLike, on_dark: bool) -> Colors:
    """Shares from 0 to 1 on a scale of even steps whose high end stands out from the canvas."""
    return _on_scale(shares, _AMOUNTS[on_dark])


def second_amount_colors(shares: ArrayLike, on_dark: bool) -> Colors:
    """As `amount_colors`, in other hues, for a picture that shows two amounts."""
    return _on_scale(shares, _SECOND_AMOUNTS[on_dark])


def signed_colors(shares: ArrayLike, on_dark: bool) -> Colors:
    """Shares from -1 (blue) to 1 (red), with 0 close to the canvas."""
    return _on_scale(np.add(shares, 1) / 2, _SIGNED[on_dark])


def _on_scale(shares: ArrayLike, stops: tuple[str, ...]) -> Colors:
    steps = np.rint(256 * np.clip(np.nan_to_num(np.asarray(shares)), 0, 1))
    return _scale(stops)[steps.astype(np.intp)]


@cache
def _scale(stops: tuple[str, ...]) -> Colors:
    lab = to_oklab(np.array([rgba(stop) for stop in stops]))
    along = np.linspace(0, len(stops) - 1, 257)
    return from_oklab(np.column_stack([np.interp(along, range(len(stops)), c) for c in lab.T]))


def blend(colors: Colors, toward: Colors, share: float) -> Colors:
    return (colors * np.float32(1 - share) + toward * np.float32(share) + 0.5).astype(np.uint8)


def ink_on(color: Colors) -> str:
    """The text color that reads best on this fill."""
    red, green, blue = (_LINEAR[value] for value in color[:3].tolist())
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return "#000000" if luminance > _LIGHTEST_FOR_WHITE else "#ffffff"
