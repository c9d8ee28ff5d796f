"""Signs of a bug in a model whose code is not ours: it tells apart what it should not."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.control import false_alarm, shuffled
from explorer.analysis.equality import Sketch
from explorer.arrays import Floats, Ints
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.wl.refinement import Refinement
from explorer.wording import counted
from explorer.work import Work

# Of a layer's largest value. A module may do a part of its work in float32 even when asked for
# float64, and no rounding of that kind comes near this.
_CLEAR = 1e-4


@dataclass(frozen=True)
class Audit:
    """By depth, how many of WL's classes the model splits by clearly more than rounding."""

    of_round: tuple[int, ...]
    of_stable: tuple[int, ...]
    depends_on_order: bool | None  # None if it could not be applied to a shuffled copy

    def finding(self, name: str, depth: int) -> str:
        """The gravest of what was found, with its usual causes."""
        if self.depends_on_order:
            return (
                f"{name} tells this graph from a shuffled copy of itself, which is likely a bug. "
                "Usual causes: dropout that stays on in eval mode, weights or a stored matrix "
                "indexed by node number, an LSTM aggregator, or a readout that flattens or sorts."
            )
        if split := self.of_stable[depth]:
            return (
                f"{name} separates more than WL: it splits {_classes(split)} that no round does. "
                "Usual causes: inputs beside x (positions, counts of cycles), edge values that "
                "differ by direction, arrows read backwards, or a node's number used as an input."
            )
        if split := self.of_round[depth]:
            return (
                f"Layer {depth} splits {_classes(split)} that WL splits only after round {depth}. "
                "So do layers that read their neighbors' degrees, as in GCN, or take several hops."
            )
        return ""

    @property
    def caveat(self) -> str:
        shuffling = {
            False: " A shuffled copy gets the same results.",
            None: " It could not be applied to a shuffled copy.",
            True: "",
        }
        return (
            f"This is measured: no bound is claimed for its code.{shuffling[self.depends_on_order]}"
        )


def _classes(count: int) -> str:
    return counted(count, "class", "classes")


def audit(model: Model, trace: Trace, wl: Refinement) -> Work[Audit]:
    """`wl` is refined until it is stable."""
    stable = wl.colors(wl.rounds)
    sketches = [Sketch.of(rows) for rows in trace.embeddings.matrices]
    of_round = tuple(_split(each, wl.colors(depth)) for depth, each in enumerate(sketches))
    of_stable = tuple(_split(each, stable) for each in sketches)
    try:
        return Audit(of_round, of_stable, (yield from _depends_on_order(model, trace)))
    except InputError:  # as where a project has kept only its results
        return Audit(of_round, of_stable, None)


def _depends_on_order(model: Model, trace: Trace) -> Work[bool]:
    graph, epoch = trace.graph, trace.epoch
    if (yield from false_alarm(model, graph, epoch, _CLEAR)) is not None:
        return True
    if not model.task.has_labels:
        return False
    # What follows the last layer, such as a readout, may depend on the order too.
    copy, places = shuffled(Collection(graph, np.array([0, graph.node_count])), 0)
    own, again = trace.outputs, (yield from model.apply(copy, epoch, double=True)).outputs
    again = again if model.task.whole_graphs else again[places]
    return bool(np.abs(own - again).max() > _CLEAR * max(np.abs(own).max(), 1))


def _split(sketch: Sketch, colors: Ints) -> int:
    """How many of these classes hold rows that clearly differ."""
    one_each: Floats = np.zeros((colors.max(initial=0) + 1, sketch.values.shape[1]))
    one_each[colors] = sketch.values
    differs = np.abs(sketch.values - one_each[colors]).max(axis=1) > _CLEAR * sketch.scale
    return len(np.unique(colors[differs]))
