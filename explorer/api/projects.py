from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from explorer.api.models import apply
from explorer.api.wrapping import as_data, model_of
from explorer.files.project import Project, read_project, write_project
from explorer.graph.collection import nodes_of
from explorer.graph.graph import Graph
from explorer.runs.run import Run
from explorer.work import finish


def save_project(graph: Any, path: str | Path, runs: Iterable[Any] = ()) -> None:
    """Write a .gnnx file of a graph and runs trained on it. A Project keeps what it holds.

    Of a torch module among the runs, the file keeps what it computes, and no code.
    """
    finish(write_project(project_with(graph, runs), path))


def project_with(source: Any, runs: Iterable[Any]) -> Project:
    """`source` is a Project, our data or PyG's."""
    project = source if isinstance(source, Project) else Project(as_data(source))
    data, given = project.data, project.data if project is source else source
    nodes_of(data)  # refuses what is no graph
    models = [model_of(run, data, given) for run in runs]
    # A graph classifier's one graph is a collection of one, which has a place for its label.
    if isinstance(data, Graph) and data.membership and len(data.membership[0]) == 1:
        has_graph_task = any(model.task.whole_graphs for model in models)
        project = replace(project, data=data.membership[0]) if has_graph_task else project
    return project.with_runs(*models)


def load_project(path: str | Path) -> Project:
    """A .gnnx file's `data` and `runs`. Each run that was trained on that data has its `trace`."""
    project = finish(read_project(path))
    runs = (
        replace(run, trace=apply(run, project.data))
        if isinstance(run, Run) and not is_edited
        else run
        for run, is_edited in zip(project.runs, project.edited, strict=True)
    )
    return replace(project, runs=tuple(runs))
