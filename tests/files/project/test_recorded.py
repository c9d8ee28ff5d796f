"""A project keeps what a torch module computed, and nothing of its code."""

import json
import pickle
import zipfile

import numpy as np
import pytest
import torch

import explorer
from explorer.api.window import what_to_show
from explorer.cli import COMMANDS
from explorer.cli.app import run
from tests.gnn.wrapped.modules import GraphClassifier, gat, gnn, graph_data, node_data


def arrays(trace):
    attention = [a for each in trace.attention for a in (each.source, each.target, each.weight)]
    return [*trace.embeddings, *attention, trace.outputs]


def assert_same(one, other):
    for a, b in zip(arrays(one), arrays(other), strict=True):
        np.testing.assert_allclose(a, b, atol=1e-5)


def reopened(data, model, path):
    explorer.save_project(data, path, [model])
    return explorer.load_project(path)


def trained_for(epochs, dtype=torch.float32):
    module = gat(gnn.TransformerConv).to(dtype)
    model = explorer.wrap(module)
    for _ in range(epochs):
        module.first.lin_query.weight.data *= 1.1
        model.keep_epoch()
    return model


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
def test_every_epoch_comes_back_also_after_saving_again(tmp_path, dtype):
    model, data = trained_for(3, dtype), node_data()
    data.x = data.x.to(dtype) / 3
    project = reopened(data, model, tmp_path / "a.gnnx")
    explorer.save_project(project, tmp_path / "b.gnnx")
    project = explorer.load_project(tmp_path / "b.gnnx")
    assert project.run.kept_epochs == [1, 2, 3]
    for epoch in project.run.kept_epochs:
        assert_same(
            explorer.apply(project.run, project.data, epoch), explorer.apply(model, data, epoch)
        )
    assert np.array_equal(project.run.task.labels, data.y)
    assert project.data.to_pyg().x.dtype == dtype
    names = zipfile.ZipFile(tmp_path / "b.gnnx").namelist()
    assert all(name.endswith((".json", ".npy")) for name in names)


def test_each_graph_of_a_collection_has_its_part_of_the_results(tmp_path):
    module, graphs = GraphClassifier(), graph_data()
    project = reopened(graphs, module, tmp_path / "a.gnnx")
    trace = explorer.apply(project.run, project.data[4])
    assert_same(trace, explorer.apply(module, graphs[4]))
    assert trace.layer_of(1) == 2
    assert reopened(graphs[4], module, tmp_path / "one.gnnx").edited == [False]


def test_anything_new_needs_the_live_model(tmp_path):
    model, path = trained_for(1), tmp_path / "a.gnnx"
    project = reopened(node_data(), model, path)
    for ask in (
        lambda: explorer.apply(project.run, project.data.keeping_edges(np.arange(3))),
        lambda: explorer.apply(project.run, node_data(seed=1)),
        lambda: explorer.apply(project.run, project.data, masked_heads=[(0, 0)]),
        lambda: explorer.explain(project.run, project.data, node=1),
    ):
        with pytest.raises(explorer.InputError, match="need the live model"):
            ask()
    again = what_to_show(path, model=model)
    assert len(explorer.explain(again.run, again.data, node=1).edges)


def test_the_recorded_epochs_are_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr("explorer.models.recorded._MOST_BYTES", 5_000)
    epochs = reopened(node_data(), trained_for(20), tmp_path / "a.gnnx").run.kept_epochs
    assert (epochs[0], epochs[-1]) == (1, 20)
    assert len(epochs) <= 5


def test_a_module_that_fails_does_not_keep_the_graph_from_being_saved(tmp_path):
    project = reopened(node_data(), gat(end=torch.log), tmp_path / "a.gnnx")
    assert (project.data.node_count, project.run.title) == (14, "Two")


@pytest.mark.parametrize(
    ("key", "value"), [("depth", 3), ("best_epoch", 7), ("has_attention", False), ("epochs", 1)]
)
def test_damage_is_named(tmp_path, key, value):
    reopened(node_data(), gat(), tmp_path / "a.gnnx")
    with (
        zipfile.ZipFile(tmp_path / "a.gnnx") as old,
        zipfile.ZipFile(tmp_path / "b.gnnx", "w") as new,
    ):
        contents = json.loads(old.read("project.json"))
        contents["runs"][0][key] = value
        for name in old.namelist():
            new.writestr(name, json.dumps(contents) if name == "project.json" else old.read(name))
    with pytest.raises(explorer.InputError, match="damaged"):
        explorer.load_project(tmp_path / "b.gnnx")


@pytest.mark.parametrize("name", ["best.pt", "Best.PTH", "last.ckpt"])
def test_a_file_saved_by_torch_gets_the_lines_to_use_instead(tmp_path, monkeypatch, name):
    folder = tmp_path / "saved"
    folder.mkdir()
    torch.save(gat().state_dict(), folder / name)
    for reader in ("load", "loads", "Unpickler"):
        monkeypatch.setattr(pickle, reader, None)
    for source in (folder / name, folder):
        with pytest.raises(explorer.InputError, match="could run code") as refusal:
            explorer.load(source)
        *_, make, load, show = str(refusal.value).splitlines()
        assert make.startswith("    module = ")
        assert f"torch.load('{name}')" in load
        assert show == "    explorer.show(data, model=module)"


def test_render_draws_the_recorded_results_and_trains_nothing(qapp, tmp_path, monkeypatch, capsys):
    reopened(graph_data(), GraphClassifier(), tmp_path / "a.gnnx")
    monkeypatch.setattr("explorer.cli.render.train", None)
    figure = tmp_path / "a.tex"
    command = ["render", f"{tmp_path / 'a.gnnx'}#2", "--color", "attention", "-o", str(figure)]
    assert run([*command, "--depth", "1"], COMMANDS) != 0
    assert "Layer 1 has no attention. These have: 2." in capsys.readouterr().err
    assert run([*command, "--depth", "2"], COMMANDS) == 0
    assert "layer 2, head 1" in figure.read_text()
