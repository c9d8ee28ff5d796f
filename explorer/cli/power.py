from typing import Annotated

import typer

from explorer.analysis.methods import LAYERS, method_for
from explorer.analysis.power import measure_power
from explorer.analysis.separation import OWN
from explorer.analysis.smallest_pair import SmallestPair, find_smallest_pair
from explorer.cli.common import AsJson, Undirected, open_source, report, table, with_progress
from explorer.cli.wl import Edges, Start
from explorer.errors import InputError
from explorer.files.project import SUFFIX, is_project, read_project
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.small_graphs import MOST_NODES
from explorer.models.model import Model
from explorer.runs.untrained import EXAMPLE_MODELS
from explorer.wl.ladder import LADDER
from explorer.wording import listed

_SOURCE = "A collection: a file, or the name of an example or dataset."
_MODEL = (
    f"With random weights: {listed(EXAMPLE_MODELS)}. Or a {SUFFIX} project, for its last model; "
    f"'{OWN}' if that is the source."
)
_INPUTS = "Of a model with random weights: constant, walks, cycles, spectral, random, and so on."
_SEARCH = f"Find the smallest pair that fools it, among all graphs of up to {MOST_NODES} nodes."
_MOST_LISTED = 10


def command(
    source: Annotated[str | None, typer.Argument(help=_SOURCE)] = None,
    test: Annotated[str | None, typer.Option(metavar="|".join(LADDER), help="Default: wl.")] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME|PROJECT", help=_MODEL)] = None,
    inputs: Annotated[str | None, typer.Option(metavar="KIND|ATTR", help=_INPUTS)] = None,
    layers: Annotated[int | None, typer.Option(help=f"Of that model. Default: {LAYERS}.")] = None,
    seed: Annotated[int | None, typer.Option(help="Of its weights.")] = None,
    start: Start = None,
    edges: Edges = None,
    smallest: Annotated[bool, typer.Option("--smallest", help=_SEARCH)] = False,
    labels: Annotated[bool, typer.Option("--labels", help="Search with two node labels.")] = False,
    undirected: Undirected = False,
    as_json: AsJson = False,
) -> None:
    """Count the pairs of different graphs that a test or a model separates."""
    if labels and not smallest:
        raise InputError("--labels goes with --smallest. For a collection's own, use --start.")
    data = None if source is None else open_source(source, undirected)
    subject: str | Model | None = model
    like = data
    if model is not None and (model == OWN or is_project(model)):
        subject, like = _saved_model(source if model == OWN else model)
    choices = {"inputs": inputs, "layers": layers, "seed": seed, "start": start, "edges": edges}
    method = method_for(test, subject, **choices)
    if smallest:
        search = find_smallest_pair(method, labels, None if like is None else nodes_of(like))
        _report_search(with_progress(search), as_json)
        return
    if data is None:
        raise InputError("Name a collection, such as brec; or search with --smallest.")
    if not isinstance(data, Collection):
        raise InputError(f"Power is measured on a collection, and {data.name} is a single graph.")
    found = with_progress(measure_power(data, method))
    facts = vars(found) | {
        "categories": {name: tally._asdict() for name, tally in found.categories.items()},
        "failures": [failure._asdict() for failure in found.failures],
        "sentence": found.sentence,
    }
    lines = [f"{found.headline}.", found.sentence]
    if found.categories:
        columns = zip(*found.categories.values(), strict=True)
        headings = "pairs", "separated", "false alarms"
        counts = {
            key: list(map(str, column)) for key, column in zip(headings, columns, strict=True)
        }
        lines += table({"category": list(found.categories), **counts})
    if found.failures:
        lines += ["Not separated, smallest first:"]
        lines += [f"  {failure}" for failure in found.failures[:_MOST_LISTED]]
        if len(found.failures) > _MOST_LISTED:
            lines.append("  ... (--json has more)")
    report(as_json, facts, lines)


def _saved_model(path: str | None) -> tuple[Model, Graph | Collection]:
    if path is None or not is_project(path):
        raise InputError(f"--model {OWN} needs a {SUFFIX} project as the source.")
    project = with_progress(read_project(path))
    if not project.runs:
        raise InputError(f"{path} holds no model.")
    return project.runs[-1], project.data


def _report_search(found: SmallestPair, as_json: bool) -> None:
    graphs = [
        {
            "nodes": graph.node_count,
            "edges": graph.edges.tolist(),
            "attributes": {key: column.tolist() for key, column in graph.node_attributes.items()},
        }
        for graph in found.pair or ()
    ]
    lines = [f"{found.headline}.", found.sentence]
    for graph in found.pair or ():
        edges = " ".join(f"{a}-{b}" for a, b in graph.edges.tolist()) or "no edges"
        values = (
            f"; {key}: {' '.join(map(str, column.tolist()))}"
            for key, column in graph.node_attributes.items()
        )
        lines.append(f"{graph.name}: {edges}{''.join(values)}")
    keys = "cause", "searched_nodes", "searched_graphs", "sentence"
    report(as_json, {"pair": graphs or None, **{key: getattr(found, key) for key in keys}}, lines)
