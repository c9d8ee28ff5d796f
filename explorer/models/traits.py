"""What a model's layers can and cannot do. Views ask these, and never a model's name."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

type Heard = Mapping[Hashable, float]  # how many of each kind of neighbor, or their total weight
# From a node's own kind, its neighbors, and whether it has a self-loop.
type Summary = Callable[[Hashable, Heard, bool], object]


@dataclass(frozen=True)
class Aggregation:
    keeps: Summary  # all that a layer can keep: nodes for which it is equal get the same vector
    blind_spot: str = "Both bring the same multiset into this layer."
    averages: Summary | None = None  # with attention: the vectors that are averaged


def _proportions(heard: Heard) -> Heard:
    total = sum(map(abs, heard.values()))
    return {kind: round(amount / total, 7) for kind, amount in heard.items()}


def _with_self(own: Hashable, heard: Heard) -> Heard:
    return {**heard, own: heard.get(own, 0) + 1}


def _proportions_with_self(own: Hashable, heard: Heard, has_loop: bool) -> Heard:
    return _proportions(heard if has_loop else _with_self(own, heard))


MULTISET = Aggregation(lambda own, heard, _: (own, heard))
SUM_WITH_SELF = Aggregation(
    lambda own, heard, _: _with_self(own, heard),
    "With ε = 0, a node's own vector is added like any neighbor's, and the totals are the same. "
    "Another ε would set it apart.",
)
MEAN = Aggregation(
    lambda own, heard, _: (own, _proportions(heard)),
    "A mean keeps only the proportions, and those are the same. A sum would count.",
)
MAX = Aggregation(
    lambda own, heard, _: (own, set(heard)),
    "A max keeps only which values occur, and those are the same. A sum would count.",
)
ATTENTION = Aggregation(
    lambda own, heard, has_loop: (own, _proportions_with_self(own, heard, has_loop)),
    "Attention takes a weighted mean over a node and its neighbors. That keeps only the "
    "proportions, and those are the same.",
    averages=_proportions_with_self,
)
NOTHING = Aggregation(lambda own, *_: own, "An MLP never looks at the neighbors.")
UNKNOWN = Aggregation(lambda *_: object())  # only a trial with other weights can tell


@dataclass(frozen=True)
class Traits:
    aggregation: Aggregation = UNKNOWN
    uses_edges: bool = True
    weighs_edges: bool = False  # an edge's weight multiplies its message
    reads_edge_vectors: bool = False  # labels and other edge attributes, as numbers
    has_attention: bool = False
    adds_self_loops: bool = False  # a node hears itself once, with a self-loop or without
    reads_degrees: bool = False  # those of its neighbors, which lie one hop further out
    reads_in_order: bool = False  # in an order drawn by chance, so WL does not bound it
    can_sample: bool = False
    fan_out: int = 0  # how many neighbors a node draws in training; 0 for all
    is_known: bool = True  # its code is ours. Of any other model, no bound can be claimed
    is_live: bool = True  # it can compute something new, unlike results that a project has kept

    def hops(self, depth: int) -> int:
        """How far away the nodes lie whose inputs reach a node in so many layers."""
        return depth if self.uses_edges else 0

    def wl_round(self, depth: int) -> int:
        """The round of WL that bounds what so many layers tell apart."""
        return depth + 1 if self.reads_degrees and depth > 0 else depth
