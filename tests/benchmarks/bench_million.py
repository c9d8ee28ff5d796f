"""A file of a million nodes and five million edges, opened in the window with the WL tab."""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer

from explorer.graph.generators import generate
from tests.benchmarks.harness import Row, duration
from tests.benchmarks.offscreen import driven_window


def write_edges(path):
    edges = generate("block-model", blocks=20, size=50_000, inside=9.0, outside=1.0).edges
    lone = np.setdiff1d(np.arange(1_000_000), edges)  # an edge list could not hold them
    pairs = np.vstack([edges, np.column_stack([lone, lone ^ 1])]).tolist()
    path.write_text("".join(f"{source} {target}\n" for source, target in pairs))


def cancelled(app, start, what):
    """From a click on the status bar's Cancel until the worker has stopped."""
    jobs, status = app.workspace.jobs, app.window.status
    start()
    app.wait(lambda: status.cancel_button.isVisible() and status.job_title.text().startswith(what))
    job, begun = status.job, time.perf_counter()
    status.cancel_button.click()
    app.wait(lambda: job not in jobs._threads)
    return Row(f"Cancel {what.lower()}, 1M nodes", duration(time.perf_counter() - begun))


def rows():
    with tempfile.TemporaryDirectory() as folder, driven_window() as app:
        path = Path(folder) / "million.txt"
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:  # its memory is not the app's
            pool.submit(write_edges, path).result()
        document, status = app.workspace.document, app.window.status
        beats, messages = [], set()

        def beat():
            beats.append(time.perf_counter())
            messages.add(status.job_title.text().partition(":")[0])

        pulse = QTimer(interval=10)
        pulse.timeout.connect(beat)
        pulse.start()
        start = time.perf_counter()
        document.open(path)
        app.wait(lambda: not document.is_opening)
        yield Row(f"Open {app.graph.summary()}", duration(time.perf_counter() - start))
        app.workspace.set_depth(99)
        app.wait(lambda: app.workspace.is_settled, seconds=300)
        pulse.stop()
        assert app.canvas.frames.latest.scene.is_complete
        classes = len(np.unique(app.look.groups))
        job = f"Open, lay out, refine to {classes:,} classes and draw"
        yield Row(job, duration(time.perf_counter() - start))
        pauses = np.diff(beats)
        usual, longest = duration(np.quantile(pauses, 0.99)), duration(pauses.max())
        yield Row("Meanwhile, the window's pauses", f"99% under {usual}, longest {longest}")
        yield Row("Meanwhile, progress shown", ", ".join(sorted(messages - {""})))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        gigabytes = peak / (1e9 if sys.platform == "darwin" else 1e6)
        yield Row("Peak memory", f"{gigabytes:.2f} GB", target="under 3 GB", met=gigabytes < 3)
        yield cancelled(app, app.window.commands["layout"].trigger, "Laying out")
        app.settle()
        yield cancelled(app, lambda: document.open(path), "Reading")
