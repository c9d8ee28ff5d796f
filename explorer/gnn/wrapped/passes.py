"""One call of a copy of the module, with hooks that keep what its layers give."""

import inspect
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.gnn.wrapped.calling import Call, failure, is_message_passing
from explorer.gnn.wrapped.feeding import ModuleBatch
from explorer.graph.pyg.tensors import array
from explorer.models.trace import Attention

_ASK = "return_attention_weights"
_ROUNDING = 2e-2  # of a sum of attention weights, which may have 16 bits
_random_state = threading.Lock()  # torch has one for all threads


@dataclass(frozen=True)
class Hooks:
    """The names of the module's parts that are watched."""

    layers: tuple[str, ...] = ()
    readers: tuple[str, ...] = ()  # of which one may be given the readout: a row per graph


def hooks_for(module: nn.Module, layers: tuple[str, ...] | None) -> Hooks:
    """By default, the outermost PyG layers, or without any, the module's parts with weights."""
    parts = tuple(_weighted_parts(module, ""))
    if layers is None:
        found: list[str] = []
        for name, part in module.named_modules():
            is_inside = any(outer == "" or name.startswith(f"{outer}.") for outer in found)
            if is_message_passing(part) and not is_inside:
                found.append(name)
        layers = tuple(found) or parts
    return Hooks(layers, parts)


def _weighted_parts(module: nn.Module, prefix: str) -> Iterator[str]:
    for name, part in module.named_children():
        if isinstance(part, nn.ModuleList | nn.ModuleDict):
            yield from _weighted_parts(part, f"{prefix}{name}.")
        elif any(weights.ndim > 1 for weights in part.parameters()):  # so no norm
            yield prefix + name


@dataclass(eq=False)
class LayerCall:
    name: str
    rows: Floats | None = None  # unless the layer gave no row per node, as after pooling
    attention: Attention | None = None  # its nodes are numbered within the batch


@dataclass(eq=False)
class Pass:
    """`heads_off` are pairs of a call of a layer, counted from 0, and a head."""

    title: str
    batch: ModuleBatch
    hooks: Hooks
    heads_off: Sequence[tuple[int, int]] = ()
    calls: list[LayerCall] = field(default_factory=list)  # in the order in which they ended
    readout: Floats | None = None
    output: Floats = field(init=False)
    _is_asking: bool = False

    def run(self, module: nn.Module, call: Call) -> None:
        """`module` keeps the hooks, so it serves for no other pass."""
        for name in self.hooks.readers:
            module.get_submodule(name).register_forward_pre_hook(self._keep_readout)
        for name in self.hooks.layers:
            layer: Any = module.get_submodule(name)
            layer.register_forward_hook(partial(self._keep, name), with_kwargs=True)
            if self.heads_off and is_message_passing(layer):
                layer.register_message_forward_hook(self._switch_off)
        try:
            with torch.no_grad():
                output = call(module, self.batch.input)
        except InputError:
            raise
        except Exception as error:
            raise InputError(failure(self.title, error) + self._hint(call)) from error
        if (tensor := _first_tensor(output)) is None:
            raise InputError(
                f"{self.title} returns a {type(output).__name__}, and a tensor of predictions is "
                "needed. Pick it with explorer.wrap(module, call=lambda module, data: ...)."
            )
        self.output = _floats(tensor)

    def _hint(self, call: Call) -> str:
        if self.batch.feed.x is None and "x" in call.keys:
            return " The graph has no features, so `x` was None."
        return ""

    def _keep(self, name: str, layer: nn.Module, args: Any, kwargs: Any, output: Any) -> None:
        if self._is_asking:
            return
        tensor, found = _first_tensor(output), LayerCall(name)
        found.rows = None if tensor is None else self.batch.rows(_floats(tensor), of_graphs=False)
        if found.rows is not None and _ASK in inspect.signature(layer.forward).parameters:
            found.attention = self._attention(layer, args, kwargs)
        self.calls.append(found)

    def _keep_readout(self, part: nn.Module, args: Any) -> None:
        """The first part after a layer that is given a row per graph."""
        given, batch = _first_tensor(args), self.batch
        if self.readout is None and self.calls and given is not None and given.ndim == 2:
            is_clear = batch.graph_count != batch.node_count
            self.readout = _floats(given) if is_clear and len(given) == batch.graph_count else None

    def _attention(self, layer: nn.Module, args: Any, kwargs: Any) -> Attention | None:
        """None unless the weights are shares of what each node hears."""
        bound = inspect.signature(layer.forward).bind(*args, **kwargs)
        bound.arguments[_ASK], self._is_asking = True, True
        answer = layer.forward(*bound.args, **bound.kwargs)
        self._is_asking = False
        match answer:
            case (_, (Tensor(layout=torch.strided) as ends, Tensor() as weights)):
                flipped = getattr(layer, "flow", None) == "target_to_source"
                source, target = array(ends.flip(0) if flipped else ends).astype(np.int64)
            case _:
                return None
        shares = _floats(weights if weights.ndim == 2 else weights[:, None])
        totals = np.bincount(target, shares.mean(axis=1))[target]
        if (shares < 0).any() or (np.abs(totals - 1) > _ROUNDING).any():
            return None
        keys = target << 32 | source
        order = np.argsort(keys)
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))  # a repeated edge's shares add up
        kept = order[firsts]
        return Attention(source[kept], target[kept], np.add.reduceat(shares[order], firsts))

    def _switch_off(self, layer: nn.Module, inputs: Any, messages: Tensor) -> Tensor | None:
        heads = [head for at, head in self.heads_off if at == len(self.calls)]
        if not heads:
            return None
        if messages.ndim != 3:
            raise InputError(f"The heads of a {type(layer).__name__} cannot be switched off.")
        return messages.index_fill(1, torch.tensor(heads), 0)


def _first_tensor(output: Any) -> Tensor | None:
    first = output[0] if isinstance(output, tuple | list) and output else output
    return first if isinstance(first, Tensor) else None


def _floats(tensor: Tensor) -> Floats:
    """A copy, since an activation may yet work in place."""
    values = array(tensor)
    return values.astype(values.dtype if values.dtype.kind == "f" else np.float32)


@contextmanager
def own_random_numbers() -> Iterator[list[bool]]:
    """The same numbers each time, and torch's generator left as it was.

    The list then says whether any were drawn.
    """
    generator = torch.default_generator
    has_drawn: list[bool] = []
    with _random_state:
        before = generator.get_state()
        start = generator.manual_seed(0).get_state()
        try:
            yield has_drawn
            has_drawn.append(not generator.get_state().equal(start))
        finally:
            generator.set_state(before)
