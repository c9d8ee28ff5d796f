"""Material Design icons, from the font that qtawesome ships.

Importing qtawesome itself loads every Qt class and a dozen fonts, a third of the time to start.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPixmap

_SIDES = 16, 20, 22, 32, 40, 44, 88  # the sizes in use, their doubles, and one to scale down from


def icon(name: str, color: QColor, disabled_color: QColor) -> QIcon:
    family, codes = _icon_font()
    font, made = QFont(family), QIcon()
    for side in _SIDES:
        font.setPixelSize(side)
        for mode, ink in ((QIcon.Mode.Normal, color), (QIcon.Mode.Disabled, disabled_color)):
            picture = QPixmap(side, side)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                painter.setFont(font)
                painter.setPen(ink)
                glyph = chr(int(codes[name], 16))
                painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, glyph)
            made.addPixmap(picture, mode)
    return made


@cache
def _icon_font() -> tuple[str, dict[str, str]]:
    package = find_spec("qtawesome")
    assert package is not None
    files = {
        path.suffix: path
        for path in Path(package.origin or "").parent.glob("fonts/materialdesignicons6-*")
    }
    number = QFontDatabase.addApplicationFont(str(files[".ttf"]))
    return QFontDatabase.applicationFontFamilies(number)[0], json.loads(files[".json"].read_bytes())
