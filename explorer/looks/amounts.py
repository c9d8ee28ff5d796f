"""Nodes colored by a number each."""

import numpy as np

from explorer.arrays import Colors, Floats
from explorer.looks.colors import amount_colors, blend, rgba, signed_colors
from explorer.looks.look import Legend, Look, Ramp, Swatch
from explorer.looks.theme import Theme
from explorer.wording import amount, digits_to_tell

_CROWD = 600  # among so many, most overlap


def number_text(value: float, form: str = ".2g") -> str:
    text = format(value, form)
    if "e+" in text and abs(value) < 1e7:  # written out, it takes no more room
        return f"{value:,.0f}".replace("-", "−")
    return (text if float(text) else text.lstrip("-")).replace("-", "−")


def short_number(value: float, sign: str = "") -> str:
    """To fit inside a node: '.25', '1.5', '12', '85k'."""
    size = abs(value)
    if size < 0.0005:
        return "0"
    for unit, letter in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if size >= 0.9995 * unit:
            return short_number(value / unit, sign).removesuffix(".0") + letter
    places = sum(size < limit for limit in (0.0095, 0.995, 9.95))
    return ("−" if value < 0 else sign) + f"{size:.{places}f}".removeprefix("0")


def dimmed(theme: Theme, count: int) -> Colors:
    """For nodes or edges that a picture is not about. In a crowd, the rest show through."""
    if count <= _CROWD:
        return blend(rgba(theme.blank_node), rgba(theme.canvas), 0.45)
    return rgba(theme.edge, max(7 / count**0.5, 0.02))


def scale_colors(values: Floats, low: float, high: float, theme: Theme, is_signed: bool) -> Colors:
    if is_signed:
        # By the root, so that small values show beside a few large ones.
        return signed_colors(np.sign(values) * np.sqrt(np.abs(values) / high), theme.is_dark)
    return amount_colors((values - low) / (high - low), theme.is_dark)


def scale_ramp(low: float, high: float, theme: Theme, is_signed: bool) -> Ramp:
    colors = scale_colors(np.linspace(low, high, 33), low, high, theme, is_signed)
    digits = digits_to_tell(max(abs(low), abs(high)), high - low)
    return Ramp(colors, *(amount(end + 0.0, digits).replace("-", "−") for end in (low, high)))


def amount_look(
    values: Floats,
    low: float,
    high: float,
    title: str,
    noun: str,
    theme: Theme,
    is_signed: bool | None = None,
) -> Look:
    """NaN is no value. By default, a scale that reaches below 0 is blue there and red above."""
    is_signed = low < 0 if is_signed is None else is_signed
    known, blank = np.isfinite(values), rgba(theme.blank_node)
    swatches = () if known.all() else (Swatch("no value", blank),)
    return Look(
        np.where(known[:, None], scale_colors(values, low, high, theme, is_signed), blank),
        Legend(title, swatches, ramp=scale_ramp(low, high, theme, is_signed)),
        label=lambda node: short_number(values[node]) if known[node] else "",
        describe=lambda node: f"{noun} {amount(values[node], 4)}" if known[node] else "no value",
        label_meaning=f"its {noun}",
    )
