"""Turn what the user names into a graph: a path, an example, a dataset, or one graph of many."""

import shlex
from pathlib import Path

from explorer.errors import InputError
from explorer.files.catalog import CATALOG
from explorer.files.project import is_project, read_project
from explorer.files.reading import read_file
from explorer.files.tables.choices import GUESS_ALL, TableChoices
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.wording import counted, listed
from explorer.work import Progress, Work

TOUR_SUFFIX = ".toml"


def is_tour(path: Path) -> bool:
    return path.suffix.lower() == TOUR_SUFFIX and path.is_file()


def refuse_tour(path: Path) -> None:
    if is_tour(path):
        command = f"gnn-explorer {shlex.quote(str(path))}"
        raise InputError(f"{path.name} is a tour, not a graph. To play it: {command}")


def load(
    source: str | Path, undirected: bool = False, choices: TableChoices = GUESS_ALL
) -> Work[Graph | Collection]:
    """`source#3` is graph 3 of a collection. A file comes before a name that it shares."""
    path, name = Path(source).expanduser(), str(source).lower()
    whole, _, number = str(source).rpartition("#")
    yield Progress(f"Opening {path.name}")
    loaded: Graph | Collection
    if name in CATALOG and not path.is_file():
        loaded = yield from CATALOG[name].load(CATALOG[name].title)
    elif path.is_file() and is_project(path):
        loaded = (yield from read_project(path)).data
    elif path.exists():
        refuse_tour(path)
        loaded = yield from read_file(path, choices)
    elif whole and number.isdecimal():
        loaded = yield from load(whole)
        if not isinstance(loaded, Collection):
            raise InputError(f"{whole} is a single graph, so it has no graph #{number}.")
        loaded = loaded[int(number)]
    else:
        raise InputError(
            f"There is no file or example '{source}'. Examples: {listed(CATALOG, 99)}."
        )
    return loaded.as_undirected() if undirected else loaded


def describe(loaded: Graph | Collection) -> str:
    """One line on what was read, and on what was merged, guessed or skipped."""
    return "; ".join([f"{loaded.name}: {loaded.summary()}", *remarks(loaded)]) + "."


def remarks(loaded: Graph | Collection) -> list[str]:
    graph = nodes_of(loaded)
    parts = []
    if graph.self_loop_count:
        parts.append(counted(graph.self_loop_count, "self-loop"))
    if graph.merged_edges:
        parts.append(f"{counted(graph.merged_edges, 'repeated edge')} merged")
    return [*parts, *graph.remarks]


def contents(loaded: Graph | Collection) -> str:
    """What came along with the nodes and the edges."""
    graph = nodes_of(loaded)
    of_nodes = list(graph.node_attributes)
    if graph.positions is not None:
        of_nodes.insert(0, "positions")
    if graph.features is not None:
        of_nodes.insert(0, counted(graph.features.shape[1], "feature"))
    owners = {"Nodes": of_nodes, "Edges": list(graph.edge_attributes)}
    if isinstance(loaded, Collection):
        owners["Graphs"] = list(loaded.graph_attributes)
    return " ".join(f"{owner} have: {listed(names)}." for owner, names in owners.items() if names)
