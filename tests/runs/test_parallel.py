"""Work on several cores: the same results, whatever becomes of the other processes."""

import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

import explorer
from explorer.runs import comparison, parallel
from explorer.runs.comparison import compare_models
from explorer.runs.plan import Plan
from explorer.work import Progress, finish


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(parallel, "WORTH_SHARING", 0.0)


def square(home, flag, elsewhere, number):
    """At home, the first item waits until another process has taken one."""
    if os.getpid() != home:
        flag.touch()
        if elsewhere == "crash":
            os._exit(1)
        print("chatter")
        time.sleep(600 if elsewhere == "hang" else 0)
    while not flag.exists():
        yield Progress("waiting")
        time.sleep(0.01)
    return number**2, os.getpid()


def squares(tmp_path, elsewhere, room=1, is_long=False):
    work_on = partial(square, os.getpid(), tmp_path / "flag", elsewhere)
    return parallel.in_parallel(work_on, range(5), lambda: room, is_long)


@pytest.mark.parametrize("elsewhere", ["crash", "hang"])
def test_what_another_process_loses_is_done_here(eager, tmp_path, elsewhere):
    *_, last = squares(tmp_path, elsewhere)
    assert last.results == {number: (number**2, os.getpid()) for number in range(5)}
    assert not psutil.Process().children()


def test_closing_the_work_ends_the_other_processes(tmp_path):
    work = squares(tmp_path, "hang", room=2, is_long=True)
    next(work)
    assert len(psutil.Process().children()) == 2
    work.close()
    assert not psutil.Process().children()


def test_a_short_job_starts_no_process(tmp_path):
    (tmp_path / "flag").touch()
    work_on = partial(square, os.getpid(), tmp_path / "flag", "")
    *_, last = parallel.in_parallel(work_on, range(5), lambda: pytest.fail("asked for room"))
    assert [last.results[at][0] for at in range(5)] == [0, 1, 4, 9, 16]


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    (tmp_path / "chores.py").write_text(
        "import os, time\n"
        "from explorer.work import Progress\n"
        "def whose(number):\n"
        "    print(end='' if os.environ['FIRST'] == str(os.getpid()) else 'chatter')\n"
        "    while number == 0:\n"
        "        yield Progress('')\n"
        "        time.sleep(0.01)\n"
        "    return os.getpid()\n"
    )
    (tmp_path / "script.py").write_text(
        "import os, chores\n"
        "from explorer.runs import parallel\n"
        "os.environ['FIRST'], parallel.WORTH_SHARING = str(os.getpid()), 0\n"
        "work = parallel.in_parallel(chores.whose, [0, 1], lambda: 1)\n"
        "print(next(step.results[1] for step in work if step.results) != os.getpid())\n"
    )
    command = [sys.executable, tmp_path / "script.py"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output(command, env=environment, text=True, timeout=60) == "True\n"


def test_runs_from_another_process_score_the_very_same(eager, monkeypatch):
    shapes = explorer.load("shapes")
    plans = [Plan.for_data(shapes, m, epochs=2, folds=3, dropout=0.3) for m in ("gin", "gat")]
    alone = finish(compare_models(shapes, plans, seeds=1, cores=1))

    def mostly_elsewhere(work_on, items, *_):
        """This process idles on its first item until the other has done all the rest."""
        monkeypatch.setattr(comparison, "train", idle_until_done)
        for step in parallel.in_parallel(work_on, items, lambda: 1):
            done.update(step.results)
            yield step

    def idle_until_done(*arguments):
        while len(done) < 5:
            yield Progress("waiting")
            time.sleep(0.02)
        return (yield from train(*arguments))

    done, train = {}, comparison.train
    monkeypatch.setattr(comparison, "in_parallel", mostly_elsewhere)
    assert finish(compare_models(shapes, plans, seeds=1)).scores == alone.scores


def test_memory_limits_the_processes(monkeypatch):
    karate = explorer.load("karate")
    plans = [Plan.for_data(karate, "gcn")]
    for gigabytes, spare in ((1000, 7), (4, 1), (2, 0)):
        monkeypatch.setattr(comparison, "machine_memory", lambda size=gigabytes: size * 2**30)
        assert comparison._spare_processes(karate, plans, cores=8) == spare
