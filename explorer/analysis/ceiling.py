"""The WL ceiling: the best fit to all the examples by any function of the WL colors.

Examples that share a color must get the same answer, so at best the commonest label in each
class is right. This measures fit, and says nothing about accuracy on unseen examples.
"""

from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph import roles
from explorer.graph.collection import Collection
from explorer.graph.columns import Categories
from explorer.graph.graph import TARGET, Graph
from explorer.graph.value_names import named_categories, value_name
from explorer.tasks.targets import is_quantity, target_classes
from explorer.wl.census import Census
from explorer.wl.refinement import Refinement
from explorer.wording import counted, listed
from explorer.work import Progress, Work

_SHUFFLES = 5


@dataclass(frozen=True, eq=False)
class Conflict:
    """Examples that share a color, and not a label."""

    color: int
    examples: Ints  # nodes, or graphs of the collection; those with the commonest label first
    labels: Ints  # of each of them, as indices into Ceiling.labels.names
    lost: int  # how many of them any function of the colors gets wrong


@dataclass(frozen=True, eq=False)
class Ceiling:
    target: str
    kind: str  # "node" or "graph"
    labels: Categories  # examples without a label are left out
    refinement: Refinement  # of the examples
    correct: list[int]  # by round, how many the best function gets right
    shuffled: list[float]  # by round, the fraction for shuffled labels, averaged over some shuffles

    @property
    def total(self) -> int:
        return int((self.labels.codes >= 0).sum())

    @property
    def fractions(self) -> list[float]:
        return (np.array(self.correct) / self.total).tolist()

    def conflicts(self, depth: int, most: int | None = None) -> list[Conflict]:
        """The classes of a round that hold several labels, costliest first."""
        examples = np.flatnonzero(self.labels.codes >= 0)
        colors, labels = self.refinement.colors(depth)[examples], self.labels.codes[examples]
        keys = colors * len(self.labels.names) + labels
        _, kinds, counts = np.unique(keys, return_inverse=True, return_counts=True)
        order = np.lexsort((labels, -counts[kinds], colors))
        bounds = np.flatnonzero(np.diff(colors[order], prepend=-1, append=-1))
        lost = np.diff(bounds) - counts[kinds[order[bounds[:-1]]]]
        conflicts = []
        for index in np.argsort(-lost, kind="stable")[: np.count_nonzero(lost)][:most]:
            rows = order[bounds[index] : bounds[index + 1]]
            conflicts.append(
                Conflict(int(colors[rows[0]]), examples[rows], labels[rows], int(lost[index]))
            )
        return conflicts

    def describe(self, conflict: Conflict, most: int = 6) -> str:
        """How many of its examples have each label."""
        labels, counts = np.unique(conflict.labels, return_counts=True)
        order = np.argsort(-counts, kind="stable")
        return listed(
            (f"{counts[at]:,} labeled {self.labels.names[labels[at]]}" for at in order), most
        )

    def sentence(self, depth: int) -> str:
        at = min(depth, len(self.correct) - 1)
        correct, examples = self.correct[at], counted(self.total, self.kind)
        if correct == self.total:
            fit = f"The colors of round {depth:,} are enough to fit '{self.target}' on {examples}"
        else:
            fit = (
                f"No function of the colors of round {depth:,} fits '{self.target}' on more than "
                f"{correct:,} of {examples}"
            )
        return (
            f"{fit} ({correct / self.total:.1%}); with shuffled labels, {self.shuffled[at]:.1%}. "
            "This measures fit to all the examples, and is no bound on test accuracy."
        )


def own_target(source: Graph | Collection) -> str | None:
    """The source's target. Where a collection's graphs have none, that of their nodes."""
    if isinstance(source, Collection):
        return roles.default_target(source) or roles.default_target(source.union)
    return roles.default_target(source)


def why_no_ceiling(source: Graph | Collection, target: str) -> str:
    """Empty if the target is made of classes."""
    if isinstance(source, Collection) and target not in source.graph_attributes:
        source = source.union
    if not is_quantity(source, target):
        return ""
    return f"A ceiling of accuracy does not apply to '{target}', which is a quantity."


def node_ceiling(graph: Graph, refinement: Refinement, target: str = TARGET) -> Work[Ceiling]:
    if reason := why_no_ceiling(graph, target):
        raise InputError(reason)
    classes = target_classes(graph, target)
    names = tuple(value_name(graph, target, name) for name in classes.names)
    return (yield from _ceiling(target, "node", replace(classes, names=names), refinement))


def collection_ceiling(census: Census, target: str = TARGET) -> Work[Ceiling]:
    """For an attribute of the graphs, by their histograms; or else for one of their nodes."""
    collection = census.collection
    if reason := why_no_ceiling(collection, target):
        raise InputError(reason)
    of_graphs, of_nodes = collection.graph_attributes, collection.union.node_attributes
    if target in of_graphs:
        classes = named_categories(collection, target, "graph")
        return (yield from _ceiling(target, "graph", classes, census.graphs))
    if target in of_nodes:
        return (yield from node_ceiling(collection.union, census.nodes, target))
    known = listed([*of_graphs, *of_nodes])
    raise InputError(f"{collection.name} has no attribute '{target}'. It has: {known}.")


def _ceiling(target: str, kind: str, labels: Categories, refinement: Refinement) -> Work[Ceiling]:
    if not labels.names:
        raise InputError(f"No {kind} has a value for '{target}'.")
    yield Progress("Finding the WL ceiling")
    from explorer.wl.majority import majorities

    labeled = labels.codes >= 0
    colors, codes = refinement.last_colors[labeled], labels.codes[labeled]
    correct = majorities(refinement, colors, codes)
    random, by_chance = np.random.default_rng(0), np.zeros(len(correct))
    for shuffle in range(_SHUFFLES):
        yield Progress("Finding the WL ceiling", (shuffle + 1) / (_SHUFFLES + 1))
        by_chance += majorities(refinement, colors, random.permutation(codes))
    shuffled = by_chance / (_SHUFFLES * len(codes))
    return Ceiling(target, kind, labels, refinement, correct.tolist(), shuffled.tolist())
