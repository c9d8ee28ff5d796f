"""What a model is asked to predict, and which nodes train, validate and test it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.columns import Categories, categories, is_missing, is_text
from explorer.graph.graph import TARGET, Graph

UNUSED, TRAIN, VALIDATION, TEST = -1, 0, 1, 2
SPLIT = "split"  # the attribute in which a dataset brings its own split
PART_NAMES = {TRAIN: "train", VALIDATION: "validation", TEST: "test"}
_MOST_CLASSES = 1000
_FEWEST_TO_HOLD_OUT = 5  # a smaller class trains with all its members


def _communities(graph: Graph) -> Categories:
    import networkx as nx

    network = nx.empty_graph(graph.node_count)
    network.add_edges_from(graph.edges.tolist())
    codes = np.zeros(graph.node_count, dtype=np.int64)
    groups = sorted(nx.community.louvain_communities(network, seed=0), key=len, reverse=True)
    for code, members in enumerate(groups):
        codes[list(members)] = code
    return Categories(codes, tuple(f"community {code}" for code in range(len(groups))))


def _degrees(graph: Graph) -> Categories:
    degrees = categories(graph.structure.degrees.astype(float))
    return Categories(degrees.codes, tuple(f"degree {name}" for name in degrees.names))


# Targets that any graph has. An attribute of the same name comes first.
STRUCTURAL_TARGETS: dict[str, Callable[[Graph], Categories]] = {
    "community": _communities,
    "degree": _degrees,
}


@dataclass(frozen=True, eq=False)
class Task:
    target: str
    class_names: tuple[str, ...]
    labels: Ints  # node -> class, -1 if unlabeled
    parts: Ints  # node -> TRAIN, VALIDATION, TEST or UNUSED

    @classmethod
    def for_graph(cls, graph: Graph, target: str | None = None, seed: int = 0) -> Task:
        if graph.node_count == 0:
            raise InputError("There is nothing to train on: the graph has no nodes.")
        target = target or default_target(graph)
        classes = target_classes(graph, target)
        if not classes.names:
            raise InputError(f"No node has a value for '{target}'.")
        if len(classes.names) > _MOST_CLASSES:
            raise InputError(
                f"'{target}' has {len(classes.names):,} different values; a target may have at "
                f"most {_MOST_CLASSES:,} classes."
            )
        parts = _own_split(graph, classes.codes)
        if parts is None:
            parts = _stratified_split(classes.codes, np.random.default_rng(seed))
        return cls(target, classes.names, classes.codes, parts)

    def members(self, part: int) -> Ints:
        return np.flatnonzero(self.parts == part)


def default_target(graph: Graph) -> str:
    column = graph.node_attributes.get(TARGET)
    return "community" if column is None or is_missing(column).all() else TARGET


def target_classes(graph: Graph, target: str) -> Categories:
    if target in STRUCTURAL_TARGETS and target not in graph.node_attributes:
        return STRUCTURAL_TARGETS[target](graph)
    return categories(graph.attribute(target))


def _own_split(graph: Graph, labels: Ints) -> Ints | None:
    column = graph.node_attributes.get(SPLIT)
    if column is None or not is_text(column):
        return None
    parts = np.full(graph.node_count, UNUSED)
    for part, name in PART_NAMES.items():
        parts[(column == name) & (labels >= 0)] = part
    return parts if (parts == TRAIN).any() else None


def _stratified_split(labels: Ints, random: np.random.Generator) -> Ints:
    """Of each class, a fifth to validate and a fifth to test."""
    parts = np.where(labels >= 0, TRAIN, UNUSED)
    for label in range(labels.max() + 1):
        members = random.permutation(np.flatnonzero(labels == label))
        fifth = len(members) // _FEWEST_TO_HOLD_OUT
        parts[members[:fifth]] = VALIDATION
        parts[members[fifth : 2 * fifth]] = TEST
    return parts
