"""A generated task that only a layer which can count its neighbors solves."""

import numpy as np

from explorer.graph.graph import TARGET, Graph

_ROWS, _COLUMNS, _MOST_NEIGHBORS = 6, 8, 4
_PARTS = np.array(["train", "test", "train", "validation"])


def counting(name: str = "Count the neighbors", seed: int = 0) -> Graph:
    """Part of a grid, with as many nodes of degree 1, 2, 3 and 4 in each part of the split.

    All nodes have the input 1. A mean or a weighted mean of equal vectors is that vector, so mean
    GraphSAGE and GAT give every node one embedding, whatever their weights: one in four is right.
    """
    nodes = np.arange(_ROWS * _COLUMNS).reshape(_ROWS, _COLUMNS)
    ends = (
        np.r_[nodes[:, :-1].ravel(), nodes[:-1].ravel()],
        np.r_[nodes[:, 1:].ravel(), nodes[1:].ravel()],
    )
    grid, random = np.column_stack(ends), np.random.default_rng(seed)
    wanted = np.r_[0, np.full(_MOST_NEIGHBORS, nodes.size // _MOST_NEIGHBORS)]
    kept, least = np.ones(len(grid), dtype=bool), np.inf
    while least:  # switch an edge or two at a time, as long as that is no worse
        tried = kept.copy()
        tried[random.integers(len(grid), size=random.integers(1, 3))] ^= True
        degrees = np.bincount(grid[tried].ravel(), minlength=nodes.size)
        if (misfit := np.abs(np.bincount(degrees, minlength=len(wanted)) - wanted).sum()) <= least:
            kept, least = tried, misfit
    split = np.empty(nodes.size, dtype=_PARTS.dtype)
    split[np.argsort(degrees, kind="stable")] = np.resize(_PARTS, nodes.size)
    return Graph.from_edges(
        grid[kept],
        nodes.size,
        node_attributes={
            TARGET: degrees.astype(str),
            "split": split,
        },
        features=np.ones((nodes.size, 1)),
        positions=np.column_stack(np.divmod(nodes.ravel(), _COLUMNS)[::-1]).astype(float),
        name=name,
    )
