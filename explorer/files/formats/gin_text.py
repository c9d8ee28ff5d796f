"""Collections as the code of GIN and DGCNN reads them.

The first line counts the graphs. Each graph has a line "nodes class", and then for each node a line
"tag degree neighbors...", which may go on with the node's features.
"""

import re
from array import array
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from explorer.errors import InputError
from explorer.files import limits
from explorer.files.text import pieces, quoted
from explorer.files.values import as_features
from explorer.graph.collection import Collection
from explorer.graph.graph import TARGET
from explorer.graph.interchange import from_arrows
from explorer.work import Progress, Work

type Lines = Iterator[tuple[int, list[str]]]
_START = re.compile(r"\s*\d+\s*\n\s*\d+[ \t]+\S+\s*\n")
_GRAPHS_TRIED = 5
_PER_STEP = 50


class _Graphs:
    def __init__(self) -> None:
        self.offsets, self.ends = [0], array("i")
        self.classes: list[float] = []
        self.tags: list[float] = []
        self.features: list[list[float]] = []

    def add(self, lines: Lines) -> None:
        number, words = next(lines, (0, []))
        if not words:
            raise InputError(f"it ends after {len(self.classes):,} graphs, and promises more.")
        start = self.offsets[-1]
        try:
            count, target = words
            size = int(count)
            self.classes.append(float(target))
            for node, row in enumerate(islice(lines, size), start):
                number, words = row
                self._add_node(node, words, range(start, start + size))
        except (ValueError, IndexError) as error:
            expected = "'nodes class', or 'tag degree neighbors'"
            found = quoted(" ".join(words))
            raise InputError(f"line {number}: expected {expected}, found {found}.") from error
        if len(self.tags) != start + size:
            raise InputError(f"it ends within graph {len(self.classes):,}.")
        self.offsets.append(start + size)

    def _add_node(self, node: int, words: list[str], nodes: range) -> None:
        degree = int(words[1])
        neighbors = [nodes.start + int(word) for word in words[2 : 2 + degree]]
        features = list(map(float, words[2 + degree :]))
        is_ragged = self.features and len(features) != len(self.features[0])
        if len(neighbors) != degree or is_ragged or not all(other in nodes for other in neighbors):
            raise ValueError
        self.tags.append(float(words[0]))
        self.features.append(features)
        for other in neighbors:
            self.ends.extend((node, other))


def is_gin_text(text: str) -> bool:
    """An edge list under a count starts alike, so the first graph with edges must parse."""
    if not _START.match(text):
        return False
    graphs, lines = _Graphs(), islice(_lines(text), 1, None)
    try:
        for _ in range(_GRAPHS_TRIED):
            graphs.add(lines)
            if graphs.ends:
                return True
    except InputError:
        pass
    return False


def read_gin_text(text: str) -> Work[Collection]:
    graphs, lines = _Graphs(), _lines(text)
    count = int(next(lines)[1][0][:18])
    for index in range(count):
        graphs.add(lines)
        if index % _PER_STEP == 0:
            limits.check_size(len(graphs.tags), len(graphs.ends) // 2)
            yield Progress("Reading graphs", index / count)
    if extra := next(lines, None):
        raise InputError(f"line {extra[0]}: it goes on after the {count:,} graphs that it counts.")
    arrows = np.reshape(graphs.ends, (-1, 2))
    union = replace(
        from_arrows(arrows, np.arange(len(graphs.tags)), {}, directed=False),
        node_attributes={"label": np.array(graphs.tags)},
        features=as_features(np.array(graphs.features)) if graphs.features[0] else None,
    )
    return Collection(union, np.array(graphs.offsets), {TARGET: np.array(graphs.classes)})


def _lines(text: str) -> Lines:
    for piece, first, _ in pieces(text):
        for number, line in enumerate(piece.split("\n"), start=first):
            if words := line.split():
                yield number, words
