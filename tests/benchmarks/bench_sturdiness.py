"""A random user's long day: python -m tests.benchmarks.bench_sturdiness [SEED [ACTIONS]]."""

import gc
import logging
import os
import sys
import tempfile
from logging.handlers import BufferingHandler
from pathlib import Path

import psutil

from tests.benchmarks.harness import Row


def rows(seed=1, actions=10_000):
    from explorer.ui.application import application
    from tests.ui.random_user import RandomUser

    application()
    errors, megabytes = BufferingHandler(actions), []
    errors.setLevel(logging.ERROR)
    logging.getLogger("explorer").addHandler(errors)
    with tempfile.TemporaryDirectory() as folder, RandomUser(seed, Path(folder)).at_work() as user:
        for done in range(1, actions + 1):
            known = len(errors.buffer)
            user.act()
            for record in errors.buffer[known:]:
                print(logging.Formatter().format(record), user.done[-8:], file=sys.stderr)
            if done % (actions // 5) == 0:
                gc.collect()
                megabytes.append(psutil.Process().memory_info().rss / 1e6)
    count = len(errors.buffer)
    yield Row(f"Random user, {actions:,} actions", f"{count} errors", target="0", met=not count)
    yield Row(
        "Its memory after each fifth",
        ", ".join(f"{size:.0f}" for size in megabytes) + " MB",
        target="within 10% from the second on",
        met=megabytes[-1] <= 1.1 * megabytes[1],
    )


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    print(*rows(*map(int, sys.argv[1:])), sep="\n")
