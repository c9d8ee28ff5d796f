"""The runs that are kept. None goes unless the user says so: to save memory, epochs go."""

from dataclasses import dataclass, replace

from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.runs.run import Run

_MOST_BYTES = 512 * 2**20


def content_of(data: Graph | Collection) -> object:
    """Stands for the data as it is now, without keeping it in memory."""
    return data.union.content if isinstance(data, Collection) else data.content


@dataclass(eq=False)
class StoredRun:
    run: Run  # replaced as training goes on
    content: object  # of the data that its curves and labels are of
    number: int  # stays the same when other runs go
    origin: str | None = None  # the name of that data, if it is no longer open
    failure: str | None = None  # why training ended early
    is_new: bool = False  # trained in this window, unlike a project's runs, which stay whole

    @property
    def title(self) -> str:
        return f"{self.number}: {self.run.settings.title}"

    @property
    def size(self) -> int:
        one_epoch = self.run.weights_at(self.run.best_epoch)
        return len(self.run.weights) * sum(array.nbytes for array in one_epoch.values())


class RunStore:
    def __init__(self) -> None:
        self.kept: list[StoredRun] = []  # oldest first
        self.shown: StoredRun | None = None
        self._added = 0

    def add(self, run: Run, content: object, origin: str | None = None) -> StoredRun:
        """Keep this run and show it."""
        self._added += 1
        self.shown = StoredRun(run, content, self._added, origin)
        self.kept.append(self.shown)
        return self.shown

    def remove(self, kept: StoredRun) -> None:
        self.kept.remove(kept)
        if kept is self.shown:
            self.shown = self.kept[-1] if self.kept else None

    def make_room(self) -> list[StoredRun]:
        """Thin out the oldest runs' epochs while all take too much memory. Gives those thinned."""
        thinned: dict[StoredRun, None] = {}
        for kept in self.kept[:-1]:
            while kept.is_new and sum(each.size for each in self.kept) > _MOST_BYTES:
                run = kept.run
                epochs = sorted({*run.kept_epochs[::2], run.best_epoch, run.last_epoch})
                if len(epochs) == len(run.weights):
                    break
                kept.run = replace(run, weights={epoch: run.weights[epoch] for epoch in epochs})
                thinned[kept] = None
        return list(thinned)
