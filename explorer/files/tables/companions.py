"""Which of the files beside an edge table belong to it, by their names without suffixes."""

import re
from collections.abc import Iterable

from explorer.files.tables.rows import names_edges, names_nodes, without_role

_LABELS = re.compile(
    r"(?<![a-z])(labels?|targets?|class(es)?|categor(y|ies)|groups?|communit(y|ies))(?![a-z])"
)
_GENERIC = re.compile(r"(?<![a-z])(graph|network|data|adj(acency|list)?|list)(?![a-z])")


def names_labels(name: str) -> bool:
    """Of nodes: not `edge_labels`, `graph_labels` or `source_target`."""
    words = _words(name)
    is_of_others = re.search(r"edge|link|source|(?<![a-z])graph.label", words)
    return _LABELS.search(words) is not None and not is_of_others


def node_table_among(names: Iterable[str]) -> str | None:
    """The one that is called nodes, or else the one that is called labels."""
    names = list(names)
    for fits in (names_nodes, names_labels):
        if found := list(filter(fits, names)):
            return found[0] if len(found) == 1 else None
    return None


def describes_nodes(name: str) -> bool:
    return names_nodes(name) or names_labels(name)


def belongs_with(nodes: str, edges: str) -> bool:
    """As `labels` does with any edges, and `email-department-labels` with `email`."""
    if not describes_nodes(nodes) or describes_nodes(edges):
        return False
    own, other = _subject(nodes), _subject(edges)
    if not names_labels(nodes):
        return own == other or (not own and not names_edges(edges))
    return not own or own == other or (bool(other) and f"{own} ".startswith(f"{other} "))


def is_pair(nodes: str, edges: str) -> bool:
    """Surer than `belongs_with`: a bare `labels` in a folder of many graphs is no pair."""
    return belongs_with(nodes, edges) and bool(_subject(nodes)) == bool(_subject(edges))


def _words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()


def _subject(name: str) -> str:
    rest = _GENERIC.sub("", without_role(_LABELS.sub("", _words(name))))
    return " ".join(re.findall(r"[^\W_]+", rest))
