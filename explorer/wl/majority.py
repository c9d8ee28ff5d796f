"""For every round at once: how many examples have the commonest label of their class."""

import numpy as np

from explorer.arrays import Ints
from explorer.compiled import compiled_if_large
from explorer.wl.refinement import Refinement


def majorities(refinement: Refinement, last_colors: Ints, labels: Ints) -> Ints:
    """By round. An example is read once per color that it ever has, not once per round."""
    parent = refinement.parent.astype(np.int64)
    gains = _gains(parent, last_colors.astype(np.int64), labels, int(labels.max()) + 1)
    by_round = np.bincount(refinement.born, gains, minlength=refinement.rounds + 1)
    return np.cumsum(by_round).astype(np.int64)


@compiled_if_large
def _gains(parent: Ints, last_colors: Ints, labels: Ints, label_count: int) -> Ints:
    """What the birth of each color added to the total, found by undoing the births."""
    tally = {-1: 0}  # color * label_count + label -> examples
    best, gains = np.zeros_like(parent), np.zeros_like(parent)
    first, after = np.full(len(parent), -1), np.full(len(labels), -1)  # each class as a list

    def add(example: int, color: int) -> None:
        key = color * label_count + labels[example]
        count = tally[key] + 1 if key in tally else 1
        tally[key], best[color] = count, max(best[color], count)
        after[example], first[color] = first[color], example

    for example in range(len(labels)):
        add(example, last_colors[example])
    for color in range(len(parent) - 1, -1, -1):
        gains[color], old = best[color], parent[color]
        if old >= 0:
            gains[color] += best[old]
            example = first[color]
            while example >= 0:
                following = after[example]
                add(example, old)
                example = following
            gains[color] -= best[old]
    return gains
