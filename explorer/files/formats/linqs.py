"""The LINQS layout (Sen et al., 2008): NAME.cites holds "cited citing", NAME.content the papers."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.files.draft import Draft
from explorer.files.lines import each_line_of
from explorer.files.members import Member
from explorer.files.values import as_features
from explorer.graph.graph import TARGET, Graph
from explorer.work import Work

PARTS = (".cites", ".content")


def read_linqs(parts: Mapping[str, Member]) -> Work[Graph]:
    from scipy import sparse

    draft = Draft()
    rows: list[Floats] = []

    def paper(line: str) -> None:
        node, *words = line.split()
        if not words or (rows and len(words) - 1 != len(rows[0])):
            raise InputError("expected an id, as many features as the first line has, and a class.")
        draft.node_values.put(draft.add_node(node), TARGET, words.pop())
        try:
            rows.append(as_features(np.array(words, dtype=float)))
        except ValueError as error:
            raise InputError("a feature is not a number.") from error

    def citation(line: str) -> None:
        if len(words := line.split()) != 2:
            raise InputError("expected the cited paper and the citing one.")
        draft.add_edge(words[1], words[0], directed=False)

    yield from each_line_of(parts[".content"], paper)
    yield from each_line_of(parts[".cites"], citation)
    graph = yield from draft.finish()
    if not rows or not len(rows[0]):
        return graph
    features = sparse.csr_array(np.array(rows))
    features.resize(graph.node_count, features.shape[1])  # a paper may be cited and not described
    return replace(graph, features=features)
