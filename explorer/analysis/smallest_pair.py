"""The smallest pair of graphs that fools a test or a model, by trying all of them in order."""

from dataclasses import dataclass, replace
from math import inf
from typing import Literal

import numpy as np

from explorer.analysis.equality import equal_rows
from explorer.analysis.methods import GivenModel, Judgment, LadderTest, Method, ReadyModel
from explorer.analysis.pair_story import least_depth
from explorer.analysis.power import failures
from explorer.analysis.separation import try_model
from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.blind_spots import KIND
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT
from explorer.graph.graph import Graph
from explorer.graph.small_graphs import MOST_NODES, all_graphs
from explorer.inputs.structure import joined_inputs, split_inputs
from explorer.models.model import Model
from explorer.runs.untrained import untrained_run
from explorer.wl.batch import GraphBatch, pairs_within
from explorer.wl.comparison import retold
from explorer.wl.labels import combined
from explorer.wl.starts import STARTS
from explorer.wording import counted
from explorer.work import Work

type Cause = Literal["test", "wl", "layer", "depth", "weights", "unknown", "false alarm", "none"]
type Pair = tuple[Graph, Graph]
_SAMPLE = 5000  # nodes, among which two are sought that a model reads differently
_REDRAWS = 3
TWO_KINDS = Graph.from_edges(
    [(0, 1)], node_attributes={KIND: ["a", "b"]}, name="Without like=, a graph"
)


@dataclass(frozen=True, eq=False, repr=False)
class SmallestPair:
    pair: Pair | None
    cause: Cause  # of its being fooled; or of there being no pair
    searched_nodes: int  # all graphs of up to so many nodes were tried
    searched_graphs: int
    sentence: str
    inputs: str | tuple[str, ...] = "constant"  # that show it in a model with random weights

    @property
    def headline(self) -> str:
        if self.pair is not None:
            return f"Fooled by two graphs of {counted(self.pair[0].node_count, 'node')}"
        return "A false alarm" if self.cause == "false alarm" else "No pair found"

    def __repr__(self) -> str:
        return f"<SmallestPair: {self.headline}>"


def find_smallest_pair(
    method: Method, labeled: bool = False, like: Graph | None = None, most_nodes: int = MOST_NODES
) -> Work[SmallestPair]:
    """By nodes, then edges. For a model, a pair that WL separates comes before one that fools both.

    A given model gets the inputs of `like`'s commonest node, or with `labeled` of its two
    commonest, and the values of its first edge.
    """
    if not 1 <= most_nodes <= MOST_NODES:
        raise InputError(f"The search goes through graphs of 1 to {MOST_NODES} nodes.")
    asked = labeled
    method, samples = _for_small_graphs(method, labeled), None
    if isinstance(method, GivenModel):
        like = like if like is not None and like.node_count else TWO_KINDS
        samples = yield from _samples(method, method.model.readable(like))
        labeled = labeled and samples.node_count > 1
    unread = (
        ", without labels: the data has no two nodes that the model reads differently"
        if asked and not labeled
        else ""
    )
    inputs = method.inputs if isinstance(method, ReadyModel) else (KIND,) if labeled else "constant"
    tried, fools_wl = 0, None
    for nodes in range(1, most_nodes + 1):
        collection = _dressed(*all_graphs(nodes, labeled), samples, labeled)
        told = {"message": f"Trying all graphs of {counted(nodes, 'node')}", "fraction": None}
        found = yield from retold(method.judge(collection), **told)
        tried += len(collection)
        extent = (
            f"Tried {'all ' if tried > 1 else ''}{counted(tried, 'graph')} of up to "
            f"{counted(nodes, 'node')}{', with two node labels' if labeled else ''}{unread}."
        )
        graphs, each = GraphBatch.of(collection, found.colors), np.arange(len(collection))
        classes = each if found.model is None else (yield from graphs.wl_classes())
        if (pair := _first_pair(collection, graphs, found.keys, classes)) is not None:
            count = pairs_within(found.keys) - pairs_within(combined(found.keys, classes))
            cause, why = yield from _cause(found, pair, count)
            return SmallestPair(pair, cause, nodes, tried, f"{why} {extent}", inputs)
        if not found.steady.all():
            why = (
                f"{found.title} tells a graph from its own shuffled copy, so what else it tells "
                f"apart says nothing. {found.reason}"
            )
            return SmallestPair(None, "false alarm", nodes, tried, f"{why} {extent}")
        fools_wl = fools_wl or _first_pair(collection, graphs, found.keys, each)
    if fools_wl is None:
        sentence = f"{found.title}, {found.about}, separates every pair. {extent}"
        return SmallestPair(None, "none", nodes, tried, sentence)
    why = f"{found.title} separates every pair that WL does. This is the smallest that fools both."
    return SmallestPair(fools_wl, "wl", nodes, tried, f"{why} {extent}", inputs)


def _for_small_graphs(method: Method, labeled: bool) -> Method:
    """These graphs have no attributes but their label. With so many, one copy each is enough."""
    if isinstance(method, LadderTest):
        made = method.start if method.start in STARTS else None
        if made and labeled:
            raise InputError(f"The search starts from the two labels or from '{made}', not both.")
        return LadderTest(method.name, KIND if labeled else made)
    if isinstance(method, GivenModel):
        return replace(method, copies=1)
    own, added = split_inputs(method.inputs)
    if own != "random":
        own = (KIND,) if labeled else "degree" if own == "degree" else None
    inputs = joined_inputs(own, added) if added else own or "constant"
    return replace(method, inputs=inputs, edges=(), copies=1)


def _samples(method: GivenModel, like: Graph) -> Work[Graph]:
    """One or two nodes that the model reads differently, and the first edge, if there is one."""
    no_edges, some = np.empty((0, 2), np.int32), np.arange(min(like.node_count, _SAMPLE))
    trace = yield from method.model.apply(like.part(some, some[:0], no_edges), method.epoch)
    rows = equal_rows(trace.embeddings.matrices[0])
    _, firsts, counts = np.unique(rows, return_index=True, return_counts=True)
    nodes = firsts[np.argsort(-counts, kind="stable")[:2]]
    edge = np.arange(min(like.edge_count, 1))
    return replace(like, positions=None).part(nodes, edge, np.zeros((len(edge), 2), np.int32))


def _dressed(bare: Collection, labels: Ints, samples: Graph | None, labeled: bool) -> Collection:
    union = bare.union
    if samples is not None:
        if not samples.edge_count:
            samples = replace(samples, edge_attributes={})
        copied = samples.part(labels, np.zeros(union.edge_count, np.int64), union.edges)
        named = copied.name_attribute
        columns = {key: column for key, column in copied.node_attributes.items() if key != named}
        union = replace(
            union,
            node_attributes=columns,
            edge_attributes=copied.edge_attributes,
            features=copied.features,
            value_names=copied.value_names,
        )
    elif labeled:
        union = replace(union, node_attributes={KIND: np.array(["a", "b"], TEXT)[labels]})
    return replace(bare, union=union)


def _first_pair(
    collection: Collection, graphs: GraphBatch, keys: Ints, classes: Ints
) -> Pair | None:
    """The smallest with one key and two classes."""
    if (failure := next(failures(graphs, keys, classes), None)) is None:
        return None
    first, second = collection[failure.first], collection[failure.second]
    return replace(first, name="First graph"), replace(second, name="Second graph")


def _cause(found: Judgment, pair: Pair, count: int) -> Work[tuple[Cause, str]]:
    if (model := found.model) is None:
        return "test", (
            f"These graphs differ, and {found.title}, {found.about}, does not see it. It fails on "
            f"{counted(count, 'pair')} with so many nodes."
        )
    merges = f"{found.title} merges this pair, and WL separates it."
    trial = yield from try_model(*pair, model, found.epoch)
    needed = yield from least_depth(trial)
    if needed == inf:
        return "layer", (
            f"{merges} That is a blind spot of the layer: its aggregation loses the difference, "
            "with any weights and depth."
        )
    is_too_early = model.traits.wl_round(model.depth) < (trial.wl_round or 0)
    if model.traits.is_known and (needed > model.depth or is_too_early):
        layers = counted(model.depth, "layer")
        return "depth", f"{merges} It is too shallow: no weights could do it in {layers}."
    if model.blueprint is None:
        return "unknown", f"{merges} Without other weights to try, the cause stays open."
    if (yield from _other_weights_separate(model, pair)):
        return "weights", (
            f"{merges} That is bad luck with the weights: the same layer with others, and a "
            "smooth activation, separates it."
        )
    return "unknown", (
        f"{merges} So did {_REDRAWS} other draws of weights, which points to the layer and does "
        "not prove it."
    )


def _other_weights_separate(model: Model, pair: Pair) -> Work[bool]:
    assert model.blueprint is not None
    settings, inputs, edges = model.blueprint
    for seed in range(settings.seed + 1, settings.seed + 1 + _REDRAWS):
        redrawn = replace(settings, activation="tanh", width=max(settings.width, 32), seed=seed)
        other = untrained_run(Collection.of(pair), redrawn, inputs, edges=edges)
        if (yield from try_model(*pair, other)).first_depth is not None:
            return True
    return False
