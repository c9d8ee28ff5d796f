"""One node as sampled GraphSAGE sees it: whom it draws, and how far that moves its embedding."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.runs.run import Run
from explorer.wording import counted

if TYPE_CHECKING:
    from explorer.gnn.sampling import Block

_SHOWN_FAN_OUT = 3  # for a run that was trained on all neighbors


@dataclass(frozen=True, eq=False)
class Hop:
    """Hop k of a neighborhood. Every node reached so far draws again, as each layer does."""

    nodes: Ints  # first reached in this hop
    edges: Ints  # (m, 2): a neighbor that was drawn, then the node that drew it


@dataclass(frozen=True, eq=False)
class Neighborhood:
    hops: tuple[Hop, ...]  # one per layer, from the node outward
    embedding: Floats  # the last layer's output; for a node classifier, its class scores

    @property
    def size(self) -> int:
        """How many other nodes it reaches."""
        return sum(len(hop.nodes) for hop in self.hops)


@dataclass(frozen=True, eq=False)
class Resampling:
    node: int
    fan_out: int
    full: Neighborhood
    samples: tuple[Neighborhood, ...]

    @property
    def shifts(self) -> Floats:
        """Per sample, its embedding's distance from the full one, over the full one's length."""
        moves = [sample.embedding - self.full.embedding for sample in self.samples]
        return np.linalg.norm(moves, axis=1) / (np.linalg.norm(self.full.embedding) or 1)

    def reach(self, sample: int = 0) -> str:
        """A line per step of drawing; of many, the first and the last."""
        reached = (
            np.cumsum([len(hop.nodes) for hop in each.hops])
            for each in (self.samples[sample], self.full)
        )
        lines = [
            f"By step {step}: {some:,} drawn of {every:,} in reach"
            for step, (some, every) in enumerate(zip(*reached, strict=True), 1)
        ]
        return "\n".join(lines if len(lines) <= 4 else [*lines[:3], lines[-1]])

    def summary(self, sample: int = 0) -> str:
        return (
            f"Drawing {counted(self.fan_out, 'neighbor')} per node reaches "
            f"{self.samples[sample].size:,} of the {counted(self.full.size, 'node')} within "
            f"{counted(len(self.full.hops), 'hop')}, and moves the embedding by "
            f"{self.shifts[sample]:.0%} of its length."
        )


def resample(
    run: Run,
    graph: Graph,
    node: int,
    *,
    fan_out: int | None = None,
    seed: int = 0,
    samples: int = 1,
    epoch: int | None = None,
) -> Resampling:
    """Draw `samples` neighborhoods of a node, by default with the run's own fan-out."""
    from explorer.gnn.machine import Place, computing, to_numpy
    from explorer.gnn.sampling import sample_blocks
    from explorer.gnn.tracing import feed_of

    if not run.traits.can_sample:
        raise InputError(f"{run.settings.title} does not sample neighbors. GraphSAGE does.")
    if not 0 <= node < graph.node_count:
        raise InputError(f"{graph.name} has no node number {node}.")
    fan_out = fan_out or run.traits.fan_out or _SHOWN_FAN_OUT
    random, place = np.random.default_rng(seed), Place()
    with computing(graph):
        network = run.network(run.best_epoch if epoch is None else epoch)
        feed = feed_of(run.recipe, run.task.message_graph(graph), place)

        def draw(size: int) -> Neighborhood:
            blocks = sample_blocks(
                feed.adjacency, np.array([node]), run.settings.layers, size, random
            )
            embedding = to_numpy(feed.sampled(network, blocks))[0]
            return Neighborhood(tuple(map(_hop, reversed(blocks))), embedding)

        return Resampling(node, fan_out, draw(0), tuple(draw(fan_out) for _ in range(samples)))


def _hop(block: Block) -> Hop:
    targets, neighbors = block.adjacency.nonzero()
    edges = np.column_stack([block.nodes[neighbors], block.nodes[targets]])
    return Hop(block.nodes[block.adjacency.shape[0] :], edges)
