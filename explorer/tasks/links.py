"""Tell pairs of nodes that are linked from pairs that are not."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np

from explorer.arrays import Array, Bools, Floats, Ints, Tensor, sigmoid
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT
from explorer.graph.graph import Graph
from explorer.graph.roles import PART_NAMES, TEST, TRAIN
from explorer.graph.structure import Structure
from explorer.stored import Entry, array, numbers_within, typed
from explorer.tasks.metrics import (
    AVERAGE_PRECISION,
    ROC_AUC,
    Metric,
    Scores,
    auc_error,
    ranking_scores,
)
from explorer.tasks.pairs import PairSet, adamic_adar, edge_parts, non_edges
from explorer.tasks.splits import SplitRules
from explorer.tasks.targets import NO_TARGET
from explorer.tasks.task import Objective, OutputsOf, Task, Tensors
from explorer.wording import counted

_MOST_TRAINING_MEASURED = 1000  # edges: enough for a curve
_PAIRS_AT_ONCE = 50_000
# A plain dot product learns less: it lets nodes with few edges shrink to nothing.
_SHARPNESS, _EVEN_COSINE = 5.0, 0.3
# A model is applied to one graph many times a second. None stands for the graph itself.
_message_graphs: WeakKeyDictionary[Structure, WeakKeyDictionary[Task, tuple[object, Graph | None]]]
_message_graphs = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Links(Task):
    """A pair's logit rises with the cosine between its nodes' embeddings.

    The nodes have no labels. The examples are `pairs`: every edge but the self-loops, and for
    each part as many pairs that are no edge. Those that validate and test carry no messages.
    """

    name = "links"
    title = "Missing links"
    has_labels = False
    predicts_links = True
    metrics = ROC_AUC, AVERAGE_PRECISION
    defaults = {"weight_decay": 0.0, "epochs": 100}
    unused_settings = "balance", "split", "labels_per_class"
    baseline_title = "Adamic-Adar, from common neighbors alone,"
    baseline_short = "Adamic-Adar"

    ids: Array = field(kw_only=True)  # of the nodes, by which the pairs are found after an edit
    directed: bool = field(kw_only=True)
    pairs: Ints = field(kw_only=True)  # (k, 2)
    linked: Bools = field(kw_only=True)  # which pairs are edges
    pair_parts: Ints = field(kw_only=True)

    @classmethod
    def targets(cls, data: Graph | Collection) -> list[str]:
        return [] if isinstance(data, Collection) else [NO_TARGET]

    @classmethod
    def for_data(cls, data: Graph | Collection, target: str, rules: SplitRules) -> Self:
        if isinstance(data, Collection):
            raise InputError(
                f"Links are predicted within one graph, and {data.name} is a collection. Pick one "
                "of its graphs, as with #0 after its name."
            )
        edges, random = np.delete(data.edges, data.structure.loops, 0), rules.random()
        if not len(edges):
            raise InputError(f"Predicting links needs edges, and {data.name} links no two nodes.")
        parts = edge_parts(edges, random)
        wanted = np.bincount(parts, minlength=len(PART_NAMES))
        wanted[TRAIN] = min(wanted[TRAIN], _MOST_TRAINING_MEASURED)
        gaps = non_edges(data.structure, int(wanted.sum()), random)
        if len(gaps) < np.count_nonzero(wanted):
            raise InputError(f"{data.name} has too few unlinked pairs of nodes to learn from.")
        if len(gaps) < wanted.sum():  # one for each part, and the rest in proportion
            spare = len(gaps) - np.count_nonzero(wanted)
            wanted = np.sign(wanted) + wanted * spare // wanted.sum()
        return cls(
            NO_TARGET,
            np.full(data.node_count, -1),
            np.full(data.node_count, TRAIN),
            ids=data.ids,
            directed=data.directed,
            pairs=np.vstack([edges, gaps[: wanted.sum()]]).astype(np.int32),
            linked=np.arange(len(edges) + wanted.sum()) < len(edges),
            pair_parts=np.r_[parts, np.repeat(list(PART_NAMES), wanted)].astype(np.int8),
        )

    def objective(self, graph: Graph, tensors: Tensors, seed: int) -> Objective:
        return _EdgesAgainstGaps(self, tensors, seed)

    def message_graph(self, graph: Graph) -> Graph:
        """Without the held-out edges, which are known by their ends' ids."""
        made = _message_graphs.setdefault(graph.structure, WeakKeyDictionary())
        content, kept = made.get(self, (None, None))
        if content is not graph.content:
            hidden = self.held_out(graph)
            kept = graph.keeping_edges(np.flatnonzero(~hidden)) if hidden.any() else None
            made[self] = graph.content, kept
        return graph if kept is None else kept

    def held_out(self, graph: Graph) -> Bools:
        """Which of the graph's edges validate or test."""
        if not self.recognizes(graph):
            return np.zeros(graph.edge_count, dtype=bool)
        hidden = self._found_in(graph, self.linked & (self.pair_parts != TRAIN))
        return PairSet(hidden, directed=False).has(graph.edges)

    def recognizes(self, graph: Graph) -> bool:
        """Whether this is the task's graph, perhaps edited, and not another with the same ids."""
        edges = self._found_in(graph, self.linked)
        shared = PairSet(edges, self.directed and graph.directed).has(graph.edges).sum()
        return bool(2 * shared > min(len(edges), graph.edge_count))

    def _found_in(self, graph: Graph, chosen: Bools) -> Ints:
        pairs = self.numbers_in(graph)[self.pairs[chosen]]
        return pairs[(pairs >= 0).all(axis=1)]

    def numbers_in(self, graph: Graph) -> Ints:
        """Each of the task's nodes' number in this graph, or -1."""
        if np.array_equal(self.ids, graph.ids):
            return np.arange(graph.node_count)
        number_of = {node_id: number for number, node_id in enumerate(graph.ids.tolist())}
        return np.array([number_of.get(node_id, -1) for node_id in self.ids.tolist()])

    def edges_of(self, part: int) -> Ints:
        return self.pairs[self.linked & (self.pair_parts == part)]

    def ends(self, embeddings: Tensor) -> tuple[Tensor, Tensor]:
        """Each node's unit vector as a source and as a target, in numpy or torch.

        An arrow's score must depend on its direction, so in a directed graph they are the two
        halves of the embedding.
        """
        if not self.directed:
            return (_unit(embeddings),) * 2
        half = -(-embeddings.shape[1] // 2)
        return _unit(embeddings[:, :half]), _unit(embeddings[:, -half:])

    def pair_logits(self, embeddings: Floats, pairs: Ints) -> Floats:
        sources, targets = self.ends(embeddings)
        pieces = np.array_split(pairs, 1 + len(pairs) // _PAIRS_AT_ONCE)
        rows = ((sources.take(p[:, 0], axis=0), targets.take(p[:, 1], axis=0)) for p in pieces)
        return np.concatenate([_logits(*each) for each in rows])

    def example_outputs(self, rows: Floats) -> Floats:
        return _logits(self.ends(rows[:, 0])[0], self.ends(rows[:, 1])[1])[:, None]

    def predict(self, outputs: Floats) -> Ints:
        return (outputs[:, 0] > 0).astype(np.int64)

    def answer_scores(self, outputs: Floats, answer: float, against: float | None = None) -> Floats:
        return outputs[:, 0] if answer else -outputs[:, 0]

    def describe(self, outputs: Floats, most: int = 1) -> str:
        return f"{super().describe(outputs)} ({sigmoid(np.abs(outputs))[0]:.0%})"

    def prediction_columns(self, outputs: Floats) -> dict[str, Array]:
        return {"score": sigmoid(outputs[:, 0])}

    def label_text(self, label: float) -> str:
        return "linked" if label else "not linked"

    @cached_property
    def baseline(self) -> Scores:
        tested = self.pair_parts == TEST
        training = Structure(len(self.ids), self.edges_of(TRAIN), self.directed)
        return ranking_scores(self.linked[tested], adamic_adar(training, self.pairs[tested]))

    def test_scores(self, outputs: Floats) -> Scores:
        tested = self.pair_parts == TEST
        return ranking_scores(self.linked[tested], self.pair_logits(outputs, self.pairs[tested]))

    def luck(self, metric: Metric) -> float:
        return 2 * auc_error(*np.bincount(self.linked[self.pair_parts == TEST]).tolist())

    def shortfall(self, metric: Metric, score: float, baseline: float, test_sets: int = 1) -> str:
        """Where linked nodes share no neighbors, Adamic-Adar is worse than chance."""
        said = super().shortfall(metric, score, baseline, test_sets)
        if said or score > 0.5 + self.luck(metric):
            return said
        return "But allowing for luck, the model may be no better than guessing, which gets 0.5."

    @cached_property
    def split_sizes(self) -> tuple[int, ...]:
        """In edges."""
        return tuple(np.bincount(self.pair_parts[self.linked], minlength=len(PART_NAMES)).tolist())

    @property
    def noun(self) -> str:
        return "edge"

    @property
    def goal(self) -> str:
        return "links"

    def summary(self) -> str:
        train, validation, test = self.split_sizes
        training = f"Training on {counted(train, 'edge')}"
        if not test:
            return f"{training}. {self.why_no_test}"
        return (
            f"{training}. Hidden from the model: {validation:,} to validate and {test:,} to test, "
            "each set against pairs that are no edge."
        )

    @property
    def why_no_test(self) -> str:
        return "There are too few edges to hold any back, so there is no test score."

    @classmethod
    def from_entry(cls, entry: Entry) -> Self:
        ids = array(entry, "ids", TEXT, None)
        pairs = numbers_within(entry, "pairs", range(len(ids)), np.int32, None, 2)
        return cls(
            NO_TARGET,
            np.full(len(ids), -1),
            np.full(len(ids), TRAIN),
            ids=ids,
            directed=typed(entry, "directed", bool),
            pairs=pairs,
            linked=array(entry, "linked", bool, len(pairs)),
            pair_parts=numbers_within(entry, "pair_parts", range(TEST + 1), np.int8, len(pairs)),
        )


def _unit(rows: Tensor) -> Tensor:
    return rows / ((rows * rows).sum(1)[:, None] + 1e-12) ** 0.5


def _logits(sources: Tensor, targets: Tensor) -> Tensor:
    return _SHARPNESS * ((sources * targets).sum(1) - _EVEN_COSINE)


class _EdgesAgainstGaps:
    """-log sigmoid(logit) of each training edge, and -log sigmoid(-logit) of as many random pairs.

    The random pairs are new at each step. They avoid the training edges only: to avoid the
    held-out ones too would tell the model where those are.
    """

    def __init__(self, task: Links, tensors: Tensors, seed: int) -> None:
        self._task, self._tensors, self._edges = task, tensors, task.edges_of(TRAIN)
        self._known = PairSet(self._edges, task.directed)
        self.examples: Ints = np.arange(len(self._edges))
        # Of the edges that train, a sample is measured.
        shown = np.flatnonzero(task.linked & (task.pair_parts == TRAIN))
        skipped = np.random.default_rng(seed).permutation(shown)[_MOST_TRAINING_MEASURED:]
        self._measured = np.delete(np.arange(len(task.pairs)), skipped)

    def loss(self, batch: Ints, outputs_of: OutputsOf, random: np.random.Generator) -> Tensor:
        count, tensors = len(self._task.ids), self._tensors
        gaps = self._known.unlinked(random.integers(count, size=(len(batch), 2)))
        pairs = np.vstack([self._edges[batch], gaps])
        is_end = np.zeros(count, dtype=bool)
        is_end[pairs] = True
        z, row_of = outputs_of(np.flatnonzero(is_end)), is_end.cumsum() - 1
        sources, targets = (
            vectors.index_select(0, tensors.ints(row_of[nodes]))
            for vectors, nodes in zip(self._task.ends(z), pairs.T, strict=True)
        )
        logits = _logits(sources, targets)
        signs = np.repeat(np.array([-1, 1], np.float32), [len(batch), len(gaps)])
        return (logits * tensors.floats(signs)).logaddexp(logits.new_zeros(())).mean()

    def measure(self, outputs: Tensor) -> tuple[Floats, list[Scores]]:
        task, measured = self._task, self._measured
        all_logits = task.pair_logits(outputs.numpy(force=True), task.pairs[measured])
        loss, scores = np.full(len(PART_NAMES), np.nan), []
        for part in PART_NAMES:
            chosen = task.pair_parts[measured] == part
            logits, linked = all_logits[chosen], task.linked[measured[chosen]]
            if len(logits):
                loss[part] = np.logaddexp(0, np.where(linked, -logits, logits)).mean()
            scores.append(ranking_scores(linked, logits))
        return loss, scores
