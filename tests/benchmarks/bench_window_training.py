"""Training on Cora with the window showing it, against the same training with no window."""

import time

from PySide6.QtCore import QEventLoop

import explorer
from tests.benchmarks.harness import Row, duration, seconds
from tests.benchmarks.offscreen import driven_window

KINDS = "gat", "sage", "gin"
MOST_EXTRA = 0.25
REPEATS = 3  # the quickest counts, since other programs only ever add time


def in_window(driver):
    """From Train until the finished run is in hand, in Qt's own event loop."""
    training, loop = driver.workspace.training, QEventLoop()

    def check():
        if not training.is_active:
            loop.quit()

    driver.workspace.changed.connect(check)
    start = time.perf_counter()
    training.play()
    loop.exec()
    taken = time.perf_counter() - start
    driver.workspace.changed.disconnect(check)
    assert training.run.last_epoch == training.settings.epochs
    driver.wait(lambda: driver.workspace.is_settled and not driver.canvas.frames.is_fading)
    return taken


def rows():
    with driven_window() as driver:
        driver.open("cora")
        driver.tab("Train")
        for model in KINDS:
            yield _row(driver, model)


def _row(driver, model):
    def alone():
        explorer.train(driver.graph, model)

    explorer.train(driver.graph, model, epochs=2)
    driver.workspace.training.choose(model=model)
    pairs = [(in_window(driver), seconds(alone, 1, warm_up=False)) for _ in range(REPEATS)]
    ours, peer = map(min, zip(*pairs, strict=True))
    return Row(
        f"{driver.workspace.training.settings.title} on Cora, in the window",
        duration(ours),
        f"no window {duration(peer)}",
        f"{ours / peer - 1:+.0%}",
        f"at most {MOST_EXTRA:+.0%}",
        ours / peer - 1 <= MOST_EXTRA,
    )
