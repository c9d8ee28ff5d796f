"""A new layer and a new task, each written here alone, work everywhere after one registration."""

import importlib
import json
from dataclasses import dataclass

import numpy as np
import pytest

import explorer
from explorer.analysis.bound import against_wl, story
from explorer.cli import COMMANDS, train
from explorer.cli.app import run
from explorer.gnn.parts import Layer, Linear
from explorer.models.kind import ModelKind
from explorer.models.kinds import KINDS
from explorer.models.settings import setting
from explorer.models.traits import Traits
from explorer.tasks import TASKS
from explorer.tasks.supervised import SupervisedTask
from explorer.tasks.task import Metric
from explorer.ui.saving.snapshot import take_snapshot
from explorer.work import finish
from tests.ui.random_user import assert_current
from tests.ui.test_sturdiness import each_view


class DampedLayer(Layer):
    """GCN's sum, times a factor."""

    def __init__(self, settings, slot):
        super().__init__(settings.activation, slot)
        self.outputs, self.damping = slot.outputs or settings.width, settings.damping
        self.linear = Linear(slot.inputs, self.outputs, slot.random)

    def forward(self, h, neighbors, probe):
        probe.begin(h, neighbors.with_self)
        summed = neighbors.with_self.degree_weighted_sum(self.linear(h))
        return self.activate(probe.own("transformed", self.damping * summed))


@dataclass(frozen=True)
class Damped(ModelKind):
    model, title, idea = "damped", "Damped GCN", "A GCN that speaks softly."
    layer = f"{__name__}:DampedLayer"
    traits = Traits(adds_self_loops=True, reads_degrees=True)

    damping: float = setting(0.5, "Damping", "What the sum is multiplied by.", limits=(0, 1))

    def formulas(self, edges):
        return [f"h′(v) = {self.act}({self.damping} Σ c (W h(u) + b))"]

    def steps(self, sheet):
        yield from sheet.start()
        yield from sheet.finish("Σ c (W h(u) + b)")


class Popularity(SupervisedTask):
    """Predict the logarithm of each node's degree."""

    name, label_type = "popularity", np.float64
    metrics = (Metric("error", is_share=False, is_error=True),)
    output_width = 1

    @classmethod
    def for_data(cls, data, target, rules):
        parts = rules.split(data, np.zeros(data.node_count, dtype=int))
        return cls("popularity", np.log1p(data.structure.degrees), parts)

    def predict(self, outputs):
        return outputs[:, 0]

    def losses(self, outputs, examples, tensors):
        return (outputs[:, 0] - tensors.floats(self.labels[examples])).square()

    def scores(self, outputs, examples):
        return {"error": np.abs(outputs[:, 0] - self.labels[examples]).mean()}

    def guess(self):
        return np.median(self.labels[self.members(0)], keepdims=True)


@pytest.fixture(autouse=True)
def registered():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(KINDS, Damped.model, Damped)
        patch.setitem(TASKS, Popularity.name, Popularity)
        importlib.reload(train)  # it lists its options when imported, as at a real start
        yield
    importlib.reload(train)


CHOICES = [{"model": "damped", "damping": 0.9}, {"model": "gat", "task": "popularity"}]


@pytest.mark.parametrize("choices", CHOICES, ids=["layer", "task"])
def test_it_passes_through_every_view_and_a_saved_project(app, tmp_path, choices):
    training = app.workspace.training
    training.choose(inputs="degree", epochs=40, **choices)
    training.play()
    app.wait(lambda: not training.is_active)
    app.workspace.sheet.select([0])
    app.workspace.set_depth(1)
    for _ in each_view(app):
        assert_current(app)
        assert training.error is None
    app.tab("Train").change(view="curves")
    app.settle()
    assert app.tab("Train").sentence.text().startswith(training.run.title)
    assert app.look.describe(0).startswith("predicted")
    before, losses = training.trace().scores, training.run.curves.loss[:, 0]
    assert losses[-1] < losses[0] / 2
    explorer.save_project(take_snapshot(app.window), tmp_path / "toy.gnnx")
    app.open(tmp_path / "toy.gnnx")
    assert choices.items() <= training.choices().items()
    np.testing.assert_array_equal(training.trace().scores, before)


@pytest.mark.parametrize("choices", CHOICES, ids=["layer", "task"])
def test_it_trains_and_renders_from_the_command_line(qapp, tmp_path, capsys, choices):
    options, project = [f"--{key}={value}" for key, value in choices.items()], tmp_path / "p.gnnx"
    assert run(["train", "karate", *options, "--epochs=5", "--json", f"-o{project}"], COMMANDS) == 0
    graph = explorer.load("karate")
    expected = explorer.train(graph, epochs=5, **choices)
    reported = json.loads(capsys.readouterr().out)[f"test_{expected.task.metric.name}"]
    assert reported == [expected.curves.score[expected.best_epoch, 2]]
    assert run(["render", str(project), "--color=embedding", f"-o{tmp_path}/p.svg"], COMMANDS) == 0
    table = explorer.table(graph, "predictions", expected)
    assert table["actual"].tolist() == expected.task.label_column(expected.task.labels).tolist()


def test_its_traits_give_a_true_verdict_against_wl():
    graph = explorer.load("karate")
    model = explorer.train(graph, "damped", inputs="constant", activation="tanh", epochs=0)
    versus = finish(against_wl(model, graph))
    heading, sentence = story(versus, 1, model.title)
    assert heading == "27 of WL's 27 classes"
    assert "Damped GCN reads its neighbors' degrees" in sentence
