"""What is switched off for one pass of a model, and the graph that is then left."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from explorer.arrays import Ints
from explorer.graph.collection import Collection
from explorer.graph.columns import blank
from explorer.graph.graph import Graph


class FeatureOff(NamedTuple):
    """One column of the features, set to the same value in every node."""

    column: int
    value: float = 0.0


class AttributeOff(NamedTuple):
    """A node attribute, made missing: where it has this value, or everywhere."""

    name: str
    value: str | float | None = None


class WordOff(NamedTuple):
    """A word, struck from every text of a node attribute."""

    name: str
    word: str


type InputOff = FeatureOff | AttributeOff | WordOff


@dataclass(frozen=True)
class Intervention:
    heads: tuple[tuple[int, int], ...] = ()  # (layer, head) pairs from 0, whose output is zeroed
    edges: tuple[int, ...] = ()
    nodes: tuple[int, ...] = ()  # deleted with their edges, so that the later nodes move up
    inputs: tuple[InputOff, ...] = ()

    def apply(self, graph: Graph) -> Graph:
        if not (self.edges or self.nodes or self.inputs):
            return graph
        return copies(graph, [self]).graphs.union

    def renumbered(self, nodes: Ints) -> Ints:
        """The numbers that these nodes have afterwards. So too for a collection's offsets."""
        return nodes - np.searchsorted(np.unique(self.nodes), nodes)


ALL_ON = Intervention()


class Copies(NamedTuple):
    graphs: Collection
    places: Ints  # (copies, nodes): where each node that is left lies in the union


def copies(graph: Graph, interventions: Sequence[Intervention]) -> Copies:
    """The graph once for each intervention, so that a single pass computes them all."""
    has_node = np.ones((len(interventions), graph.node_count), dtype=bool)
    has_edge = np.ones((len(interventions), graph.edge_count), dtype=bool)
    for copy, off in enumerate(interventions):
        for edge in off.edges:
            has_edge[copy, edge] = False
        for node in off.nodes:
            has_node[copy, node] = False
    has_edge &= has_node[:, graph.edges[:, 0]] & has_node[:, graph.edges[:, 1]]
    places = (has_node.cumsum(dtype=np.int32) - 1).reshape(has_node.shape)
    owners, edges = has_edge.nonzero()
    pairs = places[owners[:, None], graph.edges.take(edges, axis=0)]
    union = graph.part(has_node.nonzero()[1], edges, pairs)
    offsets = np.r_[0, has_node.sum(axis=1).cumsum()]
    for copy, off in enumerate(interventions):
        for each in off.inputs:
            _switch_off(union, slice(offsets[copy], offsets[copy + 1]), each)
    return Copies(Collection(replace(union, remarks=()), offsets), places)


def _switch_off(union: Graph, nodes: slice, off: InputOff) -> None:
    """In place: the union's arrays are new, and nobody has read them yet."""
    features = union.features
    if isinstance(off, WordOff):
        texts, word = (
            union.attribute(off.name)[nodes],
            re.compile(rf"(?i)\b{re.escape(off.word)}\b"),
        )
        texts[:] = [word.sub("", text) for text in texts.tolist()]
    elif isinstance(off, AttributeOff):
        values = union.attribute(off.name)[nodes]
        values[slice(None) if off.value is None else values == off.value] = blank(values, 1)
    elif isinstance(features, np.ndarray):
        features[nodes, off.column] = off.value
    elif features is not None:  # only a column without zeros is given another value than 0
        entries = slice(features.indptr[nodes.start], features.indptr[nodes.stop])
        features.data[entries][features.indices[entries] == off.column] = off.value
