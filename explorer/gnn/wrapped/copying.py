"""Copies of a module that share no state with it: on the CPU, in eval mode, with no caches.

`copy.deepcopy` will not do. It refuses a module that holds on to an activation, copies on the GPU,
and has PyG write and import new code, named by Python's global random numbers.
"""

import copy
from collections import OrderedDict
from collections.abc import Mapping
from contextlib import suppress
from types import CellType, FunctionType, MethodType
from typing import Any

import torch
from torch import Tensor, nn

from explorer.errors import InputError

type State = Mapping[str, Tensor]  # parameters and buffers, by name


def tensors_of(module: nn.Module) -> dict[str, Tensor]:
    tensors = dict(module.named_parameters()) | dict(module.named_buffers())
    if any(map(nn.parameter.is_lazy, tensors.values())):
        raise InputError(
            f"{type(module).__name__} has lazy layers, which have no weights yet. Call it once."
        )
    return tensors


def state_of(module: nn.Module) -> State:
    return {name: each.detach().to("cpu", copy=True) for name, each in tensors_of(module).items()}


def same_state(one: State, other: State) -> bool:
    """As dense tensors, since torch cannot compare sparse ones."""
    return one.keys() == other.keys() and all(
        one[name].dtype == other[name].dtype and one[name].to_dense().equal(other[name].to_dense())
        for name in one
    )


def private_copy(module: nn.Module) -> nn.Module:
    """Of the user's module as it is now."""
    tensors_of(module)
    private: nn.Module = _Copier(module, is_deep=True).copied(module)
    for part in private.modules():
        vars(part)["_compiled_call_impl"] = None  # it would call the original
        # PyG's `cached=True` keeps the first graph that a layer saw.
        if vars(part).get("cached") is True:
            vars(part).update({name: None for name in vars(part) if name.startswith("_cached_")})
            vars(part)["cached"] = False
    return private.eval()


def instance(private: nn.Module, state: State, double: bool = False) -> nn.Module:
    """For one pass, so that nothing that it does reaches another pass or another thread."""
    copier = _Copier(private, is_deep=False, double=double)
    for name, tensor in tensors_of(private).items():
        copier.done[id(tensor)] = copier.tensor(state.get(name, tensor), like=tensor)
    made: nn.Module = copier.copied(private)
    return made


class _Copier:
    def __init__(self, module: nn.Module, is_deep: bool, double: bool = False) -> None:
        """Unless `is_deep`, objects other than modules, tensors and containers are shared."""
        self._is_deep, self._double = is_deep, double
        self._unfilled = {id(part) for part in module.modules()}
        self.done: dict[int, Any] = {
            id(part): object.__new__(type(part)) for part in module.modules()
        }

    def copied(self, value: Any) -> Any:
        if value is None or type(value) in (bool, int, float, str):
            return value
        if type(value) in (dict, OrderedDict):
            return type(value)({k: self.copied(v) for k, v in value.items()} if value else ())
        if type(value) in (list, tuple, set):
            return type(value)(map(self.copied, value))
        if id(value) in self._unfilled:
            self._unfilled.remove(id(value))
            vars(self.done[id(value)]).update(self.copied(vars(value)))
        elif id(value) not in self.done:
            self.done[id(value)] = value  # for a function that calls itself
            self.done[id(value)] = self._other(value)
        return self.done[id(value)]

    def tensor(self, values: Tensor, like: Tensor) -> Tensor:
        dtype = torch.float64 if self._double and values.is_floating_point() else values.dtype
        made = values.detach().to("cpu", dtype, copy=True)
        return nn.Parameter(made, requires_grad=False) if isinstance(like, nn.Parameter) else made

    def _other(self, value: Any) -> Any:
        if isinstance(value, Tensor):
            return self.tensor(value, like=value)
        if isinstance(value, torch.device):
            return torch.device("cpu")
        if isinstance(value, MethodType) and isinstance(value.__self__, nn.Module):
            return MethodType(value.__func__, self.copied(value.__self__))
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, nn.Module):  # kept in a plain list, and so not registered
            self.done[id(value)] = made = object.__new__(type(value))
            vars(made).update(self.copied(vars(value)) | {"training": False})
            return made
        if self._is_deep:
            with suppress(Exception):  # a lock, a file or a logger has no copy, and is shared
                return copy.deepcopy(value, dict(self.done))
        return value

    def _function(self, function: FunctionType) -> FunctionType:
        """A lambda such as `lambda x: self.conv(x)` must reach the copy, not the original."""
        cells = tuple(map(self._cell, function.__closure__ or ()))
        if all(new is old for new, old in zip(cells, function.__closure__ or (), strict=True)):
            return function
        made = FunctionType(function.__code__, function.__globals__, None, None, cells)
        made.__defaults__, made.__kwdefaults__ = function.__defaults__, function.__kwdefaults__
        return made

    def _cell(self, cell: CellType) -> CellType:
        with suppress(ValueError):  # not yet assigned
            if isinstance(cell.cell_contents, nn.Module):
                return CellType(self.copied(cell.cell_contents))
        return cell
