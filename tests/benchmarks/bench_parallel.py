"""Seeds on all cores, beside the same seeds on one."""

import os
import time

import explorer
from explorer.runs.comparison import compare_models
from explorer.runs.plan import Plan
from explorer.work import finish
from tests.benchmarks.harness import Row, seconds, versus

_SECONDS_ON_ONE_CORE = 30


def rows():
    cora = explorer.load("cora")
    plans = [Plan.for_data(cora, "gcn")]
    one_seed = seconds(lambda: finish(compare_models(cora, plans, 1)), repeats=1)
    seeds = 2 * round(_SECONDS_ON_ONE_CORE / one_seed / 2) or 2
    times, scores = [], []
    for cores in (2, 1):
        start = time.perf_counter()
        scores.append(finish(compare_models(cora, plans, seeds, cores=cores)).scores)
        times.append(time.perf_counter() - start)
    job = f"GCN on Cora, {seeds} seeds, on 2 of {os.process_cpu_count()} cores"
    yield versus(job, times[0], "one core", times[1], 1.7)
    same = scores[0] == scores[1]
    yield Row("Their scores", "the same" if same else "different", target="the same", met=same)

    karate = explorer.load("karate")
    short = [Plan.for_data(karate, "gcn")]
    on_all, on_one = (
        seconds(lambda cores=cores: finish(compare_models(karate, short, 3, cores=cores)))
        for cores in (None, 1)
    )
    yield versus("A short job: GCN on karate, 3 seeds", on_all, "one core", on_one, 0.95)
