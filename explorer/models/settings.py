"""What can be chosen about any model and its training. A kind of layer adds settings of its own.

Each field carries an Option, from which both the window's form and the command line's options
are made, so neither can offer less than the other.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

from explorer.errors import InputError
from explorer.graph.arguments import check_range
from explorer.tasks.splits import SplitRules
from explorer.wording import listed

POOLINGS = {"sum": "Sum", "mean": "Mean", "max": "Max"}
ACTIVATIONS = {"relu": "ReLU", "elu": "ELU", "tanh": "tanh"}
_SWITCH_WORDS = {"on": True, "true": True, "off": False, "false": False}


@dataclass(frozen=True)
class Option:
    default: Any
    label: str
    help: str
    choices: Mapping[str, str] | None = None  # value -> label
    limits: tuple[float, float] | None = None
    collections: bool | None = None  # True: only for collections; False: only for single graphs

    def applies(self, is_collection: bool) -> bool:
        return self.collections in (None, is_collection)

    def checked(self, value: Any) -> Any:
        """As a plain value, which a project file can store."""
        if self.choices is not None and value not in list(self.choices):
            raise InputError(f"{self.label} must be one of: {listed(self.choices)}.")
        if self.limits is not None:
            check_range(self.label, value, self.limits, isinstance(self.default, int))
        return type(self.default)(value)

    def text(self, value: Any) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        return f"{value:g}" if isinstance(value, float) else str(value)

    def parsed(self, word: str) -> Any:
        """The value that `text` writes so. It is still to be checked."""
        try:
            if isinstance(self.default, bool):
                return _SWITCH_WORDS[word]
            return type(self.default)(word)
        except KeyError, ValueError:
            raise InputError(f"{self.label} cannot be '{word}'.") from None


def setting(default: Any, label: str, help: str, **details: Any) -> Any:
    return field(default=default, metadata={"option": Option(default, label, help, **details)})


@dataclass(frozen=True)
class Settings:
    layers: int = setting(2, "Layers", "How many hops a node can see.", limits=(1, 64))
    width: int = setting(
        64, "Width", "Numbers per node in a hidden layer (GAT: per head).", limits=(1, 4096)
    )
    epochs: int = setting(
        200, "Epochs", "How many passes over the training set.", limits=(0, 100_000)
    )
    activation: str = setting(
        "relu",
        "Activation",
        "The nonlinearity after each hidden layer.",
        choices=ACTIVATIONS,
    )
    residual: bool = setting(
        False, "Residual", "Add each layer's input to its output, which helps a deep model learn."
    )
    layer_norm: bool = setting(
        False, "Layer norm", "Standardize each node's vector after every hidden layer."
    )
    readout: str = setting(
        "sum",
        "Readout",
        "How the nodes' vectors become one vector for their graph.",
        choices=POOLINGS,
        collections=True,
    )
    predictor: str = setting(
        "linear",
        "After readout",
        "What turns a graph's vector into its prediction. An MLP can do more than add.",
        choices={"linear": "A linear map", "mlp": "An MLP"},
        collections=True,
    )
    dropout: float = setting(
        0.0, "Dropout", "The share of hidden values zeroed in training.", limits=(0, 0.95)
    )
    input_dropout: float = setting(
        0.0, "Input dropout", "The share of inputs zeroed in training.", limits=(0, 0.95)
    )
    input_coding: str = setting(
        "literal",
        "Input coding",
        "Adaptive standardizes every measured column and counts the words of free text. Literal "
        "leaves small features as they are, and takes any text as a category.",
        choices={"adaptive": "Adaptive", "literal": "Literal"},
    )
    learning_rate: float = setting(0.01, "Learning rate", "Adam's step size.", limits=(0, 1000))
    schedule: str = setting(
        "constant",
        "Rate schedule",
        "Whether the learning rate stays, or falls to 0 along a cosine by the last epoch.",
        choices={"constant": "Constant", "cosine": "Falling"},
    )
    weight_decay: float = setting(
        5e-4, "Weight decay", "The L2 penalty on the weights.", limits=(0, 1)
    )
    batch_size: int = setting(
        512,
        "Batch size",
        "Graphs per step in a collection; nodes per step when neighbors are sampled.",
        limits=(1, 1_000_000),
    )
    split: str = setting(
        "own",
        "Split",
        "Which nodes or graphs train, validate and test. A random split is seeded and stratified.",
        choices={"own": "The dataset's own, if any", "random": "Random"},
    )
    balance: str = setting(
        "off",
        "Balance classes",
        "Give each class the same weight in the loss, and pick the epoch by ROC AUC or macro F1.",
        choices={"auto": "If one dominates", "on": "Always", "off": "Never"},
    )
    labels_per_class: int = setting(
        0,
        "Labels per class",
        "Train on only this many nodes of each class. With 0, there is no limit.",
        limits=(0, 1_000_000),
        collections=False,
    )
    folds: int = setting(
        10,
        "Folds",
        "The graphs are dealt into this many folds: one tests, one validates, the rest train.",
        limits=(3, 100),
        collections=True,
    )
    seed: int = setting(0, "Seed", "The same seed gives the same run.", limits=(0, 2**31 - 1))

    def __post_init__(self) -> None:
        for name, option in self.options().items():
            object.__setattr__(self, name, option.checked(getattr(self, name)))

    @classmethod
    @cache
    def options(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls)}

    def wording(self, name: str) -> str:
        """One setting in a sentence: 'learning rate 0.01'."""
        option = self.options()[name]
        return f"{option.label.lower()} {option.text(getattr(self, name))}"

    def rate_at(self, epoch: int) -> float:
        """The learning rate of an epoch, counted from 1."""
        if self.schedule == "constant":
            return self.learning_rate
        return self.learning_rate * (1 + math.cos(math.pi * (epoch - 1) / self.epochs)) / 2

    def split_rules(self, fold: int = 0) -> SplitRules:
        is_own = self.split == "own"
        return SplitRules(is_own, self.labels_per_class, self.folds, fold, self.seed, self.balance)
