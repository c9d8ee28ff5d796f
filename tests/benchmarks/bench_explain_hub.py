"""Explaining a hub with 10,000 edges in reach, in the window and with no peer in the process."""

import time

import numpy as np

import explorer
from tests.benchmarks.harness import Row, duration, peak_megabytes, within
from tests.benchmarks.offscreen import driven_window

JOB = "A hub with 10,000 edges in reach"
MEASURED = 400  # edges. Every pass is alike, so these stand for all.


def rows():
    parents = np.r_[np.zeros(100, int), np.repeat(np.arange(1, 101), 99)]
    random, count = np.random.default_rng(0), len(parents) + 1
    graph = explorer.Graph.from_edges(
        np.column_stack([np.arange(1, count), parents]),
        features=random.normal(size=(count, 32)),
        node_attributes={"target": random.integers(3, size=count)},
        positions=random.random((count, 2)),
    )
    with driven_window() as app:
        app.open(graph)
        app.workspace.training.adopt([explorer.train(app.graph, "gat", epochs=1)])
        panel = app.tab("Explain")

        def until(condition):
            start = time.perf_counter()
            app.wait(condition, seconds=200)
            return time.perf_counter() - start

        app.workspace.sheet.select([0])
        yield Row(f"{JOB}: the first effects", duration(until(lambda: panel.why.list.rows)))
        (job,) = [job for job in app.workspace.jobs.active if job.title == "Explaining"]
        spent = until(lambda: job.progress.fraction >= MEASURED / count)
        yield Row(f"{JOB}: all edges, projected", duration(spent / job.progress.fraction))
        job.cancel()
        yield within(f"{JOB}: from Cancel to rest", until(lambda: app.workspace.is_settled), 1)
        peak = peak_megabytes()
        yield Row(f"{JOB}: peak memory of the app", f"{peak:,.0f} MB", "", "", "1 GB", peak < 1000)
