"""Geom-GCN's layout (Pei et al., 2020): out1_graph_edges.txt and out1_node_feature_label.txt."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from explorer.arrays import Array, Floats, Matrix
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.draft import Draft
from explorer.files.formats.npz import read_arrays
from explorer.files.lines import each_line_of
from explorer.files.members import Member, blaming
from explorer.files.values import as_features
from explorer.graph.graph import TARGET, Graph
from explorer.graph.supervision import from_parts, parts_among
from explorer.work import Work

PARTS = ("_graph_edges.txt", "_node_feature_label.txt")
SPLITS = r"_split_[0-9._]+\.npz$"
_HEADING = "node_id"
_LISTS_WORDS = "feature_amount"  # in Actor's header: a node lists which features are 1


def read_geom_gcn(parts: Mapping[str, Member]) -> Work[Graph]:
    draft, header = Draft(), []
    rows: list[Floats] = []

    def node(line: str) -> None:
        if line.startswith(_HEADING):
            header.append(line)
            return
        try:
            name, features, label = line.split("\t")
            rows.append(np.array(features.split(",") if features else [], dtype=float))
        except ValueError as error:
            raise InputError("expected an id, features and a class, with tabs between.") from error
        draft.node_values.put(draft.add_node(name.strip()), TARGET, label.strip())

    def edge(line: str) -> None:
        if len(ends := line.split()) != 2:
            raise InputError("expected the two ends of an edge.")
        if ends[0] != _HEADING:
            draft.add_edge(ends[0], ends[1], directed=False)

    yield from each_line_of(parts[PARTS[1]], node)
    yield from each_line_of(parts[PARTS[0]], edge)
    graph = yield from draft.finish()
    if not rows or len(rows) < graph.node_count:
        raise InputError(f"{parts[PARTS[1]].path.name} lacks nodes that the edges name.")
    graph = replace(graph, features=_features(rows, _LISTS_WORDS in "".join(header)))
    if np.strings.isdecimal(graph.ids).all():  # the masks go by id, and Actor's rows do not
        graph = graph.subgraph(np.argsort(graph.ids.astype(float)))
    masks: dict[int, list[Array]] = {}
    for name in sorted(name for name in parts if re.search(SPLITS, name)):
        with blaming(parts[name].path.name):
            arrays, _ = yield from read_arrays((yield from parts[name].read()))
            for part, mask in parts_among(arrays).items():
                if mask.shape != (graph.node_count,):
                    raise InputError(f"its masks are not for {graph.node_count:,} nodes.")
                masks.setdefault(part, []).append(mask)
    stacked = {part: np.array(each) for part, each in masks.items()}
    return from_parts(stacked, graph.node_count).added_to(graph)


def _features(rows: list[Floats], lists_words: bool) -> Matrix:
    if not lists_words:
        if len(set(map(len, rows))) > 1:
            raise InputError("its nodes differ in their number of features.")
        return as_features(np.array(rows))
    words = np.concatenate(rows)
    if not ((words >= 0) & (words <= limits.MOST_VALUES / len(rows))).all():
        raise InputError("a feature's number is negative, or far too large.")
    features = np.zeros((len(rows), int(words.max(initial=0)) + 1), dtype=np.float32)
    features[np.repeat(np.arange(len(rows)), list(map(len, rows))), words.astype(np.int64)] = 1
    return features
