"""For the commands that are about one graph: a project's, a collection's or a file's."""

from dataclasses import replace

import numpy as np

from explorer.cli.common import open_source, with_progress
from explorer.errors import InputError
from explorer.files.project import Project, is_project, read_project
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph


def open_project(source: str, undirected: bool = False) -> Project:
    whole, _, number = source.rpartition("#")
    if is_project(whole) and number.isdecimal():
        project = replace(with_progress(read_project(whole)), member=int(number))
        if not isinstance(project.data, Collection):
            raise InputError(f"{whole} is a single graph, so it has no graph #{number}.")
    elif is_project(source):
        project = with_progress(read_project(source))
    else:
        data = open_source(source, undirected)
        if isinstance(data, Collection):
            raise InputError(f"{data.name} holds many graphs. Choose one, as in {source}#0.")
        return Project(data)
    return replace(project, data=project.data.as_undirected()) if undirected else project


def graph_on_show(project: Project) -> Graph:
    graph = project.data[project.member] if isinstance(project.data, Collection) else project.data
    if graph.node_count == 0:
        raise InputError(f"{graph.name} has no nodes.")
    return graph


def node_number(graph: Graph, node_id: str) -> int:
    found = np.flatnonzero(graph.ids == node_id)
    if not len(found):
        raise InputError(f"{graph.name} has no node with the id '{node_id}'.")
    return int(found[0])
