"""Apply a model to a graph many times over, each time with something else deleted.

One pass computes many trials, as disjoint copies of the receptive field. That is right only for
a local model, so it is first checked against the whole graph, which stands in where it fails.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.errors import InputError
from explorer.explaining.field import Field
from explorer.explaining.subject import Subject
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.models.intervention import ALL_ON, Intervention, copies
from explorer.models.model import Model, Predictor
from explorer.work import Progress, Work

ROUNDING = 1e-5  # of float32 outputs, as a share of the largest
_PASS_SIZE = 30_000  # nodes and arrows in one pass
_FEATURES_PER_NODE = 64  # so many written-out features weigh as much as a node
_MOST_EDGES_WITHOUT_REACH = 300  # measured for a model that may hear all of a large graph
_FURTHEST = 64  # hops
# What a model last gave on a whole graph: one node after another is checked against it.
_last_outputs: WeakKeyDictionary[Model, tuple[object, list[Floats]]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Trials:
    subject: Subject
    predictor: Predictor
    basis: Field  # what the model is applied to
    field: Field  # what is worth deleting: all of the basis, unless that is too much
    in_copies: bool = True

    @property
    def is_partial(self) -> bool:
        """Whether edges beyond the field may matter too."""
        return len(self.field.edges) < len(self.basis.edges)

    def outputs(
        self,
        interventions: Sequence[Intervention],
        message: str = "Deleting edges",
        preview: Callable[[Floats], object] | None = None,
    ) -> Work[Floats]:
        """The subject's outputs, a row for each intervention, which counts as the graph does.

        `preview` makes the partial result from the rows so far.
        """
        done: list[Floats] = []
        partial = None
        for start in range(0, len(interventions), self._per_pass):
            if start:
                # After 1, 2, 4, 8 ... passes: each one costs whoever shows it a new picture.
                if preview is not None and len(done).bit_count() == 1:
                    partial = preview(np.concatenate(done))
                count = f"{message}: {start:,} of {len(interventions):,}"
                yield Progress(count, start / len(interventions), partial)
            batch = [self._local(off) for off in interventions[start : start + self._per_pass]]
            done.append((yield from self._one_pass(batch)))
        return np.concatenate(done)

    def on_whole_graph(self) -> Trials:
        return replace(self, basis=Field.whole(self.subject.graph), in_copies=False)

    @cached_property
    def piece(self) -> Graph:
        return self.basis.piece(self.subject.graph)

    @cached_property
    def _per_pass(self) -> int:
        piece = self.piece
        width = piece.features.shape[1] if isinstance(piece.features, np.ndarray) else 0
        size = piece.node_count * (1 + width // _FEATURES_PER_NODE) + 2 * piece.edge_count
        return max(_PASS_SIZE // size, 1) if self.in_copies else 1

    @cached_property
    def _numbers(self) -> tuple[dict[int, int], dict[int, int]]:
        """Each node's and each edge's number in the piece."""
        nodes, edges = (
            {old: new for new, old in enumerate(kept.tolist())}
            for kept in (self.basis.nodes, self.basis.edges)
        )
        return nodes, edges

    def _local(self, off: Intervention) -> Intervention:
        """What lies outside the basis is gone already."""
        if self.piece is self.subject.graph:
            return off
        nodes, edges = self._numbers
        return Intervention(
            edges=tuple(edges[edge] for edge in off.edges if edge in edges),
            nodes=tuple(nodes[node] for node in off.nodes if node in nodes),
            inputs=off.inputs,
        )

    def _one_pass(self, batch: list[Intervention]) -> Work[Floats]:
        centers = self.basis.nodes.searchsorted(self.subject.centers)
        data: Graph | Collection
        if len(batch) == 1:  # as a plain graph, for which a model may have kept its preparations
            data, places = batch[0].apply(self.piece), batch[0].renumbered(centers)[None]
        else:
            data, all_places = copies(self.piece, batch)
            places = all_places[:, centers]
        return self.subject.outputs((yield from self.predictor(data)), places)


def trials_for(subject: Subject) -> Work[Trials]:
    """On the smallest field that gives what the whole graph does."""
    model, graph = subject.model, subject.graph
    everything = Field.whole(graph)
    whole = Trials(subject, model.predictor(subject.epoch), everything, everything, False)
    # Such a model draws its order for the graph as a whole, so that no copy would repeat it.
    if not model.traits.reads_in_order:
        # Without a known reach, a field might be right for this graph and wrong for its trials.
        checks = [ALL_ON] if model.reach(graph.directed) is not None else [ALL_ON, _thinning(graph)]
        rows = yield from _whole_outputs(whole, checks)
        expected = np.vstack([subject.outputs(each, subject.centers[None]) for each in rows])
        for field in _fields(subject):
            trials = replace(whole, basis=field, field=field, in_copies=True)
            if (yield from _reproduces(trials, checks, expected)):
                return _limited(trials)
    return _limited(whole)


def _whole_outputs(whole: Trials, checks: list[Intervention]) -> Work[list[Floats]]:
    subject = whole.subject
    key = subject.graph.content, subject.epoch
    known, rows = _last_outputs.get(subject.model, (None, []))
    if known != key:
        rows = []
        for off in checks:
            rows.append((yield from whole.predictor(off.apply(subject.graph))))
        _last_outputs[subject.model] = key, rows
    return rows


def _thinning(graph: Graph) -> Intervention:
    """A quarter of the edges, rounded up."""
    return deleting(np.random.default_rng(0).permutation(graph.edge_count)[::4])


def _fields(subject: Subject) -> Iterator[Field]:
    """Those worth trying, from small to large."""
    model, graph, centers = subject.model, subject.graph, subject.centers
    if not len(centers):
        yield Field.whole(graph)
    elif (reach := model.reach(graph.directed)) is not None:
        yield Field.around(graph, centers, reach)
    else:
        hops, edges = model.traits.hops(model.depth), -1
        while hops <= _FURTHEST:
            field = Field.around(graph, centers, hops, both_ways=True)
            if len(field.edges) == edges:
                return
            yield field
            hops, edges = hops + 1 if hops <= model.depth else 2 * hops, len(field.edges)


def _reproduces(trials: Trials, checks: list[Intervention], expected: Floats) -> Work[bool]:
    """Each check is made twice in one pass, which shows whether copies disturb each other."""
    try:
        found = yield from trials.outputs(checks * 2, "Checking the receptive field")
    except InputError:  # a model may take only graphs of the size that it was trained on
        return False
    slack = ROUNDING * max(float(np.abs(expected).max()), 1)
    return bool(np.abs(found - np.vstack([expected] * 2)).max() <= slack)


def _limited(trials: Trials) -> Trials:
    """With fewer edges to measure, where a model that is not local has a large graph."""
    subject, basis = trials.subject, trials.basis
    if not len(subject.centers) or len(basis.edges) <= _MOST_EDGES_WITHOUT_REACH:
        return trials
    model = subject.model
    is_known = model.reach(subject.graph.directed) is not None
    if trials.in_copies and (is_known or basis.hops.max() <= model.depth + 1):
        return trials
    hops = max(model.traits.hops(model.depth), 1)
    return replace(trials, field=Field.around(subject.graph, subject.centers, hops, True))


def deleting(edges: Sequence[int] | Ints) -> Intervention:
    return Intervention(edges=tuple(map(int, edges)))
