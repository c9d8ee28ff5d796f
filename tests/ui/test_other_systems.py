"""What macOS and Windows do differently, as far as it shows on any system."""

import numpy as np
from sklearn.neighbors import NearestNeighbors

from explorer.analysis.projection import principal_components, tsne
from explorer.work import finish


def test_rows_are_picked_without_the_keys_of_spotlight(app):
    table = app.tab("Graph").table
    app.click_canvas(0)
    table.setFocus()
    app.keys("Ctrl+Down", "Ctrl+Down", "Shift+Space")
    assert app.workspace.sheet.selected_nodes.tolist() == [0, 2]


def test_tsne_avoids_the_search_that_starts_a_second_openmp(monkeypatch):
    methods, fit = [], NearestNeighbors.fit
    monkeypatch.setattr(
        NearestNeighbors, "fit", lambda self, x: methods.append(fit(self, x)._fit_method)
    )
    rows = np.random.default_rng(0).normal(size=(30, 20))
    finish(tsne(rows, principal_components(rows, 2)))
    assert methods == ["ball_tree"]
