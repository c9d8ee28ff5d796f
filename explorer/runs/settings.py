"""Everything that can be chosen about a model and its training.

Each field carries an Option, from which both the window's form and the command line's options
are made, so neither can offer less than the other.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from explorer.errors import InputError
from explorer.graph.arguments import check_range
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.runs.defaults import suited_defaults
from explorer.runs.recipe import Inputs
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
        {"width": 8, "activation": "elu"},
    ),
    "gin": Model(
        "GIN",
        "Each node sums its neighbors' vectors, so it can count them, as WL does.",
        {},
    ),
    "gcn": Model(
        "GCN",
        "Each node averages itself and its neighbors, with weights fixed by their degrees.",
        {},
    ),
    "mlp": Model(
        "MLP",
        "Each node sees only its own inputs: the baseline that shows what the edges add.",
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
    collections: bool | None = None  # True: only for collections; False: only for single graphs

    def applies_to(self, model: str, collection: bool = False) -> bool:
        return (self.models is None or model in self.models) and self.collections in (
            None,
            collection,
        )


def _setting(default: Any, label: str, help: str, **details: Any) -> Any:
    return field(default=default, metadata={"option": Option(label, help, **details)})


_SAGE, _GAT, _GIN = ("sage",), ("gat",), ("gin",)
_POOLINGS = {"sum": "Sum", "mean": "Mean", "max": "Max"}


@dataclass(frozen=True)
class Settings:
    """Make these with `for_data` or `for_model`, which start from the model's own defaults."""

    model: str
    layers: int = _setting(2, "Layers", "How many hops a node can see.", limits=(1, 64))
    width: int = _setting(
        64, "Width", "Numbers per node in a hidden layer (GAT: per head).", limits=(1, 4096)
    )
    epochs: int = _setting(
        200, "Epochs", "How many passes over the training set.", limits=(0, 100_000)
    )
    activation: str = _setting(
        "relu",
        "Activation",
        "The nonlinearity after each hidden layer.",
        choices={"relu": "ReLU", "elu": "ELU", "tanh": "tanh"},
    )
    aggregator: str = _setting(
        "mean",
        "Aggregator",
        "How GraphSAGE makes one vector of the neighbors' vectors.",
        choices={"mean": "Mean", "max": "Max-pool", "lstm": "LSTM"},
        models=_SAGE,
    )
    normalize: str = _setting(
        "before",
        "L2 step",
        "Where vectors are scaled to length 1: before the weights, or after the activation.",
        choices={"before": "Before the weights", "after": "After the activation", "none": "None"},
        models=_SAGE,
    )
    fan_out: int = _setting(
        0,
        "Sampled neighbors",
        "How many neighbors each layer draws per node in training. With 0, all are used.",
        limits=(0, 1000),
        models=_SAGE,
        collections=False,
    )
    heads: int = _setting(
        8, "Heads", "Attention heads in each hidden layer.", limits=(1, 64), models=_GAT
    )
    join_heads: str = _setting(
        "concatenate",
        "Join heads",
        "How a hidden layer joins its heads.",
        choices={"concatenate": "Concatenate", "average": "Average"},
        models=_GAT,
    )
    output_heads: int = _setting(
        1, "Output heads", "Heads in the last layer, which averages.", limits=(1, 64), models=_GAT
    )
    separate_features: bool = _setting(
        False, "Separate W", "Score with one matrix and sum with another.", models=_GAT
    )
    gatv2: bool = _setting(
        False, "GATv2", "Let each node rank its neighbors in its own way.", models=_GAT
    )
    aggregation: str = _setting(
        "sum",
        "Aggregation",
        "How GIN gathers the neighbors' vectors. Only the sum can count them.",
        choices=_POOLINGS,
        models=_GIN,
    )
    epsilon: float = _setting(
        0.1, "Epsilon", "A node's own vector counts 1 + ε times.", limits=(-10, 10), models=_GIN
    )
    train_epsilon: bool = _setting(False, "Train epsilon", "Learn ε with the weights.", models=_GIN)
    mlp_layers: int = _setting(
        2, "MLP depth", "Linear maps in each layer's MLP.", limits=(1, 8), models=_GIN
    )
    readout: str = _setting(
        "sum",
        "Readout",
        "How the nodes' vectors become one vector for their graph.",
        choices=_POOLINGS,
        collections=True,
    )
    dropout: float = _setting(
        0.0, "Dropout", "The share of hidden values zeroed in training.", limits=(0, 0.95)
    )
    input_dropout: float = _setting(
        0.0, "Input dropout", "The share of inputs zeroed in training.", limits=(0, 0.95)
    )
    learning_rate: float = _setting(0.01, "Learning rate", "Adam's step size.", limits=(0, 1000))
    weight_decay: float = _setting(
        5e-4, "Weight decay", "The L2 penalty on the weights.", limits=(0, 1)
    )
    batch_size: int = _setting(
        512,
        "Batch size",
        "Graphs per step in a collection; nodes per step when neighbors are sampled.",
        limits=(1, 1_000_000),
    )
    split: str = _setting(
        "own",
        "Split",
        "Which nodes train, validate and test. A random split is seeded and stratified.",
        choices={"own": "The dataset's own, if any", "random": "Random"},
        collections=False,
    )
    labels_per_class: int = _setting(
        0,
        "Labels per class",
        "Train on only this many nodes of each class. With 0, there is no limit.",
        limits=(0, 1_000_000),
        collections=False,
    )
    folds: int = _setting(
        10,
        "Folds",
        "The graphs are dealt into this many folds: one tests, one validates, the rest train.",
        limits=(3, 100),
        collections=True,
    )
    seed: int = _setting(0, "Seed", "The same seed gives the same run.", limits=(0, 2**31 - 1))

    @classmethod
    def for_model(cls, model: str, **choices: Any) -> Settings:
        if model not in MODELS:
            raise InputError(f"There is no model '{model}'. Choose from: {listed(MODELS)}.")
        for name in choices:
            if name not in OPTIONS:
                raise InputError(f"There is no setting '{name}'. There are: {listed(OPTIONS, 99)}.")
            if model not in (OPTIONS[name].models or MODELS):
                raise InputError(f"The setting '{name}' does not apply to {MODELS[model].title}.")
        return cls(model, **{**MODELS[model].defaults, **choices})

    @classmethod
    def for_data(
        cls,
        model: str,
        data: Graph | Collection,
        target: str | None = None,
        inputs: Inputs = None,
        **choices: Any,
    ) -> Settings:
        """As `for_model`, with the defaults that suit this data, target and inputs."""
        cls.for_model(model, **choices)
        collection = isinstance(data, Collection)
        for name in choices:
            if not OPTIONS[name].applies_to(model, collection):
                kind = "a collection" if collection else "a single graph"
                raise InputError(f"The setting '{name}' does not apply to {kind}.")
        return cls.for_model(model, **{**suited_defaults(model, data, target, inputs), **choices})

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            if option.choices is not None and value not in option.choices:
                raise InputError(f"{option.label} must be one of: {listed(option.choices)}.")
            if option.limits is not None:
                whole = isinstance(getattr(Settings, name), int)
                check_range(option.label, value, option.limits, whole)
            # numpy's scalars become plain values, which a project file can store.
            object.__setattr__(self, name, type(getattr(Settings, name))(value))

    @property
    def title(self) -> str:
        return MODELS[self.model].title


OPTIONS: dict[str, Option] = {f.name: f.metadata["option"] for f in fields(Settings) if f.metadata}
