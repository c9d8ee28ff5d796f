"""What would change the model's mind: a small set of edges, not always the smallest."""

import numpy as np

from explorer.explaining.explanation import Explanation
from explorer.explaining.trials import deleting
from explorer.explaining.what_if import WhatIf, what_if
from explorer.work import Work

_MOST_STEPS = 10
_EDGES_FOR_AN_AMOUNT = 3
_MOST_GROUPS = 100


def counterfactual(why: Explanation) -> Work[WhatIf]:
    """Checked on the whole graph. Where nothing flips, the few edges that lower the score most."""
    steps = _MOST_STEPS if why.claim.can_flip else _EDGES_FOR_AN_AMOUNT
    edges = yield from why.greedy(steps, to_flip=True)
    if why.claim.can_flip:
        groups = [edges, *_groups(why, edges)]
        flipping = yield from _flipping(why, groups, "Deleting groups of edges")
        if flipping:
            edges = yield from _thinned(why, min(flipping, key=len))
    return (yield from what_if(why, deleting(edges), on_whole_graph=True))


def _groups(why: Explanation, start: list[int]) -> list[list[int]]:
    """Edges that back each other up show nothing one by one, so a greedy search stalls on them.

    These take more and more of the strongest, all of one node's, and all as far out as a hop.
    """
    field, ends = why.trials.field, why.subject.graph.edges[why.trials.field.edges]
    strongest = np.array(why.ranking.items, dtype=np.int64)[np.argsort(-why.effects, kind="stable")]
    nodes = list(dict.fromkeys(why.edges.ravel().tolist()))[:_MOST_GROUPS]
    groups = [
        *(strongest[: 2**power] for power in range(1, len(strongest).bit_length() + 1)),
        strongest[: np.count_nonzero(why.effects > 0)],
        strongest[: np.count_nonzero(why.effects >= 0)],
        *(field.edges[(ends == node).any(axis=1)] for node in nodes),
        *(field.edges[field.hops == hop] for hop in np.unique(field.hops)),
    ]
    return [list(dict.fromkeys([*start, *group.tolist()])) for group in groups]


def _flipping(why: Explanation, groups: list[list[int]], message: str) -> Work[list[list[int]]]:
    """Those without which the prediction is another, the most decisive first."""
    outputs = yield from why.trials.outputs(list(map(deleting, groups)), message)
    flips = why.claim.is_flipped(outputs)
    return [groups[at] for at in np.argsort(why.claim.scores(outputs), kind="stable") if flips[at]]


def _thinned(why: Explanation, edges: list[int]) -> Work[list[int]]:
    """Put edges back, in ever smaller runs, until each one that is left is needed."""
    run = len(edges) // 2
    while run:
        rests = [edges[:at] + edges[at + run :] for at in range(0, len(edges), run)]
        flipping = yield from _flipping(why, rests, f"Putting back some of {len(edges):,} edges")
        edges = flipping[0] if flipping else edges
        run = min(run, len(edges) // 2) if flipping else run // 2
    return edges
