"""Call a module on a little data, to learn what it predicts and which layers it has."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from torch import nn
from torch.overrides import TorchFunctionMode

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.gnn.wrapped.calling import DATA, Call, is_message_passing
from explorer.gnn.wrapped.copying import instance
from explorer.gnn.wrapped.feeding import ModuleBatch, ModuleFeed
from explorer.gnn.wrapped.outputs import Sample
from explorer.gnn.wrapped.passes import Hooks, Pass, hooks_for, own_random_numbers
from explorer.graph.pyg.tensors import array
from explorer.wording import counted

LEVELS = ("nodes", "graphs")
_MOST_NODES, _MOST_INPUTS = 50_000, 2**22  # in one call
_MOST_NODES_IF_PLAIN = 1_000  # such a module may build a full adjacency matrix
_ROUNDING = 1e-4


@dataclass(frozen=True)
class Anatomy:
    """Which of the module's steps a Trace shows."""

    hooks: Hooks
    calls: tuple[str, ...]  # the layers in the order in which they are called, some maybe twice
    shown: tuple[int, ...]  # the calls that give a row per node
    attentive: tuple[int, ...]  # the calls that give attention
    ends_in_output: bool  # the output is one more layer
    of_graphs: bool
    most_nodes: int  # in one call. With 0, it takes one graph at a time
    draws: bool  # random numbers, even in eval mode


@dataclass(frozen=True, eq=False)
class TrialPass:
    done: Pass
    sample: Sample
    most_nodes: int
    draws: bool

    def anatomy(self, is_embedding: bool) -> Anatomy:
        calls, of_graphs = self.done.calls, self.sample.of_graphs
        layers = {at: each.rows for at, each in enumerate(calls) if each.rows is not None}
        if of_graphs and not layers:
            raise InputError(
                f"No layer of {self.done.title} was found that gives a row per node. Name its "
                "layers: explorer.wrap(module, layers=[...])."
            )
        is_new = not layers or not np.array_equal(layers[max(layers)], self.sample.rows)
        return Anatomy(
            self.done.hooks if of_graphs else replace(self.done.hooks, readers=()),
            tuple(each.name for each in calls),
            tuple(layers),
            tuple(at for at, each in enumerate(calls) if each.attention is not None),
            not of_graphs and is_new and (is_embedding or not layers),
            of_graphs,
            self.most_nodes,
            self.draws,
        )


def try_out(
    title: str,
    module: nn.Module,
    call: Call,
    feed: ModuleFeed,
    layers: tuple[str, ...] | None,
    predicts: str | None,
) -> TrialPass:
    def run(batch: ModuleBatch, hooks: Hooks) -> Pass:
        done = Pass(title, batch, hooks)
        done.run(instance(module, {}), call)
        return done

    alone = sorted(feed.batches(0), key=lambda batch: -batch.node_count)
    with own_random_numbers() as has_drawn, _Squashing() as squashing:
        done = run(alone[0], hooks_for(module, layers))
    of_graphs = _gives_graphs(done) if predicts is None else predicts == "graphs"
    if (rows := done.batch.rows(done.output, of_graphs)) is None:
        raise InputError(
            f"{title} gives an output of shape {done.output.shape} for a graph of "
            f"{counted(done.batch.node_count, 'node')}. It must be a row for each node, or one for "
            "the graph: pick that with explorer.wrap(module, call=lambda module, data: ...)."
        )
    for name in layers or ():
        if not any(each.name == name and each.rows is not None for each in done.calls):
            raise InputError(f"{title} did not call its layer '{name}' to get a row for each node.")
    most_nodes = _most_nodes(module, call, feed, of_graphs)
    if most_nodes and len(alone) > 1:
        with own_random_numbers():
            try:
                together = run(ModuleBatch(feed, slice(0, len(alone)), False), Hooks())
                joined = together.batch.rows(together.output, of_graphs)
            except InputError:
                joined = None
        own = (
            None if joined is None else joined[done.batch.graphs if of_graphs else done.batch.nodes]
        )
        if own is None or not np.allclose(own, rows, _ROUNDING, _ROUNDING * np.abs(rows).max()):
            most_nodes = 0  # graphs that share a call would disturb each other
    return TrialPass(done, Sample(rows, of_graphs, squashing.gave(rows)), most_nodes, has_drawn[0])


def _gives_graphs(done: Pass) -> bool:
    as_nodes, as_graph = (done.batch.rows(done.output, of_graphs) for of_graphs in (False, True))
    if as_nodes is not None and as_graph is not None and done.batch.node_count == 1:
        raise InputError(
            f"With graphs of one node, there is no telling whether {done.title} predicts nodes or "
            'graphs. Say which: explorer.wrap(module, predicts="nodes").'
        )
    return as_nodes is None


def _most_nodes(module: nn.Module, call: Call, feed: ModuleFeed, of_graphs: bool) -> int:
    is_pyg = any(map(is_message_passing, module.modules()))
    if {"batch", "ptr", DATA}.isdisjoint(call.keys) and (of_graphs or not is_pyg):
        return 0
    width = 1 if feed.x is None else max(feed.x.shape[1], 1)
    return min(_MOST_NODES if is_pyg else _MOST_NODES_IF_PLAIN, _MOST_INPUTS // width)


class _Squashing(TorchFunctionMode):
    """Notes what sigmoid and softmax give: a lone 0.4 could be a logit as well as a probability."""

    def __init__(self) -> None:
        super().__init__()
        self._last: Any = None

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **(kwargs or {}))
        if getattr(func, "__name__", "") in ("sigmoid", "sigmoid_", "softmax", "special_expit"):
            self._last = result
        return result

    def gave(self, rows: Floats) -> bool:
        return self._last is not None and bool(np.isin(rows, array(self._last)).all())
