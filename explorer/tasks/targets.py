"""What can be predicted: an attribute, or something that any graph's structure gives."""

from collections.abc import Callable

import numpy as np

from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.columns import Categories, categories, is_missing
from explorer.graph.graph import TARGET, Graph
from explorer.graph.roles import SPLIT, example_columns
from explorer.wording import listed
from explorer.work import finish

NO_TARGET = "none"  # learn without labels, from who is whose neighbor
_MOST_COMMUNITIES = 20
_HIGHEST_DEGREE = 50


def _communities(graph: Graph) -> Categories:
    from explorer.tasks.communities import louvain

    codes = louvain(graph.as_undirected().structure.incoming)
    names = [f"community {code}" for code in range(min(codes.max() + 1, _MOST_COMMUNITIES))]
    if codes.max() >= _MOST_COMMUNITIES:
        names[-1] = "smaller communities"
    return Categories(np.minimum(codes, _MOST_COMMUNITIES - 1), tuple(names))


def _degrees(graph: Graph) -> Categories:
    capped = np.minimum(graph.structure.degrees, _HIGHEST_DEGREE)
    degrees, codes = np.unique(capped, return_inverse=True)
    names = (f"degree {d}" if d < _HIGHEST_DEGREE else f"degree {d} or more" for d in degrees)
    return Categories(codes, tuple(names))


def _triangles(graph: Graph) -> Categories:
    from explorer.wl.triangles import triangle_counts

    codes = (finish(triangle_counts(graph.structure)) > 0).astype(np.int64)
    return Categories(codes, ("on no triangle", "on a triangle"))


# Targets that any graph has. An attribute of the same name comes first.
STRUCTURAL_TARGETS: dict[str, Callable[[Graph], Categories]] = {
    "community": _communities,
    "degree": _degrees,
    "triangle": _triangles,
}


def default_target(data: Graph | Collection) -> str:
    columns = example_columns(data)
    if TARGET in columns and not is_missing(columns[TARGET]).all():
        return TARGET
    return NO_TARGET if isinstance(data, Collection) else "community"


def target_choices(data: Graph | Collection) -> list[str]:
    if isinstance(data, Collection):
        return list(dict.fromkeys([*data.graph_attributes, NO_TARGET]))
    attributes = (name for name in data.node_attributes if name != SPLIT)
    return list(dict.fromkeys([*attributes, *STRUCTURAL_TARGETS, NO_TARGET]))


def target_classes(data: Graph | Collection, target: str) -> Categories:
    """The class of each node, or of each graph of a collection."""
    columns = example_columns(data)
    if target in columns:
        return categories(columns[target])
    if isinstance(data, Graph) and target in STRUCTURAL_TARGETS:
        return STRUCTURAL_TARGETS[target](data)
    known = listed(target_choices(data), 30)
    raise InputError(f"{data.name} has no target '{target}'. Choose from: {known}.")
