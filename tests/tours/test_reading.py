import pytest

from explorer import InputError
from explorer.tours.reading import read_tour

START = 'title = "T"\n[[step]]\nsay = "Hi"\n'
ASKING = START + 'open = "karate"\nask = "?"\nreveal = "!"\n'


def read(tmp_path, text):
    (tmp_path / "t.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    return read_tour(tmp_path / "t.toml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = ", "t.toml: Invalid value"),
        (START, "the first step needs a graph"),
        (START + 'opne = "karate"', "step 1: 'opne' is not a key"),
        (START + 'open = "karate"\ndepth = "two"', "'depth' cannot be 'two'"),
        (START + 'open = "karate"\npair = "cfi"', "exactly one of"),
        (ASKING, "'answer' is missing"),
        (ASKING + 'answer = { measure = "os.system" }', "no measure 'os.system'"),
        (ASKING + 'answer = { measure = "classes", depth = 1 }', "'depth'"),
        (ASKING + 'answer = { measure = "classes" }\nexpect = [1]', "lowest, highest"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_a_step_keeps_what_the_steps_before_it_set_until_a_new_graph(tmp_path):
    tour = read(
        tmp_path,
        ASKING + 'answer = { measure = "classes" }\ntab = "WL"\nview = { start = "target" }\n'
        'then = { depth = 2 }\n[[step]]\nsay = "b"\nview = { view = "tree" }\n'
        '[[step]]\nsay = "c"\nedges = "a-b"\n',
    )
    first, second, third = map(tour.setup_at, range(3))
    assert (first.depth, second.depth, third.depth) == (None, 2, None)
    assert second.view == {"start": "target", "view": "tree"}
    assert second.graphs is first.graphs
