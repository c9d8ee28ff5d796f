"""One edge per line: two ids, then a weight or other values."""

import csv
import io
import re

import numpy as np

from explorer.errors import InputError
from explorer.graph.columns import parse_column
from explorer.graph.graph import WEIGHT, Graph
from explorer.work import Progress, Work

_HEADERS = {("source", "target"), ("from", "to"), ("id_1", "id_2"), ("node1", "node2")}
_DECLARES_DIRECTION = re.compile(r"^(#\s*Directed graph|%\s*asym)", re.IGNORECASE | re.MULTILINE)


def read_edge_list(content: bytes) -> Work[Graph]:
    from charset_normalizer import from_bytes

    text = str(from_bytes(content).best() or "")
    lines = [
        (number, line.strip())
        for number, line in enumerate(io.StringIO(text, newline=None), start=1)
        if line.strip(" \t\n,;") and line.lstrip()[0] not in "#%"
    ]
    if not lines:
        raise InputError("there are no edges in it.")
    separator = next((mark for mark in "\t;," if mark in lines[0][1]), " ")
    rows = list(csv.reader((line for _, line in lines), delimiter=separator, skipinitialspace=True))
    for (number, line), row in zip(lines, rows, strict=False):
        if len(row) < 2:
            raise InputError(f"line {number}: an edge needs two nodes, and '{line[:40]}' has one.")
    yield Progress("Reading edges")
    names = [WEIGHT]
    if (rows[0][0].lower(), rows[0][1].lower()) in _HEADERS:
        names = rows.pop(0)[2:]
    numbers: dict[str, int] = {}
    edges = [[numbers.setdefault(end.strip(), len(numbers)) for end in row[:2]] for row in rows]
    attributes = {
        name: parse_column([row[at] if at < len(row) else "" for row in rows])
        for at, name in enumerate(names, start=2)
        if any(at < len(row) for row in rows)
    }
    directed = _DECLARES_DIRECTION.search(text) is not None
    return Graph.from_edges(
        np.array(edges), directed=directed, ids=numbers, edge_attributes=attributes
    )
