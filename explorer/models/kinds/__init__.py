"""One file per kind of layer, and the table that names them."""

from collections.abc import Callable
from typing import Any

from explorer.errors import InputError
from explorer.models.kind import ModelKind
from explorer.models.kinds.gat import GAT
from explorer.models.kinds.gcn import GCN
from explorer.models.kinds.gin import GIN
from explorer.models.kinds.mlp import MLP
from explorer.models.kinds.sage import GraphSAGE
from explorer.models.settings import Option
from explorer.models.traits import Traits
from explorer.wording import listed

KINDS: dict[str, type[ModelKind]] = {kind.model: kind for kind in (GraphSAGE, GAT, GIN, GCN, MLP)}
DEFAULT_MODEL = GAT.model


def kind_named(model: str) -> type[ModelKind]:
    if model not in KINDS:
        raise InputError(f"There is no model '{model}'. Choose from: {listed(KINDS)}.")
    return KINDS[model]


def first_kind(has: Callable[[Traits], bool]) -> type[ModelKind]:
    """The kind to offer where a view needs a model with some trait."""
    return next(kind for kind in KINDS.values() if has(kind.of().traits))


def all_options() -> dict[str, Option]:
    return {name: option for kind in KINDS.values() for name, option in kind.options().items()}


def option_named(name: str) -> Option:
    options = all_options()
    if name not in options:
        raise InputError(f"There is no setting '{name}'. There are: {listed(options, 99)}.")
    return options[name]


def settings_for(model: str, **choices: Any) -> ModelKind:
    """The model's own defaults, with these choices on top."""
    kind = kind_named(model)
    for name in choices:
        if name not in kind.options():
            option_named(name)
            raise InputError(f"The setting '{name}' does not apply to {kind.title}.")
    return kind.of(**choices)
