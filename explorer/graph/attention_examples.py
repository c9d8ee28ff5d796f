"""Generated graphs in which the right attention is known, since one neighbor holds the answer."""

from itertools import product

import numpy as np

from explorer.arrays import Bools, Floats, Ints
from explorer.graph.graph import TARGET, Graph

INFORMATIVE = "informative"  # the edge attribute that is 1 where the answer comes from
_PARTS = np.array(["train", "train", "test", "train", "validation", "test"])
_LETTERS = np.array(list("ABCDEFGH"))


def witnesses(name: str = "One witness", seed: int = 0) -> Graph:
    """Stars whose leaves each name a class. One leaf is marked as a witness, and it is right."""
    rows, columns, leaves, classes = 4, 6, 3, 3  # few enough to read the names in the nodes
    stars, random = rows * columns, np.random.default_rng(seed)
    nodes = np.arange(stars * (leaves + 1)).reshape(stars, -1)
    says = random.integers(classes, size=(stars, leaves))
    is_witness = np.arange(leaves) == random.integers(leaves, size=(stars, 1))
    features = np.zeros((nodes.size, classes + 1))
    features[nodes[:, 1:], says] = 1
    features[nodes[:, 1:], classes] = is_witness
    fan = np.array([((leaves - 1) / 2, 0), *((x, 1.8) for x in range(leaves))])
    return _example(
        name,
        np.column_stack([nodes[:, 1:].ravel(), nodes[:, 0].repeat(leaves)]),
        is_witness.ravel(),
        features,
        _tiled(fan, rows, columns, (4.1, 3.2)),
        nodes[:, :1],
        says[is_witness],
        [
            text
            for claims, marks in zip(_LETTERS[says], is_witness, strict=True)
            for text in ("?", *(c + "!" * int(m) for c, m in zip(claims, marks, strict=True)))
        ],
    )


def lookup(name: str = "Dictionary lookup", seed: int = 0) -> Graph:
    """Small dictionaries. Each query hears all entries, and wants the value under its own key.

    The task is that of Brody, Alon and Yahav, 2022.
    """
    rows, columns, keys, classes = 4, 5, 4, 8
    count, random = rows * columns, np.random.default_rng(seed)
    nodes = np.arange(count * 2 * keys).reshape(count, -1)
    queries, entries = nodes[:, :keys], nodes[:, keys:]
    values = np.array([random.permutation(classes)[:keys] for _ in range(count)])
    features = np.zeros((nodes.size, 2 * keys + classes))
    features[nodes, np.arange(2 * keys)] = 1
    features[entries, 2 * keys + values] = 1
    query, entry = np.array(list(product(range(keys), repeat=2))).T
    numbers = [str(key + 1) for key in range(keys)]
    return _example(
        name,
        np.column_stack([entries[:, entry].ravel(), queries[:, query].ravel()]),
        np.tile(query == entry, count),
        features,
        _tiled(np.array([(x, y) for y in (0, 2) for x in range(keys)]), rows, columns, (5, 3.3)),
        queries,
        values.ravel(),
        [
            text
            for letters in _LETTERS[values]
            for text in (*(f"{n}?" for n in numbers), *np.strings.add(numbers, letters))
        ],
    )


def _tiled(shape: Floats, rows: int, columns: int, pitch: tuple[float, float]) -> Floats:
    corners = np.array([(x, -y) for y in range(rows) for x in range(columns)]) * pitch
    return (corners[:, None] + shape).reshape(-1, 2)


def _example(
    name: str,
    edges: Ints,
    informative: Bools,
    features: Floats,
    positions: Floats,
    askers: Ints,  # a row for each piece of the graph, which is not divided among the parts
    answers: Ints,
    shown_as: list[str],
) -> Graph:
    target, split = np.full((2, len(features)), "", dtype="U10")
    target[askers.ravel()] = _LETTERS[answers]
    split[askers] = np.resize(_PARTS, len(askers))[:, None]
    return Graph.from_edges(
        edges,
        len(features),
        directed=True,
        node_attributes={"name": shown_as, TARGET: target, "split": split},
        edge_attributes={INFORMATIVE: informative.astype(float)},
        features=features,
        positions=positions,
        name=name,
    )
