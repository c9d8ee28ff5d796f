"""After installing, fill numba's cache in a process of its own, before the user has to wait."""

import sys
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, QSettings

_DONE_FOR = "compiled_for"


def compile_ahead(preferences: QSettings, parent: QObject) -> QProcess | None:
    """The process, if this installation still needs one. Whoever starts it must end it."""
    installation = f"{__file__} {Path(__file__).stat().st_mtime_ns}"
    if preferences.value(_DONE_FOR, "", type=str) == installation:
        return None
    process = QProcess(parent)
    process.finished.connect(
        lambda code: preferences.setValue(_DONE_FOR, installation) if code == 0 else None
    )
    process.setWorkingDirectory(str(Path(__file__).parents[2]))  # never the user's own modules
    process.start(sys.executable, ["-m", __name__])
    return process


def _exercise() -> None:
    """Most urgent first. The window compiles WL refinement itself, at once."""
    from explorer.graph.generators import generate
    from explorer.graph.layout import LAYOUTS, lay_out
    from explorer.looks.camera import Camera
    from explorer.looks.look import blank_look
    from explorer.looks.raster import rasterize
    from explorer.looks.scene import build_scene
    from explorer.looks.theme import LIGHT
    from explorer.wl.comparison import compare
    from explorer.work import finish

    small, large = (generate("barabasi-albert", nodes=count) for count in (12, 2000))
    finish(lay_out(small))
    positions = finish(lay_out(large))
    look, camera = blank_look(large.node_count, LIGHT, ""), Camera(64, 64)
    rasterize(build_scene(large, positions, 1.0, look, camera, LIGHT), 1.0)
    for kind in LAYOUTS:
        finish(lay_out(small, kind=kind))
    cycle = generate("cycle")
    finish(compare(cycle, cycle))


if __name__ == "__main__":
    _exercise()
