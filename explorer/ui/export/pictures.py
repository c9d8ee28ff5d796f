"""Figures as PNG, SVG, PDF, TikZ and GIF files. All of it is safe on a worker thread."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import shiboken6
from PIL import Image
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import (
    QFont,
    QFontInfo,
    QImage,
    QPageSize,
    QPainter,
    QPainterStateGuard,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from explorer.errors import InputError
from explorer.files.atomic import replacing
from explorer.looks.tikz import tikz_document
from explorer.ui.export.figures import Figure, ViewFigure
from explorer.work import Progress, Work

GIF, PDF, TIKZ = ".gif", ".pdf", ".tex"
PLOT_FORMATS = {".png": "PNG", ".svg": "SVG", PDF: "PDF"}
STILLS = PLOT_FORMATS | {TIKZ: "TikZ"}
FILM_FORMATS = {GIF: "GIF", PDF: "PDF pages"}
_DOTS_PER_INCH = 96
_MOST_PIXELS, _LONGEST_SIDE = 200_000_000, 32_000
_MOST_FRAMES, _MOST_GIF_PIXELS = 100, 1_000_000_000
_SECONDS_PER_DEPTH, _SECONDS_PER_FILM, _QUICKEST_FRAME, _SECONDS_AT_END = 1.0, 8.0, 0.04, 2.0
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def pixel_size(figure: Figure, scale: float) -> tuple[int, int]:
    width, height = (max(round(side * scale), 1) for side in figure.size)
    if width * height > _MOST_PIXELS or max(width, height) > _LONGEST_SIDE:
        raise InputError(
            f"{width:,} × {height:,} pixels is past the limit of {_MOST_PIXELS // 10**6} million, "
            f"and {_LONGEST_SIDE:,} a side. Lower the scale, or use SVG or PDF."
        )
    return width, height


def figure_image(figure: Figure, scale: float) -> Work[QImage]:
    image = QImage(*pixel_size(figure, scale), QImage.Format.Format_RGB32)
    image.fill("white")
    image.setDevicePixelRatio(scale)
    with QPainter(image) as painter:
        yield from figure.draw(painter, scale)
    return image


def write_still(figure: Figure, path: Path, scale: float) -> Work[None]:
    """`scale` is for PNG, whose resolution is set so that it prints as large as the others."""
    suffix = path.suffix.lower()
    with replacing(path) as stream:
        if suffix == ".png":
            image = _for_pillow((yield from figure_image(figure, scale)))
            yield Progress(f"Writing {path.name}")
            image.save(stream, "PNG", dpi=(_DOTS_PER_INCH * scale,) * 2)
        elif suffix == TIKZ:
            if not isinstance(figure, ViewFigure):
                raise InputError("Only a graph's drawing can be written as TikZ. Use PDF for this.")
            stream.write((yield from tikz_document(figure.drawings)).encode())
        else:
            stream.write((yield from (_svg(figure) if suffix == ".svg" else _pdf([figure]))))
        yield Progress(f"Writing {path.name}", 1)  # the last chance to cancel


def write_pages(figures: Iterable[Figure], path: Path) -> Work[None]:
    """A PDF with a page for each."""
    with replacing(path) as stream:
        stream.write((yield from _pdf(figures)))
        yield Progress(f"Writing {path.name}", 1)


def spread(stops: range | list[int]) -> list[int]:
    """The rounds or epochs that a film has room for: the first, the last, and evenly between."""
    count = min(len(stops), _MOST_FRAMES)
    return [stops[at * (len(stops) - 1) // max(count - 1, 1)] for at in range(count)]


def gif_frame(figure: Figure, scale: float, frame_count: int) -> Work[Image.Image]:
    width, height = pixel_size(figure, scale)
    if width * height * frame_count > _MOST_GIF_PIXELS:
        raise InputError(f"{frame_count} frames of this size are too much. Lower the scale.")
    image = _for_pillow((yield from figure_image(figure, scale)))
    # Keeps the few pixels of a small class true, where the quicker methods favor large areas.
    return image.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)


def write_gif(frames: list[Image.Image], path: Path, seconds: Sequence[float] = ()) -> Work[None]:
    """It loops, and rests on its last frame. Without `seconds`, the others share the time."""
    even = max(min(_SECONDS_PER_DEPTH, _SECONDS_PER_FILM / len(frames)), _QUICKEST_FRAME)
    seconds = seconds or [even] * len(frames)
    durations = [round(1000 * each) for each in [*seconds[:-1], _SECONDS_AT_END]]
    with replacing(path) as stream:
        yield Progress(f"Writing {path.name}")
        frames[0].save(
            stream, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
        )
        yield Progress(f"Writing {path.name}", 1)


def _for_pillow(image: QImage) -> Image.Image:
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX")


def _svg(figure: Figure) -> Work[bytes]:
    buffer, device = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    device.setOutputDevice(buffer)
    device.setResolution(_DOTS_PER_INCH)
    device.setSize(QSize(*figure.size))
    device.setViewBox(QRect(0, 0, *figure.size))
    device.setTitle(figure.title)
    with QPainter(device) as painter:
        yield from figure.draw(painter, None)
    text = _NOT_IN_XML.sub("", bytes(buffer.data().data()).decode())
    # Qt names its own alias for the font, which other programs would replace with a serif.
    family = f"font-family=\"'{QFontInfo(QFont()).family()}', sans-serif\""
    return text.replace(f'font-family="{QFont().family()}"', family).encode()


def _pdf(figures: Iterable[Figure]) -> Work[bytes]:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    device, painter = QPdfWriter(buffer), QPainter()
    device.setResolution(_DOTS_PER_INCH)
    device.setCreator("GNN Explorer")
    try:
        for figure in figures:
            # A page is measured in whole points. Rounded up, it would have a white rim.
            points = QSizeF(*(side * 72 // _DOTS_PER_INCH for side in figure.size))
            exactly = QPageSize.SizeMatchPolicy.ExactMatch
            device.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", exactly))
            device.setPageMargins(QMarginsF())
            if painter.isActive():
                device.newPage()
            else:
                device.setTitle(figure.title)
                painter.begin(device)
            with QPainterStateGuard(painter):
                yield from figure.draw(painter, None)
    finally:
        # Ending compresses the page, for seconds. Unlike `end`, the destructor lets go of the GIL.
        shiboken6.delete(painter)
    return bytes(buffer.data().data())
