"""What a newcomer meets: words that agree with their pictures, and only controls that apply."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint, Qt

import explorer
from explorer import Graph
from explorer.graph.planted_motif import planted_motif
from explorer.graph.roles import TEST

EDGES = [(0, 1), (0, 2), (1, 2), (1, 3), (3, 4), (4, 5)]


def six_nodes():
    graph = Graph.from_edges(EDGES, node_attributes={"target": [0, 0, 0, 1, 1, 1]})
    return replace(graph, value_names={("node", "target"): {"0": "ring", "1": "tail"}})


def trained(app, data, model="gat", **settings):
    app.open(data)
    run = explorer.train(app.workspace.document.data, model, **{"epochs": 20} | settings)
    app.workspace.training.adopt([run])
    return run


def view(app, tab, name):
    panel = app.tab(tab)
    app.click(panel.view.buttons[name])
    return panel, panel.views[name]


def top(app, widget):
    return widget.mapTo(app.window, QPoint()).y()


def test_a_remark_on_one_head_names_it(app):
    attention = trained(app, six_nodes(), epochs=2).trace.attention[0]
    sizes = np.bincount(attention.target)[attention.target]
    gaps = abs(attention.weight - 1 / sizes[:, None]).max(axis=0)
    head = int(gaps.argmin())
    app.tab("Attend").change(head=head)
    app.workspace.set_depth(1)
    panel, statistics = view(app, "Attend", "statistics")
    words = panel.sentence.text()
    assert gaps[head] <= float(words.split("within ")[1].split()[0]) < gaps.max()
    assert words.startswith(f"In head {head + 1}, ")
    assert statistics.entropy_caption.text().startswith(f"Entropy, head {head + 1}: ")


def test_without_a_test_set_only_what_applies_is_offered(app):
    trained(app, six_nodes())
    assert not view(app, "Train", "errors")[1].part.isVisible()
    _, compare = view(app, "Train", "compare")
    assert not any(each.isVisible() for each in (compare.table, compare.button, compare.note))
    # Every edge joins labeled nodes here. There are just few of them.
    assert any("Too few edges" in line for line in view(app, "Train", "why")[1].findings.lines)
    run = trained(app, "karate")
    assert view(app, "Train", "errors")[1].part.isVisible()
    written = [node for node in range(34) if app.look.label(node)]
    assert written == np.flatnonzero(run.task.parts == TEST).tolist()
    assert view(app, "Train", "compare")[1].button.isVisible()


def test_classes_are_called_by_their_names_in_the_table_and_the_ceiling(app):
    app.open(six_nodes())
    model = app.tab("Graph").table.model()
    cell = model.index(5, [column.title for column in model.columns].index("target"))
    assert (cell.data(), cell.data(Qt.ItemDataRole.EditRole)) == ("tail (1)", "1")
    panel = app.tab("WL")
    app.click(panel.views.buttons["ceiling"])
    assert "3 labeled ring" in panel.ceiling.conflicts.lines[0]


def test_each_explain_view_says_what_it_will_show(app):
    trained(app, six_nodes())
    said = {view(app, "Explain", name)[0].sentence.text() for name in ("why", "flip", "what if")}
    assert len(said) == 3


def test_patterns_say_when_the_picture_is_of_another_class(app):
    run = trained(app, planted_motif(count=12), "gin", layers=2, epochs=2)
    panel, patterns = view(app, "Explain", "patterns")
    predicted = panel.examiner.shown.why.prediction
    for name in run.task.class_names:
        app.pick(patterns.toward, name)
        assert patterns.note.isVisible() == (name != predicted)


def test_the_outcome_stands_above_heads_that_stay_put(app):
    trained(app, "karate", epochs=2)
    _, switch = view(app, "Attend", "switch")
    before = top(app, switch.heads)
    app.click(switch.heads.buttons[0, 0])
    assert top(app, switch.outcome) < top(app, switch.heads) == before


def test_phases_stand_readable_under_their_layer_on_a_small_screen(app):
    trained(app, planted_motif(count=12), epochs=2)
    app.window.resize(1024, 700)
    app.tab("Embed")
    line = app.window.timeline
    assert top(app, line.epoch_slider) < top(app, line.depth_slider) < top(app, line.phases)
    assert line.phases.track.width() > 250


def test_all_heads_stay_together_when_the_window_shrinks(app):
    trained(app, six_nodes(), epochs=2)
    app.window.resize(1920, 1080)
    _, grid = view(app, "Attend", "grid")
    app.window.resize(1024, 700)
    app.settle()
    assert top(app, grid.heads.buttons[0, 0]) - top(app, grid.heads) < 40


def test_a_flip_that_fails_does_not_read_as_a_change(app):
    trained(app, six_nodes(), epochs=40)
    app.workspace.sheet.select([4])
    words = view(app, "Explain", "flip")[0].sentence.text()
    assert "it still says tail" in words
    assert "from tail" not in words
