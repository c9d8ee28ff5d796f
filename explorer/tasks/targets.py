"""What can be predicted: an attribute, or something that any graph's structure gives."""

from collections.abc import Callable, Iterable

import numpy as np

from explorer.arrays import Array, Floats
from explorer.errors import InputError
from explorer.graph import roles
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.columns import Categories, categories, is_text, parse_column
from explorer.graph.graph import Graph, Owner
from explorer.graph.roles import example_columns
from explorer.graph.supervision import yes_or_no
from explorer.wording import counted, listed
from explorer.work import finish

NO_TARGET = "none"  # learn without labels, from who is whose neighbor
UNCHOSEN = ""  # the source offers several, and the user has not said which
_FEW_CLASSES = 16
_SAMPLE = 200
_LARGEST_AMOUNT = 1e150  # its square must be a number too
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
    """The source's own, or UNCHOSEN where the user must say which that is."""
    if target := roles.default_target(data):
        return target
    if _candidates(data):
        return UNCHOSEN
    return NO_TARGET if isinstance(data, Collection) else "community"


def target_question(data: Graph | Collection) -> str:
    """What to ask while the target is UNCHOSEN."""
    names, columns = _candidates(data), example_columns(data)
    is_binary = all(yes_or_no(columns[name]) is not None for name in names)
    found = counted(len(names), "yes-or-no target" if is_binary else "possible target")
    return f"{data.name} has {found}. Choose the one to predict: {_quoted(names)}."


def target_choices(data: Graph | Collection) -> list[str]:
    unfit = roles.split_attributes(data)
    attributes = (name for name in example_columns(data) if name not in unfit)
    structural = () if isinstance(data, Collection) else STRUCTURAL_TARGETS
    return list(dict.fromkeys([*attributes, *structural, NO_TARGET]))


def is_quantity(data: Graph | Collection, target: str) -> bool:
    """Whether the target's values are amounts, as against numbers that stand for classes."""
    column = example_columns(data).get(target)
    owner: Owner = "graph" if isinstance(data, Collection) else "node"
    if column is None or (owner, target) in nodes_of(data).value_names:
        return False
    present = _numbers_among(column) if is_text(column) else column[np.isfinite(column)]
    values = np.unique(present)
    if len(values) <= 2:
        return False
    if (values % 1).any():
        return True
    if target.lower() in ("class", "label"):
        return False
    # Classes are numbered from 0 or 1 with hardly a gap, or are few; and they repeat.
    is_numbering = values[0] in (-1, 0, 1) and np.ptp(values) < 1.1 * len(values)
    if len(values) <= _FEW_CLASSES:
        return not is_numbering and 2 * len(values) > len(present)
    return not is_numbering or 2 * len(values) > len(present)


def target_classes(data: Graph | Collection, target: str) -> Categories:
    """The class of each node, or of each graph of a collection."""
    columns = example_columns(data)
    if target in columns:
        return categories(columns[target])
    if isinstance(data, Graph) and target in STRUCTURAL_TARGETS:
        return STRUCTURAL_TARGETS[target](data)
    raise _unknown(data, target)


def target_amounts(data: Graph | Collection, target: str) -> Floats:
    """The number of each node, or of each graph of a collection. NaN where there is none."""
    column = example_columns(data).get(target)
    if column is not None and not is_text(column):
        amounts = np.where(np.isfinite(column), column, np.nan)
        if (np.abs(amounts) > _LARGEST_AMOUNT).any():
            raise InputError(f"'{target}' has values beyond ±{_LARGEST_AMOUNT:g}. Rescale it.")
        return amounts
    if column is None and isinstance(data, Graph) and target == "degree":
        return data.structure.degrees.astype(np.float64)
    names = target_classes(data, target).names
    words = [name for name in names if is_text(parse_column([name]))] or names
    raise InputError(
        f"Regression needs numbers, and '{target}' holds {_quoted(words[:3])}. Leave a cell empty "
        "where there is no number, or choose the task 'classes'."
    )


def has_amounts(data: Graph | Collection, target: str) -> bool:
    column = example_columns(data).get(target)
    return target == "degree" if column is None else not is_text(column)


def _numbers_among(column: Array) -> Floats:
    """A sample of text that would be numbers but for a few stray words; of other text, none."""
    cells = column[column != ""][:_SAMPLE].tolist()
    parsed = {cell: parse_column([cell]) for cell in set(cells)}
    numbers = np.array([parsed[cell][0] for cell in cells if not is_text(parsed[cell])])
    return numbers[np.isfinite(numbers)] if len(numbers) >= 0.9 * len(cells) else numbers[:0]


def _candidates(data: Graph | Collection) -> list[str]:
    """A source that brings a split has labels too, whatever it calls them."""
    names = roles.target_candidates(data)
    if names or not roles.splits(data):
        return names
    columns, title = example_columns(data), nodes_of(data).name_attribute
    return [name for name in target_choices(data) if name in columns and name != title]


def _unknown(data: Graph | Collection, target: str) -> InputError:
    if target == UNCHOSEN:
        return InputError(target_question(data))
    if target == NO_TARGET:
        return InputError(f"This task needs a target: an attribute of {data.name} to predict.")
    known = listed(target_choices(data), 30)
    return InputError(f"{data.name} has no target '{target}'. Choose from: {known}.")


def _quoted(names: Iterable[str]) -> str:
    return listed(f"'{name}'" for name in names)
