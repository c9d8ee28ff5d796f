"""Which nodes or graphs train, validate and test a model."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.columns import is_text
from explorer.graph.graph import Graph
from explorer.graph.roles import SPLIT, TEST, TRAIN, UNUSED, VALIDATION, split_parts

_FEWEST_HELD_OUT = 5  # fewer would pick the checkpoint, and give the score, by luck


@dataclass(frozen=True)
class SplitRules:
    prefers_own: bool = True  # the source's own split, where it has one
    labels_per_class: int = 0  # 0 for no limit
    folds: int = 10
    fold: int = 0  # the one that tests
    seed: int = 0

    def split(self, data: Graph | Collection, labels: Ints) -> Ints:
        """Each example's part. Every class is spread evenly, and the label -1 is left unused."""
        random = np.random.default_rng(self.seed)
        if isinstance(data, Collection):
            return _fold_split(labels, self.folds, self.fold, random)
        own = _own_split(data, labels) if self.prefers_own else None
        parts = _stratified_split(labels, random) if own is None else own
        if self.labels_per_class:
            training = np.where(parts == TRAIN, labels, -1)
            parts[_places_in_class(training, random) >= self.labels_per_class] = UNUSED
        return parts


def _own_split(graph: Graph, labels: Ints) -> Ints | None:
    column = graph.node_attributes.get(SPLIT)
    if column is None or not is_text(column):
        return None
    parts = np.where(labels >= 0, split_parts(column), UNUSED)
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
