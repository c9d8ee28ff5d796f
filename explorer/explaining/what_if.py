"""A prediction with some edges and nodes switched off, and the graph left as it is."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.explaining.explanation import Explanation
from explorer.graph.edits import Remove
from explorer.graph.graph import Graph
from explorer.models.intervention import Intervention
from explorer.work import Work


@dataclass(frozen=True, eq=False)
class WhatIf:
    why: Explanation
    off: Intervention
    outputs: Floats  # without those

    @property
    def is_flipped(self) -> bool:
        return bool(self.why.claim.is_flipped(self.outputs[None])[0])

    @property
    def fall(self) -> float:
        return float(self.why.scale.falls(self.outputs[None])[0])

    @property
    def effects_alone(self) -> Floats:
        """Of each of the edges that are off."""
        return np.array([self.why.ranking.effect_of[edge] for edge in self.off.edges])

    def as_edit(self, graph: Graph) -> Remove:
        """For the open graph, which may also have edges that are hidden from the model."""
        found = (graph.structure.find_edge(*pair) for pair in self.why.pairs(self.off.edges))
        edges = [edge for edge in found if edge is not None]
        return Remove(np.array(self.off.nodes, dtype=np.int64), np.array(edges, dtype=np.int64))


def what_if(why: Explanation, off: Intervention, on_whole_graph: bool = False) -> Work[WhatIf]:
    trials = why.trials.on_whole_graph() if on_whole_graph else why.trials
    return WhatIf(why, off, (yield from trials.outputs([off]))[0])
