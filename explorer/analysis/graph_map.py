"""A collection's graphs as one vector each, and as points in a plane."""

import numpy as np

from explorer.analysis.projection import SteadyProjection
from explorer.arrays import Floats, Ints, Matrix
from explorer.models.trace import Trace
from explorer.wording import counted


def graph_vectors(trace: Trace, offsets: Ints, depth: int) -> Matrix:
    """The model's own readout. If it has none, the sums of the nodes' vectors at this depth."""
    from scipy import sparse

    if trace.graph_embeddings is not None:
        return trace.graph_embeddings
    rows = trace.embeddings.matrices[depth]
    nodes = rows.shape[0]
    return sparse.csr_array((np.ones(nodes, rows.dtype), np.arange(nodes), offsets)) @ rows


def graph_points(trace: Trace, offsets: Ints, depth: int, plane: SteadyProjection) -> Floats:
    return plane(graph_vectors(trace, offsets, depth))


def map_story(count: int, has_readout: bool, depth: int) -> tuple[str, str]:
    """A heading and a sentence."""
    place = "what the model reads out of it"
    if not has_readout:
        place = f"the sum of its nodes' {f'embeddings after layer {depth}' if depth else 'inputs'}"
    return counted(count, "graph"), f"Each dot is a graph, placed by {place}. Click one to open it."
