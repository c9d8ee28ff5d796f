"""Which nodes or graphs train, validate and test a model."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Array, Bools, Ints
from explorer.errors import InputError
from explorer.graph import roles
from explorer.graph.collection import Collection
from explorer.graph.columns import is_text
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST, TRAIN, UNUSED, VALIDATION, split_parts

FEWEST_HELD_OUT = 5  # fewer would pick the checkpoint, and give the score, by luck


@dataclass(frozen=True)
class SplitRules:
    prefers_own: bool = True  # the source's own split, where it has one
    labels_per_class: int = 0  # 0 for no limit
    folds: int = 10
    fold: int = 0  # the one that tests
    seed: int = 0
    balance: str = "off"  # whether rare classes weigh more: "on", "off", or "auto" where very rare

    def random(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    def own_split(self, data: Graph | Collection) -> str:
        """The attribute that holds the split to use, if any. Seed s takes the source's split s."""
        if not self.prefers_own:
            return ""
        names = roles.splits(data) or _test_sets(data)
        return names[self.seed % len(names)] if names else ""

    def fold_count(self, data: Graph | Collection) -> int:
        """How many runs it takes to test on all that can be tested."""
        return self.folds if isinstance(data, Collection) and not self.own_split(data) else 1

    def split(self, data: Graph | Collection, labels: Ints) -> Ints:
        """Each example's part. Every class is spread evenly, and the label -1 is left unused."""
        random = self.random()
        if name := self.own_split(data):
            if self.fold and isinstance(data, Collection):
                raise InputError(
                    f"{data.name} brings its own split, so it has no fold {self.fold}. For folds, "
                    "set the split to 'random'."
                )
            parts = _own_split(data, name, labels >= 0)
        elif isinstance(data, Collection):
            parts = _fold_split(labels, self.folds, self.fold, random)
        else:
            parts = _stratified_split(labels, random)
        if self.labels_per_class:
            training = np.where(parts == TRAIN, labels, -1)
            parts[_places_in_class(training, random) >= self.labels_per_class] = UNUSED
        return parts


def _test_sets(data: Graph | Collection) -> list[str]:
    """Attributes that hold a test set, and leave it unsaid that the rest trains."""
    columns = roles.example_columns(data)
    named = (name for name in roles.split_attributes(data) if is_text(columns[name]))
    return [name for name in named if (split_parts(columns[name]) == TEST).any()]


def marked_parts(column: Array, is_labeled: Bools) -> Ints:
    """The parts that a source's split gives the labeled examples.

    The unmarked ones train if none is marked to, and test if the split marks only who trains.
    """
    marks = split_parts(column)
    parts = np.where(is_labeled, marks, UNUSED)
    if not (parts == TRAIN).any():
        parts[is_labeled & (parts == UNUSED)] = TRAIN
    elif marks.max() == TRAIN:
        parts[is_labeled & (parts == UNUSED)] = TEST
    return parts


def _own_split(data: Graph | Collection, name: str, is_labeled: Bools) -> Ints:
    parts = marked_parts(roles.example_columns(data)[name], is_labeled)
    if not (parts == TRAIN).any():
        raise InputError(
            f"All the labels are in the sets that '{name}' holds back for validation and the test. "
            "To train on them anyway, set the split to 'random'."
        )
    return parts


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
    if fifths.sum() >= FEWEST_HELD_OUT:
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
    if len(order) >= max(folds, 3 * FEWEST_HELD_OUT):
        parts[order[fold::folds]] = TEST
        parts[order[(fold + 1) % folds :: folds]] = VALIDATION
    return parts
