"""Graphviz's DOT language: chains of edges, subgraphs, ports and default attributes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product

from explorer.errors import InputError
from explorer.files import limits
from explorer.files.draft import Draft, DraftValues
from explorer.files.encodings import decode
from explorer.files.text import line_at, quoted
from explorer.graph.graph import Graph
from explorer.graph.remarks import noting
from explorer.work import Progress, Work

_TOKEN = re.compile(
    r"""(?: \s+ | //[^\n]* | \#[^\n]* | /\*.*?(?:\*/|\Z) )*+
    (?: "(?P<text> (?:[^"\\]|\\.)*+ )"
      | (?P<word> -?(?:[0-9]*\.[0-9]+|[0-9]+\.)(?!\w) | -?[\w\x80-\U0010ffff]+ )
      | (?P<mark> -[->] | . | \Z ) )""",
    re.VERBOSE | re.DOTALL,
)
_ANGLE = re.compile("[<>]")
_KEYWORDS = ("strict", "graph", "digraph", "subgraph", "node", "edge")
_ID, _END = "a name", "the end of the file"

Settings = dict[str, str]


@dataclass
class _Scope:
    """The graph or a subgraph. One with a name can be opened again, and goes on where it was."""

    members: dict[str, None] = field(default_factory=dict)
    defaults: dict[str, Settings] = field(default_factory=dict)  # its own, for "node" and "edge"
    subgraphs: dict[str, _Scope] = field(default_factory=dict)


def read_dot(content: bytes) -> Work[Graph]:
    parser = _Parser(decode(content))
    try:
        yield from parser.graph()
    except InputError as error:
        raise InputError(f"line {line_at(parser.text, parser.place)}: {error}") from error
    graph = yield from parser.draft.finish()
    return noting(graph, "only the first graph was read") if parser.kind != _END else graph


class _Parser:
    """Recursive descent. `kind` and `value` describe the next token."""

    def __init__(self, text: str) -> None:
        self.text, self.place = text, 0
        self.kind = self.value = ""
        self.draft = Draft()
        self.draft.node_values.text_names.add("label")
        self.is_strict = False
        self.edge_rows: dict[tuple[str, str, str], int] = {}  # of those that can be named again
        self.next_report = 0  # a place in the text

    def advance(self) -> str:
        passed = self.value
        token = _TOKEN.match(self.text, self.place)
        assert token is not None  # the last branch matches anything
        self.place, self.kind = token.end(), _ID
        if token["text"] is not None:
            self.value = token["text"].replace("\\\n", "").replace('\\"', '"')
        elif token["word"]:
            self.value = token["word"]
            if self.value.lower() in _KEYWORDS:
                self.kind = self.value.lower()
        elif token["mark"] == "<":
            self.value = self.html()
        else:
            self.kind = self.value = token["mark"] or _END
        return passed

    def html(self) -> str:
        start, depth = self.place, 1
        for angle in _ANGLE.finditer(self.text, start):
            depth += 1 if angle[0] == "<" else -1
            if not depth:
                self.place = angle.end()
                return self.text[start : angle.start()]
        raise InputError("this '<' is never closed.")

    def accept(self, *kinds: str) -> bool:
        found = self.kind in kinds
        if found:
            self.advance()
        return found

    def expect(self, kind: str) -> str:
        if self.kind != kind:
            found = _END if self.kind == _END else quoted(self.value)
            raise InputError(f"expected {kind if kind == _ID else quoted(kind)}, found {found}.")
        return self.advance()

    def name(self) -> str:
        parts = [self.expect(_ID)]
        while self.accept("+"):
            parts.append(self.expect(_ID))
        return "".join(parts)

    def graph(self) -> Work[None]:
        self.advance()
        self.is_strict = self.accept("strict")
        self.draft.directed = self.accept("digraph")
        if not self.draft.directed:
            self.expect("graph")
        self.accept(_ID)
        yield from self.block(_Scope(), {"node": {}, "edge": {}}, 1)

    def block(self, scope: _Scope, outer: dict[str, Settings], depth: int) -> Work[None]:
        limits.check_nesting(depth)
        defaults = {kind: each | scope.defaults.get(kind, {}) for kind, each in outer.items()}
        self.expect("{")
        while not self.accept("}"):
            if self.kind in ("graph", "node", "edge"):
                kind, settings = self.advance().lower(), self.settings()
                defaults.get(kind, {}).update(settings)
                scope.defaults.setdefault(kind, {}).update(settings)
            elif not self.accept(";"):
                yield from self.statement(scope, defaults, depth)
            if self.place > self.next_report:
                yield self.progress()

    def statement(self, scope: _Scope, defaults: dict[str, Settings], depth: int) -> Work[None]:
        chain: list[list[str]] = []
        of_nodes = self.kind == _ID
        while not chain or self.accept("--", "->"):
            if self.kind in ("subgraph", "{"):
                named = self.accept("subgraph") and self.kind == _ID
                inner = scope.subgraphs.setdefault(self.name(), _Scope()) if named else _Scope()
                if self.kind == "{":
                    yield from self.block(inner, defaults, depth + 1)
                chain.append(list(inner.members))
            else:
                first = self.name()
                if not chain and self.accept("="):  # a setting of the graph
                    self.name()
                    return
                chain.append(list(self.nodes(first, defaults["node"])))
            scope.members.update(dict.fromkeys(chain[-1]))
        settings = self.settings()
        if len(chain) == 1 and of_nodes:  # Graphviz ignores the settings after a lone subgraph
            for node in chain[0]:
                _put(self.draft.node_values, self.draft.nodes[node], settings)
        for sources, targets in pairwise(chain):
            limits.check_size(0, len(self.draft.arrows) + len(sources) * len(targets))
            for number, (source, target) in enumerate(product(sources, targets), start=1):
                self.edge(source, target, defaults["edge"], settings)
                if number % 1000 == 0:  # two subgraphs can make many edges
                    yield self.progress()

    def edge(self, source: str, target: str, defaults: Settings, settings: Settings) -> None:
        """In a strict graph, or with the same key, an edge that comes again is the same edge."""
        draft = self.draft
        if self.is_strict or "key" in settings:
            key = "" if self.is_strict else settings["key"]
            is_ordered = draft.directed or source <= target
            name = (source, target, key) if is_ordered else (target, source, key)
            row = self.edge_rows.setdefault(name, len(draft.arrows))
            if row < len(draft.arrows):
                _put(draft.edge_values, row, settings)
                return
        _put(draft.edge_values, draft.add_edge(source, target, draft.directed), defaults | settings)

    def nodes(self, node: str, defaults: Settings) -> Iterator[str]:
        while True:
            if node not in self.draft.nodes:
                _put(self.draft.node_values, self.draft.add_node(node), defaults)
            while self.accept(":"):  # a port is a place on the node
                self.name()
            yield node
            if not self.accept(","):
                return
            node = self.name()

    def settings(self) -> Settings:
        settings = {}
        while self.accept("["):
            while not self.accept("]"):
                name = self.name()
                settings[name] = self.name() if self.accept("=") else "true"
                self.accept(",", ";")
        return settings

    def progress(self) -> Progress:
        self.next_report = self.place + 2**14
        return Progress("Reading nodes and edges", self.place / len(self.text))


def _put(values: DraftValues, row: int, settings: Settings) -> None:
    for name, value in settings.items():
        values.put(row, name, "" if value == r"\N" else value)  # \N stands for the node's id
