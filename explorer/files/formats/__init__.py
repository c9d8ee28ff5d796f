"""One file per format, and the table that names them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.errors import InputError
from explorer.files.formats.edge_list import read_edge_list
from explorer.files.formats.graphml import read_graphml
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.wording import listed
from explorer.work import Work


@dataclass(frozen=True)
class Format:
    title: str
    suffixes: tuple[str, ...]
    read: Callable[[bytes], Work[Graph]]


FORMATS = (
    Format("Edge list", (".txt", ".csv", ".tsv", ".edges", ".edgelist", ""), read_edge_list),
    Format("GraphML", (".graphml", ".xml"), read_graphml),
)


def read_file(path: Path) -> Work[Graph | Collection]:
    found = [format for format in FORMATS if path.suffix.lower() in format.suffixes]
    if not found:
        known = listed((suffix for format in FORMATS for suffix in format.suffixes if suffix), 99)
        raise InputError(
            f"{path.name}: '{path.suffix}' is not a known kind of file. Known: {known}."
        )
    try:
        graph = yield from found[0].read(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path.name}: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error
    return replace(graph, name=path.stem)
