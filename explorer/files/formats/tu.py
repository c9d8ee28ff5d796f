"""The TUDataset layout (Morris et al., 2020): NAME_A.txt, NAME_graph_indicator.txt and more."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.files.lines import numbers_of_file
from explorer.files.members import Member
from explorer.files.values import as_features
from explorer.graph.collection import Collection
from explorer.graph.graph import TARGET, Owner, ValueNames
from explorer.graph.interchange import from_arrows
from explorer.work import Work

_README = "_label_readme.txt"
PARTS = (
    "_A.txt",
    "_graph_indicator.txt",
    *(f"_{o}_{kind}.txt" for o in ("node", "edge", "graph") for kind in ("labels", "attributes")),
    _README,
)
_LABELS: dict[str, tuple[Owner, str]] = {
    "node": ("node", "label"),
    "edge": ("edge", "label"),
    "class": ("graph", TARGET),
    "graph": ("graph", TARGET),
}
_LIST_OF_NAMES = re.compile(
    r"(?im)^ *(node|edge|class|graph) labels\b.*:\s*\n(?:Component 0:\s*\n)?"
    r"((?:[ \t]*-?\d+[ \t:]+\S.*\n?)+)"
)
_CODE_AND_NAME = re.compile(r"(-?\d+)[ \t:]+(.*\S)")
_VALENCES = {"1": "single", "2": "double", "3": "triple"}


def read_tu(parts: Mapping[str, Member]) -> Work[Collection]:
    tables = {}
    for part in [part for part in parts if part != _README]:
        tables[part] = yield from numbers_of_file(parts[part])
    readme = parts.get(_README, parts["_A.txt"].readme)
    names = _label_names((yield from readme.read()).decode(errors="replace")) if readme else {}
    owners, arrows = tables["_graph_indicator.txt"].ravel(), tables["_A.txt"]
    if not len(owners) or not (owners[1:] >= owners[:-1]).all():
        raise InputError("the graph indicator must list the graphs' nodes in order.")
    if arrows.shape[1] != 2 or not ((arrows >= 1) & (arrows <= len(owners))).all():
        raise InputError(f"each edge must be two node numbers from 1 to {len(owners):,}.")
    edges = arrows.astype(np.int64) - 1
    if (crossing := owners[edges[:, 0]] != owners[edges[:, 1]]).any():
        raise InputError(f"edge {crossing.argmax() + 1:,} joins two different graphs.")
    offsets = np.r_[0, np.flatnonzero(owners[1:] != owners[:-1]) + 1, len(owners)]

    features = None
    if "_node_attributes.txt" in tables and tables["_node_attributes.txt"].shape[1] > 1:
        features = as_features(tables.pop("_node_attributes.txt"))
    union = replace(
        from_arrows(
            edges, np.arange(1, len(owners) + 1), _columns(tables, "edge", "label", len(edges))
        ),
        node_attributes=_columns(tables, "node", "label", len(owners)),
        features=features,
        value_names=names,
    )
    return Collection(union, offsets, _columns(tables, "graph", TARGET, len(offsets) - 1))


def _columns(tables: Mapping[str, Array], owner: str, label: str, count: int) -> dict[str, Array]:
    columns: dict[str, Array] = {}
    for kind, name in (("labels", label), ("attributes", "attribute")):
        if (table := tables.get(f"_{owner}_{kind}.txt")) is None:
            continue
        if len(table) != count:
            raise InputError(f"there are {len(table):,} {owner} {kind} for {count:,} {owner}s.")
        columns |= numbered_columns(name, table)
    return columns


def numbered_columns(name: str, table: Array) -> dict[str, Array]:
    return {f"{name} {at + 1}" if at else name: column for at, column in enumerate(table.T)}


def _label_names(readme: str) -> ValueNames:
    """Under a line such as "Node labels:", a code and its name on each line."""
    found = {}
    for kind, lines in _LIST_OF_NAMES.findall(readme):
        names = dict(_CODE_AND_NAME.findall(lines))
        if kind.lower() == "edge" and "[valence]" in readme:
            names = {code: _VALENCES.get(name, name) for code, name in names.items()}
        if len(set(names.values())) == len(names):
            found[_LABELS[kind.lower()]] = names
    return found
