"""One layer's intermediate values at every node of a small graph, for its animation."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor

from explorer.arrays import Floats, Ints, dense
from explorer.gnn.feed import Feed
from explorer.gnn.machine import to_numpy
from explorer.gnn.network import Network
from explorer.gnn.ops.neighborhoods import Messages, Neighborhoods
from explorer.gnn.ops.rows import Rows, read_rows
from explorer.gnn.probe import Probe
from explorer.models.phases import MOST_ENTRIES, OWN, WEIGH, Flow, Phase
from explorer.work import Work


class _EveryNode(Probe):
    senders: Ints
    receivers: Ints

    def begin(self, h: Rows, neighbors: Neighborhoods | None = None) -> None:
        assert neighbors is not None
        self.senders, self.receivers = neighbors.adjacency.indices, neighbors.targets
        self._nodes = np.arange(neighbors.node_count)
        self.own("input", h)
        self.around("neighbor inputs", h)
        if (weights := neighbors.values.weights) is not None:
            self.steps["edge weights"] = weights

    def own[AnyRows: Rows](self, name: str, values: AnyRows) -> AnyRows:
        self.steps[name] = dense(read_rows(values, self._nodes)[..., :MOST_ENTRIES])
        return values

    def around[AnyRows: Rows](self, name: str, values: AnyRows) -> AnyRows:
        self.own(name, values)
        self.steps[name] = self.steps[name][self.senders]
        return values

    def messages(self, name: str, values: Tensor, sent: Messages) -> None:
        self.steps[name] = to_numpy(values)[sent.heard.adjacency.indices, :MOST_ENTRIES]

    def edges(self, name: str, values: Tensor) -> Tensor:
        self.steps[name] = to_numpy(values).copy()
        return values


def flow(
    network: Network, feed: Feed, layer: int, head: int, phases: Sequence[Phase]
) -> Work[Flow]:
    """`layer` counts from 1, and `head` from 0."""
    probe = _EveryNode()
    probes = [probe if at == layer - 1 else Probe() for at in range(len(network.layers))]
    outputs = yield from feed.evaluate(network, probes)

    def of_head(name: str, axes: int) -> Floats:
        kept = probe.steps[name]
        return kept[:, head] if kept.ndim > axes else kept

    *early, last = phases
    values = {each.name: of_head(each.value, 1 if each.name == WEIGH else 2) for each in early}
    if own := next((each.own for each in early if each.own), None):
        values[OWN] = of_head(own, 2)
    values[last.name] = to_numpy(outputs[layer - 1])[:, :MOST_ENTRIES]
    return Flow(probe.senders, probe.receivers, values)
