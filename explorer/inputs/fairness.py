"""Which columns make fair inputs. Only training labels have a say in that."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Array, Floats, Ints
from explorer.graph import roles
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.columns import distinct, is_text
from explorer.graph.graph import Graph
from explorer.inputs.encoding import has_value, is_free_text, sample_of
from explorer.tasks.task import Task

_NEAR_COPY = 0.995  # correlation, of the values or of their ranks
_FEWEST_TO_CORRELATE = 10
_BY_CHANCE = 1e-3
_SCREENED = 500  # training nodes on which all feature columns are tried at once


def candidate_attributes(data: Graph | Collection, target: str | None) -> Iterator[str]:
    """The node attributes that are no target, no split, no names, and not empty."""
    graph = nodes_of(data)
    barred = set(roles.split_attributes(graph))
    if data is graph:
        barred |= {target or "", *roles.target_candidates(graph)}
    symbols = roles.symbol_attribute(graph)
    for name, column in graph.node_attributes.items():
        if name in barred or not has_value(column).any():
            continue
        if name == symbols or is_free_text(column) or not _names_nodes(name, column):
            yield name


def _names_nodes(name: str, column: Array) -> bool:
    # The sample is quick, and if its values repeat, so do the column's.
    return roles.identifies(name, sample_of(column)) and roles.identifies(name, column)


def is_informative(column: Array) -> bool:
    """Whether most nodes have a value, and not all the same one."""
    present = column[has_value(column)]
    return 2 * len(present) > len(column) and bool((present != present[0]).any())


@dataclass(frozen=True, eq=False)
class TrainingLabels:
    """The nodes that a model learns from, each with its label, or its graph's."""

    target: str
    nodes: Ints
    examples: Ints  # each node itself, or its graph
    labels: Array
    are_classes: bool

    @classmethod
    def of(cls, data: Graph | Collection, task: Task | None) -> TrainingLabels | None:
        """None unless the labels come from a column, which another column could repeat."""
        if task is None or not task.has_labels or task.target not in roles.example_columns(data):
            return None
        if not task.fits(data):
            return None
        examples = np.arange(len(task.labels))
        if task.whole_graphs and isinstance(data, Collection):
            examples = examples.repeat(np.diff(data.offsets))
        nodes = np.flatnonzero(task.parts[examples] == roles.TRAIN)
        examples = examples[nodes]
        return cls(task.target, nodes, examples, task.labels[examples], task.classifies)

    def giveaway(self, column: Array) -> str | None:
        """How the column gives the target away, if it does."""
        values = column[self.nodes]
        known = has_value(values)
        if not (self.are_classes or is_text(column)) and _is_near_copy(
            values[known], self.labels[known]
        ):
            return f"it is nearly a copy of ‘{self.target}’"
        if self._is_decided_by(column, values[known], known):
            one = "lies within one class" if self.are_classes else "goes with one value"
            return f"each of its values {one} of ‘{self.target}’"
        return None

    def feature_giveaways(self, features: Floats) -> dict[int, str]:
        found = ((at, self.giveaway(features[:, at])) for at in self._suspects(features))
        return {at: how for at, how in found if how}

    def _suspects(self, features: Floats) -> list[int]:
        """The columns worth a closer look: those that are the labels in other numbers.

        Features cannot be unticked, so one that is merely very telling stays.
        """
        step = len(self.nodes) // _SCREENED + 1
        rows, labels = features[self.nodes[::step]].astype(np.float64), self.labels[::step]
        rows[~np.isfinite(rows)] = np.nan
        order = np.argsort(labels, kind="stable")
        steps = np.diff(rows[order], axis=0)
        is_varied = (np.abs(steps) > 0).any(axis=0)
        follows = ~(np.abs(steps[np.diff(labels[order]) == 0]) > 0).any(axis=0)
        if not self.are_classes:
            follows = np.abs(_correlations(rows, labels)) >= _NEAR_COPY
        return np.flatnonzero(is_varied & follows).tolist()

    def _is_decided_by(self, column: Array, values: Array, known: Array) -> bool:
        """Whether equal values always mean equal labels, too often for that to be luck.

        A value that occurs once proves nothing, so measurements are not taken for labels.
        """
        classes, (_, codes) = distinct(self.labels)[1], distinct(values)
        shares, classes = np.bincount(classes) / len(classes), classes[known]
        # A value that all nodes of one graph have has still been seen only once.
        once = np.unique(self.examples[known] * len(codes) + codes, return_index=True)[1]
        codes, classes = codes[once], classes[once]
        sizes = np.bincount(codes)
        class_of = np.zeros(len(sizes), np.int64)
        class_of[codes] = classes
        if len(shares) < 2 or len(sizes) == len(codes) or (class_of[codes] != classes).any():
            return False
        if len(distinct(column[has_value(column)])[0]) == len(shares) == len(set(class_of)):
            return True  # the target under other names, which even a few labels show
        chance = (sizes - 1) @ np.log(shares[class_of])
        return bool(2 * sizes[sizes > 1].sum() >= len(codes) and chance < np.log(_BY_CHANCE))


def _is_near_copy(values: Floats, labels: Floats) -> bool:
    if len(values) < _FEWEST_TO_CORRELATE:
        return False
    ranks = distinct(values)[1], distinct(labels)[1]
    pairs = (values.astype(np.float64), labels), ranks
    return any(abs(_correlations(x[:, None], y)[0]) >= _NEAR_COPY for x, y in pairs)


def _correlations(columns: Array, labels: Array) -> Floats:
    """Of each column with the labels. NaN for a constant column, or one with gaps."""
    count = max(len(labels), 1)
    columns, labels = columns - columns.sum(axis=0) / count, labels - labels.sum() / count
    with np.errstate(all="ignore"):
        return labels @ columns / (np.linalg.norm(columns, axis=0) * np.linalg.norm(labels))
