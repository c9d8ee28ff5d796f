from collections.abc import Iterable
from pathlib import Path

from explorer.errors import InputError
from explorer.files.project import Project
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.runs.run import Run


def show(
    source: Graph | Collection | Project | str | Path | None = None, runs: Iterable[Run] = ()
) -> None:
    """Open the window on a graph, a project, a file or a named example, and return when it closes.

    A graph may bring the `runs` trained on it. After IPython's `%gui qt`, this returns at once.
    """
    if not isinstance(source, Graph | Collection | Project | str | Path | None):
        raise InputError(
            f"A {type(source).__module__}.{type(source).__name__} cannot be shown as it is. "
            "Convert it with explorer.Graph.from_networkx, from_scipy or from_pyg."
        )
    if given := tuple(runs):
        if not isinstance(source, Graph | Collection):
            raise InputError("Runs go with the graph that they were trained on, not with a name.")
        source = Project(source, given)
    from explorer.ui.app import run_app

    run_app(source)
