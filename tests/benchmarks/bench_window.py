"""How soon the window shows a graph, and how long its event loop waits while jobs run."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import explorer
from tests.benchmarks.harness import Row, duration

# Each exits the moment that it has painted.
BARE = """
import os, pyqtgraph as pg
app = pg.mkQApp()
class Window(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        os._exit(0)
window = Window()
window.show()
app.exec()
"""
OURS = """
import os, sys
from explorer.cli import main
from explorer.ui.canvas.view import View
paint = View.paintEvent
def paint_and_leave(view, event):
    paint(view, event)
    if view.frames.latest is not None and len(view.frames.latest.look.node_colors):
        os._exit(0)
View.paintEvent = paint_and_leave
main()
"""


def launch(arguments, is_first):
    """Seconds and output. A first launch finds no compiled loops in the cache."""
    with tempfile.TemporaryDirectory() as home:
        folders = {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "DATA", "STATE")}
        environment = os.environ | folders | ({"NUMBA_CACHE_DIR": home} if is_first else {})
        start = time.perf_counter()
        output = subprocess.check_output([sys.executable, *arguments], env=environment)
        return time.perf_counter() - start, output


def rows():
    # As pip has done for the peer, and does for us in any install but an editable one.
    compileall.compile_dir(Path(explorer.__file__).parent, quiet=1)
    times = [[launch(["-c", code], True)[0] for code in (OURS, BARE)] for _ in range(7)]
    ours, bare = np.median(times, axis=0)
    yield Row(
        "Launch to the first painted graph",
        *(duration(ours), f"bare pyqtgraph window {duration(bare)}"),
        *(f"{ours / bare:.2f} of its time", "at most 1.5", ours / bare <= 1.5),
    )
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder) / "large.txt"
        np.savetxt(large, np.random.default_rng(0).integers(100_000, size=(500_000, 2)), "%d")
        for title, source in (("Cora", "cora"), ("100k nodes", str(large))):
            for is_first in (True, False):
                output = launch(["-m", __spec__.name, source], is_first)[1]
                yield delay_row(title + ", first launch" * is_first, json.loads(output))


def delay_row(title, delays):
    usual = np.quantile(np.concatenate(list(delays.values())), 0.99)
    longest, phase = max((max(gaps), phase) for phase, gaps in delays.items())
    return Row(
        f"Event loop delay, {title}",
        f"99% under {duration(usual)}; longest {duration(longest)} ({phase})",
        target="33 ms; 250 ms",
        met=bool(usual < 0.033 and longest < 0.25),
    )


def measure_delays(source):
    from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer

    from explorer.ui.app import get_ready, kept_responsive
    from explorer.ui.application import application
    from explorer.ui.window import Window

    application()
    window = Window(QSettings("gnn-explorer", "gnn-explorer"))
    workspace, training = window.workspace, window.workspace.training

    def during(start, is_over=lambda: workspace.is_settled):
        """The gaps between the beats of a 5 ms timer, less those 5 ms."""
        loop, timer, beats = QEventLoop(), QTimer(interval=5), [time.perf_counter()]
        timer.setTimerType(Qt.TimerType.PreciseTimer)
        timer.timeout.connect(lambda: beats.append(time.perf_counter()))
        timer.timeout.connect(lambda: loop.quit() if len(beats) > 20 and is_over() else None)
        timer.start()
        start()
        loop.exec()
        timer.stop()
        return (np.diff(beats) - 0.005).tolist()

    def load():
        window.tabs.open("Graph")
        window.open(source)

    def refine():
        window.tabs.open("WL")
        workspace.set_depth(1000)

    def train():
        window.tabs.open("Train")
        training.choose(model="gat", epochs=200 if workspace.graph.node_count < 10_000 else 10)
        training.play()

    with kept_responsive(window):
        window.resize(1280, 720)
        window.open("karate")
        window.show()
        window.refresh()
        delays = {
            "getting ready": during(lambda: get_ready(window)),
            "loading": during(load, lambda: not workspace.document.is_opening),
            "laying out": during(lambda: None),
            "refining": during(refine),
            "training": during(train, lambda: not training.is_active and workspace.is_settled),
        }
        assert training.run is not None
        window.close()
    return delays


if __name__ == "__main__":
    print(json.dumps(measure_delays(sys.argv[1])), flush=True)
