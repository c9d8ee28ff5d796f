"""The Open Graph Benchmark's folders (Hu et al., 2020): raw/edge.csv.gz and so on, and split/."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from explorer.arrays import Array, Floats, Ints
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.formats.tu import numbered_columns
from explorer.files.lines import numbers_of_file
from explorer.files.members import Member
from explorer.files.molecules import BOND, ELEMENT
from explorer.files.values import as_features
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph, ValueNames
from explorer.graph.remarks import noting
from explorer.graph.roles import ELEMENTS
from explorer.graph.supervision import from_labels, from_parts, parts_among
from explorer.graph.value_names import coded
from explorer.work import Work

PARTS = tuple(
    f"{name}.csv"
    for name in (
        *("edge", "num-node-list", "num-edge-list"),
        *("node-feat", "edge-feat", "node-label", "graph-label"),
    )
)
SPLITS = r"(^|/)split/[^/]+/(train|valid|test)\.\w+$"
_EMPTY_CELL = re.compile(r'(?:^|(?<=,))(?:"")?(?=,|$)', re.MULTILINE)
_BONDS = ("single", "double", "triple", "aromatic", "other")
_BOND_COLUMNS = (BOND, "stereo", "conjugated")
_ATOM_FEATURES = 9  # the first is the atomic number less one


def read_ogb(parts: Mapping[str, Member]) -> Work[Graph | Collection]:
    tables = {}
    for part in filter(parts.__contains__, PARTS):
        mend = _with_unknowns if "label" in part else str
        tables[part.removesuffix(".csv")] = yield from numbers_of_file(parts[part], mend)
    sizes = _counts(tables["num-node-list"], limits.MOST_NODES, "nodes")
    offsets = np.r_[0, np.cumsum(sizes)]
    edges = _edges(tables, sizes, offsets)
    count, features = int(offsets[-1]), tables.get("node-feat")
    values = tables.get("edge-feat", np.empty((len(edges), 0)))
    if len(values) != len(edges) or (features is not None and len(features) != count):
        raise InputError("its features are not one row for each node, or for each edge.")
    is_molecules = features is not None and _are_molecules(features, values)
    columns = numbered_columns("attribute", values)
    if is_molecules:
        columns = dict(zip(_BOND_COLUMNS, values.T, strict=True))
    graph = Graph.from_edges(edges, count, edge_attributes=columns)
    if features is not None:
        graph = replace(graph, features=as_features(features))
    if features is not None and is_molecules:
        names: ValueNames = {("node", ELEMENT): coded(ELEMENTS), ("edge", BOND): coded(_BONDS)}
        graph = replace(graph, node_attributes={ELEMENT: features[:, 0] + 1}, value_names=names)
    if "node-label" in tables:
        graph = from_labels(tables["node-label"], count).added_to(graph)
    if len(sizes) == 1:
        return (yield from _with_split(graph, count, parts))
    graphs = Collection(graph, offsets)
    if "graph-label" in tables:
        graphs = from_labels(tables["graph-label"], len(sizes)).added_to(graphs)
    return (yield from _with_split(graphs, len(sizes), parts))


def _with_unknowns(text: str) -> str:
    """Where a task's answer is unknown, its cell is empty."""
    return _EMPTY_CELL.sub("nan", text.removesuffix("\n"))


def _counts(table: Floats, most: int, plural: str) -> Ints:
    if table.shape[1] != 1 or not ((table >= 0) & (table <= most)).all():
        raise InputError(f"its list of the numbers of {plural} must hold one count for each graph.")
    limits.check_count(int(table.sum()), most, plural)
    return table[:, 0].astype(np.int64)


def _edges(tables: Mapping[str, Floats], sizes: Ints, offsets: Ints) -> Ints:
    """The file numbers the nodes within each graph."""
    pairs = tables["edge"]
    listed = tables.get("num-edge-list", np.array([[len(pairs)]]))
    counts = _counts(listed, limits.MOST_EDGES, "edges")
    if len(counts) != len(sizes) or counts.sum() != len(pairs) or pairs.shape[1] != 2:
        raise InputError("num-edge-list.csv does not count the pairs in edge.csv, graph by graph.")
    owners = np.repeat(np.arange(len(sizes)), counts)
    fits = ((pairs >= 0) & (pairs < sizes[owners, None])).all(axis=1)
    if not fits.all():
        raise InputError(f"edge {fits.argmin() + 1:,} ends outside its graph.")
    return pairs.astype(np.int64) + offsets[owners, None]


def _are_molecules(atoms: Floats, bonds: Floats) -> bool:
    return (
        (atoms.shape[1], bonds.shape[1]) == (_ATOM_FEATURES, len(_BOND_COLUMNS))
        and bool(np.isin(atoms[:, 0], range(len(ELEMENTS))).all())
        and bool(np.isin(bonds[:, 0], range(len(_BONDS))).all())
    )


def _with_split[Data: Graph | Collection](
    data: Data, count: int, parts: Mapping[str, Member]
) -> Work[Data]:
    files = [parts[name] for name in sorted(parts) if re.search(SPLITS, name)]
    if not files:
        return data
    folder = files[0].path.parent
    lists: dict[str, Array] = {}
    for member in files:
        if member.path.parent == folder and member.path.suffix == ".csv":
            lists[member.path.stem] = (yield from numbers_of_file(member)).ravel()
    if not lists:
        return noting(data, f"the split '{folder.name}' is not in CSV files, so it was not read")
    split = from_parts(parts_among(lists), count)
    return noting(split.added_to(data), f"the split is '{folder.name}'")
