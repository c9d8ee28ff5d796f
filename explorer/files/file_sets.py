"""Data sets that lie in several files, and how their files are told."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from explorer.errors import InputError
from explorer.files.formats import geom_gcn, graphsage, linqs, ogb, tu
from explorer.files.members import Member
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.wording import listed
from explorer.work import Work

type Parts = dict[str, Member]  # by their ending, and the extras by their path
_PLANETOID = re.compile(r"ind\.[\w.]+\.(x|y|tx|ty|allx|ally|graph|test\.index)")


@dataclass(frozen=True)
class FileSet:
    """Files whose names start alike, and are told apart by how they end."""

    endings: tuple[str, ...]
    read: Callable[[Mapping[str, Member]], Work[Graph | Collection]]
    needed: int = 2  # the first endings, without which it is no such set
    extras: str | None = None  # a pattern for the paths of further files, such as splits

    def has_name(self, name: str) -> bool:
        return name.endswith(self.endings) or bool(self.extras and re.search(self.extras, name))

    def among(self, members: list[Member]) -> list[Parts]:
        by_path = {str(member.path): member for member in members}
        extras = {p: m for p, m in by_path.items() if self.extras and re.search(self.extras, p)}
        first = self.endings[0]
        return [
            {e: by_path[stem + e] for e in self.endings if stem + e in by_path} | extras
            for stem in [path.removesuffix(first) for path in by_path if path.endswith(first)]
            if all(stem + ending in by_path for ending in self.endings[: self.needed])
        ]


FILE_SETS = (
    FileSet(tu.PARTS, tu.read_tu),
    FileSet(linqs.PARTS, linqs.read_linqs),
    FileSet(geom_gcn.PARTS, geom_gcn.read_geom_gcn, extras=geom_gcn.SPLITS),
    FileSet(ogb.PARTS, ogb.read_ogb, extras=ogb.SPLITS),
    FileSet(graphsage.PARTS, graphsage.read_graphsage, needed=1),
    FileSet(graphsage.SAINT_PARTS, graphsage.read_graphsaint),
)


def file_set_in(members: list[Member]) -> tuple[FileSet, Parts] | None:
    found = [(file_set, parts) for file_set in FILE_SETS for parts in file_set.among(members)]
    if len(found) > 1:
        names = listed(next(iter(parts.values())).path.name for _, parts in found)
        raise InputError(f"it holds several datasets. Open one of: {names}.")
    return found[0] if found else None


def refuse_planetoid(paths: list[PurePosixPath]) -> None:
    if any(_PLANETOID.fullmatch(path.name) for path in paths):
        raise InputError(
            "Planetoid's files are pickles, which could run code, so they are not opened. "
            "Open the named datasets cora or citeseer, which are under Examples; "
            "for any other, load it with PyG and use Graph.from_pyg."
        )
