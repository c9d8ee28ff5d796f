"""Print one Markdown table of the benchmarks: python -m tests.benchmarks [NAME ...]."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path


def print_rows(name):
    for row in import_module(f"tests.benchmarks.bench_{name}").rows():
        verdict = {True: "met", False: "**missed**", None: ""}[row.met]
        print(
            f"| {row.job} | {row.ours} | {row.peer} | {row.ratio} | {row.target} | {verdict} |",
            flush=True,
        )


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")  # of offscreen's limits
    from tests.benchmarks.__main__ import print_rows  # by a name that a new process can import

    found = sorted(
        path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
    )
    print("| Job | GNN Explorer | Peer | Ratio | Target | |\n|---|---|---|---|---|---|", flush=True)
    for name in sys.argv[1:] or found:
        # A process each, so that no benchmark inherits another's threads, caches or memory.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(print_rows, name).result()
