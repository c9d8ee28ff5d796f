"""The phases in which a layer, or a round of WL, is taught."""

from collections.abc import Mapping
from typing import NamedTuple

from explorer.arrays import Floats, Ints

TRAVEL, WEIGH, GATHER, JOIN, TRANSFORM = "travel", "weigh", "gather", "join", "transform"
OWN = "own"  # in a Flow, what a node adds of its own when it joins
MOST_ENTRIES = 8  # of a vector that a Flow keeps


class Phase(NamedTuple):
    """The last phase's term is the whole equation, and holds the term of every other."""

    name: str
    term: str
    about: str  # completes "Layer 1: ..."
    value: str = ""  # the name under which the layer gives its probe the phase's result
    own: str = ""  # likewise, of what the node itself brings to it


class Flow(NamedTuple):
    """What all nodes hold in each phase of one layer, from a forward pass."""

    senders: Ints  # of each message, by receiver
    receivers: Ints
    # By phase. TRAVEL has a row for each message, and WEIGH a number; the others, a row per node.
    values: Mapping[str, Floats]


def travel(term: str, value: str) -> Phase:
    return Phase(TRAVEL, term, f"{term} travels along the edges", value)


def by_edge_weight(sent: Phase) -> Phase:
    return Phase(WEIGH, f"w(u, v) {sent.term}", "each counts as its edge weighs", "edge weights")


def gather(how: str, heard: Phase, value: str = "aggregated") -> Phase:
    """`how` is "sum", "mean", "max" or "LSTM"."""
    term = f"Σ {heard.term}" if how == "sum" else f"{how}{{ {heard.term} }}"
    if how == "mean" and heard.name == WEIGH:
        term = f"Σ {heard.term} / Σ |w|"
    about = "an LSTM reads them" if how == "LSTM" else f"they gather into a {how}"
    return Phase(GATHER, term, about, value)


def transform(term: str) -> Phase:
    return Phase(TRANSFORM, term, "the result is the new vector")
