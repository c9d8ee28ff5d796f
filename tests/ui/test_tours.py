"""Each tour is played to its end, and every claim in it is held against the live answer."""

import re

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.paths import RESOURCES
from explorer.tours.measures import MEASURES
from explorer.tours.reading import read_tour
from explorer.tours.shipped import shipped_tours
from explorer.tours.tour import holds
from explorer.ui.state.hand_editing import HandEditing
from explorer.ui.state.plain import keys_of
from explorer.ui.tabs import TABS
from tests.test_docs import ROOT, blocks

# What a user does for each task, by the name of its measure.
TASKS = {
    "classes": lambda app: app.drag(0, 5),
    "new node's class": lambda app: app.drag(33, (30, app.canvas.height() // 2)),
}


def answer(app, may_fail=False):
    player = app.window.guide.bar.player
    app.wait(lambda: not app.workspace.training.is_active and app.workspace.is_settled)
    assert may_fail or player.error is None
    return player.answer()


@pytest.mark.parametrize("path", shipped_tours(), ids=lambda path: path.stem)
def test_a_tour_claims_what_the_app_computes(app, path):
    app.window.commands[f"tour {path.stem}"].trigger()
    play(app, path)


def test_the_manuals_example_does_too(app, tmp_path):
    (example,) = blocks(ROOT / "docs" / "tours.md", "toml")
    (path := tmp_path / "stars.toml").write_text(example, encoding="utf-8")
    app.window.guide.open(path)
    play(app, path)


def test_the_manual_names_every_measure_and_only_real_view_choices():
    manual = (ROOT / "docs" / "tours.md").read_text(encoding="utf-8")
    assert not [name for name in MEASURES if f"| `{name}` |" not in manual]
    for title, tab in TABS.items():
        (line,) = re.findall(rf"(?m)^\| {title} \|.*", manual)
        assert set(re.findall(r"`([^`]+)`:", line)) <= set(keys_of(tab.state))


def right_guess(question, answer):
    if question.tolerance is not None:
        return f"{answer:.2f}".replace(".", ",")
    (right,) = [text for text, claim in question.options.items() if holds(claim, answer)]
    return right


def play(app, path):
    """By keyboard, but for the tasks on the canvas."""
    app.settle()
    bar = app.window.guide.bar
    steps = bar.player.tour.steps
    for index, step in enumerate(steps):
        assert (bar.player.index, bar.text.text()) == (index, step.say)
        question = step.question
        if question.is_task:
            answer(app, may_fail=True)
            assert not bar.result.isVisible()
            TASKS[question.measure](app)
        else:
            give(app, right_guess(question, answer(app)))
        assert question.expect is None or holds(question.expect, answer(app)), question.ask
        assert bar.result.text().startswith("✓")
        assert question.why in bar.result.text()
        assert not app.window.banner.isVisible(), app.window.banner.message.text()
        app.keys("Return")
        app.wait(lambda: bar.player.index != index or bar.player.is_over)  # noqa: B023
        app.settle()
    assert bar.question.text() == f"You got {len(steps)} of {len(steps)} right."
    app.keys("Return")
    assert bar.player.tour is None or bar.player.tour.path != path


def give(app, text):
    """The focus is on the first answer, and Tab leads through the others."""
    bar = app.window.guide.bar
    if bar.option_buttons:
        app.keys(*["Tab"] * list(bar.option_buttons).index(text))
    else:
        QTest.keyClicks(QApplication.focusWidget(), text)
    app.keys("Return")


def test_the_answer_follows_an_edit_and_the_explanation_goes(app):
    app.window.guide.offer_once()
    app.settle()
    app.click(app.window.guide.offer.accept_button)
    bar = app.window.guide.bar
    app.click(bar.option_buttons["2"])
    assert bar.result.text().startswith("✗ Not quite. There are 3. While")
    app.tool("erase")
    app.click_canvas(5)
    assert bar.result.text() == "✓ Right. There are 2."
    app.open("grid")
    assert not bar.isVisible()


def test_edits_to_a_scene_saved_from_a_tour_are_asked_about(app, tmp_path):
    app.window.guide.open(next(iter(shipped_tours())))
    app.settle()
    saver, player = app.window.saver, app.window.guide.bar.player
    saver.start_from(tmp_path / "scene.gnnx")
    saver.asks = True
    app.tool("erase")
    app.click_canvas(5)
    player.go(player.tour, 2)
    saver.question.reject()
    app.settle()
    assert (player.index, app.graph.node_count) == (0, 5)


def test_the_offer_is_made_once(app):
    guide = app.window.guide
    guide.offer_once()
    app.settle()
    app.click(guide.offer.dismiss_button)
    guide.offer_once()
    assert not guide.offer.isVisible()


def test_a_teachers_tour_opens_a_graph_beside_it(app, tmp_path):
    (tmp_path / "mine.txt").write_text("x y\ny z\nz w\n")
    (tmp_path / "t.toml").write_text(
        'title = "<b>Mine"\n[[step]]\nopen = "mine.txt"\nselect = ["z"]\nsay = "Hello"\n'
        '[[step]]\ntab = "Nope"\nsay = "Oops"\n'
        '[[step]]\ntab = "WL"\nview = { morph = "yes" }\nsay = "Oops"\n'
    )
    app.window.guide.open(tmp_path / "t.toml")
    app.settle()
    assert app.graph.ids[app.workspace.sheet.selected_nodes].tolist() == ["z"]
    app.click(app.window.guide.bar.next_button)
    assert "Step 2 of the tour: there is no tab 'Nope'" in app.window.banner.message.text()
    app.click(app.window.guide.bar.next_button)
    assert "'morph' must be true or false" in app.window.banner.message.text()


QUIZ = """title = "Quiz"
[[step]]
edges = "a-b"
features = { a = [1, 0], b = [0, 1] }
model = { model = "gin", weights = {} }
tab = "Embed"
say = "One"
ask = "?"
options = ["x", "y"]
answer = "y"
[[step]]
model = { model = "gin", inputs = "constant", task = "unsupervised", epochs = 2 }
say = "Two"
ask = "?"
answer = 1.234
[[step]]
edges = "c-d"
say = "Three"
ask = "?"
answer = 2
"""


@pytest.fixture
def quiz(app, tmp_path):
    (path := tmp_path / "quiz.toml").write_text(QUIZ)
    app.window.opener.open_files([path])
    app.settle()
    app.window.saver.asks = True
    return app.window.guide.bar


def test_only_first_guesses_count_and_an_unclear_number_is_no_guess(app, quiz):
    assert app.workspace.places.recent[0].endswith("quiz.toml")
    app.keys("Space", "Return")
    give(app, "1,234")
    assert quiz.problem.text() == "'1,234' reads two ways. Type 1234 or 1.234."
    quiz.entry.clear()
    give(app, "1.234")
    app.click(quiz.back_button)
    give(app, "y")
    for _ in range(3):
        answer(app)
        app.click(quiz.next_button)
    assert app.window.saver.question is None  # the models were the tour's own
    assert quiz.question.text() == "You got 1 of 3 right. You skipped 1."


@pytest.mark.parametrize("work", ["set", "trained"])
def test_a_model_of_the_users_is_asked_about(app, quiz, work):
    if work == "set":
        HandEditing(app.workspace).set_weight(0, "epsilon", (), 3)
    app.click(quiz.next_button)
    answer(app)
    if work == "trained":
        app.workspace.training.play()
        answer(app)
    models = app.workspace.training.models
    app.click(quiz.next_button)
    app.window.saver.question.reject()
    app.settle()
    assert (quiz.player.index, app.workspace.training.models) == (1, models)


def test_a_tour_does_not_inherit_the_open_view(app):
    app.train(epochs=2)
    app.tab("Attend")
    app.restore_tab(view="switch")
    app.window.commands["tour 4-attention"].trigger()
    app.settle()
    answer(app)
    give(app, "A quarter")
    assert app.workspace.state(TABS["Attend"].state).view == "weights"
    assert "attention" in app.look.legend.title


def test_the_numbers_in_the_gat_tour_follow_from_its_weights():
    tour = read_tour(RESOURCES / "tours" / "4-gat-by-hand.toml")
    setup = tour.setup_at(0)
    weights = setup.model["weights"]
    sent = np.array([setup.features[node] for node in "ABC"]) @ np.array(weights["W"]).T
    scores = np.array([np.dot(weights["a"], [*sent[0], *each]) for each in sent])
    scores = np.maximum(scores, 0.2 * scores)
    attention = np.exp(scores) / np.exp(scores).sum()
    first, second, third, fourth = (step.question for step in tour.steps)
    assert (first.stated, second.stated) == (sent[2, 1], scores[0])
    assert holds(third.expect, attention[1])
    assert holds(fourth.expect, (attention @ sent)[1])
