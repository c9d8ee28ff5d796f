"""The phases of a round and of a layer: playing, pausing, stepping, scrubbing and recording."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import explorer
from explorer.looks.camera import Camera
from explorer.looks.drawing import Framing
from explorer.looks.layer_motion import LayerMotion
from explorer.looks.links import Routes
from explorer.looks.shapes import along
from explorer.ui.export.recording import Recorder, films_on_offer
from explorer.ui.state.hand_editing import start_by_hand
from explorer.ui.state.phase_clock import SPEEDS
from explorer.work import finish

PATH = explorer.Graph.from_edges(
    [(0, 1), (1, 2)],
    features=np.array([[1, 0], [0, 1], [2, 2]]),
    positions=[(0, 0), (1, 1), (2, 0)],
)


def drawn(model, graph, points, position, focus=None, routes=None):
    """The cards that are fully in view."""
    flow, names = finish(model.flow(graph, 0, 1, 0)), tuple(p.name for p in model.phases(1))
    motion = LayerMotion(flow, names, np.zeros((graph.node_count, 4), np.uint8), focus)
    marks = motion.at(routes or Routes(graph, points, 20), position, Camera(900, 900))
    return [cards for cards in marks if cards.opacity == 1]


def test_space_stops_a_round_where_it_is_and_the_panel_waits_for_the_nodes(app):
    panel, clock = app.tab("WL"), app.workspace.clock
    app.window.timeline.phases.speeds["slow"].trigger()
    app.settle()
    QTest.keyClick(app.canvas, Qt.Key.Key_Right)
    app.wait(lambda: clock.position)
    app.keys("Space")
    stopped = clock.position
    QTest.qWait(40)
    assert 0 < stopped == clock.position
    assert panel.heading.text() == "1 color class"
    assert app.color_on_screen(11) == app.color_on_screen(16)

    track = app.window.timeline.phases.track
    app.click(track, track.point_of(2.9).toPoint())
    assert clock.position == pytest.approx(2.9, abs=0.02)
    assert panel.heading.text() == "1 color class"
    QTest.keyClick(app.canvas, Qt.Key.Key_Space)
    app.wait(lambda: clock.position is None)
    app.keys("Space")
    assert panel.heading.text() == "11 color classes"
    assert app.color_on_screen(11) != app.color_on_screen(16)


def test_play_goes_through_every_round_in_phases(app, monkeypatch):
    monkeypatch.setitem(SPEEDS, "normal", 0.03)
    monkeypatch.setattr("explorer.ui.timeline._REST_AFTER_PHASES", 1)
    panel, clock, played = app.tab("WL"), app.workspace.clock, []
    clock.ended.connect(lambda: played.append(clock.depth))
    app.keys("Space")
    app.wait(lambda: not app.window.timeline.is_playing and app.workspace.is_settled)
    assert played == [1, 2]
    assert panel.heading.text().startswith("27 color classes")


def test_phases_are_stepped_through_both_ways_with_their_terms_lit(app):
    app.open(PATH)
    panel = app.tab("Embed")
    app.click(panel.hand_buttons["gin"])
    app.keys("Left")
    seen = []
    for _ in range(3):
        app.keys(".")
        seen.append(app.look.legend.lit_term)
        assert app.look.label(1) == "(0, 1)"
    assert seen == ["h(u)", "Σ h(u)", "(1 + ε) h(v) + Σ h(u)"]
    strips = panel.arithmetic.strips
    assert not strips.describe(strips.cell(len(strips.steps) - 1, 0, 0).center())[0]
    app.keys(".")
    assert app.look.label(1) == "(6, 0)"
    assert not app.window.timeline.step_phase(1)
    app.keys(",", ",")
    assert app.look.legend.lit_term == "Σ h(u)"
    app.keys(",", ",")
    assert (app.workspace.depth, app.workspace.clock.position) == (0, None)
    app.keys(".")
    app.tab("Graph")
    assert not app.window.timeline.phases.isVisible()


def test_round_and_layer_play_side_by_side(app):
    app.tab("vs WL")
    app.keys(".", ".")
    left, right = (canvas.frames.latest.look.legend for canvas in app.window.stage.shown)
    assert (left.lit_term, right.lit_term) == ("{ c(u) : u ∈ N(v) }", "Σ h(u)")
    assert all(canvas.pane.overlay is not None for canvas in app.window.stage.shown)


def test_the_cards_hold_the_numbers_of_each_phase():
    points = np.array([[100.0, 400], [400, 400], [700, 400]])
    gin = explorer.by_hand("gin", {"W": [[1, 1], [0, -1]], "epsilon": 2})
    texts = [drawn(gin, PATH, points, position, 1)[0].texts for position in (1, 2, 3, 3.5)]
    assert texts == [["(1, 0)", "(2, 2)"], ["(3, 2)"], ["(3, 5)"], ["(8, 0)"]]
    gat = explorer.by_hand("gat", {"W": np.eye(2), "a": np.zeros(4)})
    assert drawn(gat, PATH, points, 2, 0)[0].texts == ["0.5 × (1, 0)", "0.5 × (0, 1)"]


def test_vectors_follow_a_bent_edge():
    graph = explorer.Graph.from_edges([(0, 2)], features=np.ones((3, 2)))
    points = np.array([[0.0, 400], [200, 400], [400, 400]])
    routes = Routes(graph, points, 20).around(np.arange(1), np.arange(3))
    middle = along(routes.curves(np.arange(1)), 0.5)
    assert abs(middle[0, 1] - 400) > 20
    for focus in (0, 2):
        (cards,) = drawn(explorer.by_hand("gin"), graph, points, 1, focus, routes)
        np.testing.assert_allclose(cards.centers, middle, atol=3)


@pytest.mark.parametrize(("tab", "noun", "phases"), [("WL", "round", 3), ("Embed", "layer", 4)])
def test_a_gif_has_the_phases(app, tmp_path, monkeypatch, tab, noun, phases):
    monkeypatch.setattr("explorer.ui.export.recording._FRAMES_PER_PHASE", 2)
    app.open(PATH)
    app.window.commands["sage by hand"].trigger()
    app.tab(tab)
    recorder, path = Recorder(app.window, app.window), tmp_path / "phases.gif"
    film = films_on_offer(app.window)[f"Every {noun}, with its phases"]
    assert len(film.shots(".pdf")) == phases + 1
    recorder.start(film, path, 0.5, Framing())
    app.wait(lambda: not recorder.is_recording)
    with Image.open(path) as gif:
        assert gif.n_frames == 2 * phases + 1  # equal frames would have been merged
    assert (app.workspace.depth, app.workspace.clock.position) == (1, None)


@pytest.mark.parametrize("model", ["gat", "gin"])
def test_lone_nodes_loops_arrows_and_odd_values_are_drawn(app, model):
    positions = [(0, 0), (1, 0), (1, 0), (2, 1)]
    features = np.array([[1e5], [np.nan], [-1], [0]])
    app.open(
        explorer.Graph.from_edges(
            [(0, 1), (1, 1)], 4, directed=True, features=features, positions=positions
        )
    )
    start_by_hand(app.workspace, model, [{}, {"b" if model == "gat" else "b1": [1e6, 0]}])
    for tab, selected in (("Embed", []), ("Embed", [3]), ("vs WL", [3]), ("vs WL", [1])):
        app.tab(tab)
        app.workspace.sheet.select(selected)
        app.settle()
        for position in (0.5, 1.5, 2.5, 3.5):
            app.workspace.clock.show(2, position)
            app.settle()
            assert app.canvas.pane.overlay is not None
            app.window.stage.grab()
