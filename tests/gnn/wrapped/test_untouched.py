"""Looking at a module changes nothing of it, nor of torch."""

import copy
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import nn

import explorer
from explorer.api.wrapping import model_and_data
from explorer.models.intervention import Intervention
from explorer.work import finish
from tests.gnn.wrapped.modules import (
    CLASSES,
    WIDTH,
    Two,
    gat,
    gnn,
    node_data,
    node_model,
    own_output,
)


class Unruly(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv, self.norm = gnn.GCNConv(WIDTH, CLASSES, cached=True), nn.BatchNorm1d(CLASSES)
        self.register_buffer("calls", torch.zeros(()))
        self.step = lambda x, edge_index: self.norm(self.conv(x, edge_index))
        self.log, self.lock = [], threading.Lock()

    def forward(self, x, edge_index):
        self.calls += 1
        self.log.append(len(x))
        self.last = self.step(x.mul_(2), edge_index)  # a tensor that deepcopy refuses
        return F.dropout(self.last, 0.5) + self.calls


def test_nothing_of_the_module_the_data_or_the_random_state_changes():
    module, data = Unruly(), node_data()
    module(data.x.clone(), data.edge_index)
    module.conv.eval()

    def everything():
        parts = [
            {key: (id(value), repr(value)) for key, value in vars(part).items()}
            for part in module.modules()
        ]
        states = torch.get_rng_state().tolist(), random.getstate(), torch.get_num_threads()
        return parts, copy.deepcopy(states), data.x.tolist(), torch.is_grad_enabled()

    before, model = everything(), explorer.wrap(module)
    model.keep_epoch()
    first = explorer.apply(model, data)
    explorer.apply(model, data, double=True)
    explorer.explain(model, data, node=1)
    assert np.array_equal(explorer.apply(model, data).scores, first.scores)
    assert everything() == before
    assert "draws random numbers even in eval mode" in model_and_data(model, data)[0].profile.remark


def test_a_pyg_sequential_leaves_pythons_random_numbers_alone():
    module, before = node_model("sequential")[0], random.getstate()
    explorer.apply(module, node_data())
    assert random.getstate() == before


def test_threads_may_apply_it_at_once():
    model, graph = model_and_data(gat(gnn.TransformerConv), node_data())

    def outcome(at):
        off = Intervention(heads=((0, at % 3),), edges=(at % graph.edge_count,))
        trace = finish(model.apply(graph, None, off, double=at % 2 == 0))
        return trace.scores.tolist(), trace.attention[0].weight.tolist()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outcome, range(24))) == list(map(outcome, range(24)))


def test_a_call_that_would_run_the_original_is_refused():
    module = gat()
    for call in (lambda x, edge_index: module(x, edge_index), lambda m, data: module(data)):
        with pytest.raises(explorer.InputError, match="first parameter"):
            explorer.wrap(module, call=call)


def test_lazy_layers_are_not_given_random_weights():
    with pytest.raises(explorer.InputError, match="lazy layers"):
        explorer.apply(gnn.GCNConv(-1, CLASSES), node_data())


def test_kept_epochs_are_the_weights_of_then_and_the_best_is_the_module_as_it_is():
    module, data = gat(), node_data()
    model, optimizer = explorer.wrap(module), torch.optim.Adam(module.parameters(), 0.05)
    outputs, states = {}, {}
    for epoch in range(1, 5):
        F.cross_entropy(module(data.x, data.edge_index), data.y).backward()
        optimizer.step()
        model.keep_epoch()
        outputs[epoch] = own_output(module, data.x, data.edge_index)
        states[epoch] = copy.deepcopy(module.state_dict())
    for epoch, own in outputs.items():
        assert explorer.apply(model, data, epoch).scores == pytest.approx(own, abs=1e-5)
    assert explorer.apply(model, data).epoch == 4
    optimizer.step()
    assert explorer.apply(model, data).epoch == 5
    module.load_state_dict(states[2])
    assert explorer.apply(model, data).epoch == 2
    with pytest.raises(explorer.InputError, match="Kept epochs: 1, 2, 3, 4"):
        explorer.apply(model, data, 9)
    with pytest.raises(explorer.InputError, match="Epoch 4 is kept already"):
        model.keep_epoch(0)


@pytest.mark.parametrize(("most_bytes", "most"), [(2**30, 128), (160, 20), (1, 2)])
def test_a_long_training_keeps_evenly_spaced_epochs_in_bounded_memory(
    monkeypatch, most_bytes, most
):
    monkeypatch.setattr("explorer.gnn.wrapped.epochs._MOST_BYTES", most_bytes)
    model = explorer.wrap(nn.Linear(1, 1))  # 8 bytes
    for epoch in range(0, 3000, 3):
        model.keep_epoch(epoch)
        assert len(model.kept_epochs) <= most
    *spaced, last = model.kept_epochs
    assert (spaced[0], last) == (0, 2997)
    assert len(set(np.diff(spaced))) <= 1
    assert len(spaced) >= most // 2


def test_the_model_is_made_anew_when_anything_of_the_module_has_changed_and_only_then():
    class Scaled(Two):
        def forward(self, x, edge_index):
            return self.options.scale * self.shift[0] * super().forward(x, edge_index)

    module, data = Scaled(gnn.GATConv(WIDTH, 4), gnn.GCNConv(4, CLASSES)), node_data()
    module.options, module.shift = SimpleNamespace(scale=1.0), torch.ones(1)
    wrapped, graph = explorer.wrap(module), explorer.Graph.from_pyg(data)
    assert model_and_data(wrapped, graph)[0] is model_and_data(wrapped, graph)[0]
    for change in (
        lambda: module.second.bias.data.add_(1),
        lambda: setattr(module.first, "negative_slope", 3.0),
        lambda: setattr(module.options, "scale", 2.0),
        lambda: module.shift.mul_(3),
        lambda: setattr(module, "end", torch.tanh),
        lambda: module.first.register_forward_hook(lambda layer, given, output: -output),
    ):
        change()
        own = own_output(module, data.x, data.edge_index)
        assert explorer.apply(wrapped, graph).scores == pytest.approx(own, abs=1e-4)
