"""What views and analyses talk to: anything that can be applied to a graph to give a Trace."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.inputs.recipe import Inputs
from explorer.models.arithmetic import ArithmeticStep
from explorer.models.kind import ModelKind
from explorer.models.trace import Trace
from explorer.models.traits import Traits
from explorer.tasks.task import Task
from explorer.work import Work


@dataclass(frozen=True)
class Intervention:
    """What is switched off for one pass."""

    heads: tuple[tuple[int, int], ...] = ()  # (layer, head) pairs from 0, whose output is zeroed
    edges: tuple[int, ...] = ()

    def apply(self, graph: Graph) -> Graph:
        if not self.edges:
            return graph
        return graph.keeping_edges(np.delete(np.arange(graph.edge_count), self.edges))


ALL_ON = Intervention()


class Blueprint(NamedTuple):
    """How to build another model like one of ours."""

    settings: ModelKind
    inputs: Inputs


class Model(ABC):
    task: Task
    best_epoch: int

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def inputs_title(self) -> str: ...

    @property
    @abstractmethod
    def depth(self) -> int: ...

    @property
    @abstractmethod
    def traits(self) -> Traits: ...

    @property
    @abstractmethod
    def blueprint(self) -> Blueprint | None: ...

    @property
    @abstractmethod
    def identity(self) -> object:
        """Stays the same while the model trains, and is no other model's."""

    @property
    @abstractmethod
    def kept_epochs(self) -> list[int]: ...

    @abstractmethod
    def apply(
        self,
        data: Graph | Collection,
        epoch: int | None = None,
        intervention: Intervention = ALL_ON,
        *,
        double: bool = False,
        node: int | None = None,
    ) -> Work[Trace]:
        """A forward pass with all neighbors and no dropout, by default at the best epoch.

        `double` computes in float64. With `node`, the Trace's `steps` hold that node's
        intermediate values.
        """

    @abstractmethod
    def work_out(
        self, graph: Graph, epoch: int, node: int, layer: int, head: int
    ) -> Work[list[ArithmeticStep]]:
        """One node's way through a layer. `layer` counts from 1, and `head` from 0."""

    @property
    def last_epoch(self) -> int:
        return self.kept_epochs[-1]

    @property
    def planned_epochs(self) -> int:
        """Where the timeline's epochs end while the model is still being trained."""
        return self.last_epoch if self.blueprint is None else self.blueprint.settings.epochs

    def kept_epoch_near(self, epoch: int) -> int:
        return min(self.kept_epochs, key=lambda kept: abs(kept - epoch))
