import shutil
import subprocess

import numpy as np
import pytest

import explorer
from explorer.looks.arithmetic_text import as_latex, as_text, sums
from explorer.work import finish

NAMES = [r"\bf 5% & #1", "a_b^c $x$", "{~}"]
GRAPH = explorer.Graph.from_edges(
    [(0, 1), (0, 2)],
    node_attributes={"name": NAMES},
    edge_attributes={"weight": [1.0, 2.0]},
    features=np.array([[1, 0], [0, 1], [2, -1]]),
)


def steps_of(model):
    return finish(model.work_out(GRAPH, model.best_epoch, 0, 1, 0))


def test_a_head_is_written_out_from_h():
    steps = steps_of(explorer.by_hand("gat", {"W": [[1, 2], [0, -1]], "a": [1, 0, -1, 3]}))
    assert steps[0].values.tolist() == GRAPH.features.tolist()
    assert sums(steps[1])[-2:] == ["{~}:  1·2 + 2·(−1) = 0", "{~}:  0·2 + (−1)·(−1) = 1"]
    assert sums(steps[2])[-1] == "{~}:  1·1 + 0·0 + (−1)·0 + 3·1 = 4"
    assert "W = [1, 2; 0, −1]" in as_text("", steps)


def test_names_stay_text_in_latex():
    latex = as_latex(NAMES[0], steps_of(explorer.by_hand("sage")))
    assert not any(name in latex for name in NAMES)
    assert r"5\% \& \#1" in latex


@pytest.mark.parametrize("compiles", [False, True])
def test_every_kinds_latex_is_ascii_and_compiles(tmp_path, compiles):
    if compiles and not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    models = [explorer.by_hand("gat", heads=2), explorer.by_hand("sage", aggregator="max")]
    for name, choices in (
        ("gin", {"residual": True, "layer_norm": True}),
        ("gcn", {}),
        ("sage", {}),
        ("gat", {"gatv2": True}),
    ):
        models.append(explorer.train(GRAPH, name, task="unsupervised", epochs=0, **choices))
    body = "".join(as_latex(NAMES[0], steps_of(model)) for model in models)
    assert body.isascii()
    if compiles:
        preamble = r"\documentclass{article}\usepackage{amsmath}\begin{document}"
        (tmp_path / "a.tex").write_text(f"{preamble}\n{body}\\end{{document}}\n")
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout[-1500:]
