"""What a model reads on each edge: a weight, a vector, both or neither."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats, Ints, Matrix
from explorer.wl.labels import combined, value_codes


@dataclass(frozen=True, eq=False)
class EdgeValues:
    """A row for each of a graph's edges, or for each entry of an adjacency."""

    weights: Floats | None = None  # float64, so that sums that are equal stay so
    vectors: Matrix | None = None  # float32; sparse where they are wide
    kinds: Ints | None = None  # with vectors: from 0, and the same for equal ones

    @classmethod
    def of(cls, weights: Floats | None, vectors: Matrix | None) -> EdgeValues:
        return cls(
            weights, vectors, None if vectors is None else value_codes(fingerprints(vectors))
        )

    def __bool__(self) -> bool:
        return self.weights is not None or self.vectors is not None

    def take(self, rows: Ints) -> EdgeValues:
        return EdgeValues(*(_rows(part, rows) for part in (self.weights, self.vectors, self.kinds)))

    def with_plain_edge(self) -> EdgeValues:
        """One more row, for a self-loop that a layer adds: it weighs 1, and its vector is 0."""
        from scipy import sparse

        vectors = self.vectors
        if isinstance(vectors, np.ndarray):
            vectors = np.pad(vectors, ((0, 1), (0, 0)))
        elif vectors is not None:
            blank = sparse.csr_array((1, vectors.shape[1]), dtype=vectors.dtype)
            vectors = sparse.vstack([vectors, blank], format="csr")
        return EdgeValues.of(None if self.weights is None else np.r_[self.weights, 1.0], vectors)

    def classes(self) -> Ints | None:
        """A number for each edge, shared only by edges that a model cannot tell apart."""
        if self.weights is None:
            return self.kinds
        codes = value_codes(self.weights)
        return codes if self.kinds is None else combined(codes, self.kinds)


NO_VALUES = EdgeValues()


def _rows(values: Matrix | None, rows: Ints) -> Matrix | None:
    if isinstance(values, np.ndarray):
        return values.take(rows, axis=0)  # quicker than indexing
    return None if values is None else values[rows]


def fingerprints(rows: Matrix) -> Floats:
    """A number for each row: the same for equal rows, and 0 for a row of zeros."""
    from scipy import sparse

    # A sparse product adds up every row in the same order, which a dense one need not.
    return sparse.csr_array(rows) @ np.random.default_rng(0).random(rows.shape[1])
