from explorer.analysis import ceiling as ceilings
from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.arguments import whole_number
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import TARGET, Graph, check_graph
from explorer.wl import comparison, refinement
from explorer.wl.census import Census, Lookalikes, sort_lookalikes, take_census
from explorer.work import finish


def refine(
    graph: Graph | Collection,
    rounds: int | None = None,
    *,
    start: str | Ints | None = None,
    edges: str | Ints | None = None,
) -> refinement.Refinement:
    """WL refinement for so many rounds, or until stable; of a collection, over all its nodes.

    It starts from one color, or from `start`: an attribute's name, a number per node, or
    "triangles", "cycles", "walks" or "spectral".
    It tells edges apart by `edges`: an edge attribute's name, or a number per edge.
    """
    return finish(refinement.refine(nodes_of(graph), rounds, start, edges))


def compare(
    left: Graph,
    right: Graph,
    *,
    start: str | None = None,
    edges: str | None = None,
    test: str = "wl",
    limit: int = comparison.SEARCH_LIMIT,
) -> comparison.Comparison:
    """Are two graphs the same? See the result's `verdict`, `round`, `mapping` and `sentence`.

    `test` is "wl" or "2fwl". Where it finds no difference, an exact search follows, which gives
    up after reading about `limit` edges. The verdict is about the structure, with `start` and
    `edges` if given; `labels_match` says whether isomorphic graphs agree in all other labels too.
    """
    for graph in (left, right):
        if isinstance(graph, Collection):
            raise InputError(f"{graph.name} is a collection. Compare two of its graphs: [0], [1].")
        check_graph(graph)
    _check_name(start)
    _check_name(edges)
    limit = whole_number(limit, "The limit")
    return finish(comparison.compare(left, right, start, test, limit, edges))


def census(collection: Collection, *, start: str | None = None, edges: str | None = None) -> Census:
    """Which graphs WL tells apart: `distinct_graphs` and `unseparated_pairs` by round."""
    if not isinstance(collection, Collection):
        raise InputError("A census takes a collection. Join graphs with Collection.of([...]).")
    return finish(take_census(collection, start, edges))


def lookalikes(
    collection: Collection, *, start: str | None = None, edges: str | None = None
) -> list[Lookalikes]:
    """The groups of graphs that WL never separates, each sorted into sets of true copies."""
    _check_name(start)
    _check_name(edges)
    return finish(sort_lookalikes(census(collection, start=start, edges=edges)))


def ceiling(
    source: Graph | Collection,
    target: str | None = None,
    *,
    start: str | None = None,
    edges: str | None = None,
) -> ceilings.Ceiling:
    """By round, the best fit to a target by any function of the WL colors: see `fractions`.

    The target is by default the source's own, and must be made of classes.
    """
    _check_name(target)
    nodes_of(source)  # refuses what is no graph
    target = target or ceilings.own_target(source) or TARGET
    if isinstance(source, Collection):
        return finish(ceilings.collection_ceiling(census(source, start=start, edges=edges), target))
    return finish(ceilings.node_ceiling(source, refine(source, start=start, edges=edges), target))


def _check_name(attribute: object) -> None:
    if not isinstance(attribute, str | None):
        raise InputError(f"Expected the name of an attribute, not {type(attribute).__name__}.")
