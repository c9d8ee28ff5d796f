import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer import compiled as loops
from explorer.compiled import compiled, compiled_if_large
from explorer.wl.comparison import shuffled_copy
from tests.support import graphs


@compiled
def _square(value):
    return value * value


def _sum_squares(values, effort):
    total = 0
    for at in range(len(values)):
        total += _square(values[at])
        effort -= values[at]
        values[at] += 1
    return total, effort


@pytest.fixture
def loop(monkeypatch):
    monkeypatch.setattr(loops._allowance, "seconds", 60)
    return compiled_if_large(_sum_squares)


def was_compiled(loop):
    return "dispatcher" in vars(loop)


@pytest.mark.parametrize(
    ("numbers", "needs_numba"),
    [([1, 2, 3], False), ([1, 2, 100_000], True), ([1] * 30_000, True)],
    ids=["small", "overflowing", "large"],
)
def test_a_loop_gives_the_same_either_way(loop, numbers, needs_numba):
    values = np.array(numbers, np.int32)
    result = loop(values, 2**62)
    assert result == (sum(n * n for n in numbers), 2**62 - sum(numbers))
    assert set(map(type, result)) == {int}
    assert values.tolist() == [n + 1 for n in numbers]
    assert was_compiled(loop) == needs_numba


def test_a_plain_run_that_takes_too_long_starts_over_compiled(loop):
    loops._allowance.seconds = 1e-4
    values = np.zeros(10_000, np.int32)
    assert loop(values, 0) == (0, 0)
    assert was_compiled(loop)
    assert (values == 1).all()


def test_loops_run_where_no_folder_can_hold_the_cache(tmp_path):
    """Files stand in the folders' places, since permissions do not stop root."""
    for name in ("__pycache__", "home"):
        (tmp_path / name).touch()
    code = "from explorer.compiled import compiled\nprint(compiled(lambda x: x + 1)(1))"
    (script := tmp_path / "script.py").write_text(code)
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(tmp_path / "home"))
    assert subprocess.check_output([sys.executable, script], env=os.environ | folders) == b"2\n"


@given(graphs(), st.integers(0, 9))
def test_refinement_and_search_give_the_same_as_plain_python(graph, seed):
    def results(seconds):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(loops._allowance, "seconds", seconds)
            comparison = explorer.compare(graph, shuffled_copy(graph, seed))
            return comparison.mapping, vars(explorer.refine(graph))

    np.testing.assert_equal(results(60), results(0))


def test_a_cache_from_before_an_update_is_not_read(tmp_path):
    source = """
from typing import NamedTuple
from explorer.compiled import compiled
class Old(NamedTuple):
    value: int
print(compiled(lambda pair: pair.value)(Old(7)))
"""
    for name in ("Old", "New"):
        (tmp_path / "loop.py").write_text(source.replace("Old", name))
        assert subprocess.check_output([sys.executable, tmp_path / "loop.py"], text=True) == "7\n"
