"""Weights and features set by hand in the window, and the example on which the sum matters."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.ui.saving.snapshot import restore, take_snapshot
from tests.ui.driver import LEFT, NONE


@pytest.fixture
def panel(app):
    """A GIN on five nodes. C has the neighbors A, B and D."""
    app.window.commands["new"].trigger()
    panel = app.tab("Embed")
    app.click(panel.hand_buttons["gin"])
    app.pick(panel.editor.variant, "MLP of one step")
    return panel


def set_by_hand(app, bar, title):
    next(each for each in bar.kinds.actions() if each.text() == f"Set a {title} by hand").trigger()
    app.settle()


def test_the_model_bar_of_any_tab_leads_to_the_weights(app):
    app.open("tree")
    set_by_hand(app, app.train(epochs=2).bar, "GAT")
    assert app.window.tabs.panel("Embed").editor.boxes["W"].isVisible()
    sentence = app.tab("Explain").sentence.text()
    assert "set by hand gives vectors" in sentence
    assert "learned" not in sentence


def write(app, cell, text):
    app.click(cell)
    QTest.keyClicks(cell, text)
    QTest.keyClick(cell, Qt.Key.Key_Return)
    app.settle()


def test_typed_numbers_reach_the_nodes_and_can_be_undone(app, panel):
    boxes = panel.editor.boxes
    assert app.look.label(2) == "(5, 1)"  # W (5, 3), with W = [1 0; -1 2]
    write(app, boxes["W"].cells[0, 1], "1/3")
    assert app.look.label(2) == "(6, 1)"
    write(app, boxes["epsilon"].cells[0, 0], "0")
    write(app, boxes["h"].cells[1, 0], "4")
    write(app, boxes["b"].cells[1, 0], "-1")
    assert app.look.label(2) == "(6, 7)"
    assert app.window.tabs.panel("Embed").bar.models.currentText() == "1: GIN by hand"
    for text, problem in (("two", "is no number"), ("1e9", "must lie between")):
        write(app, boxes["b"].cells[1, 0], text)
        assert problem in panel.editor.problem.text()
        assert boxes["b"].cells[1, 0].text() == "−1"
    app.keys(*["Ctrl+Z"] * 4)
    assert app.look.label(2) == "(5, 1)"
    assert boxes["W"].cells[0, 1].text() == "0"
    app.click(boxes["W"].cells[0, 1])
    app.keys("Up", "Up", "Ctrl+Z")
    assert app.look.label(2) == "(8, 1)"


@pytest.mark.parametrize(("name", "result"), [("W", "(10, 1)"), ("h", "(6, 0)")])
def test_a_drag_is_one_step_of_undo(app, panel, name, result):
    cell = panel.editor.boxes[name].cells[0, 0]
    start = cell.rect().center()
    QTest.mousePress(cell, LEFT, NONE, start)
    for up in (12, 24, 40):
        QTest.mouseMove(cell, start - QPoint(0, up))
        app.settle()
    QTest.mouseRelease(cell, LEFT, NONE, start - QPoint(0, 40))
    assert (cell.text(), app.look.label(2)) == ("2", result)
    app.keys("Ctrl+Z")
    assert (cell.text(), app.look.label(2)) == ("1", "(5, 1)")


def test_the_arithmetic_is_copied_with_its_products(app, panel):
    app.click_canvas(2)
    app.click(panel.arithmetic.copy_text)
    assert "(−1)·5 + 2·3 + 0 = 1" in QApplication.clipboard().text()
    app.click(panel.arithmetic.copy_latex)
    assert r"\begin{bmatrix} 1 & 0 \\ -1 & 2 \end{bmatrix}" in QApplication.clipboard().text()


def test_every_tab_shows_it_and_a_project_keeps_it(app, panel):
    set_by_hand(app, panel.bar, "GAT")
    app.pick(panel.editor.variant, "Two heads")
    app.pick(panel.editor.layers, "2 layers")
    write(app, panel.editor.boxes["a2"].cells[0, 3], "7")
    project = take_snapshot(app.window)
    app.open("tree")
    restore(app.window, project)
    app.settle()
    assert panel.editor.boxes["a2"].cells[0, 3].text() == "7"
    for index in range(app.window.tabs.count()):
        shown = app.tab(app.window.tabs.tabText(index))
        for button in (
            list(getattr(shown, "view", None).buttons.values()) if hasattr(shown, "view") else ()
        ):
            button.click()
            app.settle()
            assert not app.workspace.training.error


def test_training_starts_from_it_and_undo_takes_it_all_back(app):
    training, panel = app.workspace.training, app.tab("Embed")
    inputs = training.inputs
    set_by_hand(app, panel.bar, "GraphSAGE")
    by_hand = training.trace().embeddings[1]
    assert training.inputs == inputs
    training.choose(epochs=3)
    app.click(panel.editor.train_button)
    app.wait(lambda: not training.is_active)
    training.show_epoch(0)
    app.settle()
    assert (training.run.depth, training.run.last_epoch) == (2, 3)
    np.testing.assert_allclose(training.trace().embeddings[1], by_hand, atol=1e-6)
    app.keys("Ctrl+Z")
    assert app.graph.features is None
    assert not any(model.is_by_hand for model in training.models)


def test_one_click_trains_the_three_models_and_only_the_sum_counts(app):
    app.open("counting")
    rivals = app.tab("Train").rivals
    app.click(rivals.button)
    app.wait(lambda: "GIN" in rivals.result.text())
    assert rivals.result.text() == "Test accuracy: GraphSAGE 25%, GAT 25%, GIN 100%"
