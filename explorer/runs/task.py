"""What a model is asked to predict, and which nodes or graphs train, validate and test it."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.columns import is_text
from explorer.graph.graph import Graph
from explorer.runs.settings import Settings
from explorer.runs.targets import (
    NO_TARGET,
    SPLIT,
    default_target,
    target_classes,
)
from explorer.wording import counted

UNUSED, TRAIN, VALIDATION, TEST = -1, 0, 1, 2
PART_NAMES = {TRAIN: "train", VALIDATION: "validation", TEST: "test"}
_SPELLINGS = {
    TRAIN: ("train", "training"),
    VALIDATION: ("validation", "valid", "val"),
    TEST: ("test", "testing"),
}
_MOST_CLASSES = 1000
_FEWEST_HELD_OUT = 5  # fewer would pick the checkpoint, and give the accuracy, by luck


@dataclass(frozen=True, eq=False)
class Task:
    target: str
    class_names: tuple[str, ...]  # none when learning without labels
    labels: Ints  # node -> class, -1 if unlabeled
    parts: Ints  # node -> TRAIN, VALIDATION, TEST or UNUSED
    whole_graphs: bool = False  # then `labels` and `parts` are per graph of a collection
    fold: int = 0  # with whole graphs: the fold that tests

    @classmethod
    def for_data(
        cls, data: Graph | Collection, settings: Settings, target: str | None = None, fold: int = 0
    ) -> Task:
        if nodes_of(data).node_count == 0:
            raise InputError("There is nothing to train on: the graph has no nodes.")
        target = target or default_target(data)
        if target == NO_TARGET:
            return cls.without_labels(nodes_of(data))
        classes = target_classes(data, target)
        if not classes.names:
            raise InputError(f"Nothing in {data.name} has a value for '{target}'.")
        if len(classes.names) > _MOST_CLASSES:
            raise InputError(
                f"'{target}' has {len(classes.names):,} different values; a target may have at "
                f"most {_MOST_CLASSES:,} classes."
            )
        labels, random = classes.codes, np.random.default_rng(settings.seed)
        if isinstance(data, Collection):
            parts = _fold_split(labels, settings.folds, fold, random)
            return cls(target, classes.names, labels, parts, True, fold)
        own = _own_split(data, labels) if settings.split == "own" else None
        parts = _stratified_split(labels, random) if own is None else own
        if settings.labels_per_class:
            training = np.where(parts == TRAIN, labels, -1)
            parts[_places_in_class(training, random) >= settings.labels_per_class] = UNUSED
        return cls(target, classes.names, labels, parts)

    @classmethod
    def without_labels(cls, graph: Graph) -> Task:
        count = graph.node_count
        return cls(NO_TARGET, (), np.full(count, -1), np.full(count, TRAIN))

    @property
    def has_labels(self) -> bool:
        return bool(self.class_names)

    def members(self, part: int) -> Ints:
        return np.flatnonzero(self.parts == part)

    def summary(self) -> str:
        """The split in a sentence, with what it cannot give."""
        if not self.has_labels:
            return "No labels: each node learns to lie nearer its neighbors than other nodes."
        noun = "graph" if self.whole_graphs else "node"
        train, validation, test = (len(self.members(part)) for part in PART_NAMES)
        if len(np.unique(self.labels[self.labels >= 0])) == 1:
            return f"Every labeled {noun} has the same class, so there is nothing to learn."
        if not test:
            return (
                f"Training on {counted(train, noun)}. There are too few labels for a test set, "
                "so there is no test accuracy."
            )
        return (
            f"Training on {counted(train, noun)}, validating on {validation:,}, "
            f"testing on {test:,}."
        )


def _own_split(graph: Graph, labels: Ints) -> Ints | None:
    column = graph.node_attributes.get(SPLIT)
    if column is None or not is_text(column):
        return None
    column = np.strings.lower(column)
    parts = np.full(graph.node_count, UNUSED)
    for part, spellings in _SPELLINGS.items():
        for name in spellings:
            parts[(column == name) & (labels >= 0)] = part
    return parts if (parts == TRAIN).any() else None


def _shuffled_by_class(labels: Ints, random: np.random.Generator) -> Ints:
    """The labeled items, class after class, in random order within each."""
    shuffled = random.permutation(np.flatnonzero(labels >= 0))
    return shuffled[np.argsort(labels[shuffled], kind="stable")]


def _places_in_class(labels: Ints, random: np.random.Generator) -> Ints:
    """Each item's place in a random order of its class; -1 if unlabeled."""
    order = _shuffled_by_class(labels, random)
    places = np.full(len(labels), -1)
    places[order] = np.arange(len(order)) - np.searchsorted(labels[order], labels[order])
    return places


def _stratified_split(labels: Ints, random: np.random.Generator) -> Ints:
    """Of each class, a fifth to validate and a fifth to test."""
    labeled = labels >= 0
    parts = np.where(labeled, TRAIN, UNUSED)
    fifths = np.bincount(labels[labeled]) // 5
    if fifths.sum() >= _FEWEST_HELD_OUT:
        places = _places_in_class(labels, random)
        parts[labeled & (places < 2 * fifths[labels])] = TEST
        parts[labeled & (places < fifths[labels])] = VALIDATION
    return parts


def _fold_split(labels: Ints, folds: int, fold: int, random: np.random.Generator) -> Ints:
    """Deal each class out over the folds. The fold after the one that tests validates."""
    if not 0 <= fold < folds:
        raise InputError(f"There is no fold {fold}: the {folds} folds are numbered from 0.")
    parts = np.where(labels >= 0, TRAIN, UNUSED)
    order = _shuffled_by_class(labels, random)
    if len(order) >= max(folds, 3 * _FEWEST_HELD_OUT):
        parts[order[fold::folds]] = TEST
        parts[order[(fold + 1) % folds :: folds]] = VALIDATION
    return parts
