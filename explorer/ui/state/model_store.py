"""The models that are kept. None goes unless the user says so: to save memory, epochs go."""

from dataclasses import dataclass, replace

from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.models.model import Model
from explorer.runs.run import Run

_MOST_BYTES = 512 * 2**20


def content_of(data: Graph | Collection) -> object:
    """Stands for the data as it is now, without keeping it in memory."""
    return data.union.content if isinstance(data, Collection) else data.content


@dataclass(eq=False)
class StoredModel:
    model: Model  # replaced as training goes on
    content: object  # of the data that its curves and labels are of
    number: int  # stays the same when other models go
    origin: str | None = None  # the name of that data, if it is no longer open
    failure: str | None = None  # why training ended early
    is_new: bool = False  # trained in this window, unlike a project's runs, which stay whole

    @property
    def run(self) -> Run | None:
        """The model, if it is one that GNN Explorer trained."""
        return self.model if isinstance(self.model, Run) else None

    @property
    def title(self) -> str:
        return f"{self.number}: {self.model.title}"

    @property
    def size(self) -> int:
        if self.run is None:
            return 0
        one_epoch = self.run.weights_at(self.run.best_epoch)
        return len(self.run.weights) * sum(array.nbytes for array in one_epoch.values())


class ModelStore:
    def __init__(self) -> None:
        self.kept: list[StoredModel] = []  # oldest first
        self.shown: StoredModel | None = None
        self.from_tours: list[object] = []  # their hand-set models, and their runs' settings
        self._added = 0

    @property
    def worth_saving(self) -> list[Model]:
        """Random weights are quickly made again, and a tour makes its own models again."""
        return [kept.model for kept in self.kept if self._is_work(kept)]

    def add(self, model: Model, content: object, origin: str | None = None) -> StoredModel:
        """Keep this model and show it."""
        self._added += 1
        self.shown = StoredModel(model, content, self._added, origin)
        self.kept.append(self.shown)
        return self.shown

    def remove(self, kept: StoredModel) -> None:
        self.kept.remove(kept)
        if kept is self.shown:
            self.shown = self.kept[-1] if self.kept else None

    def make_room(self) -> list[StoredModel]:
        """Thin out the oldest runs' epochs while all take too much memory. Gives those thinned."""
        thinned: dict[StoredModel, None] = {}
        for kept in self.kept[:-1]:
            while (run := kept.run) and kept.is_new and self._size > _MOST_BYTES:
                epochs = sorted({*run.kept_epochs[::2], run.best_epoch, run.last_epoch})
                if len(epochs) == len(run.weights):
                    break
                kept.model = replace(run, weights={epoch: run.weights[epoch] for epoch in epochs})
                thinned[kept] = None
        return list(thinned)

    def _is_work(self, kept: StoredModel) -> bool:
        if (run := kept.run) is None:
            return True
        source = run if run.is_by_hand else run.settings
        is_from_tour = any(source is each for each in self.from_tours)
        return not is_from_tour and (run.is_by_hand or run.last_epoch > 0)

    @property
    def _size(self) -> int:
        return sum(each.size for each in self.kept)
