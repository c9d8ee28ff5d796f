"""A model whose code is not ours. Of what happens between its layers' outputs, nothing is known."""

from dataclasses import dataclass, field

from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.inputs.edge_recipe import EdgeRecipe
from explorer.models.arithmetic import ArithmeticStep
from explorer.models.model import Model
from explorer.models.traits import Traits
from explorer.tasks.task import Task
from explorer.wording import listed
from explorer.work import Work

LAST_EPOCH = 1_000_000  # a curve has a place for each


@dataclass(frozen=True, eq=False)
class Profile:
    """What calling it has shown."""

    title: str
    inputs_title: str
    depth: int
    has_attention: bool
    edges: EdgeRecipe  # the edge values that it is given
    remark: str  # how it is called, and how its output is read


@dataclass(frozen=True, eq=False)
class ExternalModel(Model):
    profile: Profile
    task: Task = field(repr=False)
    best_epoch: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "remark", self.profile.remark)

    @property
    def title(self) -> str:
        return self.profile.title

    @property
    def inputs_title(self) -> str:
        return self.profile.inputs_title

    @property
    def depth(self) -> int:
        return self.profile.depth

    @property
    def traits(self) -> Traits:
        return Traits(has_attention=self.profile.has_attention, is_known=False)

    @property
    def blueprint(self) -> None:
        return None

    @property
    def identity(self) -> object:
        return self.profile

    @property
    def own_data(self) -> Graph | Collection | None:
        """That its task's labels are of, unless all that is left of the model is its results."""
        return None

    def work_out(
        self, graph: Graph, epoch: int, node: int, layer: int, head: int
    ) -> Work[list[ArithmeticStep]]:
        yield from ()
        raise InputError(unknown_steps(self.title))

    def checked_epoch(self, epoch: int | None) -> int:
        if epoch is not None and epoch not in self.kept_epochs:
            kept = listed(map(str, self.kept_epochs))
            raise InputError(f"Epoch {epoch} of {self.title} was not kept. Kept epochs: {kept}.")
        return self.best_epoch if epoch is None else epoch


def unknown_steps(title: str) -> str:
    return (
        f"The steps inside the layers of {title} are its own code, so they cannot be worked out "
        "here. Map shows what each layer gives."
    )
