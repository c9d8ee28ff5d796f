"""What `explorer.wrap` returns, and how it becomes a Model of some data."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from torch import nn

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.gnn.machine import computing
from explorer.gnn.wrapped.calling import ADJACENCY, DATA, Call, check_function, work_out_call
from explorer.gnn.wrapped.copying import State, private_copy, same_state, state_of
from explorer.gnn.wrapped.epochs import KeptEpochs
from explorer.gnn.wrapped.feeding import TensorRecipe
from explorer.gnn.wrapped.fingerprint import fingerprint
from explorer.gnn.wrapped.model import ModuleModel
from explorer.gnn.wrapped.outputs import OUTPUTS, OutputReading, read_output
from explorer.gnn.wrapped.trial import LEVELS, Anatomy, try_out
from explorer.graph.arguments import whole_number
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import WEIGHT, Graph
from explorer.graph.merging import COUNT
from explorer.inputs.edge_recipe import EdgeRecipe, edge_attributes
from explorer.models.external import Profile
from explorer.wording import counted, listed

_TRIAL_GRAPHS = 4


class WrappedModule:
    """It follows the module: each use takes the weights that the module has by then."""

    def __init__(
        self,
        module: object,
        call: Callable[..., Any] | None = None,
        layers: Iterable[object] | None = None,
        output: str | None = None,
        predicts: str | None = None,
        target: str | None = None,
    ) -> None:
        self._module = _unwrapped(module)
        if call is not None:
            check_function(call, self._module)
        for name, value, choices in (("output", output, OUTPUTS), ("predicts", predicts, LEVELS)):
            if value is not None and value not in choices:
                raise InputError(f"`{name}` cannot be {value!r}. Choose from: {listed(choices)}.")
        self._layers = None if layers is None else _names(self._module, layers)
        self._call, self._output, self._predicts, self._target = call, output, predicts, target
        self._epochs = KeptEpochs()
        # The latest Model, and what it was made of. It also knows what an edited graph has lost.
        self._last: tuple[object, ModuleModel] | None = None

    def __repr__(self) -> str:
        return f"<WrappedModule {self.title}: {counted(len(self.kept_epochs), 'kept epoch')}>"

    @property
    def title(self) -> str:
        return type(self._module).__name__

    @property
    def kept_epochs(self) -> list[int]:
        return list(self._epochs.states)

    def keep_epoch(self, epoch: int | None = None) -> None:
        """Copy the module's weights as those of this epoch: by default the next, from 1."""
        number = None if epoch is None else whole_number(epoch, "An epoch")
        self._epochs.keep(state_of(self._module), number)

    def model_of(self, data: Graph | Collection, exact_x: Array | None = None) -> ModuleModel:
        """The module as it is now, read against this data's labels."""
        if isinstance(data, Graph) and data.membership is not None:
            data = data.membership[0]  # which settles how labels and kinds are numbered
        made_of, last = self._last or (None, None)
        now = state_of(self._module)
        source = data if isinstance(data, Collection) else nodes_of(data).content
        key = source, self.kept_epochs, fingerprint(self._module)
        if last is None or key != made_of or not same_state(last.states[last.best_epoch], now):
            last = self._new_model(data, exact_x, now, last)
            self._last = key, last
        return last

    def _new_model(
        self, data: Graph | Collection, exact_x: Array | None, now: State, last: ModuleModel | None
    ) -> ModuleModel:
        graph = nodes_of(data)
        if not graph.node_count:
            raise InputError(f"{data.name} has no nodes.")
        module, tensors = private_copy(self._module), TensorRecipe.of(data, exact_x)
        if last is not None and tensors.kinds is None and graph.features is None:
            tensors = last.tensors
        feed = tensors.feed(_first_graphs(data))
        call = work_out_call(module, self._call, feed.keys)
        with computing(graph):
            trial = try_out(self.title, module, call, feed, self._layers, self._predicts)
        reading = read_output(trial.sample, data, self._output, self._target)
        reading = reading if last is None else reading.or_else(last.reading)
        anatomy = trial.anatomy(is_embedding=not reading.task.has_labels)
        profile = Profile(
            self.title,
            "no features" if feed.x is None else "x",
            len(anatomy.shown) + anatomy.ends_in_output,
            bool(anatomy.attentive),
            _edges_given(graph, call, tensors),
            _remark(self.title, call, anatomy, reading, graph),
        )
        states, epoch = self._epochs.ending_in(now)
        return ModuleModel(
            profile, reading.task, epoch, module, states, call, tensors, anatomy, reading, data
        )


def _unwrapped(module: object) -> nn.Module:
    """Without what only compiles it, or spreads it over devices."""
    if not isinstance(module, nn.Module):
        hint = " Load these weights into your model first." if isinstance(module, dict) else ""
        raise InputError(f"Expected a torch module, not {type(module).__name__}.{hint}")
    if isinstance(module, nn.DataParallel | nn.parallel.DistributedDataParallel):
        return _unwrapped(module.module)
    compiled = dict(module.named_children()).get("_orig_mod")
    return module if compiled is None else _unwrapped(compiled)


def _names(module: nn.Module, layers: Iterable[object]) -> tuple[str, ...]:
    parts = dict(module.named_modules(remove_duplicate=False))
    first_names = {id(part): name for name, part in module.named_modules()}
    is_one = isinstance(layers, str) or not isinstance(layers, Iterable)
    names = []
    for layer in [layers] if is_one else layers:
        part = parts.get(layer) if isinstance(layer, str) else layer
        if id(part) not in first_names:
            given = f"'{layer}'" if isinstance(layer, str) else f"This {type(layer).__name__}"
            known = listed(filter(None, parts), 12)
            raise InputError(f"{given} is no part of {type(module).__name__}. It has: {known}.")
        members = part if isinstance(part, nn.ModuleList) else [part]
        names += [first_names[id(member)] for member in members]
    return tuple(dict.fromkeys(names))


def _first_graphs(data: Graph | Collection) -> Graph | Collection:
    if isinstance(data, Graph) or len(data) <= _TRIAL_GRAPHS:
        return data
    offsets = data.offsets[: _TRIAL_GRAPHS + 1]
    columns = {name: column[:_TRIAL_GRAPHS] for name, column in data.graph_attributes.items()}
    return Collection(data.union.subgraph(np.arange(offsets[-1])), offsets, columns)


def _edges_given(graph: Graph, call: Call, tensors: TensorRecipe) -> EdgeRecipe:
    """The attributes that reach the module, whether or not it looks at them."""
    keys = set(call.keys) | ({"edge_weight"} if ADJACENCY in call.keys else set())
    keys |= {COUNT} if tensors.repeats else set()
    kinds = tensors.kinds and tensors.kinds.edge
    keys |= {kinds.attribute} if kinds and "edge_attr" in keys else set()

    def is_given(name: str) -> bool:
        stem = name.rstrip("0123456789").rstrip() or name
        return not keys.isdisjoint({DATA, name, stem, f"edge_{stem}", f"edge_{name}"})

    names = list(filter(is_given, edge_attributes(graph)))
    weight = WEIGHT if WEIGHT in names and graph.edge_attributes[WEIGHT].dtype.kind == "f" else None
    return EdgeRecipe.fit(graph, weight, [name for name in names if name != weight])


def _remark(title: str, call: Call, anatomy: Anatomy, reading: OutputReading, graph: Graph) -> str:
    caller = title if call.function is None else "call"
    keys = call.keys if call.function is None else (title, *call.keys)
    level = "graph" if anatomy.of_graphs else "node"
    layers = [anatomy.calls[at] or title for at in anatomy.shown]
    layers += ["its output"] if anatomy.ends_in_output else []
    sentences = [
        f"It is run as {caller}({', '.join(keys)}), in eval mode, and gives a row per {level}.",
        reading.remark,
        f"Its layers: {listed(layers)}.",
    ]
    if len(anatomy.shown) < len(anatomy.calls):
        others = (name for at, name in enumerate(anatomy.calls) if at not in anatomy.shown)
        sentences.append(f"Left out, since they give no row per node: {listed(others)}.")
    if graph.positions is not None and not {"pos", DATA}.isdisjoint(call.keys):
        sentences.append("Its `pos` is the drawing: moving nodes changes what it is next given.")
    if anatomy.draws:
        sentences.append(
            "It draws random numbers even in eval mode, as F.dropout does without "
            "training=self.training. Here they come from one fixed seed."
        )
    if graph.merged_edges and graph.tensor_types and set(edge_attributes(graph)) - {COUNT}:
        sentences.append(
            f"The data repeats {counted(graph.merged_edges, 'edge')}. Each repeat gets the mean "
            "of their values, so if those differ, its results may differ from yours."
        )
    return " ".join(sentences)
