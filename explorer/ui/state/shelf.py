"""The runs that are kept, in bounded memory."""

from dataclasses import dataclass

from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.runs.run import Run

MOST_RUNS = 6
_MOST_BYTES = 512 * 2**20


def content_of(data: Graph | Collection) -> object:
    """Stands for the data as it is now, without keeping it in memory."""
    return data.union.content if isinstance(data, Collection) else data.content


@dataclass(eq=False)
class Kept:
    run: Run  # replaced as training goes on
    content: object  # of the data that its curves and labels are of
    number: int  # stays the same when other runs go
    origin: str | None = None  # the name of that data, if it is no longer open
    failure: str | None = None  # why training ended early

    @property
    def title(self) -> str:
        return f"{self.number}: {self.run.settings.title}"

    @property
    def size(self) -> int:
        one_epoch = self.run.weights_at(self.run.best_epoch)
        return len(self.run.weights) * sum(array.nbytes for array in one_epoch.values())


class Shelf:
    def __init__(self) -> None:
        self.kept: list[Kept] = []  # oldest first
        self.shown: Kept | None = None
        self._added = 0

    def add(self, run: Run, content: object, origin: str | None = None) -> Kept:
        """Keep this run and show it."""
        self._added += 1
        self.shown = Kept(run, content, self._added, origin)
        self.kept.append(self.shown)
        return self.shown

    def remove(self, kept: Kept) -> None:
        self.kept.remove(kept)
        if kept is self.shown:
            self.shown = self.kept[-1] if self.kept else None

    def make_room(self) -> None:
        """Drop the oldest runs while there are too many, but neither the newest nor the shown."""
        for kept in self.kept[:-1]:
            if len(self.kept) <= MOST_RUNS and sum(k.size for k in self.kept) <= _MOST_BYTES:
                return
            if kept is not self.shown:
                self.remove(kept)
