"""Beyond WL: the ladder on BREC, models against it, skip links, and the smallest-pair search."""

import os
import time

import numpy as np

import explorer
from explorer.graph import small_graphs
from explorer.graph.generators import generate
from explorer.wl.ladder import LADDER
from tests.benchmarks.harness import Row, duration, seconds, within
from tests.benchmarks.offscreen import driven_window

SEPARATED = {"wl": 0, "triangles": 105, "walks": 209, "marks": 251, "2fwl": 270}


def timed_power(*arguments, **choices):
    start = time.perf_counter()
    found = explorer.power(*arguments, **choices)
    text = f"{found.separated} of {found.pairs}, {found.false_alarms} false alarms"
    return found, text, time.perf_counter() - start


def search_afresh(**asked):
    small_graphs._codes.cache_clear()
    assert explorer.smallest_pair(**asked).searched_nodes == 7


def brec_rows():
    brec = explorer.load("brec")
    some = explorer.Collection.of(brec[at] for at in (0, 1, 520, 521, 780, 781))
    for test in LADDER:  # compiles the loops
        explorer.power(some, test=test)
    total = 0
    for test, expected in SEPARATED.items():
        found, text, taken = timed_power(brec, test=test)
        total += taken
        met = (found.separated, found.false_alarms) == (expected, 0)
        job = f"BREC: {LADDER[test].full_title}"
        yield Row(job, f"{text}, {duration(taken)}", target=str(expected), met=met)
    yield within("BREC: the whole ladder, with shuffled copies and the exact search", total, 10)
    for inputs, low, high in (("walks", 204, 209), ("random", 0, 0)):
        found, text, taken = timed_power(brec, "gin", inputs=inputs)
        job, target = f"BREC: a random GIN on {inputs}", f"{low} to {high}" if high else "0"
        yield Row(
            job, f"{text}, {duration(taken)}", target=target, met=low <= found.separated <= high
        )


def first_picture_row():
    with driven_window() as app:
        app.window.tabs.load_ahead()
        app.open(generate("block-model", blocks=10, size=10_000, inside=9.0, outside=1.0))
        start = time.perf_counter()
        app.window.tabs.open("vs WL")
        app.wait(lambda: app.canvas.frames.latest and app.look.legend.title.startswith("WL, round"))
        taken = time.perf_counter() - start
        app.settle()
    return within("100k nodes: opening vs WL, until its first picture", taken, 1)


def rows():
    yield first_picture_row()  # first, while torch is not loaded yet
    for name, asked in (("GIN", {"model": "gin"}), ("2-FWL", {"test": "2fwl"})):
        taken = seconds(lambda asked=asked: search_afresh(**asked), repeats=3)
        yield within(f"Search through seven nodes for a pair that fools {name}", taken, 2)
    if os.environ.get("GNN_EXPLORER_DATA"):
        yield from brec_rows()
    graphs = explorer.load("skip-links")
    for inputs, target, low, high in (("constant", "10%", 0.05, 0.15), ("walks", "95%", 0.95, 1)):
        runs = (explorer.train(graphs, "gin", inputs=inputs, fold=fold) for fold in range(10))
        mean = np.mean([run.test_accuracy for run in runs])
        job = f"Skip links, ten held-out folds: GIN on {inputs}"
        yield Row(job, f"{mean:.1%}", target=target, met=bool(low <= mean <= high))
