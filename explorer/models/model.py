"""What views and analyses talk to: anything that can be applied to a graph to give a Trace."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from explorer.arrays import Floats
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.inputs.reach import input_reach
from explorer.inputs.recipe import Inputs
from explorer.models.arithmetic import ArithmeticStep
from explorer.models.intervention import ALL_ON as ALL_ON
from explorer.models.intervention import Intervention as Intervention
from explorer.models.kind import ModelKind
from explorer.models.phases import Flow, Phase
from explorer.models.trace import Trace
from explorer.models.traits import Traits
from explorer.tasks.task import Task
from explorer.work import Work

type Predictor = Callable[[Graph | Collection], Work[Floats]]


class Blueprint(NamedTuple):
    """How to build another model like one of ours."""

    settings: ModelKind
    inputs: Inputs
    edges: tuple[str, ...] = ()  # the edge attributes that it reads


class Model(ABC):
    task: Task
    best_epoch: int
    remark: str = ""  # what the user should know of it
    is_by_hand = False  # its weights were typed, and its vectors are short enough to show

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

    def phases(self, layer: int) -> tuple[Phase, ...]:
        """In which this layer is animated, if it can be."""
        return ()

    def flow(self, graph: Graph, epoch: int, layer: int, head: int) -> Work[Flow]:
        """The numbers for its `phases`, at every node of a small graph."""
        raise NotImplementedError

    def readable(self, graph: Graph) -> Graph:
        """The graph; with features that are all 1 where it has none and any would do."""
        return graph

    @property
    def last_epoch(self) -> int:
        return self.kept_epochs[-1]

    @property
    def planned_epochs(self) -> int:
        """Where the timeline's epochs end while the model is still being trained."""
        return self.last_epoch if self.blueprint is None else self.blueprint.settings.epochs

    def reach(self, directed: bool = True) -> int | None:
        """From how many hops away an edge can change a node's output. None if that is unknown."""
        blueprint = self.blueprint
        inputs = None if blueprint is None else input_reach(blueprint.inputs, directed)
        if inputs is None:
            return None
        return self.traits.hops(self.depth) + max(inputs, int(self.traits.reads_degrees))

    def predictor(self, epoch: int) -> Predictor:
        """For many passes that need only a Trace's `outputs`. A model may have a leaner way."""

        def outputs(data: Graph | Collection) -> Work[Floats]:
            return (yield from self.apply(data, epoch)).outputs

        return outputs

    def kept_epoch_near(self, epoch: int) -> int:
        return min(self.kept_epochs, key=lambda kept: abs(kept - epoch))
