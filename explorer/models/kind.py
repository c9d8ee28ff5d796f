"""All that the app knows of a kind of layer, apart from its `forward`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np

from explorer.inputs.edge_recipe import NO_EDGE_INPUTS, EdgeRecipe
from explorer.models.arithmetic import ArithmeticStep, Worksheet
from explorer.models.phases import Phase
from explorer.models.settings import ACTIVATIONS, Settings
from explorer.models.trace import Weights
from explorer.models.traits import Traits

type Choices = Mapping[str, Any]
type Situation = Literal[
    "words",
    "few labels",
    "many identities",
    "collection",
    "amounts of graphs",
    "large",
    "links",
    "links from words",
]

# For a collection, where more is needed than a linear map and a constant rate can fit.
CLOSE_FIT: Choices = {
    "layers": 3,
    "predictor": "mlp",
    "learning_rate": 0.01,
    "schedule": "cosine",
    "weight_decay": 1e-4,
}
_LAYER_NORM = "h′(v) ← γ (h′(v) − mean) / spread + β"


class LayerSize(NamedTuple):
    """What one layer holds in training, in numbers."""

    width: int  # of a hidden layer's output
    last_copies: int = 1  # the last layer computes its output so many times
    matrices: int = 1  # of weights
    per_node: int = 5  # in widths
    per_edge: int = 0
    widths_per_edge: int = 0
    widths_per_vector: int = 0  # more for each edge, where edges have vectors


class Rival(NamedTuple):
    """Another variant of the same kind, to hold a model against."""

    title: str
    choices: Choices  # the settings that give it
    difference: str  # a sentence on what sets the model at hand apart


class ModelKind(Settings, ABC):
    """A subclass is a kind of layer, and an instance holds the settings of one such model."""

    model: ClassVar[str]  # its name on the command line and in projects
    title: ClassVar[str]
    idea: ClassVar[str]
    defaults: ClassVar[Choices] = {}  # where they differ from those of Settings
    suited_defaults: ClassVar[Mapping[Situation, Choices]] = {}
    hand_variants: ClassVar[Mapping[str, Choices]] = {}  # by title, if it can be set by hand
    hand_settings: ClassVar[tuple[str, ...]] = ()  # those of its own that may then be chosen

    @classmethod
    def of(cls, **choices: Any) -> Self:
        return cls(**{**cls.defaults, **choices})

    @property
    @abstractmethod
    def layer(self) -> str:
        """Where its torch module is, as 'module:Class'. It is imported on first use."""

    @property
    def edge_layer(self) -> str:
        """As `layer`, where edges have vectors."""
        return self.layer

    @property
    @abstractmethod
    def traits(self) -> Traits: ...

    @abstractmethod
    def formulas(self, edges: EdgeRecipe) -> list[str]:
        """A hidden layer in plain text. h(v) is node v's vector, and N(v) its neighbors.

        w(u, v) is an edge's weight and x(u, v) its vector, where the recipe gives them.
        """

    @abstractmethod
    def steps(self, sheet: Worksheet) -> Iterator[ArithmeticStep]:
        """One node's arithmetic, from the values that the layer has given its probe."""

    def all_steps(self, sheet: Worksheet) -> Iterator[ArithmeticStep]:
        """The layer's steps, and those that the network adds to any layer."""
        yield from self.steps(sheet)
        if "skipped" in sheet.values:
            is_same = np.array_equal(sheet.values["skipped"], sheet.values["input"])
            formula = "k = h(v)" if is_same else "k = W_skip h(v) + b, to fit the width"
            yield sheet.own("Skip the layer", formula, "k", "skipped")
            yield sheet.own("Residual", "h′(v) ← h′(v) + k", "h′(v)", "with residual")
        if "layer norm" in sheet.values:
            yield sheet.own("Layer norm", _LAYER_NORM, "h′(v)", "layer norm")

    def phases(self, edges: EdgeRecipe, is_last: bool) -> list[Phase]:
        """How a layer is animated, if it is. The last one's term gives the new vector."""
        return []

    def all_phases(self, edges: EdgeRecipe, is_last: bool) -> tuple[Phase, ...]:
        """With what the network adds to any layer."""
        if not (phases := self.phases(edges, is_last)):
            return ()
        term = phases[-1].term + (" + skip(h(v))" if self.residual else "")
        if self.layer_norm and not is_last:
            term = f"LayerNorm( {term} )"
        return *phases[:-1], phases[-1]._replace(term=f"h′(v) = {term}")

    def activated(self, term: str, is_last: bool) -> str:
        return term if is_last else f"{self.act}( {term} )"

    def hand_shapes(self, inputs: int) -> dict[str, tuple[int, ...]]:
        """A layer's weights, named and shaped as in its equation. A bias's name starts with b."""
        raise NotImplementedError

    def from_hand(self, written: Weights) -> Weights:
        """Those weights as the layer holds them."""
        raise NotImplementedError

    @property
    def size(self) -> LayerSize:
        return LayerSize(self.width)

    @property
    def variant(self) -> str:
        """Its title, or a closer one that the settings call for."""
        return self.title

    @property
    def rival(self) -> Rival | None:
        return None

    @property
    def act(self) -> str:
        """The activation, as formulas write it."""
        return ACTIVATIONS[self.activation]

    def equation(self, whole_graphs: bool = False, edges: EdgeRecipe = NO_EDGE_INPUTS) -> str:
        lines = self.formulas(edges)
        if self.residual:
            lines.append("h′(v) ← h′(v) + h(v)")
        if self.layer_norm:
            lines.append(_LAYER_NORM)
        if whole_graphs:
            lines.append(f"g = {self.readout}{{ h′(v) : all v }}, for each layer")
            lines.append(f"prediction = {'MLP(g)' if self.predictor == 'mlp' else 'W g + b'}")
        return "\n".join(lines)

    def as_choices(self) -> dict[str, Any]:
        return {"model": self.model, **asdict(self)}
