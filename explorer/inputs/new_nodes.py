"""Give a newly drawn node features, typed or copied, so that a trained model can embed it."""

import re
from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import Floats, dense
from explorer.errors import InputError
from explorer.graph.edits import Edit
from explorer.graph.graph import Graph
from explorer.wording import counted


@dataclass(frozen=True, eq=False)
class SetFeatures:
    """An edit that replaces one node's features."""

    node: int
    values: Floats

    def apply(self, graph: Graph) -> tuple[Graph, Edit]:
        from scipy import sparse

        undo = SetFeatures(self.node, node_features(graph, self.node))
        old, row = graph.features, self.values.astype(np.float32)[None]
        assert old is not None
        above, below = old[: self.node], old[self.node + 1 :]
        if isinstance(old, np.ndarray):
            features = np.vstack([above, row, below])
        else:
            features = sparse.vstack([above, sparse.csr_array(row), below], format="csr")
        return replace(graph, features=features), undo


def node_features(graph: Graph, node: int) -> Floats:
    if graph.features is None:
        raise InputError(f"{graph.name} has no features.")
    return dense(graph.features[[node]])[0]


def with_constant_features(graph: Graph, width: int) -> Graph:
    """All 1, unless the graph has features."""
    if graph.features is not None:
        return graph
    return replace(graph, features=np.ones((graph.node_count, width), dtype=np.float32))


def features_text(values: Floats) -> str:
    """'0.5, 2, 1'; or where most are zero, the others as 'index: value'."""
    texts = {index: str(values[index]).removesuffix(".0") for index in range(len(values))}
    used = np.flatnonzero(values).tolist()
    if 4 * len(used) < len(values):
        return ", ".join(f"{index}: {texts[index]}" for index in used)
    return ", ".join(texts.values())


def feature_words(text: str) -> list[str]:
    """The entries of a typed vector, which may stand in brackets: '[2, 3]', '(2, -1)'."""
    text = re.sub(r"\s*:\s*", ":", text.replace("−", "-"))
    return re.findall(r"[^\s,;()\[\]{}]+", text)


def parse_features(text: str, width: int) -> Floats:
    """Read either form of `features_text`. No text gives all zeros."""
    words = feature_words(text)
    if words and ":" not in text:
        if len(words) != width:
            raise InputError(
                f"The graph has {counted(width, 'feature')}, not {len(words):,}. Give them all, "
                "or only some as 'index: value'."
            )
        words = [f"{index}:{word}" for index, word in enumerate(words)]
    values = np.zeros(width, np.float32)
    for word in words:
        index, _, value = word.partition(":")
        if not (index.isdecimal() and int(index) < width):
            raise InputError(f"There is no feature '{index}': they go from 0 to {width - 1:,}.")
        try:
            with np.errstate(over="raise"):
                values[int(index)] = float(value)
        except ValueError, FloatingPointError:
            raise InputError(f"Feature {index} cannot be '{value}'. Give a number.") from None
    return values
