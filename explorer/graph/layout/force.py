"""Draw each component by the method that suits its size, then pack them."""

import numpy as np

from explorer.arrays import Floats
from explorer.graph.graph import Graph
from explorer.graph.layout import MESSAGE
from explorer.graph.layout.components import Components
from explorer.graph.layout.neighbor_embedding import draw_large
from explorer.graph.layout.packing import pack
from explorer.graph.layout.plane import Points
from explorer.graph.layout.stress import draw_small
from explorer.work import Progress, Work

_LARGEST_FOR_STRESS = 300  # stress needs all pairwise distances, and blurs large communities
_LARGEST_IF_DENSE = 100
_EFFORT = 4e7  # for a graph that is all small components; they matter less in a large one
_FRAMES = 30
_DISC = 0.75  # a finished drawing's usual radius, over the root of its node count


def lay_out_by_force(graph: Graph, seed: int, care: float = 1.0) -> Work[Floats]:
    """`care` is the share of the usual effort that small components get."""
    parts, count = Components.of(graph), graph.node_count
    random = np.random.default_rng(seed)
    points = np.zeros(count, complex)
    dense = parts.edge_counts > 3 * parts.sizes
    large = parts.sizes > np.where(dense, _LARGEST_IF_DENSE, _LARGEST_FOR_STRESS)
    done = int((parts.sizes == 1).sum())
    effort = care * _EFFORT / count * min(1, _LARGEST_FOR_STRESS / count) ** 2
    small_seed = int(random.integers(2**31))  # one for all, so that like components look alike
    drawn: dict[bytes, Points] = {}
    for span in parts.spans(~large & (parts.sizes > 1)):
        starts, neighbors = parts.links(span)
        size = span.stop - span.start
        shape = (starts - starts[0]).tobytes() + neighbors[starts[0] : starts[-1]].tobytes()
        done += size
        if shape in drawn:
            points[span] = drawn[shape]
        else:
            drawn[shape] = points[span]
            draw_small(starts, neighbors, points[span], effort * size, small_seed)
            yield Progress(MESSAGE, done / count)
    if done < count:
        yield from _unfold(parts, parts.spans(large), points, random, done)
    return parts.positions(pack(points, parts.bounds))


def _unfold(
    parts: Components, spans: list[slice], points: Points, random: np.random.Generator, done: int
) -> Work[None]:
    """Draw the large components. Each is shown in a disc of its own, so the picture holds still."""
    count = len(points)
    for span in spans:
        points[span] = _sunflower(span.stop - span.start)
    shown = pack(points, parts.bounds)
    next_frame = 0.0
    for span in spans:
        size = span.stop - span.start
        middle = shown[span].mean()
        for share in draw_large(*parts.links(span), points[span], random):
            fraction, frame = (done + share * size) / count, None
            if share > 0 and fraction >= next_frame:
                next_frame = fraction + 1 / _FRAMES
                shown[span] = middle + _in_disc(points[span])
                frame = parts.positions(shown)
            yield Progress(MESSAGE, fraction, frame)
        if len(spans) > 1:
            shown[span] = middle + _in_disc(points[span])
        done += size


def _sunflower(count: int) -> Points:
    """Points that fill a disc evenly."""
    index = np.arange(count)
    return np.exp(2.399963j * index, dtype=np.complex128) * np.sqrt(index) * _DISC


def _in_disc(points: Points) -> Points:
    centered = points - points.mean()
    return centered * (_DISC * np.sqrt(len(points)) / np.abs(centered).max())
