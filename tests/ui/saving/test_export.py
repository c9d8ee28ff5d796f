import csv
import re
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

import explorer
from explorer.files.project import Project
from explorer.looks.camera import HEADER
from explorer.ui.export.capturing import plot_figure, plots_on_show, view_figure
from explorer.ui.export.dialog import PictureDialog
from explorer.ui.export.pictures import spread, write_still
from explorer.work import finish

SVG = "{http://www.w3.org/2000/svg}"


def open_dialog(app):
    app.keys("Ctrl+E")
    return app.window.findChild(PictureDialog)


def svg_texts(path):
    return [each.text for each in ElementTree.parse(path).iter(f"{SVG}text")]


def export(app, dialog, names_to_type, name):
    names_to_type.append(name)
    app.click(dialog.export_button)
    app.wait(lambda: app.window.findChild(PictureDialog) is None)
    app.window.activateWindow()
    app.settle()


def pixels(image):
    return np.asarray(image.convert("RGB"), dtype=int)


def screen(app, widget):
    app.wait(lambda: not any(each.frames.is_fading for each in app.window.stage.shown))
    image = widget.grab().toImage()
    size = image.width(), image.height()
    return pixels(Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX"))


def show_round_1(app):
    app.tab("WL").choose("speed")("off")
    app.keys("Right")


def open_with_gat(app):
    run = explorer.train(app.graph, "gat", epochs=3)
    app.open(Project(app.graph, (run,)))
    return run


def test_a_png_is_what_the_screen_shows_at_any_scale(app, names_to_type, tmp_path):
    show_round_1(app)
    shown = screen(app, app.canvas)
    for scale in (1, 2.5):
        dialog = open_dialog(app)
        dialog.scale.setValue(scale)
        names_to_type.append(f"at {scale}x")
        app.click(dialog.export_button)
        app.window.activateWindow()
        app.settle()
    with Image.open(tmp_path / "at 1x.png") as plain, Image.open(tmp_path / "at 2.5x.png") as large:
        assert np.abs(pixels(plain) - shown).mean() < 0.1
        assert large.width == round(2.5 * plain.width)
        assert round(large.info["dpi"][0]) == 240
        assert np.abs(pixels(large.resize(plain.size)) - shown).mean() < 1.5


def test_too_large_a_picture_is_refused_in_the_dialog(app):
    dialog = open_dialog(app)
    dialog.scale.setValue(32)
    assert "limit" in dialog.facts.text()
    assert not dialog.export_button.isEnabled()
    app.click(dialog.cancel_button)


def test_both_canvases_go_to_the_clipboard(app):
    app.workspace.document.show(app.graph, other=explorer.load("tree"))
    app.settle()
    app.keys("Ctrl+Shift+C")
    image, (left, right) = QGuiApplication.clipboard().image(), app.window.stage.shown
    assert image.width() == 2 * (left.width() + right.width())
    point = right.pixel_of(0).toPoint()
    color = image.pixelColor(
        2 * (left.width() + point.x()), 2 * point.y() - int(1.5 * right.radius)
    )
    assert list(color.getRgb()) == right.frames.latest.look.node_colors[0].tolist()
    QGuiApplication.clipboard().clear()


@pytest.mark.parametrize("shapes_per_step", [10_000, 7])
def test_svg_and_pdf_hold_vectors_and_users_text(app, tmp_path, monkeypatch, shapes_per_step):
    monkeypatch.setattr("explorer.ui.export.figures._SHAPES_PER_STEP", shapes_per_step)
    names = ['<b>&"', "a\x01b", *"cdefghij"]
    app.open(explorer.Graph.from_edges(list(nx.petersen_graph().edges), ids=names))
    for suffix in ("svg", "pdf"):
        finish(write_still(view_figure(app.window), tmp_path / f"p.{suffix}", 1))
    root = ElementTree.parse(tmp_path / "p.svg").getroot()
    assert len(root.findall(f".//{SVG}polyline")) == 15
    assert {'<b>&"', "WL colors in round 0"} <= {each.text for each in root.iter(f"{SVG}text")}
    assert root.find(f".//{SVG}image") is None
    pdf = (tmp_path / "p.pdf").read_bytes()
    assert b"/FontFile" in pdf
    assert not re.search(rb"/Subtype\s*/Image", pdf)


def test_plots_are_exported_as_they_are_shown(app, tmp_path):
    open_with_gat(app)
    app.click_canvas(8)
    for tab in ("WL", "Train", "Attend"):
        app.tab(tab)
        plots = plots_on_show(app.window)
        assert plots
        for plot in plots.values():
            figure = plot_figure(plot, app.workspace.theme)
            for suffix in ("png", "svg"):
                finish(write_still(figure, tmp_path / f"p.{suffix}", 1))
            assert "non-scaling-stroke" not in (tmp_path / "p.svg").read_text()
            with Image.open(tmp_path / "p.png") as image:
                exported = pixels(image)[HEADER : HEADER + figure.box.height()]
            inked = [(each.min(axis=2) < 200).sum() for each in (exported, screen(app, plot))]
            assert inked[0] == pytest.approx(inked[1], rel=0.3), (tab, figure.title)


def test_a_gif_has_a_frame_for_each_round_and_the_view_comes_back(app, names_to_type, tmp_path):
    show_round_1(app)
    round_1 = screen(app, app.canvas)
    app.window.commands["export animation"].trigger()
    names_to_type.append("rounds")
    app.click(app.window.findChild(PictureDialog).export_button)
    app.wait(lambda: app.window.findChild(PictureDialog) is None)
    with Image.open(tmp_path / "rounds.gif") as film:
        errors = [np.abs(pixels(frame) - round_1).mean() for frame in ImageSequence.Iterator(film)]
    assert len(errors) == explorer.refine(app.graph).rounds + 1
    assert errors[1] < 0.2 < min(errors[0], errors[2])
    assert app.workspace.depth == 1


def test_training_is_filmed_unless_that_is_cancelled(app, names_to_type, tmp_path):
    run = open_with_gat(app)
    for name in ("cancelled", "training"):
        app.window.commands["export animation"].trigger()
        dialog = app.window.findChild(PictureDialog)
        names_to_type.append(name)
        dialog.export_button.click()
        assert dialog.progress.isVisible()
        if name == "cancelled":
            dialog.cancel_button.click()
        app.wait(lambda: app.window.findChild(PictureDialog) is None)
        assert app.workspace.training.epoch == run.best_epoch
    (path,) = tmp_path.glob("*.gif")
    with Image.open(path) as film:
        assert film.n_frames == 4


def test_the_typed_suffix_sets_the_format(app, names_to_type, tmp_path):
    names_to_type.append("slide.pdf")
    app.click(open_dialog(app).export_button)
    assert (tmp_path / "slide.pdf").read_bytes().startswith(b"%PDF")


def test_a_cancel_while_drawing_leaves_no_file_and_no_warning(app, tmp_path, qtlog):
    work = write_still(view_figure(app.window), tmp_path / "p.png", 1)
    next(work)
    work.close()
    assert not [record for record in qtlog.records if "Painter" in record.message]
    assert not list(tmp_path.glob("*p.png*"))


def test_a_long_film_keeps_its_ends():
    stops = spread(range(50_001))
    assert (stops[0], stops[-1], len(set(stops))) == (0, 50_000, 100)


def test_the_graph_and_the_tables_on_show_are_exported(app, names_to_type, tmp_path):
    commands = app.window.commands
    assert not commands["export attention"].isEnabled()
    run = open_with_gat(app)
    app.workspace.training.show_epoch(1)
    names_to_type += ["g.gexf", "g.csv", "colors", "e.npz"]
    for name in ("graph", "graph", "colors", "embeddings"):
        commands[f"export {name}"].trigger()
        app.settle()
        assert ("leaves out" in app.window.status.hint.text()) == (len(names_to_type) == 2)
    assert nx.is_isomorphic(nx.read_gexf(tmp_path / "g.gexf"), nx.karate_club_graph())
    app.tab("WL")
    with (tmp_path / "colors.csv").open() as rows:
        assert [int(row["round_2"]) for row in csv.DictReader(rows)] == app.look.groups.tolist()
    with np.load(tmp_path / "e.npz") as table:
        expected = explorer.apply(run, app.graph, 1).embeddings[1]
        np.testing.assert_array_equal(table["layer_1"], expected)


def test_closing_waits_for_an_export(app, names_to_type, tmp_path):
    names_to_type.append("g.graphml")
    app.window.commands["export graph"].trigger()
    assert not app.window.close()
    app.wait(lambda: not app.window.isVisible())
    assert len(nx.read_graphml(tmp_path / "g.graphml")) == 34


def test_the_embedding_plot_is_exported_as_vectors(app, tmp_path):
    open_with_gat(app)
    app.tab("Embed")
    app.settle()
    figure = plot_figure(plots_on_show(app.window)["Embedding plot"], app.workspace.theme)
    finish(write_still(figure, tmp_path / "p.svg", 1))
    root = ElementTree.parse(tmp_path / "p.svg").getroot()
    assert len(root.findall(f".//{SVG}circle")) >= 34
    assert {f"Colors: {app.look.legend.title}", app.look.legend.note} <= set(
        svg_texts(tmp_path / "p.svg")
    )
    assert root.find(f".//{SVG}image") is None


def test_compared_graphs_are_exported_with_the_colors_on_screen(app, names_to_type, tmp_path):
    app.workspace.document.show(explorer.load("grid"), other=explorer.load("tree"))
    show_round_1(app)
    names_to_type.append("colors.npz")
    app.window.commands["export colors"].trigger()
    app.settle()
    with np.load(tmp_path / "colors.npz") as table:
        for side, canvas in enumerate(app.window.stage.shown):
            colors = table["round_1"][table["graph"] == side]
            np.testing.assert_array_equal(colors, canvas.frames.latest.look.groups)


def test_the_dialog_frames_the_picture_and_remembers_how(app, names_to_type, tmp_path):
    dialog = open_dialog(app)
    app.pick(dialog.frame.size, "Slide, 16:9")
    QTest.keyClicks(dialog.frame.title, "The club")
    export(app, dialog, names_to_type, "slide.svg")
    assert ElementTree.parse(tmp_path / "slide.svg").getroot().get("viewBox") == "0 0 1280 720"
    assert "The club" in svg_texts(tmp_path / "slide.svg")
    dialog = open_dialog(app)
    assert dialog.frame.size.currentText() == "Slide, 16:9"
    for box in (dialog.frame.has_title, dialog.frame.has_legend):
        app.click(box, QPoint(8, box.height() // 2))
    app.click(dialog.format.buttons[".tex"])
    export(app, dialog, names_to_type, "bare")
    source = (tmp_path / "bare.tex").read_text()
    assert (source.count(r"\node"), source.count(r"\draw")) == (34, 78)


def test_a_pdf_has_a_page_for_each_round(app, names_to_type, tmp_path):
    show_round_1(app)
    dialog = open_dialog(app)
    app.pick(dialog.subject, "Every round")
    app.click(dialog.format.buttons[".pdf"])
    export(app, dialog, names_to_type, "rounds")
    assert len(re.findall(rb"/Type\s*/Page\b", (tmp_path / "rounds.pdf").read_bytes())) == 3
    assert app.workspace.depth == 1


def test_the_whole_table_and_both_trees_are_exported(app, names_to_type, tmp_path):
    show_round_1(app)
    app.keys("Right")
    app.workspace.sheet.select([11, 16])
    for subject, name in (("The round's table", "table.svg"), ("The unfolding tree", "trees.svg")):
        app.settle()
        dialog = open_dialog(app)
        app.pick(dialog.subject, subject)
        export(app, dialog, names_to_type, name)
    assert sum("→" in text for text in svg_texts(tmp_path / "table.svg")) == 27
    assert {"Node 11", "Node 16"} <= set(svg_texts(tmp_path / "trees.svg"))


def test_edge_values_and_their_key_are_in_an_svg(app, tmp_path):
    values = {"weight": [1, 8], "label": ["cites", "likes"]}
    app.open(explorer.Graph.from_edges([(0, 1), (1, 2)], edge_attributes=values))
    finish(write_still(view_figure(app.window), tmp_path / "p.svg", 1))
    groups = [
        g
        for g in ElementTree.parse(tmp_path / "p.svg").iter(f"{SVG}g")
        if g.find(f"{SVG}polyline") is not None
    ]
    thin, thick = groups[:2]
    assert float(thick.get("stroke-width")) > 3 * float(thin.get("stroke-width"))
    assert ["stroke-dasharray" in each.attrib for each in (thin, thick)] == [False, True]
    assert {"cites", "likes", "weight:", "8"} <= set(svg_texts(tmp_path / "p.svg"))
