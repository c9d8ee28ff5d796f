"""The plain edge lists of networkx, `a b {'weight': 2}`, and of igraph (NCOL), `a b 2`."""

import ast
import re
from collections.abc import Iterator

import numpy as np

from explorer.errors import InputError
from explorer.files.draft import Draft
from explorer.files.text import each_line, quoted
from explorer.files.values import is_number, steps
from explorer.graph.columns import as_text, is_text, value_text
from explorer.graph.graph import WEIGHT, Graph
from explorer.graph.interchange import by_row
from explorer.work import Work

# A node may be a tuple, such as (0, 1) in a grid, and a tuple may hold others.
_OPENS_TUPLE = r"\((?:[^()\n,]*+|np\.\w++\([^()\n]*+\)),|\(\("
_TUPLE = rf"(?={_OPENS_TUPLE})\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*+\))*+\))*+\)"
_NODE = rf"{_TUPLE}|(?!{_OPENS_TUPLE}|\{{['}}])\S+?"
_EDGE = re.compile(rf"({_NODE})([ \t,])({_NODE})(?:\2(\{{.*\}})|\2([^{{}}]+))?")
_TUPLE_END = re.compile(rf'(?:[#%].*+\s++)*+(?:{_TUPLE}[ ,]\S|[^\s,;"]++ {_TUPLE}(?: |$))', re.M)
_NUMPY_NUMBER = re.compile(r"np\.\w+\(([^()]*)\)")
_NO_WORD = re.compile(r"[\s#\x00-\x1f\x7f]|^%|^//")


def has_dictionaries(text: str) -> bool:
    """Or tuples as nodes, which no separator would keep whole."""
    start = text[: 2**14]
    return bool(re.search(r"[ \t,]\{'.*\}[ \t]*$", start, re.M) or _TUPLE_END.match(start.lstrip()))


def read_networkx_edges(text: str, directed: bool) -> Work[Graph]:
    draft = Draft()

    def take(line: str) -> None:
        edge = _EDGE.fullmatch(line)
        if edge is None:
            raise InputError(f"expected two nodes and their values, found {quoted(line)}.")
        source, separator, target, dictionary, cells = edge.groups()
        row = draft.add_edge(source, target, directed)
        if cells:
            for column, cell in enumerate(cells.split(separator), start=3):
                is_weight = column == 3 and is_number(cell)
                draft.edge_values.put(row, WEIGHT if is_weight else f"column {column}", cell)
        elif dictionary and dictionary != "{}":
            for name, value in _dictionary(dictionary).items():
                draft.edge_values.put(row, str(name), value_text(value))

    yield from each_line(text, take)
    return (yield from draft.finish())


def _dictionary(text: str) -> dict[object, object]:
    plain = _NUMPY_NUMBER.sub(r"\1", text) if "np." in text else text
    try:
        return dict(ast.literal_eval(plain))
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError) as error:
        raise InputError(f"{quoted(text)} is not a dictionary of plain values.") from error


def write_networkx_edges(graph: Graph) -> Iterator[str]:
    """Without edge attributes it is bare pairs, which igraph reads too."""
    for step, pairs in _pairs(graph):
        columns = {name: column[step] for name, column in graph.edge_attributes.items()}
        for pair, values in zip(pairs, by_row(columns, len(pairs)), strict=True):
            items = ", ".join(f"{_literal(name)}: {_literal(v)}" for name, v in values.items())
            yield f"{pair} {{{items}}}\n" if columns else f"{pair}\n"


def write_ncol(graph: Graph) -> Iterator[str]:
    weights = graph.edge_attributes.get(WEIGHT)
    for step, pairs in _pairs(graph):
        if weights is None or is_text(weights):
            yield "".join(f"{pair}\n" for pair in pairs)
        else:  # igraph would take a missing weight for 0
            texts = as_text(np.where(np.isnan(weights[step]), 1, weights[step])).tolist()
            yield "".join(f"{pair} {text}\n" for pair, text in zip(pairs, texts, strict=True))


def _pairs(graph: Graph) -> Iterator[tuple[slice, list[str]]]:
    """Some edges at a time, and their ends as words. Neither format has a way to quote."""
    for step in steps(graph.edge_count, 2**10):
        sources, targets = graph.ids[graph.edges[step].T].tolist()
        if (unfit := next(filter(_NO_WORD.search, sources + targets), None)) is not None:
            raise InputError(
                f"the id {quoted(unfit)} holds a space or a comment mark, which this format "
                "cannot store. Export as .csv or .graphml."
            )
        yield step, [f"{source} {target}" for source, target in zip(sources, targets, strict=True)]


def _literal(value: object) -> str:
    """networkx cuts a line at '#' and squeezes its spaces before it reads the dictionary."""
    if not isinstance(value, str):
        return repr(value).replace("inf", "1e999")
    inner = value.encode("unicode_escape").decode().replace("'", r"\'")
    return "'" + inner.replace("#", r"\x23").replace("  ", r" \x20") + "'"
