from typing import Annotated

import typer

from explorer.analysis.ceiling import (
    Ceiling,
    collection_ceiling,
    node_ceiling,
    own_target,
    why_no_ceiling,
)
from explorer.cli.common import (
    AsJson,
    Source,
    Undirected,
    open_source,
    report,
    table,
    with_progress,
)
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.wl.census import lookalikes_sentence, sort_lookalikes, take_census
from explorer.wl.refinement import refine
from explorer.wl.starts import STARTS
from explorer.wording import listed

_START = f"Start from this node attribute; or, where none has the name, from: {listed(STARTS)}."
Start = Annotated[str | None, typer.Option(metavar="ATTR", help=_START)]
Edges = Annotated[
    str | None, typer.Option(metavar="ATTR", help="Tell edges apart by this edge attribute.")
]
Target = Annotated[
    str | None,
    typer.Option(metavar="ATTR", help="The WL ceiling's target. Default: the source's own."),
]
Groups = Annotated[
    bool, typer.Option("--groups", help="List the graphs of a collection that WL cannot separate.")
]

_MOST_ROWS = 30


def command(
    source: Source,
    start: Start = None,
    edges: Edges = None,
    target: Target = None,
    groups: Groups = False,
    undirected: Undirected = False,
    as_json: AsJson = False,
) -> None:
    """Refine colors until they are stable, and count what each round tells apart."""
    loaded = open_source(source, undirected)
    target = target or own_target(loaded)
    no_ceiling = why_no_ceiling(loaded, target) if target else ""
    counts: dict[str, list[int]] = {}
    ceiling = lookalikes = None
    if isinstance(loaded, Collection):
        census = with_progress(take_census(loaded, start, edges))
        refinement = census.nodes
        counts["distinct_graphs"] = census.distinct_graphs
        counts["unseparated_pairs"] = census.unseparated_pairs
        if target and not no_ceiling:
            ceiling = with_progress(collection_ceiling(census, target))
        if groups:
            lookalikes = with_progress(sort_lookalikes(census))
    elif groups:
        raise InputError(f"--groups is for a collection, and {loaded.name} is a single graph.")
    else:
        refinement = with_progress(refine(loaded, start=start, edges=edges))
        if target and not no_ceiling:
            ceiling = with_progress(node_ceiling(loaded, refinement, target))

    counts = {"classes": refinement.classes, **counts}
    facts: dict[str, object] = {**counts, "stable_round": refinement.rounds}
    lines = [*_by_round(counts, ceiling), f"Stable from round {refinement.rounds:,}."]
    if ceiling is not None:
        facts |= {
            "target": ceiling.target,
            "ceiling": ceiling.fractions,
            "ceiling_correct": ceiling.correct,
            "ceiling_shuffled": ceiling.shuffled,
        }
        lines.append(ceiling.sentence(refinement.rounds))
    if no_ceiling:
        facts |= {"target": target, "ceiling": None}
        lines.append(no_ceiling)
    if lookalikes is not None:
        facts["groups"] = [vars(group) for group in lookalikes]
        lines += [lookalikes_sentence(lookalikes), *(f"  {g.text('!=', '~')}" for g in lookalikes)]
    report(as_json, facts, lines)


def _by_round(counts: dict[str, list[int]], ceiling: Ceiling | None) -> list[str]:
    """Of very many rounds, the first and the last."""
    rounds = range(len(counts["classes"]))
    cut = len(rounds) > _MOST_ROWS
    shown = [*rounds[: _MOST_ROWS - 5], *rounds[-3:]] if cut else rounds
    columns = {"round": [f"{k:,}" for k in shown]}
    for key, values in counts.items():
        columns[key.replace("_", " ")] = [f"{values[k]:,}" for k in shown]
    if ceiling is not None:
        for heading, fractions in (("ceiling", ceiling.fractions), ("shuffled", ceiling.shuffled)):
            columns[heading] = [f"{fractions[k]:.1%}" for k in shown]
    lines = table(columns)
    if cut:
        lines.insert(-3, "  ... (--json has every round)")
    return lines
