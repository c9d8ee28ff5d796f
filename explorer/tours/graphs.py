"""Load the graphs that a step names."""

from dataclasses import replace
from pathlib import Path

from explorer.errors import InputError
from explorer.files import sources
from explorer.files.reading import renamed
from explorer.files.tables.pasted import parse_edge_list
from explorer.graph.blind_spots import BLIND_SPOTS
from explorer.graph.collection import Collection
from explorer.graph.gallery import GALLERY
from explorer.graph.graph import Graph
from explorer.graph.layout import lay_out
from explorer.tours.tour import Graphs
from explorer.work import Work

PAIRS = GALLERY | BLIND_SPOTS
Loaded = tuple[Graph | Collection, Graph | None]


def load_graphs(graphs: Graphs, folder: Path) -> Work[Loaded]:
    first, other = PAIRS[graphs.pair].build() if graphs.pair else (yield from _both(graphs, folder))
    if other is not None and graphs.other_name:
        other = replace(other, name=graphs.other_name)
    return renamed(first, graphs.name) if graphs.name else first, other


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
