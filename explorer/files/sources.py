"""Turn what the user names into a graph: a path, an example, a dataset, or one graph of many."""

from pathlib import Path

from explorer.errors import InputError
from explorer.files.catalog import CATALOG
from explorer.files.reading import read_file
from explorer.files.tables.choices import GUESS_ALL, TableChoices
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.wording import counted, listed
from explorer.work import Progress, Work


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
    elif path.exists():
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
    graph = loaded.union if isinstance(loaded, Collection) else loaded
    parts = [f"{loaded.name}: {loaded.summary()}"]
    if graph.self_loop_count:
        parts.append(counted(graph.self_loop_count, "self-loop"))
    if graph.merged_edges:
        parts.append(f"{counted(graph.merged_edges, 'repeated edge')} merged")
    return "; ".join([*parts, *graph.remarks]) + "."
