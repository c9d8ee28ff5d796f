"""One file per format, and the table that names them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.errors import InputError
from explorer.files.formats import tu
from explorer.files.formats.edge_list import read_edge_list
from explorer.files.formats.graph6 import read_graph6
from explorer.files.formats.graphml import read_graphml
from explorer.files.members import Member, blaming, members_at
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.wording import listed
from explorer.work import Work


@dataclass(frozen=True)
class Format:
    title: str
    suffixes: tuple[str, ...]
    read: Callable[[bytes], Work[Graph | Collection]]


FORMATS = (
    Format("Edge list", (".txt", ".csv", ".tsv", ".edges", ".edgelist", ""), read_edge_list),
    Format("GraphML", (".graphml", ".xml"), read_graphml),
    Format("graph6", (".g6", ".graph6"), read_graph6),
)


def read_file(path: Path) -> Work[Graph | Collection]:
    with blaming(path.name):
        return renamed((yield from read_members((yield from members_at(path)))), path.stem)


def read_members(members: list[Member]) -> Work[Graph | Collection]:
    parts = {end: m for m in members for end in tu.PARTS if m.path.name.endswith(end)}
    if all(end in parts for end in tu.PARTS[:2]):
        return (yield from tu.read_tu(parts))
    if len(members) != 1:
        raise InputError("it holds no single graph file.")
    suffix = members[0].path.suffix.lower()
    found = [format for format in FORMATS if suffix in format.suffixes]
    if not found:
        known = listed((suffix for format in FORMATS for suffix in format.suffixes if suffix), 99)
        raise InputError(f"'{suffix}' is not a known kind of file. Known: {known}.")
    return (yield from found[0].read((yield from members[0].read())))


def renamed(loaded: Graph | Collection, name: str) -> Graph | Collection:
    if isinstance(loaded, Collection):
        return replace(loaded, union=replace(loaded.union, name=name))
    return replace(loaded, name=name)
