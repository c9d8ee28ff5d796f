from typing import Annotated

import typer

from explorer.cli.common import (
    AsJson,
    Source,
    Undirected,
    open_source,
    report,
    table,
    with_progress,
)
from explorer.graph.collection import Collection
from explorer.wl.refinement import refine

Start = Annotated[
    str | None, typer.Option(metavar="ATTR", help="Start from this node attribute, not one color.")
]


def command(
    source: Source, start: Start = None, undirected: Undirected = False, as_json: AsJson = False
) -> None:
    """Refine colors until they are stable, and count the classes in each round."""
    loaded = open_source(source, undirected)
    graph = loaded.union if isinstance(loaded, Collection) else loaded
    refinement = with_progress(refine(graph, start=start))
    classes = refinement.classes
    columns = {"round": list(map(str, range(len(classes)))), "classes": [f"{n:,}" for n in classes]}
    lines = [*table(columns), f"Stable from round {refinement.rounds}."]
    report(as_json, {"classes": classes, "stable_round": refinement.rounds}, lines)
