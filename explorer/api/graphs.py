from pathlib import Path

from explorer.arrays import Floats
from explorer.files import sources
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.graph.layout import lay_out
from explorer.work import finish


def load(source: str | Path, *, undirected: bool = False) -> Graph | Collection:
    """Open a file, or an example or dataset by name, such as "karate" or "cora"."""
    return finish(sources.load(source, undirected))


def layout(graph: Graph, *, seed: int = 0) -> Floats:
    """An (n, 2) array of positions."""
    return finish(lay_out(graph, seed))
