import pytest

import explorer
from explorer import InputError
from explorer.tours.reading import read_tour

START = 'title = "T"\n[[step]]\nsay = "Hi"\n'
OPEN = START + 'open = "karate"\n'
ASKING = OPEN + 'ask = "?"\nreveal = "!"\n'
COUNTING = ASKING + 'answer = { measure = "classes" }\n'


def read(tmp_path, text):
    (tmp_path / "t.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    return read_tour(tmp_path / "t.toml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = ", "t.toml: this is not valid TOML. Invalid value"),
        ('title = "T"\n[step]\nsay = "Hi"', "each step starts with"),
        (START, "the first step needs a graph"),
        (START + 'opne = "karate"', "step 1: there is no key 'opne'"),
        (START + 'pair = "cfy"', "no pair 'cfy'"),
        (OPEN + 'depth = "two"', "'depth' must be a whole number, not 'two'"),
        (OPEN + "depth = true", "'depth' must be a whole number"),
        (OPEN + "depth = -1", "negative"),
        (OPEN + "select = [[1]]", "'select' must be a text in quotes or a whole number"),
        (OPEN + 'pair = "cfi"', "exactly one of"),
        (OPEN + 'model = { model = "gat", gatv2 = "no" }', "'gatv2' must be true or false"),
        (OPEN + 'model = { model = "gat", inputs = 5 }', "'inputs' must be"),
        (OPEN + 'model = { model = "gin", heads = 2 }', "does not apply"),
        (ASKING, "'answer' is missing"),
        (ASKING + 'answer = { measure = "os.system" }', "no measure 'os.system'"),
        (ASKING + 'answer = { measure = "classes", depth = 1 }', "no key 'depth'"),
        (ASKING + 'answer = { measure = "classes", round = "1" }', "'round' must be a whole"),
        (ASKING + 'answer = { measure = "reach" }', "'node' is missing"),
        (ASKING + 'answer = { measure = "separates", model = "GIN" }', "no model 'GIN'"),
        (ASKING + 'answer = { measure = "verdict" }\nexpect = "same"', "no answer 'same'"),
        (ASKING + 'options = ["a", "b"]\nanswer = "c"', "'c' is none of the options: 'a'"),
        (ASKING + 'options = ["a", "a"]\nanswer = "a"', "two of the options are the same"),
        (ASKING + 'answer = "0,5"', "A number to type has no quotes"),
        (ASKING + "answer = 1\ntolerance = -1", "'tolerance' must be 0 or more"),
        (ASKING + 'answer = { measure = "verdict" }\ntolerance = 1', "is no number"),
        (OPEN + "features = { 0 = [1], 1 = [1, 2] }", "in rows of one length"),
        (OPEN + 'model = { model = "gat", weights = { V = 1 } }', "no weight 'V'"),
        (OPEN + 'model = { model = "gat", weights = {}, epochs = 3 }', "not 'epochs'"),
        (COUNTING + "expect = [1]", "lowest, highest"),
        (COUNTING + "expect = [2, 1]", "lowest, highest"),
        (COUNTING + 'options = { Three = "3" }', "'Three' must be a number"),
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


@pytest.mark.parametrize(
    ("guess", "is_right"), [(0.3, True), (0.4, True), (0.2, True), (0.401, False), (-0.3, False)]
)
def test_a_tolerance_includes_its_ends(tmp_path, guess, is_right):
    question = read(tmp_path, ASKING + "answer = 0.3\ntolerance = 0.1").steps[0].question
    assert question.is_right(guess, question.stated) is is_right


def test_what_wants_a_graph_says_that_it_is_a_tour(tmp_path):
    path = read(tmp_path, OPEN).path
    with pytest.raises(InputError, match=r"t\.toml is a tour, not a graph"):
        explorer.load(path)
