from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from explorer.api.models import apply
from explorer.files.project import Project, fits, read_project, write_project
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.runs.run import Run
from explorer.work import finish


def save_project(
    graph: Graph | Collection | Project, path: str | Path, runs: Iterable[Run] = ()
) -> None:
    """Write a .gnnx file of a graph and runs trained on it. A Project keeps what it holds."""
    project = graph if isinstance(graph, Project) else Project(graph)
    if added := tuple(runs):
        project = replace(
            project,
            runs=project.runs + added,
            shown_run=-1,
            is_edited=not fits(added[-1], project.data),
        )
    finish(write_project(project, path))


def load_project(path: str | Path) -> Project:
    """A .gnnx file's `data` and `runs`. Each run that was trained on that data has its `trace`."""
    project = finish(read_project(path))
    data = project.data
    runs = (
        replace(run, trace=apply(run, data)) if not project.is_edited and fits(run, data) else run
        for run in project.runs
    )
    return replace(project, runs=tuple(runs))
