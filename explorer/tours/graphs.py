"""Load the graphs that a step names."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from explorer.arrays import dense
from explorer.errors import InputError
from explorer.files import sources
from explorer.files.reading import renamed
from explorer.files.tables.pasted import parse_edge_list
from explorer.graph.blind_spots import BLIND_SPOTS
from explorer.graph.collection import Collection
from explorer.graph.gallery import GALLERY
from explorer.graph.graph import Graph
from explorer.graph.layout import lay_out
from explorer.models.hand_weights import checked
from explorer.tours.measures import node_numbers
from explorer.tours.tour import Graphs, Staging
from explorer.wording import listed
from explorer.work import Work

PAIRS = GALLERY | BLIND_SPOTS
Loaded = tuple[Graph | Collection, Graph | None]


def load_graphs(setup: Staging, folder: Path) -> Work[Loaded]:
    graphs = setup.graphs
    assert graphs is not None
    first, other = PAIRS[graphs.pair].build() if graphs.pair else (yield from _both(graphs, folder))
    if other is not None and graphs.other_name:
        other = replace(other, name=graphs.other_name)
    if setup.features:
        first = _with_features(first, setup.features)
    return renamed(first, graphs.name) if graphs.name else first, other


def _with_features(graph: Graph | Collection, given: Mapping[str, list[float]]) -> Graph:
    """A node that is left out keeps its features, if the graph has as many."""
    if isinstance(graph, Collection):
        raise InputError(f"{graph.name} is a collection. Features can be set on one graph only.")
    nodes, rows = node_numbers(graph, given), checked("features", list(given.values()))
    if graph.features is not None and graph.features.shape[1] == rows.shape[1]:
        features = dense(graph.features).copy()
    elif missing := [name for name in graph.ids.tolist() if name not in given]:
        raise InputError(f"The tour gives no features for node {listed(missing)}.")
    else:
        features = np.empty_like(rows)
    features[nodes] = rows
    return replace(graph, features=features)


def _both(graphs: Graphs, folder: Path) -> Work[Loaded]:
    first = yield from _load(graphs.open, graphs.edges, graphs.layout, folder)
    if not graphs.other and not graphs.other_edges:
        return first, None
    other = yield from _load(graphs.other, graphs.other_edges, graphs.layout, folder)
    if isinstance(other, Collection):
        raise InputError(f"{other.name} is a collection. Name one graph: {graphs.other}#0.")
    return first, other


def _load(source: str, edges: str, layout: str, folder: Path) -> Work[Graph | Collection]:
    if source:
        beside = folder / source
        is_beside = (beside.parent / beside.name.partition("#")[0]).exists()
        loaded = yield from sources.load(beside if is_beside else source)
    else:
        loaded = parse_edge_list(edges)
    # Laying out afterwards would count as a new graph, and drop the step's selection.
    if isinstance(loaded, Graph) and loaded.positions is None:
        return loaded.with_positions((yield from lay_out(loaded, kind=layout)))
    return loaded
