"""Pajek networks and projects. A project gives its first network, with the partitions that fit."""

import re
from array import array
from dataclasses import replace

import numpy as np

from explorer.errors import InputError
from explorer.files import limits
from explorer.files.draft import DraftValues, assemble
from explorer.files.encodings import decode
from explorer.files.text import each_line, quoted
from explorer.files.values import is_number, with_positions_and_features
from explorer.graph.graph import WEIGHT, Graph
from explorer.graph.interchange import from_entries
from explorer.graph.remarks import noting
from explorer.wording import listed
from explorer.work import Work

_WORD = re.compile(r'"[^"]*"|\S+')
_NETWORK_SECTIONS = ("network", "arcs", "edges", "arcslist", "edgeslist", "matrix")
_NODE_SECTIONS = ("partition", "vector", "permutation", "cluster", "hierarchy")


def read_pajek(content: bytes) -> Work[Graph]:
    reader = _Reader()
    yield from each_line(decode(content), reader.take)
    if reader.count is None:
        raise InputError("it has no *Vertices line.")
    ids, edges = np.arange(1, reader.count + 1), np.asarray(reader.ends).reshape(-1, 2)
    columns = yield from reader.edge_values.columns(len(edges))
    if len(edges) and reader.matrix_entries == len(edges):
        graph = from_entries(edges, ids, columns, directed=False if reader.first_mode else None)
    else:
        graph = assemble(ids, edges, np.frombuffer(reader.arrows, dtype=bool), columns)
    of_nodes = yield from reader.node_values.columns(reader.count)
    unfit = []
    for name, values in reader.vectors:
        if len(values) != reader.count:
            unfit.append(name)
            continue
        while name in of_nodes:
            name += "'"
        of_nodes[name] = np.array(values)
    graph = replace(graph, node_attributes=of_nodes)
    if reader.has_more_networks:
        graph = noting(graph, "only the first network was read")
    if unfit:
        graph = noting(graph, f"left out, for another number of nodes: {listed(unfit)}")
    return (yield from with_positions_and_features(graph, y_down=True))


class _Reader:
    def __init__(self) -> None:
        self.count: int | None = None
        self.first_mode = 0  # in a two-mode network, how many nodes are of the first kind
        self.ends, self.arrows = array("i"), bytearray()
        self.node_values, self.edge_values = DraftValues(), DraftValues()
        self.node_values.text_names.add("label")
        self.section = ""
        self.vectors: list[tuple[str, array[float]]] = []  # and partitions, each with its name
        self.is_fresh = False  # whether the open section has had no line yet
        self.position = 0  # how many values the open matrix has had
        self.matrix_entries = 0
        self.has_more_networks = False

    def take(self, line: str) -> None:
        words = _WORD.findall(line) if '"' in line else line.split()
        if words[0][0] == "*":
            self.start(words[0][1:].lower(), words[1:])
            return
        self.is_fresh = False
        if self.section in ("partition", "vector"):
            self.vectors[-1][1].extend(map(_number, words))
        elif self.has_more_networks:
            return
        elif self.section == "vertices":
            self.vertex(self.node(words[0]), words[1:])
        elif self.section in ("arcs", "edges"):
            if len(words) < 2:
                raise InputError("an edge needs two nodes.")
            self.edge(self.node(words[0]), self.node(words[1]), "".join(words[2:3]))
        elif self.section in ("arcslist", "edgeslist"):
            for word in words[1:]:
                self.edge(self.node(words[0]), self.node(word.removeprefix("-")))
        elif self.section == "matrix":
            for word in words:
                self.entry(word)
                self.position += 1

    def start(self, section: str, words: list[str]) -> None:
        if section == "vertices" and self.section in _NODE_SECTIONS and self.is_fresh:
            self.is_fresh = False  # this is their own count
            return
        if section == "vertices" and self.count is not None:
            self.has_more_networks = True
        elif section == "vertices":
            if not words or not all(re.fullmatch("[0-9]{1,18}", word) for word in words[:2]):
                raise InputError("*Vertices must be followed by their number.")
            self.count, self.first_mode = int(words[0]), int(words[1]) if words[1:] else 0
            limits.check_size(self.count, 0)
        elif section not in _NETWORK_SECTIONS + _NODE_SECTIONS:
            raise InputError(f"{quoted('*' + section)} is not a section of a Pajek file.")
        elif section in ("partition", "vector"):
            self.vectors.append((" ".join(words).strip('"') or section, array("d")))
        self.section, self.position, self.is_fresh = section, 0, True

    def node(self, word: str) -> int:
        if self.count is None:
            raise InputError("*Vertices must come first.")
        if not (word.isdecimal() and len(word) < 19 and 1 <= int(word) <= self.count):
            raise InputError(f"{quoted(word)} is not a node number from 1 to {self.count:,}.")
        return int(word) - 1

    def vertex(self, node: int, words: list[str]) -> None:
        if words:
            self.node_values.put(node, "label", words[0].strip('"'))
        if len(words) >= 3 and is_number(words[1]) and is_number(words[2]):
            self.node_values.put(node, "x", words[1])
            self.node_values.put(node, "y", words[2])

    def edge(self, source: int, target: int, weight: str = "") -> None:
        if is_number(weight):
            self.edge_values.put(len(self.arrows), WEIGHT, weight)
            self.edge_values.defaults[WEIGHT] = "1"
        self.ends.extend((source, target))
        self.arrows.append(not self.section.startswith("edges"))

    def entry(self, word: str) -> None:
        if _number(word):
            row, column = divmod(self.position, max((self.count or 0) - self.first_mode, 1))
            self.edge(self.node(str(row + 1)), self.node(str(self.first_mode + column + 1)), word)
            self.matrix_entries += 1


def _number(word: str) -> float:
    if not is_number(word):
        raise InputError(f"{quoted(word)} is not a number.")
    return float(word)
