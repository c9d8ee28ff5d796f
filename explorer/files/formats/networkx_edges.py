"""The edge list that networkx writes by default: `a b {'weight': 2}`."""

import ast
import re

from explorer.errors import InputError
from explorer.files.draft import Draft
from explorer.files.text import each_line, quoted
from explorer.graph.columns import value_text
from explorer.graph.graph import Graph
from explorer.work import Work

_EDGE = re.compile(r"(\(.*?\)|\S+?)[ \t,](\(.*?\)|\S+?)(?:[ \t,](\{.*\}))?")
_NUMPY_NUMBER = re.compile(r"np\.\w+\(([^()]*)\)")


def has_dictionaries(text: str) -> bool:
    return re.search(r"[ \t,]\{'.*\}[ \t]*$", text[: 2**14], re.MULTILINE) is not None or (
        text[:1] == "(" and ") (" in text[:100]
    )


def read_networkx_edges(text: str, directed: bool) -> Work[Graph]:
    draft = Draft()

    def take(line: str) -> None:
        edge = _EDGE.fullmatch(line)
        if edge is None:
            raise InputError(f"expected two nodes and their values, found {quoted(line)}.")
        row = draft.add_edge(edge[1], edge[2], directed)
        try:
            values = dict(ast.literal_eval(_NUMPY_NUMBER.sub(r"\1", edge[3] or "{}")))
        except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError) as error:
            raise InputError(f"{quoted(edge[3])} is not a dictionary of plain values.") from error
        for name, value in values.items():
            draft.edge_values.put(row, str(name), value_text(value))

    yield from each_line(text, take)
    return (yield from draft.finish())
