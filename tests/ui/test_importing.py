import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from explorer.ui.importing import open_with_preview
from explorer.ui.importing.dialog import PreviewDialog


@pytest.fixture
def offer(app, tmp_path, monkeypatch):
    """Write files and pick some of them in the Open dialog; gives the preview, if one shows."""

    def call(files, *names):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        picked = [str(tmp_path / name) for name in names or files], ""
        monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getOpenFileNames", lambda *_: picked)
        app.keys("Ctrl+O")
        return previewed(app)

    return call


def previewed(app):
    return next((d for d in app.window.findChildren(PreviewDialog) if d.isVisible()), None)


def press(app, dialog, key=Qt.Key.Key_Return):
    QTest.keyClick(dialog.focusWidget() or dialog, key)
    app.settle()


def named_edges(graph):
    return graph.ids[graph.edges].tolist()


def test_lastfm_finds_its_targets_and_opens_with_enter(app, data_folder):
    open_with_preview(app.window, [data_folder / "formats/csv/lastfm_asia_edges.csv"])
    app.settle()
    dialog = previewed(app)
    assert not dialog.isModal()
    assert dialog.outcome.title.text() == "7,624 nodes, 27,806 edges, undirected"
    assert app.graph.node_count == 34
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    assert len(set(app.graph.attribute("target"))) == 18
    assert previewed(app) is None


def test_corrections_change_the_counts_and_the_graph(app, offer):
    dialog = offer({"calls.csv": "day,caller,callee\n1,a,b\n1,b,a\n2,b,c\n"})
    app.pick(dialog.form.pickers["target_column"], "callee")
    app.pick(dialog.form.pickers["source_column"], "caller")
    assert dialog.outcome.title.text() == "3 nodes, 2 edges, undirected"
    assert "1 repeated edge merged" in dialog.outcome.body.text()
    assert dialog.edges.table.horizontalHeaderItem(1).text() == "caller (source)"
    app.pick(dialog.form.pickers["directed"], "Directed")
    app.click(dialog.open_button)
    assert named_edges(app.graph) == [["a", "b"], ["b", "a"], ["b", "c"]]
    assert app.window.status.summary.text() == "3 nodes, 3 edges, directed"


def test_bare_pairs_of_numbers_can_be_arrows(app, offer):
    dialog = offer({"g.txt": "1 2\n2 1\n2 3\n"})
    app.pick(dialog.form.pickers["directed"], "Directed")
    press(app, dialog)
    assert app.graph.summary() == "3 nodes, 3 edges, directed"


def test_a_header_that_looks_like_an_edge(app, offer):
    dialog = offer({"g.csv": "wolf,sheep\nfox,hen\nhen,worm\n"})
    assert dialog.outcome.title.text().startswith("5 nodes")
    app.pick(dialog.form.pickers["header"], "Names the columns")
    press(app, dialog)
    assert app.graph.ids.tolist() == ["fox", "hen", "worm"]


def test_a_failure_keeps_the_choices_to_correct(app, offer):
    dialog = offer({"g.txt": "a,x,y|b\nc|d\ne,f,g|h\ni,j,k|l\n"})
    app.pick(dialog.form.pickers["separator"], "Semicolon")
    assert "g.txt: line 1" in dialog.problem.text()
    press(app, dialog)
    assert (dialog.isVisible(), app.graph.node_count) == (True, 34)
    app.pick(dialog.form.pickers["separator"], "Bar")
    assert not dialog.problem.isVisible()
    press(app, dialog)
    assert named_edges(app.graph)[0] == ["a,x,y", "b"]


@pytest.mark.parametrize("names", [("one.csv", "two.csv"), ("two.csv", "one.csv")])
def test_two_tables_in_either_order(app, offer, names):
    files = {"one.csv": "id,team\na,red\nb,blue\nc,red\n", "two.csv": "from,to\na,b\n"}
    dialog = offer(files, *names)
    assert dialog.nodes.table.item(1, 1).text() == "blue"
    press(app, dialog)
    assert app.graph.attribute("team").tolist() == ["red", "blue", "red"]


def test_the_node_table_can_be_dropped_or_chosen(app, offer, tmp_path, monkeypatch):
    files = {"nodes.csv": "id,k\nx,1\n", "edges.csv": "from,to\na,b\n", "p.csv": "id,k\na,1\nb,2\n"}
    dialog = offer(files, "nodes.csv")
    assert "nodes.csv: none of the ids" in dialog.problem.text()
    app.pick(dialog.form.pickers["node_table"], "None")
    assert (dialog.nodes.isVisible(), dialog.open_button.isEnabled()) == (False, True)
    answer = str(tmp_path / "p.csv"), ""
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getOpenFileName", lambda *_: answer)
    app.pick(dialog.form.pickers["node_table"], "Choose a file…")
    press(app, dialog)
    assert app.graph.attribute("k").tolist() == [1, 2]


def test_escape_leaves_the_open_graph(app, offer):
    press(app, offer({"g.csv": "a,b\n"}), Qt.Key.Key_Escape)
    assert (previewed(app), app.graph.node_count) == (None, 34)


def test_other_files_open_at_once(app, offer):
    assert offer({"g.dot": "graph { a -- b }"}) is None
    assert named_edges(app.graph) == [["a", "b"]]


def test_a_graph_file_with_a_node_table(app, offer):
    assert offer({"k.csv": "id,k\nb,1\na,2\n", "g.dot": "graph { a -- b }"}) is None
    assert app.graph.attribute("k").tolist() == [1, 2]


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["a.dot", "b.dot"], "two graphs"), (["a.dot", "b.dot", "c.csv"], "one file")],
)
def test_files_that_do_not_go_together(app, offer, names, cause):
    offer(dict.fromkeys(names, "graph { a -- b }"))
    assert cause in app.window.banner.message.text()
    assert app.graph.node_count == 34


def test_an_unclear_table_is_asked_about(app, offer):
    dialog = offer({"g.csv": "a,b,c,d\na,e\nb,f,g\n"})
    assert "from 2 to 4 cells" in dialog.question.body.text()
    assert not dialog.open_button.isEnabled()
    lists, edges = dialog.question.answers
    assert (lists.text(), edges.text()) == ("A node, then its neighbors", "One edge in each row")
    app.click(edges)
    assert not dialog.question.isVisible()
    assert dialog.outcome.title.text() == "4 nodes, 3 edges, undirected"
    app.pick(dialog.form.pickers["rows"], "A node, then its neighbors")
    assert not dialog.form.pickers["source_column"].isVisible()
    press(app, dialog)
    assert app.graph.summary() == "7 nodes, 6 edges, undirected"


def test_an_answer_sets_the_columns(app, offer):
    dialog = offer({"g.csv": "line,caller,callee,cost\nL1,a,b,1\nL1,b,c,2\nL2,c,a,3\n"})
    app.click(dialog.question.answers[0])
    assert dialog.form.pickers["source_column"].currentText() == "caller"
    press(app, dialog)
    assert app.graph.ids.tolist() == ["a", "b", "c"]


def test_the_id_column_is_asked_about(app, offer):
    files = {"edges.csv": "from,to\n0,1\n", "nodes.csv": "k,posts,rank\na,1,0\nb,0,1\n"}
    dialog = offer(files, "edges.csv")
    app.click(dialog.question.answers[1])
    assert dialog.form.pickers["id_column"].currentText() == "rank"
    assert "joined on 'rank'" in dialog.outcome.body.text()


def test_a_table_named_at_the_start_opens_at_once_unless_it_is_unclear(app, tmp_path):
    (tmp_path / "clear.csv").write_text("from,to\na,b\n")
    (tmp_path / "unclear.csv").write_text("a,b,c,d\na,e\nb,f,g\n")
    app.open(tmp_path / "clear.csv")
    assert (previewed(app), app.graph.node_count) == (None, 2)
    app.open(tmp_path / "unclear.csv")
    assert (previewed(app).question.isVisible(), app.graph.node_count) == (True, 2)
