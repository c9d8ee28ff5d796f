"""Attention beside measured effect. Where they part, attention does not explain the prediction."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.explaining.explanation import Explanation
from explorer.graph.structure import edge_keys
from explorer.models.trace import Trace

_FEWEST_TO_CORRELATE = 4
_TOP = 3


@dataclass(frozen=True, eq=False)
class Agreement:
    why: Explanation
    attention: Floats  # for each of the explanation's edges

    @property
    def correlations(self) -> tuple[float, float] | None:
        """Of attention and the effect's size: by value, and by rank. None if either is flat."""
        from scipy.stats import rankdata

        pair = np.array([self.attention.round(6), np.abs(self.why.effects)])
        if len(self.attention) < _FEWEST_TO_CORRELATE or not np.ptp(pair, axis=1).all():
            return None
        return float(np.corrcoef(pair)[0, 1]), float(np.corrcoef(rankdata(pair, axis=1))[0, 1])

    @property
    def sentence(self) -> str:
        """A few near edges decide the one correlation, and many far ones the other."""
        count, both = len(self.attention), self.correlations
        if both is None:
            lack = "too few edges" if count < _FEWEST_TO_CORRELATE else "no differences"
            return f"There are {lack} here to say how well attention and effect agree."
        how = "well" if min(both) >= 0.7 else "in part" if max(both) >= 0.3 else "poorly"
        most = np.argsort(-self.attention, kind="stable")[:_TOP]
        against = np.count_nonzero(self.why.effects[most] < 0)
        return (
            f"Attention and the effect's size agree {how}: over {count:,} edges, they correlate at "
            f"{both[0]:.2f}, or by rank {both[1]:.2f}. The {_TOP} most attended include "
            f"{np.count_nonzero(most < _TOP)} of the {_TOP} strongest, and {against} with an "
            "effect below 0."
        )


def agreement(why: Explanation, trace: Trace) -> Agreement:
    """An edge's attention is the share of the subject's that passes along it, over all layers.

    Heads are averaged, and weights multiplied along each path: Abnar and Zuidema's rollout.
    """
    graph, centers = why.subject.graph, why.subject.centers
    share = np.zeros(graph.node_count)
    share[centers if len(centers) else slice(None)] = 1
    share /= share.sum()
    keys = edge_keys(why.edges, graph.directed)
    order, flows = np.argsort(keys), np.zeros(len(keys))
    for layer in reversed(trace.attention):
        used = np.flatnonzero(share[layer.target])
        source, target = layer.source[used], layer.target[used]
        flow = share[target] * layer.weight[used].mean(axis=1)
        arrows = edge_keys(np.column_stack([source, target]), graph.directed)
        is_edge = np.isin(arrows, keys)
        np.add.at(flows, order[keys.searchsorted(arrows[is_edge], sorter=order)], flow[is_edge])
        share = np.bincount(source, flow, graph.node_count)
    return Agreement(why, flows)
