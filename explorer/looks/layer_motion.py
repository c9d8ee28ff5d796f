"""A layer as it is taught: vectors travel, are weighed, gather, join and are transformed."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from explorer.analysis.projection import SteadyProjection
from explorer.arrays import Colors, Floats, Ints
from explorer.graph.graph import Graph
from explorer.looks.camera import Camera
from explorer.looks.colors import blend, rgba
from explorer.looks.embedding import embedding_look
from explorer.looks.links import Routes
from explorer.looks.look import Look
from explorer.looks.motion import bends_of, eased, ending, on_edges, progress, to_the_right
from explorer.looks.node_text import text_width, vector_text
from explorer.looks.theme import Theme
from explorer.models.phases import GATHER, JOIN, OWN, TRANSFORM, TRAVEL, WEIGH, Flow
from explorer.models.trace import Trace

CARD_HEIGHT = 1.55  # in font sizes
_FEW = 30  # messages that each have room for their numbers
_HIGHEST_PILE = 9
_MOST_WRITTEN, _MOST_WRITTEN_IN_A_CROWD = 4, 2  # entries of a vector


class Cards(NamedTuple):
    """Vectors on the canvas, in pixels. Without texts, each is a strip of its entries' colors."""

    centers: Floats
    vectors: Floats
    texts: list[str]
    size: float  # of the font
    opacity: float
    colors: Colors | None = None  # of the senders; None for what a node has computed


class Dots(NamedTuple):
    """Messages too many to write out. Their areas follow their weights."""

    centers: Floats
    radii: Floats
    colors: Colors
    opacity: float


@dataclass(frozen=True, eq=False)
class _Stage:
    """Places on the screen, for cards with this font size."""

    routes: Routes
    camera: Camera
    size: float

    @cached_property
    def above(self) -> Floats:
        """Where each node's results stand."""
        return self.routes.points - (0, self.routes.radius + CARD_HEIGHT * self.size / 2 + 4)

    def extents(self, texts: list[str]) -> Floats:
        return self.size * np.array([(card_width(t), CARD_HEIGHT) for t in texts]).reshape(-1, 2)

    def on_the_way(self, senders: Ints, receivers: Ints, stop: Floats, done: float) -> Floats:
        """Toward a share `stop` of each edge. What a node sends to itself rises above it."""
        start, end, is_own = *self.routes.points[[senders, receivers]], senders == receivers
        centers = on_edges(start, end, bends_of(senders, receivers, self.routes), done * stop)
        centers[is_own] += done * (self.above[receivers] - end)[is_own]
        return centers

    def piles(self, receivers: Ints, extents: Floats) -> Floats:
        """Each node's cards in columns above it, or below it where there is no room."""
        first = np.searchsorted(receivers, receivers)
        counts = np.searchsorted(receivers, receivers, "right") - first
        columns = -(-counts // _HIGHEST_PILE)
        rows = -(-counts // columns)
        column, row = np.divmod(np.arange(len(receivers)) - first, rows)
        width, height = extents.max(axis=0, initial=0) + 1
        (x, y), half = self.above[receivers].T, width * columns / 2
        x = np.clip(x, half, self.camera.width - half) + width * (column - (columns - 1) / 2)
        top, below = y - (rows - 1) * height, 2 * self.routes.points[receivers, 1] - y
        highest, lowest = self.camera.clear_rows
        below = np.minimum(below, lowest - (rows - 0.5) * height)
        return np.column_stack(
            [x, np.where(top - height / 2 >= highest, top, below) + row * height]
        )


@dataclass(frozen=True, eq=False)
class LayerMotion:
    flow: Flow
    names: tuple[str, ...]  # of the phases
    node_colors: Colors
    focus: int | None = None  # the only node that is shown at work, enlarged

    def at(self, routes: Routes, position: float, camera: Camera) -> list[Cards | Dots]:
        """From back to front, when so many phases have passed."""
        size = 13 if self._is_few else min(max(0.7 * routes.radius / camera.magnification, 9), 13)
        if self.focus is not None and len(self._heard) <= _HIGHEST_PILE:
            size = 16
        stage = _Stage(routes, camera, size * camera.magnification)
        messages = self._cards(stage, position) if self._is_few else self._dots(stage, position)
        return [each for each in (messages, *self._results(stage, position)) if each.opacity > 0]

    @cached_property
    def _heard(self) -> Ints:
        receivers = self.flow.receivers
        return np.flatnonzero(receivers >= 0 if self.focus is None else receivers == self.focus)

    @property
    def _is_few(self) -> bool:
        return len(self._heard) <= _FEW

    @cached_property
    def _nodes(self) -> Ints:
        return np.arange(len(self.node_colors)) if self.focus is None else np.array([self.focus])

    @cached_property
    def _texts(self) -> dict[str, list[str]]:
        values, texts = self.flow.values, dict[str, list[str]]()
        for name in values.keys() - {WEIGH}:
            rows = values[name][self._heard if name == TRAVEL else self._nodes]
            fits = self._is_few or (name != TRAVEL and rows.shape[1] <= _MOST_WRITTEN_IN_A_CROWD)
            texts[name] = [_written(row) for row in rows] if fits else []
        if WEIGH in values:
            weighed = zip(values[WEIGH][self._heard, None], texts[TRAVEL], strict=False)
            texts[WEIGH] = [f"{vector_text(weight)} × {text}" for weight, text in weighed]
        return texts

    def _progress(self, position: float, name: str) -> float:
        return progress(position, self.names.index(name)) if name in self.names else 0

    def _opacity_of_messages(self, position: float) -> float:
        return eased(position, 0, 0.1) * (1 - eased(self._progress(position, GATHER), 0.7, 1))

    def _cards(self, stage: _Stage, position: float) -> Cards:
        """They wait on their edges. To be weighed, or for want of room, they line up in a pile."""
        flow, heard, texts = self.flow, self._heard, self._texts
        senders, receivers = flow.senders[heard], flow.receivers[heard]
        traveled, weighed, gathered = (self._progress(position, n) for n in (TRAVEL, WEIGH, GATHER))
        stop = np.full(len(heard), 0.68 if self.focus is None else 0.5)
        piled = weighed
        if _any_overlap(
            stage.on_the_way(senders, receivers, stop, 1), stage.extents(texts[TRAVEL])
        ):
            piled, traveled = eased(traveled, 0.75, 1), min(traveled / 0.8, 1)
        centers = stage.on_the_way(senders, receivers, stop, traveled)
        piles = stage.piles(receivers, stage.extents(texts.get(WEIGH, texts[TRAVEL])))
        for goal, done in ((piles, piled), (stage.above[receivers], gathered)):
            centers += done * (goal - centers)
        shown, opacity = (
            texts[WEIGH if weighed > 0.5 else TRAVEL],
            self._opacity_of_messages(position),
        )
        vectors = flow.values[TRAVEL][heard]
        return Cards(centers, vectors, shown, stage.size, opacity, self.node_colors[senders])

    def _dots(self, stage: _Stage, position: float) -> Dots:
        flow, heard, points = self.flow, self._heard, stage.routes.points
        senders, receivers = flow.senders[heard], flow.receivers[heard]
        traveled, weighed, gathered = (self._progress(position, n) for n in (TRAVEL, WEIGH, GATHER))
        way, dot = points[receivers] - points[senders], 0.3 * stage.routes.radius
        length = np.maximum(np.hypot(*way.T), 1e-9)
        stop = np.maximum(1 - (stage.routes.radius + 1.5 * dot) / length, 0.5)
        centers = stage.on_the_way(senders, receivers, stop, traveled)
        centers += 0.7 * dot * to_the_right(way) / length[:, None]  # so that two pass each other
        centers += gathered * (stage.above[receivers] - centers)
        areas = np.ones(len(heard))
        if weighed:
            weights = np.abs(flow.values[WEIGH][heard])
            areas += weighed * (np.minimum(weights / (weights.mean() or 1), 4) - 1)
        colors = self.node_colors[senders]
        return Dots(centers, dot * np.sqrt(areas), colors, self._opacity_of_messages(position))

    def _results(self, stage: _Stage, position: float) -> list[Cards]:
        nodes, size = self._nodes, stage.size
        points, above = stage.routes.points[nodes], stage.above[nodes]

        def cards(name: str, centers: Floats, opacity: float) -> Cards:
            return Cards(centers, self.flow.values[name][nodes], self._texts[name], size, opacity)

        gathered = eased(self._progress(position, GATHER), 0.7, 1)
        joining = self._progress(position, JOIN)
        risen, joined = eased(joining, 0, 0.3), eased(joining, 0.85, 1)
        changed, sunk = ending(position, self.names.index(TRANSFORM))
        lift = np.array([0, (CARD_HEIGHT * size + 2) * risen * (1 - joined)])
        results = [cards(GATHER, above - lift, gathered * (1 - joined) * (1 - changed))]
        if OWN in self.flow.values:
            own = cards(OWN, points + risen * (above - points), risen * (1 - joined))
            results.append(own._replace(colors=self.node_colors[nodes]))
        if JOIN in self.names:
            results.append(cards(JOIN, above, joined * (1 - changed)))
        return [*results, cards(TRANSFORM, above + sunk * (points - above), changed)]


def vector_look(trace: Trace, depth: int, project: SteadyProjection) -> Look:
    """The embeddings' colors, with the vectors written in the nodes if they are short."""
    look, vectors = embedding_look(trace, depth, project), trace.embeddings[depth]
    title = f"Vectors after layer {depth}" if depth else "Vectors at the input"
    look = replace(look, legend=replace(look.legend, title=title))
    return look if vectors.shape[1] > _MOST_WRITTEN else look.with_vectors(vectors, "its vector")


def card_width(text: str) -> float:
    """In font sizes."""
    return 0.92 * text_width(text) + 0.8


@lru_cache(maxsize=2)
def around(look: Look, graph: Graph, node: int, theme: Theme) -> Look:
    """With all faded but this node and its neighbors."""
    is_near = np.zeros(graph.node_count, dtype=bool)
    is_near[np.r_[node, graph.structure.neighbors(node)]] = True
    faded, label = blend(look.node_colors, rgba(theme.canvas), 0.85), look.label
    return replace(
        look,
        node_colors=np.where(is_near[:, None], look.node_colors, faded),
        label=label and (lambda at: label(at) if is_near[at] else ""),
        edge_colors=np.where(
            (graph.edges == node).any(axis=1, keepdims=True),
            rgba(theme.edge),
            rgba(theme.edge, 0.2),
        ),
    )


def _written(vector: Floats) -> str:
    if len(vector) <= _MOST_WRITTEN:
        return vector_text(vector)
    return vector_text(vector[:2]).removesuffix(")") + ", …)"


def _any_overlap(centers: Floats, extents: Floats) -> bool:
    touches = np.abs(centers[:, None] - centers) < (extents[:, None] + extents) / 2
    return int(touches.all(axis=2).sum()) > len(centers)
