"""Plain measures of a drawing, which share no code with the layouts."""

import numpy as np
from scipy.spatial import KDTree


def purity(positions, classes):
    """The share of a node's ten nearest nodes that have its class, over up to 50,000 nodes."""
    nodes = np.arange(0, len(positions), 1 + len(positions) // 50_000)
    nearest = KDTree(positions).query(positions[nodes], 11)[1][:, 1:]
    return float((classes[nearest] == classes[nodes, None]).mean())


def nearest_distances(positions):
    return KDTree(positions).query(positions, 2)[0][:, 1]


def edge_vectors(graph, positions):
    return positions[graph.edges[:, 1]] - positions[graph.edges[:, 0]]


def _in_edge_frames(graph, positions):
    """(edges, nodes) complex coordinates in which each edge runs from 0 to 1; its length."""
    points = positions @ [1, 1j]
    start, end = points[graph.edges.T, None]
    return (points - start) / (end - start), np.abs(end - start)


def crossings(graph, positions):
    side = _in_edge_frames(graph, positions)[0].imag.round(9)
    parted = side[:, graph.edges[:, 0]] * side[:, graph.edges[:, 1]] < 0
    return int((parted & parted.T).sum()) // 2


def clearances(graph, positions):
    """The distance from every edge to every node that is not one of its ends."""
    local, lengths = _in_edge_frames(graph, positions)
    distances = np.abs(local - local.real.clip(0, 1)) * lengths
    np.put_along_axis(distances, graph.edges, np.inf, axis=1)
    return distances
