"""The TUDataset layout (Morris et al., 2020): NAME_A.txt, NAME_graph_indicator.txt and more."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.files.encodings import decode
from explorer.files.members import Member, blaming
from explorer.files.text import read_numbers
from explorer.files.values import as_features
from explorer.graph.collection import Collection
from explorer.graph.graph import TARGET
from explorer.graph.interchange import from_arrows
from explorer.work import Work

PARTS = (
    "_A.txt",
    "_graph_indicator.txt",
    *(f"_{o}_{kind}.txt" for o in ("node", "edge", "graph") for kind in ("labels", "attributes")),
)


def read_tu(parts: Mapping[str, Member]) -> Work[Collection]:
    tables = {}
    for part, member in parts.items():
        with blaming(member.path.name):
            tables[part] = yield from read_numbers(decode((yield from member.read())))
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
    )
    return Collection(union, offsets, _columns(tables, "graph", TARGET, len(offsets) - 1))


def _columns(tables: Mapping[str, Array], owner: str, label: str, count: int) -> dict[str, Array]:
    columns = {}
    for kind, name in (("labels", label), ("attributes", "attribute")):
        if (table := tables.get(f"_{owner}_{kind}.txt")) is None:
            continue
        if len(table) != count:
            raise InputError(f"there are {len(table):,} {owner} {kind} for {count:,} {owner}s.")
        for at, column in enumerate(table.T):
            columns[f"{name} {at + 1}" if at else name] = column
    return columns
