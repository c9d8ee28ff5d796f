import copy
import dataclasses
import io
import json
import random
import zipfile
from collections.abc import Mapping

import numpy as np
import pytest
from scipy import sparse

import explorer
from explorer import Collection, Graph, InputError
from explorer.api.projects import load_project, save_project
from explorer.files.project import Project, read_project, write_project
from explorer.work import finish

AWKWARD = ['"a"', "<b>", "=1+1", "007", "名前", "a\nb"]


def awkward_graph(features=None):
    return Graph.from_edges(
        [(0, 1), (1, 2), (2, 0), (3, 3), (4, 5), (0, 1)],
        directed=True,
        ids=AWKWARD,
        node_attributes={
            "file": AWKWARD[::-1],
            "../x": [1.5, None, 3, 4, 5, 60],
            "target": "aabb a",
        },
        edge_attributes={"weight": range(6)},
        features=features,
        positions=np.random.default_rng(0).normal(size=(6, 2)),
        name="<i>'s",
    )


def assert_same(a, b):
    """Field by field, so that a field which the format forgets is noticed."""
    assert isinstance(b, type(a)) or isinstance(a, np.generic)
    if dataclasses.is_dataclass(a):
        for field in dataclasses.fields(a):
            if field.init and field.name != "trace":
                assert_same(getattr(a, field.name), getattr(b, field.name))
    elif isinstance(a, Mapping):
        assert_same(tuple(a.items()), tuple(b.items()))
    elif isinstance(a, tuple):
        for pair in zip(a, b, strict=True):
            assert_same(*pair)
    elif sparse.issparse(a):
        assert_same(a.toarray(), b.toarray())
    elif isinstance(a, np.ndarray):
        np.testing.assert_array_equal(a, b, strict=a.dtype.kind != "i")
    else:
        assert a == b


def reread(project, folder):
    finish(write_project(project, folder / "p.gnnx"))
    return finish(read_project(folder / "p.gnnx"))


def rewritten(path, change):
    """A copy of the file whose members, by name, went through `change`."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(path.with_name("changed.gnnx"), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path.with_name("changed.gnnx")


@pytest.fixture
def saved(tmp_path):
    graph = awkward_graph(sparse.csr_array(np.eye(6, 3, dtype=np.float32)))
    save_project(graph, tmp_path / "p.gnnx", [explorer.train(graph, "gin", epochs=1, width=2)])
    return tmp_path / "p.gnnx"


@pytest.mark.parametrize("features", [None, np.eye(6, 4), sparse.csr_array(np.eye(6, 4))])
def test_graphs_and_the_view_read_back_equal(tmp_path, features):
    view = {"tab": "WL", "choices": {"WL": {"file": None}}}
    project = Project(awkward_graph(features), other=Graph.from_edges([]), about="é", view=view)
    assert_same(project, reread(project, tmp_path))


def test_a_collection_and_its_run_read_back_equal(tmp_path):
    graph = awkward_graph()
    collection = Collection.of([graph, graph.subgraph(np.arange(3))], {"target": ["x", "y"]})
    run = explorer.train(collection, "gin", epochs=2, fold=1)
    project = Project(collection, (run,), member=1)
    assert_same(project, reread(project, tmp_path))


@pytest.mark.parametrize(
    ("model", "inputs"),
    [
        ("gat", "identity"),
        ("sage", ["../x", "file"]),
        ("gin", "degree"),
        ("gcn", "features"),
        ("mlp", "random"),
    ],
)
def test_a_run_reads_back_to_the_same_numbers(tmp_path, model, inputs):
    graph = awkward_graph(np.arange(12.0).reshape(6, 2) * 9)
    run = explorer.train(graph, model, inputs=inputs, epochs=3, seed=4)
    save_project(graph, tmp_path / "p.gnnx", [run])
    back = load_project(tmp_path / "p.gnnx").run
    assert_same(run, back)
    np.testing.assert_array_equal(back.trace.scores, run.trace.scores)


def test_no_setting_is_left_to_a_default(saved):
    with zipfile.ZipFile(saved) as archive:
        (entry,) = json.loads(archive.read("project.json"))["runs"]
    assert entry["settings"] == {
        "model": "gin",
        **dataclasses.asdict(load_project(saved).run.settings),
    }


def test_a_run_of_another_graph_is_marked_so(tmp_path):
    run = explorer.train(awkward_graph(), "gin", inputs="degree", epochs=1)
    save_project(Graph.from_edges([(0, 1)]), tmp_path / "p.gnnx", [run])
    project = load_project(tmp_path / "p.gnnx")
    assert (project.edited, project.run.trace) == ([True], None)


def test_a_cancelled_save_leaves_the_old_file_and_nothing_else(saved):
    before = saved.read_bytes()
    work = write_project(Project(awkward_graph()), saved)
    next(work), next(work)
    assert saved.read_bytes() == before
    work.close()
    assert [path.read_bytes() for path in saved.parent.iterdir()] == [before]


def test_a_project_never_takes_the_place_of_a_graph_file(tmp_path):
    with pytest.raises(InputError, match=r"must end in \.gnnx"):
        save_project(awkward_graph(), tmp_path / "edges.csv")


def npy(values, **options):
    stream = io.BytesIO()
    np.save(stream, values, **options)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("project.json", '{"format": "gnn-explorer project", "version": 999}', "newer"),
        ("project.json", "[]", "not a GNN Explorer project"),
        ("project.json", "[" * 100_000, "nested too deeply"),
        ("arrays/data/edges.npy", npy(np.array([[0, 2**32]])), "'edges'"),
        ("arrays/data/edges.npy", npy(np.array([{}]), allow_pickle=True), "pickle"),
        ("arrays/data/features/indices.npy", npy(np.array([0, 1, 99])), "damaged"),
        ("arrays/data/ids.json", "[1, 2]", "damaged"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_broken_file_names_itself_and_the_cause(saved, name, content, cause):
    with pytest.raises(InputError, match=f"^changed.gnnx: .*{cause}"):
        load_project(rewritten(saved, lambda members: members.update({name: content})))


def test_a_zip_bomb_is_refused(saved, monkeypatch):
    monkeypatch.setattr("explorer.files.limits.FREELY_UNPACKED_BYTES", 0)
    with pytest.raises(InputError, match="unpacks to more"):
        load_project(rewritten(saved, lambda members: members.update({"x": bytes(10**7)})))


def test_damaged_bytes_give_the_same_project_or_a_clear_error(saved):
    whole, project, dice = saved.read_bytes(), finish(read_project(saved)), random.Random(0)
    for _ in range(300):
        at = dice.randrange(len(whole))
        rest = dice.choice([b"", *[bytes([dice.randrange(256)]) + whole[at + 1 :]] * 5])
        saved.write_bytes(whole[:at] + rest)
        try:
            back = finish(read_project(saved))
        except InputError:
            continue
        assert_same(project, back)


def test_any_wrong_entry_gives_a_project_or_a_clear_error(saved):
    def places(tree, above=()):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield (*above, key)
            if isinstance(tree[key], dict | list):
                yield from places(tree[key], (*above, key))

    with zipfile.ZipFile(saved) as archive:
        contents = json.loads(archive.read("project.json"))
    wrong = [None, -7, 10**30, "x", [], {}, [[1]], {"file": "arrays/data/edges.npy"}]
    dice, refused = random.Random(0), 0
    for *above, key in places(contents):
        tree = branch = copy.deepcopy(contents)
        for step in above:
            branch = branch[step]
        branch[key] = dice.choice(wrong)
        path = rewritten(saved, lambda m, tree=tree: m.update({"project.json": json.dumps(tree)}))
        try:
            finish(read_project(path))
        except InputError:
            refused += 1
    assert refused > 100
