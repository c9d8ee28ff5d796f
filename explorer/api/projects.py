from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from explorer.api.models import apply
from explorer.files.project import Project, read_project, write_project
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.runs.run import Run
from explorer.work import finish


def save_project(
    graph: Graph | Collection | Project, path: str | Path, runs: Iterable[Run] = ()
) -> None:
    """Write a .gnnx file of a graph and runs trained on it. A Project keeps what it holds."""
    project = graph if isinstance(graph, Project) else Project(graph)
    nodes_of(project.data)  # refuses what is no graph
    finish(write_project(project.with_runs(*runs), path))


def load_project(path: str | Path) -> Project:
    """A .gnnx file's `data` and `runs`. Each run that was trained on that data has its `trace`."""
    project = finish(read_project(path))
    runs = (
        run if is_edited else replace(run, trace=apply(run, project.data))
        for run, is_edited in zip(project.runs, project.edited, strict=True)
    )
    return replace(project, runs=tuple(runs))
