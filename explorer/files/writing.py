"""Write a graph, or columns of results, to a file of the kind that its name says."""

from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.files.atomic import replacing
from explorer.files.formats import WRITERS
from explorer.files.formats.graph6 import write_graph6
from explorer.files.tables.delimited import write_delimited
from explorer.files.tables.npz_columns import write_npz_columns
from explorer.graph.collection import Collection
from explorer.graph.columns import as_column
from explorer.graph.graph import Graph
from explorer.wording import listed
from explorer.work import Progress, Work

COLUMN_SUFFIXES = (".csv", ".tsv", ".npz")


def write_graph(graph: Graph | Collection, path: str | Path) -> Work[None]:
    path = Path(path)
    writer = next((each for each in WRITERS if path.suffix.lower() in each.suffixes), None)
    if writer is None:
        raise _unknown_kind(path, [suffix for each in WRITERS for suffix in each.suffixes])
    if isinstance(graph, Graph):
        if writer.write is not write_graph6 and (graph.ids == "").take(graph.edges).any():
            raise InputError("an edge ends at a node whose id is empty. Give that node an id.")
        yield from _write_text(writer.write(graph), path)
    elif writer.write is write_graph6:
        graphs = (graph[index] for index in range(len(graph)))
        yield from _write_text(chain.from_iterable(map(write_graph6, graphs)), path)
    else:
        raise InputError(f"{graph.name} holds many graphs. Write them as .g6, or choose one.")


def write_columns(columns: Mapping[str, Array], path: str | Path) -> Work[None]:
    """Arrays with one row per node or edge, the ids first: `{"id": graph.ids, "color": colors}`.

    In CSV, an (n, d) array `h` becomes the columns `h_0` to `h_{d-1}`.
    """
    path, suffix = Path(path), Path(path).suffix.lower()
    if suffix not in COLUMN_SUFFIXES:
        raise _unknown_kind(path, COLUMN_SUFFIXES)
    if len({len(column) for column in columns.values()}) != 1:
        raise ValueError("The columns must have one length.")
    if suffix == ".npz":
        yield from write_npz_columns(columns, path)
        return
    flat = []
    for name, column in columns.items():
        if column.ndim == 1:
            flat.append((name, as_column(column)))
        else:
            flat += [(f"{name}_{at}", as_column(part)) for at, part in enumerate(column.T)]
    yield from _write_text(write_delimited(flat, "," if suffix == ".csv" else "\t"), path)


def _write_text(parts: Iterable[str], path: Path) -> Work[None]:
    with replacing(path) as stream:
        reported = 0
        for part in parts:
            stream.write(part.encode())
            if stream.tell() > reported:
                reported = stream.tell() + 2**16
                yield Progress(f"Writing {path.name}")


def _unknown_kind(path: Path, suffixes: Iterable[str]) -> InputError:
    return InputError(f"{path.name}: the name must end in one of {listed(suffixes)}.")
