"""Whether a module is as it was, so that the Model made of it then still stands for it."""

from collections.abc import Iterator
from types import BuiltinFunctionType, FunctionType, MethodType

import torch
from torch import Tensor, nn

_VALUES = (type(None), bool, int, float, str, bytes, torch.dtype, torch.device)
_CODE = (FunctionType, BuiltinFunctionType, type)
_LIBRARIES = ("torch.", "torch_geometric.")
_DEEPEST = 32


def fingerprint(module: nn.Module) -> list[object]:
    """Equal for a module of which nothing has changed, its parameters' and buffers' values aside.

    Where it holds something that cannot be looked into, no two fingerprints are equal.
    """
    return list(_marks(module, set(), 0))


def _marks(value: object, seen: set[int], depth: int) -> Iterator[object]:
    if isinstance(value, _VALUES + _CODE):
        yield value
    elif isinstance(value, Tensor):
        yield id(value), value.data_ptr() if value.layout is torch.strided else 0
        yield 0 if value.is_inference() else value._version
    elif id(value) in seen:
        yield id(value)
    elif (parts := _parts(value)) is None or depth > _DEEPEST:
        yield object()
    else:
        if not isinstance(value, tuple | MethodType):  # others stay alive, and so keep their ids
            seen.add(id(value))
        yield type(value), len(parts)
        for part in parts:
            yield from _marks(part, seen, depth + 1)


def _parts(value: object) -> list[object] | None:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, list | tuple | set | frozenset):
        return list(value)
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, nn.Module):
        return [type(value).forward, *(each for k, each in vars(value).items() if k != "training")]
    if type(value).__module__.startswith(_LIBRARIES) and not hasattr(value, "edge_index"):
        return []  # their own helpers, such as PyG's record of a layer's signatures
    return [vars(value)] if hasattr(value, "__dict__") and vars(value) else None
