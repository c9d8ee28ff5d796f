from collections.abc import Iterable
from pathlib import Path
from typing import Any

from explorer.api.graphs import load
from explorer.api.projects import load_project, project_with
from explorer.errors import InputError
from explorer.files.project import Project, is_project
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.graph.pyg.reading import is_pyg


def show(source: Any = None, runs: Iterable[Any] = (), *, model: Any = None) -> None:
    """Open the window, and return when it closes. After IPython's `%gui qt`, return at once.

    `source` is a graph, a collection, PyG's Data or Dataset, a project, a file or a named example.
    A graph may bring the `runs` trained on it. `model` is a torch module, or what `wrap` gave.
    """
    opened = what_to_show(source, runs, model)
    from explorer.ui.app import run_app

    run_app(opened)


def what_to_show(
    source: Any, runs: Iterable[Any] = (), model: Any = None
) -> Graph | Collection | Project | str | Path | None:
    given, is_name = tuple(runs), isinstance(source, str | Path)
    if not (is_name or is_pyg(source) or isinstance(source, Graph | Collection | Project | None)):
        raise InputError(
            f"A {type(source).__module__}.{type(source).__name__} cannot be shown as it is. "
            "Convert it with explorer.Graph.from_networkx or from_scipy."
        )
    if given and (is_name or source is None):
        raise InputError("Runs go with the graph that they were trained on, not with a name.")
    if model is not None:
        if source is None:
            raise InputError("A model needs data: explorer.show(data, model=module).")
        if is_name:
            source = load_project(source) if is_project(source) else load(source)
        given += (model,)
    if given:
        return project_with(source, given)
    return project_with(source, ()).data if is_pyg(source) else source
