from typing import Annotated

import typer

from explorer.cli.common import AsJson, Source, Undirected, open_source, report, with_progress
from explorer.cli.wl import Edges, Start
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.wl.comparison import SEARCH_LIMIT, compare
from explorer.wording import listed

Test = Annotated[str, typer.Option(metavar="wl|2fwl", help="The test to run before the search.")]
Limit = Annotated[
    int, typer.Option(min=0, metavar="N", help="Give up the search after reading about N edges.")
]


def command(
    first: Source,
    second: Source,
    start: Start = None,
    edges: Edges = None,
    test: Test = "wl",
    limit: Limit = SEARCH_LIMIT,
    undirected: Undirected = False,
    as_json: AsJson = False,
) -> None:
    """Say whether two graphs are different, isomorphic, or fool the test."""
    left, right = (_one_graph(source, undirected) for source in (first, second))
    result = with_progress(compare(left, right, start, test, limit, edges))
    facts = {
        "verdict": result.verdict,
        "round": result.round,
        "mapping": result.mapping,
        "labels_match": result.labels_match,
        "test": result.test,
        "witness": result.witness and vars(result.witness),
        "sentence": result.sentence,
        "notes": result.notes,
    }
    lines = [f"{result.headline}.", result.sentence, *result.notes]
    if result.mapping:
        lines.append(f"Mapping: {listed(f'{a} -> {b}' for a, b in result.mapping.items())}")
    report(as_json, facts, lines)


def _one_graph(source: str, undirected: bool) -> Graph:
    loaded = open_source(source, undirected)
    if not isinstance(loaded, Collection):
        return loaded
    if len(loaded) == 1:
        return loaded[0]
    raise InputError(f"{source} holds {len(loaded):,} graphs. Pick one, as in '{source}#0'.")
