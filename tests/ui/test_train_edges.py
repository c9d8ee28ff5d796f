"""The Setup view's choice of edge attributes."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def test_edge_attributes_are_offered_only_where_there_are_some(app):
    setup = app.tab("Train").views["setup"]
    assert not setup.edges.isVisible()
    columns = {"weight": np.arange(78.0) + 1, "type": np.arange(78.0) % 2, "year": np.ones(78)}
    app.open(replace(app.graph, edge_attributes=columns))
    app.tab("Train")
    app.train("gcn", epochs=1)
    app.click(app.tab("Train").view.buttons["setup"])
    assert (setup.edges.count(), setup.edges.ticked) == (3, ["weight", "type"])
    assert "GCN ignores the edges' 'type'" in setup.edges.note.text()
    assert "w(u, v)" in setup.equation.body.text()
    assert app.workspace.training.run.recipe.edges.names == ("weight",)
    for row in (0, 1):
        setup.edges.setCurrentRow(row)
        QTest.keyClick(setup.edges, Qt.Key.Key_Space)
        app.settle()
    assert "w(u, v)" not in setup.equation.body.text()
    app.train("gcn", epochs=1)
    assert app.workspace.training.run.recipe.edges.names == ()
