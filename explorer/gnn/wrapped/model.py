"""A copy of the user's module, as a Model of the data that it was first applied to."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field

import numpy as np
from torch import nn

from explorer.arrays import Floats, Matrix
from explorer.errors import InputError
from explorer.gnn.machine import computing
from explorer.gnn.wrapped.calling import Call
from explorer.gnn.wrapped.copying import State, instance
from explorer.gnn.wrapped.feeding import ModuleBatch, ModuleFeed, TensorRecipe
from explorer.gnn.wrapped.outputs import OutputReading
from explorer.gnn.wrapped.passes import Hooks, Pass, own_random_numbers
from explorer.gnn.wrapped.trial import Anatomy
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.models.external import ExternalModel
from explorer.models.model import ALL_ON, Intervention, Predictor
from explorer.models.trace import Attention, Embeddings, Trace
from explorer.work import Progress, Work

_NO_HOOKS = Hooks()


@dataclass(frozen=True, eq=False)
class ModuleModel(ExternalModel):
    module: nn.Module = field(repr=False)  # private, and only ever copied
    states: Mapping[int, State] = field(repr=False)
    call: Call = field(repr=False)
    tensors: TensorRecipe = field(repr=False)
    anatomy: Anatomy = field(repr=False)
    reading: OutputReading = field(repr=False)
    data: Graph | Collection = field(repr=False)

    @property
    def kept_epochs(self) -> list[int]:
        return sorted(self.states)

    @property
    def own_data(self) -> Graph | Collection:
        return self.data

    def apply(
        self,
        data: Graph | Collection,
        epoch: int | None = None,
        intervention: Intervention = ALL_ON,
        *,
        double: bool = False,
        node: int | None = None,
    ) -> Work[Trace]:
        """Where the module cannot compute in float64, `double` gives its usual precision."""
        graph, epoch = intervention.apply(nodes_of(data)), self.checked_epoch(epoch)
        if isinstance(data, Collection) and graph is not data.union:
            data = Collection(graph, intervention.renumbered(data.offsets), data.graph_attributes)
        feed = self._feed(data if isinstance(data, Collection) else graph)
        attentive, hooks = self.anatomy.attentive, self.anatomy.hooks
        off = [(attentive[at], head) for at, head in intervention.heads if at < len(attentive)]
        try:
            passes = yield from self._passes(graph, feed, epoch, hooks, off, double)
        except InputError:
            if not double:
                raise
            passes = yield from self._passes(graph, feed, epoch, hooks, off)
        outputs = np.concatenate([each.output for each in passes])
        layers = [self._layer(passes, at) for at in self.anatomy.shown]
        layers += [outputs] if self.anatomy.ends_in_output else []
        scores, per_graph = self.reading.scores(outputs), self.task.whole_graphs
        return Trace(
            graph,
            self.task,
            epoch,
            Embeddings((_inputs(feed, layers[0]), *layers)),
            tuple(self._attention(passes, at) for at in attentive),
            layers[-1][:, :0] if self.anatomy.of_graphs else scores,
            graph_embeddings=_readouts(passes) if per_graph else None,
            graph_scores=scores if per_graph else None,
            edges=self.profile.edges,
            has_epochs=self.last_epoch > 0,
        )

    def predictor(self, epoch: int) -> Predictor:
        self.checked_epoch(epoch)

        def outputs(data: Graph | Collection) -> Work[Floats]:
            passes = yield from self._passes(nodes_of(data), self._feed(data), epoch, _NO_HOOKS)
            return self.reading.scores(np.concatenate([each.output for each in passes]))

        return outputs

    def _feed(self, data: Graph | Collection) -> ModuleFeed:
        if not nodes_of(data).node_count:
            raise InputError(f"{data.name} has no nodes.")
        return self.tensors.feed(data, self.call.keys)

    def _passes(
        self,
        graph: Graph,
        feed: ModuleFeed,
        epoch: int,
        hooks: Hooks,
        heads_off: Sequence[tuple[int, int]] = (),
        double: bool = False,
    ) -> Work[list[Pass]]:
        passes: list[Pass] = []
        for batch in feed.batches(self.anatomy.most_nodes, double):
            if passes:
                yield Progress(f"Applying {self.title}", batch.nodes.start / graph.node_count)
            done = Pass(self.title, batch, hooks, heads_off)
            with computing(graph), own_random_numbers() if self.anatomy.draws else nullcontext():
                done.run(instance(self.module, self.states[epoch], double), self.call)
            done.output = self._rows(done.output, batch)
            passes.append(done)
        return passes

    def _rows(self, output: Floats, batch: ModuleBatch) -> Floats:
        rows = batch.rows(output, self.anatomy.of_graphs)
        if rows is None or rows.shape[1] != self.reading.width:
            raise InputError(
                f"{self.title} gives an output of shape {output.shape} here, and not a row of "
                f"{self.reading.width} for each {'graph' if self.anatomy.of_graphs else 'node'}."
            )
        return self._finite(rows, "its output")

    def _layer(self, passes: list[Pass], at: int) -> Floats:
        name, parts = self.anatomy.calls[at], []
        for each in passes:
            if at >= len(each.calls) or each.calls[at].name != name or each.calls[at].rows is None:
                raise InputError(
                    f"{self.title} does not go through ‘{name}’ as it did at first. Name the "
                    "layers that every graph passes with `layers=`."
                )
            parts.append(np.asarray(each.calls[at].rows))
        return self._finite(np.concatenate(parts), f"its layer ‘{name}’")

    def _attention(self, passes: list[Pass], at: int) -> Attention:
        parts = []
        for each in passes:
            if (found := each.calls[at].attention) is None:
                name = self.anatomy.calls[at]
                raise InputError(f"The attention of ‘{name}’ does not sum to 1 on this graph.")
            first = each.batch.nodes.start
            parts.append((found.source + first, found.target + first, found.weight))
        source, target, weight = map(np.concatenate, zip(*parts, strict=True))
        layer = self.anatomy.shown.index(at) + 1
        return Attention(source, target, weight, passes[-1].batch.nodes.stop, layer)

    def _finite(self, rows: Floats, where: str) -> Floats:
        if not np.isfinite(rows).all():
            raise InputError(f"{self.title} gives NaN or infinity on this graph, in {where}.")
        return rows


def _inputs(feed: ModuleFeed, layer: Floats) -> Matrix:
    if feed.x is None:
        return np.ones((len(layer), 1), dtype=layer.dtype)
    return feed.x.astype(np.promote_types(layer.dtype, feed.x.dtype), copy=False)


def _readouts(passes: list[Pass]) -> Floats:
    """What the module's last part is given for each graph, or failing that its output."""
    readouts = [each.readout for each in passes if each.readout is not None]
    return np.concatenate(readouts if len(readouts) == len(passes) else [p.output for p in passes])
