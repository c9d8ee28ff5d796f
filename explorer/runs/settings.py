"""Everything that can be chosen about a model and its training.

Each field carries an Option, from which both the window's form and the command line's options
are made, so neither can offer less than the other.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

from explorer.errors import InputError
from explorer.wording import listed


@dataclass(frozen=True)
class Model:
    title: str
    idea: str
    defaults: Mapping[str, object]


MODELS = {
    "sage": Model(
        "GraphSAGE",
        "Each node joins its own vector to the mean of its neighbors' vectors.",
        {},
    ),
    "gat": Model(
        "GAT",
        "Each node takes a weighted mean of its neighbors, with weights that it learns.",
        {
            "width": 8,
            "activation": "elu",
            "learning_rate": 0.005,
            "dropout": 0.6,
            "input_dropout": 0.6,
        },
    ),
    "gin": Model(
        "GIN",
        "Each node sums its neighbors' vectors, so it can count them, as WL does.",
        {},
    ),
}


@dataclass(frozen=True)
class Option:
    label: str
    help: str
    choices: Mapping[str, str] | None = None  # value -> label
    limits: tuple[float, float] | None = None
    models: tuple[str, ...] | None = None  # those that it applies to; None for all

    def applies_to(self, model: str) -> bool:
        return self.models is None or model in self.models


def _setting(default: Any, option: Option) -> Any:
    return field(default=default, metadata={"option": option})


_SAGE, _GAT, _GIN = ("sage",), ("gat",), ("gin",)


@dataclass(frozen=True)
class Settings:
    """Make these with `Settings.for_model`, which starts from that model's own defaults."""

    model: str
    layers: int = _setting(2, Option("Layers", "How many hops a node can see.", limits=(1, 64)))
    width: int = _setting(
        64, Option("Width", "Numbers per node in a hidden layer (GAT: per head).", limits=(1, 4096))
    )
    epochs: int = _setting(200, Option("Epochs", "How many training steps.", limits=(0, 100_000)))
    activation: str = _setting(
        "relu",
        Option(
            "Activation",
            "The nonlinearity after each hidden layer.",
            {"relu": "ReLU", "elu": "ELU", "tanh": "tanh"},
        ),
    )
    normalize: str = _setting(
        "before",
        Option(
            "L2 step",
            "Where vectors are scaled to length 1: before the weights, or after the activation.",
            {"before": "Before the weights", "after": "After the activation", "none": "None"},
            models=_SAGE,
        ),
    )
    heads: int = _setting(
        8, Option("Heads", "Attention heads in each hidden layer.", limits=(1, 64), models=_GAT)
    )
    separate_features: bool = _setting(
        False,
        Option("Separate W", "Score with one matrix and sum with another.", models=_GAT),
    )
    epsilon: float = _setting(
        0.1,
        Option("Epsilon", "A node's own vector counts 1 + ε times.", limits=(-10, 10), models=_GIN),
    )
    train_epsilon: bool = _setting(
        False, Option("Train epsilon", "Learn ε with the weights.", models=_GIN)
    )
    mlp_layers: int = _setting(
        2, Option("MLP depth", "Linear maps in each layer's MLP.", limits=(1, 8), models=_GIN)
    )
    dropout: float = _setting(
        0.5, Option("Dropout", "The share of hidden values zeroed in training.", limits=(0, 0.95))
    )
    input_dropout: float = _setting(
        0.0, Option("Input dropout", "The share of inputs zeroed in training.", limits=(0, 0.95))
    )
    learning_rate: float = _setting(
        0.01, Option("Learning rate", "Adam's step size.", limits=(0, 1000))
    )
    weight_decay: float = _setting(
        5e-4, Option("Weight decay", "The L2 penalty on the weights.", limits=(0, 1))
    )
    seed: int = _setting(
        0, Option("Seed", "The same seed gives the same run.", limits=(0, 2**31 - 1))
    )

    @classmethod
    def for_model(cls, model: str, **choices: Any) -> Settings:
        if model not in MODELS:
            raise InputError(f"There is no model '{model}'. Choose from: {listed(MODELS)}.")
        for name in choices:
            if name not in OPTIONS:
                raise InputError(f"There is no setting '{name}'. There are: {listed(OPTIONS, 99)}.")
            if not OPTIONS[name].applies_to(model):
                raise InputError(f"The setting '{name}' does not apply to {MODELS[model].title}.")
        return cls(model, **{**MODELS[model].defaults, **choices})

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            if option.choices is not None and value not in option.choices:
                raise InputError(f"{option.label} must be one of: {listed(option.choices)}.")
            if option.limits is not None:
                low, high = option.limits
                whole = isinstance(getattr(Settings, name), int)
                if not (isinstance(value, Integral if whole else Real) and low <= value <= high):  # type: ignore[operator]
                    kind = "a whole number" if whole else "a number"
                    raise InputError(f"{option.label} must be {kind} from {low:,} to {high:,}.")

    @property
    def title(self) -> str:
        return MODELS[self.model].title


OPTIONS: dict[str, Option] = {f.name: f.metadata["option"] for f in fields(Settings) if f.metadata}
