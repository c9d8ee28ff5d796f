"""All that a picture of an explanation needs: the edges, the nodes, and where to draw them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.errors import InputError
from explorer.explaining.explanation import Explanation, Ranking, rank_edges
from explorer.explaining.field import Field
from explorer.explaining.subject import Subject
from explorer.explaining.trials import trials_for
from explorer.graph.geometry import typical_spacing
from explorer.graph.graph import Graph
from explorer.models.model import Model
from explorer.work import Work

_MOST_NODES_IN_PLACE = 60  # in a larger graph, the receptive field gets a drawing of its own
_CARE = 0.03  # for that drawing, which has to keep up with clicks
_MOST_NEIGHBORS = 20  # of a node that is no hub
_ASIDE = 50  # widths of that drawing


@dataclass(frozen=True, eq=False)
class Examination:
    why: Explanation
    drawing: Floats | None  # of the field's nodes, where it has one of its own
    nodes: Ranking[int] | None = None  # None until they are measured, or if they cannot be

    @property
    def close_up(self) -> Ints | None:
        return None if self.drawing is None else self.why.trials.field.nodes

    @property
    def has_all_edges(self) -> bool:
        return len(self.why.effects) == len(self.why.trials.field.edges)

    def positions(self, whole: Floats, spacing: float) -> Floats:
        """The graph's own, with the field's drawing far to the side of all other nodes."""
        if self.drawing is None:
            return whole
        drawing = self.drawing * spacing / typical_spacing(self.drawing)
        moved, aside = whole.astype(np.float64), _ASIDE * (np.ptp(drawing) + spacing)
        moved[self.close_up] = drawing + np.array([whole[:, 0].max() + aside, 0])
        return moved


def examine(
    model: Model, graph: Graph, nodes: Sequence[int], epoch: int | None, against: str | None
) -> Work[Examination]:
    """The partial results are Examinations too."""
    trials = yield from trials_for(Subject.of(model, graph, nodes, epoch))
    drawing = None
    if nodes and graph.node_count > _MOST_NODES_IN_PLACE:
        drawing = yield from _showing(_draw(trials.subject, trials.field), lambda _: None)
    shown = lru_cache(maxsize=1)(lambda why: why and Examination(why, drawing))
    why = yield from _showing(rank_edges(trials, against), shown)
    try:
        ranking = yield from _showing(why.rank_nodes(), lambda _: shown(why))
    except InputError:  # the model takes no graph with fewer nodes
        ranking = None
    return Examination(why, drawing, ranking)


def _draw(subject: Subject, field: Field) -> Work[Floats]:
    """An edge from a center to a hub is laid out as a path, or the hub's leaves would hide it."""
    from explorer.graph.layout.force import lay_out_by_force

    piece = field.piece(Graph(subject.graph.structure, subject.graph.ids)).as_undirected()
    is_center = np.isin(field.nodes, subject.centers)
    is_hub = (piece.structure.degrees > _MOST_NEIGHBORS) & ~is_center
    is_long = is_center[piece.edges].any(axis=1) & is_hub[piece.edges].any(axis=1)
    starts, ends = piece.edges[is_long].T
    first, second = piece.node_count + np.arange(2 * len(starts)).reshape(2, -1)
    paths = map(np.column_stack, pairwise([starts, first, second, ends]))
    stretched = Graph.from_edges(
        np.vstack([piece.edges[~is_long], *paths]), piece.node_count + 2 * len(starts)
    )
    return (yield from lay_out_by_force(stretched, 0, _CARE))[: piece.node_count]


def _showing[Result](work: Work[Result], convert: Callable[[Any], object]) -> Work[Result]:
    """The same work with other partial results."""
    while True:
        try:
            progress = next(work)
        except StopIteration as stop:
            return stop.value
        yield replace(progress, partial=convert(progress.partial))
