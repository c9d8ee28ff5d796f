"""What every benchmark shares. A benchmark is a module `bench_*.py` with a generator `rows()`."""

import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Row:
    job: str
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None


def seconds(function, repeats=5, warm_up=True):
    """The median time of a call."""
    if warm_up:
        function()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return sorted(times)[len(times) // 2]


def peak_megabytes():
    if sys.platform == "linux":  # where a new process inherits its parent's ru_maxrss
        status = Path("/proc/self/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1000
    import resource  # which Windows lacks

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def duration(time_taken):
    return f"{time_taken:.3g} s" if time_taken >= 0.9995 else f"{time_taken * 1000:.3g} ms"


def versus(job, ours, peer_name, peer, target):
    """Our time beside a peer's; `target` is how many times as fast we mean to be."""
    peer_text = f"{peer_name} {duration(peer)}"
    return Row(
        job, duration(ours), peer_text, f"{peer / ours:.1f}x", f"{target}x", peer / ours >= target
    )


def within(job, ours, limit):
    return Row(job, duration(ours), target=f"under {duration(limit)}", met=ours <= limit)


def mean_score(job, runs, metric, target):
    """The runs' test score, where higher is better, beside their baseline's."""
    scores = [run.scores[metric] for run in runs]
    mean, spread = statistics.mean(scores), statistics.stdev(scores)
    baseline = f"baseline {statistics.mean(run.baseline[metric] for run in runs):.3f}"
    return Row(job, f"{mean:.3f} ± {spread:.3f}", baseline, target=f"{target}", met=mean >= target)
