"""What a module's `forward`, or the user's `call`, is given, by its parameters' names."""

import inspect
import sys
import traceback
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from torch import nn

from explorer.errors import InputError
from explorer.wording import listed

DATA, ADJACENCY = "data", "adjacency"
STRUCTURE = ("edge_index", "batch", "ptr", "num_nodes", "num_graphs", ADJACENCY)
_OPTIONAL = ("x", "edge_index", "edge_weight", "edge_attr", "edge_type", "batch", "pos", "z")
_OTHER_NAMES = {
    "edge_weights": "edge_weight",
    "edge_features": "edge_attr",
    "batch_index": "batch",
    "edges": "edge_index",
}
_STAND_INS = {"edge_weight": "edge_attr", "edge_attr": "edge_weight"}
_EXAMPLE = "call=lambda module, data: module(data.x, data.edge_index)"
_LIBRARIES = ("torch", "torch_geometric", "explorer")


def is_message_passing(module: nn.Module) -> bool:
    """Whoever has a PyG layer has imported PyG."""
    convolutions = sys.modules.get("torch_geometric.nn.conv")
    return convolutions is not None and isinstance(module, convolutions.MessagePassing)


@dataclass(frozen=True)
class Call:
    function: Callable[..., Any] | None  # the user's, which takes the module first
    positional: tuple[str, ...]  # the keys of the inputs
    named: tuple[tuple[str, str], ...]  # a parameter, and the key of its input

    @property
    def keys(self) -> tuple[str, ...]:
        return (*self.positional, *(key for _, key in self.named))

    def __call__(self, module: nn.Module, inputs: Callable[[str], Any]) -> Any:
        args, kwargs = map(inputs, self.positional), {p: inputs(key) for p, key in self.named}
        if self.function is None:
            return module(*args, **kwargs)
        return self.function(module, *args, **kwargs)


def check_function(function: object, module: nn.Module) -> None:
    """A `call` that goes round its first parameter would run the original, and change it."""
    if not callable(function):
        raise InputError(f"`call` must be a function, such as {_EXAMPLE}.")
    first = next(iter(inspect.signature(function).parameters), None)
    reached = [getattr(function, "__self__", None)]
    if inspect.isfunction(function):
        variables = inspect.getclosurevars(function)
        reached += [*variables.nonlocals.values(), *variables.globals.values()]
    parts = set(map(id, module.modules()))
    if first in (None, DATA, *_OPTIONAL) or any(id(each) in parts for each in reached):
        raise InputError(
            "`call` must take the module as its first parameter, and use only that one, since it "
            f"is given a copy: {_EXAMPLE}."
        )


def work_out_call(
    module: nn.Module, function: Callable[..., Any] | None, offered: Collection[str]
) -> Call:
    """`offered` are the keys that the data has. An optional parameter gets the usual ones."""
    parameters = list(inspect.signature(function or module.forward).parameters.values())
    parameters = parameters[1:] if function else parameters
    is_open = any(each.kind is each.VAR_POSITIONAL for each in parameters)
    parameters = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if is_open and not parameters:
        return Call(function, (DATA,) if function else ("x", "edge_index"), ())
    required = [each for each in parameters if each.default is each.empty]
    is_pyg = any(map(is_message_passing, module.modules()))
    positional, named = [], []
    for place, parameter in enumerate(parameters):
        key = _OTHER_NAMES.get(parameter.name, parameter.name)
        if parameter not in required:
            if key in _OPTIONAL and key in (*offered, *STRUCTURE):
                named.append((parameter.name, key))
            continue
        if len(required) == 1 and key in ("input", "inputs", "features") and not is_pyg:
            key = "x"
        elif len(required) == 1 and key not in ("x", "edge_index", *offered):
            key = key if function and key in STRUCTURE and key != "batch" else DATA
        elif key.lower().startswith("adj") or key == "A":
            # Only the user knows how a plain module wants its matrix normalized.
            key = ADJACENCY if function else "edge_index" if is_pyg else key
        elif key not in offered and _STAND_INS.get(key) in offered:
            key = _STAND_INS[key]
        elif place < 2 and key not in (*offered, *STRUCTURE, *_OPTIONAL, DATA):
            key = ("x", "edge_index")[place]
        if key not in (*offered, *STRUCTURE, DATA, "x", "edge_weight"):
            raise InputError(_unknown(module, function, parameter.name, offered))
        if parameter.kind is parameter.KEYWORD_ONLY:
            named.append((parameter.name, key))
        else:
            positional.append(key)
    return Call(function, tuple(positional), tuple(named))


def _unknown(module: nn.Module, function: object, name: str, offered: Collection[str]) -> str:
    taker = "`call`" if function else f"{type(module).__name__}.forward"
    example = _EXAMPLE
    if name.lower().startswith("a") and not function:
        example = "call=lambda module, x, adjacency: module(x, adjacency)"
    known = listed([*offered, "edge_index", "batch"], 12)
    return (
        f"{taker} takes `{name}`, and the data has {known}. "
        f"Say how to call it: explorer.wrap(module, {example})."
    )


def failure(title: str, error: Exception) -> str:
    """What went wrong in the user's code, and on which of its lines."""
    own = [
        (frame.f_code, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not str(frame.f_globals.get("__name__")).startswith(_LIBRARIES)
    ]
    place = ""
    if own:
        code, line = own[-1]
        place = f" in {code.co_name} ({Path(code.co_filename).name}, line {line})"
    cause = str(error).strip().partition("\n")[0].rstrip(".")
    return f"{title} raised {type(error).__name__}{place}" + (f": {cause}." if cause else ".")
