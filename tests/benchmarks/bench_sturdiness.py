"""A random user's long day: python -m tests.benchmarks.bench_sturdiness [SEED [ACTIONS]]."""

import gc
import logging
import os
import sys
import tempfile
from collections import Counter
from logging.handlers import BufferingHandler
from pathlib import Path

import psutil

from tests.benchmarks.harness import Row

# Each is read in one window, after every fifth of the day and with the same model on show.
_MEASURES = {
    "Resident MB": lambda _: psutil.Process().memory_info().rss // 10**6,
    "Python objects": lambda _: len(gc.get_objects()),
    "Qt objects": lambda window: _descendants(window),
}


def _descendants(parent):
    return sum(1 + _descendants(child) for child in parent.children())


def rows(seed=1, actions=5000):
    from explorer.ui.application import application
    from tests.ui.random_user import RandomUser

    application()
    errors, sizes = BufferingHandler(actions), {name: [] for name in _MEASURES}
    errors.setLevel(logging.ERROR)
    logging.getLogger("explorer").addHandler(errors)
    with (
        tempfile.TemporaryDirectory() as folder,
        RandomUser(seed, Path(folder), relaunches=False).at_work() as user,
    ):
        user.do(user.take_up_a_study, "own module")  # so that loading PyG does not count as growth
        for done in range(1, actions + 1):
            known = len(errors.buffer)
            user.act()
            for record in errors.buffer[known:]:
                print(logging.Formatter().format(record), user.done[-8:], file=sys.stderr)
            if done % (actions // 5) == 0:
                user.do(user.take_up_a_study, "classes")
                gc.collect()
                for name, measure in _MEASURES.items():
                    sizes[name].append(measure(user.app.window))
    count, views = len(errors.buffer), Counter()
    yield Row(f"Random user, {actions:,} actions", f"{count} errors", target="0", met=not count)
    for (_, tab, view), visits in user.visits.items():
        views[tab, view] += visits
    yield Row("Its actions with a model on show", f"{views.total():,}, in {len(views)} views")
    for name, readings in sizes.items():
        yield Row(
            f"{name} after each fifth",
            ", ".join(f"{size:,}" for size in readings),
            target="within 10% from the second on",
            met=readings[-1] <= 1.1 * readings[1],
        )


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    print(*rows(*map(int, sys.argv[1:])), sep="\n")
