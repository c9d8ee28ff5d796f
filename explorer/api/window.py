from pathlib import Path

from explorer.graph.collection import Collection
from explorer.graph.graph import Graph


def show(source: Graph | Collection | str | Path | None = None) -> None:
    """Open the window on a graph, a file or a named example, and return when it closes."""
    from explorer.ui.app import run_app

    run_app(source)
