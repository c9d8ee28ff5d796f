import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import explorer
from explorer.graph.edits import append
from explorer.graph.roles import TEST
from tests.support import CASES


def view(app, name):
    panel = app.tab("Train")
    app.click(panel.view.buttons[name])
    return panel.views[name]


def open_finding(app, why, words):
    (row,) = (at for at, line in enumerate(why.findings.lines) if words in line)
    index = why.findings.model().index(row, 0)
    why.findings.scrollTo(index)
    app.click(why.findings.viewport(), why.findings.visualRect(index).center())


def click_bar(app, bars, bar):
    point = bars.mapFromScene(bars.getViewBox().mapViewToScene(QPointF(bar, 0)))
    app.click(bars.viewport(), point)


def test_a_bar_and_a_cell_select_their_nodes(app):
    why = view(app, "why")
    assert why.sentence.text().startswith("Train a model")
    app.train("gcn", epochs=5)
    view(app, "why")
    run, sheet, graph = app.workspace.training.run, app.workspace.sheet, app.graph
    assert why.sentence.text() == explorer.diagnose(run, graph).lead
    open_finding(app, why, "by degree")
    click_bar(app, why.bars, 0)
    tested, degrees = run.task.members(TEST), graph.structure.degrees
    assert set(sheet.selected_nodes) == set(tested[degrees[tested] == degrees[tested].min()])
    open_finding(app, why, "Neighbors tend to share a class")
    app.click(why.matrix, why.matrix.box_of((0, 1)).center().toPoint())
    labels = run.task.labels
    border = {v for v in np.flatnonzero(labels == 0) if labels[graph.structure.neighbors(v)].any()}
    assert set(sheet.selected_nodes) == border
    sheet.edit("draw", append(graph, [(0, 0)]))
    app.settle()
    assert why.sentence.text().endswith("Train again.")
    assert not why.findings.isVisible()


def test_a_bar_of_a_collection_steps_through_its_graphs(app):
    app.open("shapes")
    app.train("gin", epochs=2)
    why = view(app, "why")
    open_finding(app, why, "graph size")
    shown = set()
    for _ in why.bars.chart.members[1]:
        click_bar(app, why.bars, 1)
        shown.add(app.workspace.document.member)
    assert shown == set(why.bars.chart.members[1])


def test_a_setting_is_swept_and_plotted(app):
    app.workspace.training.choose(model="gcn", epochs=3)
    app.tab("Train").change(seeds=2)
    compare = view(app, "compare")
    app.pick(compare.vary, "Layers")
    QTest.keyClicks(compare.values, "1, x")
    app.settle()
    assert compare.note.text() == "Layers cannot be 'x'."
    QTest.keyClick(compare.values, Qt.Key.Key_Backspace)
    QTest.keyClicks(compare.values, "3")
    QTest.keyClick(compare.values, Qt.Key.Key_Return)
    app.settle()
    board = explorer.sweep(app.graph, "gcn", "layers", [1, 3], seeds=2, epochs=3)
    x, y = compare.plot.lines["GCN"].getData()
    assert (x.tolist(), y.tolist()) == ([1, 3], [score.mean for score in board.scores])
    assert compare.plot.isVisible()
    app.click(compare.copy_button)
    copied = [line.split("\t")[:2] for line in QApplication.clipboard().text().splitlines()]
    assert copied == [["Model", "Layers"], ["GCN", "1"], ["GCN", "3"]]


def test_a_column_that_gives_the_target_away_starts_unticked(app):
    app.open(str(CASES / "staff"))
    app.workspace.training.choose(target="dept")
    setup = view(app, "setup")
    assert setup.attributes.ticked == ["age", "score", "salary", "bio", "churn", "hours"]
    assert setup.giveaways.text().startswith("‘team’ is left out")
