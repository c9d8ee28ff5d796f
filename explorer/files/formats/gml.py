"""GML: keys and values in nested brackets."""

import html
import re
from collections.abc import Iterator
from itertools import islice

from explorer.errors import InputError
from explorer.files import limits
from explorer.files.draft import Draft
from explorer.files.encodings import decode
from explorer.files.text import line_at, pieces, quoted
from explorer.graph.graph import Graph
from explorer.work import Progress, Work

_TOKEN = re.compile(r'[^\s\[\]"#][^\s\[\]"]*|"[^"]*"|#.*|\S')
_ENTITY = re.compile(r"&#?\w{1,10};")
_INTEGER = re.compile(r"\+?(-?)0*([0-9]+)(?:\.0*)?")
_AS_THE_GRAPH = 2  # in place of an edge's own direction
_DRAWN = {"graphics.x": "x", "graphics.y": "y", "LabelGraphics.text": "label"}


def read_gml(content: bytes) -> Work[Graph]:
    text = decode(content)
    reader = _Reader()
    for piece, line, fraction in pieces(text):
        tokens = _TOKEN.findall(piece)
        rest = iter(tokens)
        try:
            reader.take(rest)
        except InputError as error:
            taken = len(tokens) - len(list(rest))
            place = next(islice(_TOKEN.finditer(piece), taken - 1, None)).start()
            raise InputError(f"line {line + line_at(piece, place) - 1}: {error}") from error
        yield Progress("Reading nodes and edges", fraction)
    if reader.path or reader.key:
        line = line_at(text, len(text.rstrip()))
        raise InputError(
            f"line {line}: it ends in the middle of '{reader.key or reader.path[-1]}'."
        )
    if not reader.graph_count:
        raise InputError("it has no 'graph [ ... ]'.")
    draft = reader.draft
    reader.name_the_rest()
    # The graph's direction may be declared last.
    draft.arrows = draft.arrows.replace(bytes([_AS_THE_GRAPH]), bytes([draft.directed]))
    return (yield from draft.finish())


class _Reader:
    def __init__(self) -> None:
        self.draft = Draft()
        self.graph_count = 0
        self.path: list[str] = []  # the keys of the open brackets
        self.key = ""  # waiting for its value
        self.item: dict[str, str] = {}  # the open node or edge, its text still in quotes
        self.unnamed: dict[int, str] = {}  # the labels of the nodes that have no id

    def take(self, tokens: Iterator[str]) -> None:
        path, key, item = self.path, self.key, self.item
        for token in tokens:
            if token[0] == "#":
                continue
            if not key:
                if token == "]" and path:
                    self.close(path.pop())
                elif token[0].isalpha() or token[0] == "_":
                    key = token
                else:
                    raise InputError(f"expected a key, found {quoted(token)}.")
                continue
            if token == "[":
                path.append(key)
                limits.check_nesting(len(path))
            elif token in ("]", '"'):
                raise InputError(f"{quoted(key)} has no value, or one whose quote is not closed.")
            elif len(path) >= 2:
                name = key if len(path) == 2 else ".".join([*path[2:], key])
                item[name] = f"{item[name]} {token}" if name in item else token  # a list
            elif key == "directed" and path:
                self.draft.directed = _is_true(token)
            elif key == "Creator":
                self.draft.y_down = "yFiles" in token or "Cytoscape" in token
            key = ""
        self.key = key

    def close(self, key: str) -> None:
        if not self.path and key == "graph":
            self.graph_count += 1
            if self.graph_count > 1:
                raise InputError("it holds more than one graph.")
        elif len(self.path) == 1:
            if key in ("node", "edge"):
                self.add(key, self.item)
            self.item.clear()

    def add(self, kind: str, item: dict[str, str]) -> None:
        try:
            if kind == "node":
                values, row = self.draft.node_values, self.add_node(item)
            else:
                ends = _id(item.pop("source")), _id(item.pop("target"))
                values, row = self.draft.edge_values, self.draft.add_edge(*ends, False)
                own = item.pop("directed", "")  # as Gephi writes it
                self.draft.arrows[row] = _is_true(own) if own else _AS_THE_GRAPH
        except KeyError as error:
            raise InputError(f"this {kind} has no {error}.") from error
        for name, value in item.items():
            is_style = "." in name and name.startswith(("graphics.", "LabelGraphics."))
            if is_style and (name not in _DRAWN or (name := _DRAWN[name]) in item):
                continue
            if value[0] == '"':
                values.text_names.add(name)
                value = _plain(value)
            values.put(row, name, value)

    def add_node(self, item: dict[str, str]) -> int:
        if "id" in item:
            return self.draft.add_node(_id(item.pop("id")))
        row = self.draft.add_node(f"\0{len(self.unnamed)}")
        self.unnamed[row] = _plain(item.get("label", '""'))
        return row

    def name_the_rest(self) -> None:
        """A node without edges needs no id. It gets its label, if no other node has that as id."""
        if not self.unnamed:
            return
        ids, taken = list(self.draft.nodes), {"", *self.draft.nodes}
        for row, label in self.unnamed.items():
            ids[row] = f"node {row + 1}" if label in taken else label
            while ids[row] in taken:
                ids[row] += "'"
            taken.add(ids[row])
        self.draft.nodes = {node: row for row, node in enumerate(ids)}


def _id(token: str) -> str:
    """Without quotes an id is a number, so 01, +1 and 1 are one node."""
    if token.isdigit() and token[0] != "0":
        return token
    number = _INTEGER.fullmatch(token)
    return number[1] + number[2] if number else _plain(token)


def _is_true(token: str) -> bool:
    return token.strip('"').lower() in ("1", "true")


def _plain(token: str) -> str:
    if token[0] != '"':
        return token
    text = token[1:-1].replace('" "', " ")
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text
