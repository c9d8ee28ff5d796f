"""What an external model computed on some data. A project keeps this, and never its code."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np

from explorer.arrays import Floats, dense
from explorer.errors import InputError
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.columns import is_text
from explorer.graph.graph import Graph
from explorer.models.external import ExternalModel
from explorer.models.model import ALL_ON, Intervention
from explorer.models.trace import Attention, Embeddings, Trace
from explorer.models.traits import Traits
from explorer.work import Progress, Work

_MOST_BYTES = 64 * 2**20  # for the epochs other than the best
_digests: WeakKeyDictionary[Graph, str] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Results:
    """A Trace without its graph."""

    layers: tuple[Floats, ...]
    attention: tuple[Attention, ...]
    scores: Floats
    graph_embeddings: Floats | None
    graph_scores: Floats | None

    @classmethod
    def of(cls, trace: Trace) -> Self:
        layers, of_graphs = (
            trace.embeddings.matrices[1:],
            (trace.graph_embeddings, trace.graph_scores),
        )
        return cls(layers, trace.attention, trace.scores, *of_graphs)

    @property
    def size(self) -> int:
        arrays = *self.layers, *(each.weight for each in self.attention), self.scores
        return sum(array.nbytes for array in arrays)

    def of_member(self, nodes: slice, index: int) -> Results:
        attention = []
        for each in self.attention:
            rows = slice(*each.target.searchsorted([nodes.start, nodes.stop]).tolist())
            source, target = each.source[rows] - nodes.start, each.target[rows] - nodes.start
            count = nodes.stop - nodes.start
            attention.append(Attention(source, target, each.weight[rows], count, each.layer))
        return Results(
            tuple(layer[nodes] for layer in self.layers),
            tuple(attention),
            self.scores[nodes],
            None if self.graph_embeddings is None else self.graph_embeddings[index : index + 1],
            None if self.graph_scores is None else self.graph_scores[index : index + 1],
        )


@dataclass(frozen=True, eq=False)
class RecordedModel(ExternalModel):
    digest: str  # of the graph that the results are of
    inputs: Floats | None = field(repr=False)  # None where they are the graph's features
    results: Mapping[int, Results] = field(repr=False)  # by epoch; empty if the model only failed

    def __post_init__(self) -> None:
        object.__setattr__(
            self, "remark", f"{needs_live_model(self.title)}\n\n{self.profile.remark}"
        )

    @property
    def kept_epochs(self) -> list[int]:
        return sorted({*self.results, self.best_epoch})

    @property
    def traits(self) -> Traits:
        return replace(super().traits, is_live=False)

    def apply(
        self,
        data: Graph | Collection,
        epoch: int | None = None,
        intervention: Intervention = ALL_ON,
        *,
        double: bool = False,
        node: int | None = None,
    ) -> Work[Trace]:
        """In the precision in which it was recorded, whatever `double` says."""
        yield from ()
        graph, epoch = nodes_of(data), self.checked_epoch(epoch)
        found, inputs = self.results.get(epoch), self.inputs
        if found is None or intervention != ALL_ON:
            raise InputError(needs_live_model(self.title))
        if not self._is_of(graph, len(found.scores)):
            if graph.membership is None:
                raise InputError(needs_live_model(self.title))
            collection, index = graph.membership
            if not self._is_of(collection.union, len(found.scores)):
                raise InputError(needs_live_model(self.title))
            nodes = collection.nodes(index)
            found, inputs = found.of_member(nodes, index), None if inputs is None else inputs[nodes]
        return Trace(
            graph,
            self.task,
            epoch,
            Embeddings((graph.features if inputs is None else inputs, *found.layers)),
            found.attention,
            found.scores,
            graph_embeddings=found.graph_embeddings,
            graph_scores=found.graph_scores,
            edges=self.profile.edges,
            has_epochs=self.last_epoch > 0,
        )

    def _is_of(self, graph: Graph, node_count: int) -> bool:
        has_inputs = self.inputs is not None or graph.features is not None
        return has_inputs and graph.node_count == node_count and _digest(graph) == self.digest


def needs_live_model(title: str) -> str:
    return (
        f"The project keeps what {title} computed, and not its code. Edits, other graphs, "
        "explanations and switching off heads need the live model: "
        "explorer.show(data, model=module)."
    )


def record(model: ExternalModel, wanted: Graph | Collection | None) -> Work[RecordedModel]:
    """On this data, or failing that on its own: the best epoch, and evenly spaced others."""
    if isinstance(model, RecordedModel):
        return model
    recorded = RecordedModel(model.profile, model.task, model.best_epoch, "", None, {})
    for data in (each for each in (wanted, model.own_data) if each is not None):
        try:
            trace = yield from model.apply(data)
        except InputError:  # which must not keep the rest of a project from being saved
            continue
        results = {model.best_epoch: Results.of(trace)}
        epochs, room = model.kept_epochs, _MOST_BYTES // results[model.best_epoch].size
        places = np.linspace(0, len(epochs) - 1, min(room, len(epochs))).round().astype(int)
        for epoch in sorted({epochs[at] for at in places} - {model.best_epoch}):
            yield Progress(f"Recording epoch {epoch:,} of {model.title}")
            with suppress(InputError):
                results[epoch] = Results.of((yield from model.apply(data, epoch)))
        x = trace.embeddings.matrices[0]
        inputs = None if x is trace.graph.features else dense(x)
        return replace(recorded, digest=_digest(trace.graph), inputs=inputs, results=results)
    return recorded


def _digest(graph: Graph) -> str:
    """Of all that a module may have read, in a form that saving and opening do not change."""
    if (known := _digests.get(graph)) is not None:
        return known
    digest = hashlib.sha256(repr((graph.node_count, graph.directed)).encode())
    digest.update(np.ascontiguousarray(graph.edges, np.int32))
    if graph.features is not None:
        from scipy import sparse

        rows = sparse.csr_array(graph.features, copy=True)
        rows.sum_duplicates()
        rows.eliminate_zeros()
        for part in (rows.indptr, rows.indices, rows.data):
            digest.update(part.astype(np.float64))
    for columns in (graph.node_attributes, graph.edge_attributes):
        for name, column in sorted(columns.items()):
            digest.update(repr((name, column.tolist()) if is_text(column) else name).encode())
            digest.update(b"" if is_text(column) else np.nan_to_num(column, nan=-0.0).tobytes())
    _digests[graph] = known = digest.hexdigest()
    return known
