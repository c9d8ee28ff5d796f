"""The user's own torch modules. Nothing here loads torch before there is one."""

import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.graph.pyg.reading import exact_x, from_any, is_pyg
from explorer.models.model import Model

if TYPE_CHECKING:
    from explorer.gnn.wrapped.wrapper import WrappedModule


def wrap(
    module: Any,
    *,
    call: Callable[..., Any] | None = None,
    layers: Iterable[Any] | None = None,
    output: str | None = None,
    predicts: str | None = None,
    target: str | None = None,
) -> WrappedModule:
    """A torch module as a model for `show`, `apply` and `explain`. It is never changed.

    `call(module, ...)` calls it, where its own parameters' names do not say how. `layers` are the
    parts whose outputs are its embeddings, or their names. `output` ("logits", "log-probabilities",
    "probabilities", "quantity" or "embeddings"), `predicts` ("nodes" or "graphs") and `target` (an
    attribute) are worked out unless given.
    """
    from explorer.gnn.wrapped.wrapper import WrappedModule

    return WrappedModule(module, call, layers, output, predicts, target)


def as_data(given: Any) -> Any:
    """PyG's data as a Graph or a Collection, and anything else as it is."""
    return from_any(given) if is_pyg(given) else given


def model_and_data(model: Any, given: Any) -> tuple[Model, Any]:
    """For every call that takes a model, be it a Run or a module, and our data or PyG's."""
    data = as_data(given)
    return model_of(model, data, given), data


def model_of(model: Any, data: Graph | Collection, given: Any) -> Model:
    """`given` is what `as_data` made the data from."""
    if isinstance(model, Model):
        return model
    if "torch" not in sys.modules:
        raise InputError(f"Expected a run or a torch module, not {type(model).__name__}.")
    from explorer.gnn.wrapped.wrapper import WrappedModule

    wrapped = model if isinstance(model, WrappedModule) else wrap(model)
    return wrapped.model_of(data, None if data is given else exact_x(given, data))
