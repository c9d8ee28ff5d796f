"""The layouts of GraphSAGE's code (NAME-G.json and more) and of GraphSAINT's (adj_full.npz)."""

import io
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.files.encodings import decode
from explorer.files.formats.json_graph import read_json
from explorer.files.formats.npz import read_array, read_npz
from explorer.files.members import Member, blaming
from explorer.files.values import as_features
from explorer.graph.columns import as_column
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST, TRAIN, VALIDATION
from explorer.graph.supervision import from_labels, from_parts, parts_among, yes_or_no
from explorer.work import Work

PARTS = ("-G.json", "-class_map.json", "-label_map.json", "-id_map.json", "-feats.npy")
SAINT_PARTS = ("adj_full.npz", "class_map.json", "feats.npy", "role.json")
_FLAGS = ("train", "val", "test")
_EDGE_FLAGS = ("train_removed", "test_removed")  # they only repeat the split, and would leak it
_SAINT_ROLES = {"tr": TRAIN, "va": VALIDATION, "te": TEST}


def read_graphsage(parts: Mapping[str, Member]) -> Work[Graph]:
    with blaming(parts["-G.json"].path.name):
        graph = yield from read_json((yield from parts["-G.json"].read()))
        if not isinstance(graph, Graph):
            raise InputError("it holds several graphs.")
    nodes = dict(graph.node_attributes)
    masks = {name: yes_or_no(nodes[name]) for name in _FLAGS if name in nodes}
    flags = {name: mask for name, mask in masks.items() if mask is not None}
    graph = replace(
        graph,
        node_attributes={name: column for name, column in nodes.items() if name not in flags},
        edge_attributes={n: c for n, c in graph.edge_attributes.items() if n not in _EDGE_FLAGS},
    )
    graph = from_parts(parts_among(flags), graph.node_count).added_to(graph)
    classes = parts.get("-class_map.json") or parts.get("-label_map.json")
    graph = yield from _with_classes(graph, classes)
    return (yield from _with_features(graph, parts.get("-feats.npy"), parts.get("-id_map.json")))


def read_graphsaint(parts: Mapping[str, Member]) -> Work[Graph]:
    with blaming("adj_full.npz"):
        graph = yield from read_npz((yield from parts["adj_full.npz"].read()))
    graph = yield from _with_classes(graph, parts["class_map.json"])
    if "role.json" in parts:
        with blaming("role.json"):
            roles = yield from _mapping(parts["role.json"])
            lists = {part: _array(roles[key]) for key, part in _SAINT_ROLES.items() if key in roles}
            graph = from_parts(lists, graph.node_count).added_to(graph)
    return (yield from _with_features(graph, parts.get("feats.npy"), None))


def _with_classes(graph: Graph, member: Member | None) -> Work[Graph]:
    """A node's entry is its class, or a list of 0 and 1."""
    if member is None:
        return graph
    with blaming(member.path.name):
        entries = yield from _by_node(graph, member)
        width = next((len(entry) for entry in entries if isinstance(entry, list)), None)
        if width is None:
            labels = as_column(entries)
        else:
            labels = _array([[np.nan] * width if entry is None else entry for entry in entries])
        return from_labels(labels, graph.node_count).added_to(graph)


def _with_features(graph: Graph, features: Member | None, places: Member | None) -> Work[Graph]:
    if features is None:
        return graph
    with blaming(features.path.name):
        rows = read_array(io.BytesIO((yield from features.read())))
        if rows is None or rows.ndim != 2 or rows.dtype.kind not in "biuf":
            raise InputError("it is no matrix of numbers.")
        if places is None and len(rows) != graph.node_count:
            raise InputError(f"it has {len(rows):,} rows for {graph.node_count:,} nodes.")
    if places is not None:
        with blaming(places.path.name):
            order = yield from _by_node(graph, places)
            if not all(type(row) is int and 0 <= row < len(rows) for row in order):
                raise InputError(f"it does not give each node a row of {features.path.name}.")
            rows = rows[order]
    return replace(graph, features=as_features(rows))


def _by_node(graph: Graph, member: Member) -> Work[list[Any]]:
    entries = yield from _mapping(member)
    found = [entries.get(node) for node in graph.ids.tolist()]
    if all(entry is None for entry in found):
        raise InputError("none of its keys is a node of the graph.")
    return found


def _mapping(member: Member) -> Work[dict[str, Any]]:
    text = decode((yield from member.read()))
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError("it is broken JSON.") from error
    if not isinstance(entries, dict):
        raise InputError("it is no JSON object.")
    return entries


def _array(lists: object) -> Array:
    try:
        return np.array(lists, dtype=float)
    except (ValueError, TypeError, OverflowError) as error:
        raise InputError("its lists must hold numbers, and equally many.") from error
