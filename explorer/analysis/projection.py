"""Embeddings reduced to their few most telling directions."""

from collections.abc import Sequence

import numpy as np

from explorer.arrays import Floats, Matrix
from explorer.work import Progress, Work

TSNE_NODES = range(5, 20_001)
_TSNE_WIDTH, _TSNE_STEP = 50, 25
_TSNE_PHASES = (12.0, 0.5, 150), (1.0, 0.8, 350)  # exaggeration, momentum, iterations
# For many nodes, repulsion on a grid is several times as quick as in a tree, and nearly as good.
_MOST_FOR_A_TREE = 2000
_COARSE_GRID = {"negative_gradient_method": "fft", "ints_in_interval": 2, "min_num_intervals": 25}
# The default search for few nodes starts the threads of scikit-learn's OpenMP. On macOS, torch
# brings a second copy of that library, and the two can crash each other. A tree search has none.
_FEWEST_FOR_ROUGH_NEIGHBORS = 1000
_EXACT_NEIGHBORS = {"method": "exact", "knn_kwargs": {"algorithm": "ball_tree"}}
_SPARE_DIRECTIONS = 7
_PASSES = 4
_ROUNDING_NOISE = 1e-5  # of the values' size: a smaller spread is not a difference


def principal_components(rows: Matrix, count: int) -> Floats:
    """(n, count) PCA scores; zero in directions along which nothing varies.

    Subspace iteration, centered on the fly, so that sparse rows stay sparse.
    """
    nodes, width = rows.shape
    scores = np.zeros((nodes, count))
    if nodes < 2:
        return scores
    mean = rows.mean(axis=0, dtype=np.float64).astype(rows.dtype)
    axes = np.random.default_rng(0).normal(size=(width, min(width, count + _SPARE_DIRECTIONS)))
    for done in range(_PASSES + 1):
        axes = np.linalg.qr(axes)[0].astype(rows.dtype)
        spread = rows @ axes - mean @ axes
        if done < _PASSES:
            axes = rows.T @ spread - np.outer(mean, spread.sum(axis=0))
    spread = spread.astype(np.float64)
    leading = spread @ np.linalg.eigh(spread.T @ spread)[1][:, ::-1][:, :count]
    varies = leading.std(axis=0) > _ROUNDING_NOISE * np.linalg.norm(mean)
    signs = np.where(np.einsum("ij,ij,ij->j", leading, leading, leading) < 0, -1, 1)  # by skew
    scores[:, : leading.shape[1]] = leading * (signs * varies)
    return scores


class SteadyProjection:
    """PCA whose axes follow on from the last call's, so that a picture neither flips nor spins.

    It is never reset: to start afresh, make another, so that a worker still at it does no harm.
    """

    def __init__(self, count: int, turn: Sequence[Sequence[float]] | None = None) -> None:
        """With a `turn` from earlier, the first picture is turned as it was then."""
        self._count = count
        # The last picture and its turn from plain PCA's, as one value for all threads to swap.
        self._last: tuple[Floats | None, Floats | None] = None, None
        if turn is not None and [len(row) for row in turn] == [count] * count:
            matrix = np.array(turn)
            if (abs(matrix) < 2).all() and np.allclose(matrix @ matrix.T, np.eye(count)):
                self._last = None, matrix

    @property
    def turn(self) -> tuple[tuple[float, ...], ...] | None:
        turn = self._last[1]
        return None if turn is None else tuple(map(tuple, turn.tolist()))

    def __call__(self, rows: Matrix, guide: Floats | None = None) -> Floats:
        """The first picture is turned to resemble `guide`."""
        scores = principal_components(rows, self._count)
        if not scores.any():
            return scores
        last, turn = self._last
        if last is not None and last.shape == scores.shape:
            turn = _turn_toward(scores, last)
        elif last is not None or turn is None:
            turn = np.eye(self._count) if guide is None else _turn_toward(scores, guide)
        turned = scores @ turn
        self._last = turned, turn
        return turned


def _turn_toward(points: Floats, guide: Floats) -> Floats:
    """The matrix that turns or mirrors centered points to lie as the guide does."""
    left, _, right = np.linalg.svd(points.T @ guide)
    return left @ right


def tsne(rows: Matrix, start: Floats) -> Work[Floats]:
    """A plane in which near neighbors stay near. It starts from `start`, and keeps its bearing."""
    if len(start) not in TSNE_NODES or not start.any():
        return start
    yield Progress("Starting t-SNE")
    from openTSNE import TSNEEmbedding
    from openTSNE.affinity import PerplexityBasedNN

    reduced = principal_components(rows, min(rows.shape[1], _TSNE_WIDTH))
    if not reduced.any():  # all rows are alike, though the start was spread out
        return np.zeros_like(start)
    perplexity = min(30.0, (len(start) - 1) / 4)
    search = _EXACT_NEIGHBORS if len(start) < _FEWEST_FOR_ROUGH_NEIGHBORS else {}
    affinities = PerplexityBasedNN(reduced / reduced.std(), perplexity, random_state=0, **search)
    jitter = np.random.default_rng(0).normal(scale=1e-2, size=start.shape)
    forces = _COARSE_GRID if len(start) > _MOST_FOR_A_TREE else {}
    first = 1e-4 * (start / start.std() + jitter)
    points = TSNEEmbedding(first, affinities, random_state=0, **forces)
    steps = [phase[:2] for phase in _TSNE_PHASES for _ in range(phase[2] // _TSNE_STEP)]
    for done, (exaggeration, momentum) in enumerate(steps, start=1):
        points.optimize(_TSNE_STEP, inplace=True, exaggeration=exaggeration, momentum=momentum)
        plane = np.array(points) - np.array(points).mean(axis=0)
        plane = plane @ _turn_toward(plane, start)
        yield Progress("Running t-SNE", done / len(steps), plane)
    return plane


def morphed(drawing: Floats, points: Floats, share: float, spacing: float) -> Floats:
    """This share of the way from the drawing to the points, which are scaled to its size."""
    (low, high), (least, most) = (
        (each.min(axis=0), each.max(axis=0)) for each in (drawing, points)
    )
    size = max(float((high - low).max()), 4 * spacing) / (float((most - least).max()) or 1)
    placed = (points - (least + most) / 2) * size + (low + high) / 2
    return (1 - share) * drawing + share * placed
