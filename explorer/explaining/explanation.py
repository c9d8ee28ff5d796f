"""How far a prediction's score falls without each edge, each node and each input."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.arrays import Array, Floats, Ints
from explorer.explaining.inputs import named_inputs
from explorer.explaining.subject import Claim, Subject, answers_of
from explorer.explaining.trials import ROUNDING, Trials, deleting, trials_for
from explorer.graph.arguments import whole_number
from explorer.graph.columns import TEXT
from explorer.models.intervention import ALL_ON, Intervention
from explorer.work import Work, finish

_MOST_CANDIDATES = 300  # that each further step of a greedy search tries


@dataclass(frozen=True, eq=False)
class Ranking[Item]:
    """Strongest first. An effect above 0 speaks for the prediction, one below against it."""

    items: list[Item]
    effects: Floats

    @staticmethod
    def of(items: Sequence[Item], effects: Floats) -> Ranking[Item]:
        order = np.argsort(-np.abs(effects), kind="stable")
        return Ranking([items[at] for at in order.tolist()], effects[order])

    @cached_property
    def effect_of(self) -> dict[Item, float]:
        return dict(zip(self.items, self.effects.tolist(), strict=True))

    @property
    def strongest(self) -> float:
        return float(np.abs(self.effects).max(initial=0))


@dataclass(frozen=True, eq=False)
class Scale:
    """Turns a trial's outputs into how far the score has fallen."""

    claim: Claim
    outputs: Floats  # with nothing deleted

    @cached_property
    def score(self) -> float:
        return float(self.claim.scores(self.outputs[None])[0])

    @cached_property
    def rounding(self) -> float:
        """A fall smaller than this is none."""
        return ROUNDING / 10 * float(np.abs(self.outputs).max())

    def falls(self, outputs: Floats) -> Floats:
        falls = self.score - self.claim.scores(outputs)
        return np.where(np.abs(falls) > self.rounding, falls, 0)


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """One prediction's edges. Nodes and features are measured when they are first asked for."""

    trials: Trials
    scale: Scale
    ranking: Ranking[int]  # of edges, by their numbers in the subject's graph
    together: float  # how far the score falls without all of the field's edges

    @property
    def subject(self) -> Subject:
        return self.trials.subject

    @property
    def claim(self) -> Claim:
        return self.scale.claim

    @property
    def prediction(self) -> str | float:
        """The class's name, or the amount."""
        claim = self.claim
        return claim.task.label_text(claim.label) if answers_of(claim.task) else claim.label

    @property
    def score(self) -> float:
        return self.scale.score

    @property
    def edges(self) -> Ints:
        """(m, 2) node numbers, strongest first."""
        return self.pairs(self.ranking.items)

    @property
    def effects(self) -> Floats:
        """How far the score falls without each of `edges`."""
        return self.ranking.effects

    @property
    def nodes(self) -> Ints:
        return np.array(self._nodes.items, dtype=np.int64)

    @property
    def node_effects(self) -> Floats:
        return self._nodes.effects

    @property
    def features(self) -> list[str]:
        return self._features.items

    @property
    def feature_effects(self) -> Floats:
        return self._features.effects

    def removal(self, count: int) -> Ints:
        """(count, 2): the edges whose joint removal lowers the score most, found greedily."""
        return self.pairs(finish(self.greedy(whole_number(count, "The number of edges"))))

    def table(self) -> dict[str, Array]:
        """A row for each edge, node and feature, for `export_table`."""
        return finish(self.tabulate())

    def tabulate(self) -> Work[dict[str, Array]]:
        nodes, features = (yield from self.rank_nodes()), (yield from self.rank_features())
        ids = self.subject.graph.ids
        rows = [
            *(("edge", source, target, "") for source, target in ids[self.edges].tolist()),
            *(("node", "", "", ids[node]) for node in nodes.items),
            *(("feature", "", "", name) for name in features.items),
        ]
        texts = np.array(rows, dtype=TEXT).reshape(-1, 4).T
        effects = np.r_[self.effects, nodes.effects, features.effects]
        return dict(
            zip(("kind", "source", "target", "id", "effect"), [*texts, effects], strict=True)
        )

    def pairs(self, edges: Sequence[int]) -> Ints:
        return self.subject.graph.edges[list(edges)].astype(np.int64)

    def rank_nodes(self) -> Work[Ranking[int]]:
        """All but the nodes that the prediction is about. No graph is left without a node."""
        nodes = np.setdiff1d(self.trials.field.nodes, self.subject.centers).tolist()
        nodes = nodes if self.subject.graph.node_count > 1 else []
        trials = [Intervention(nodes=(node,)) for node in nodes]
        return Ranking.of(nodes, (yield from self.falls(trials, "Deleting nodes")))

    def rank_features(self) -> Work[Ranking[str]]:
        """Each is taken from all nodes at once."""
        named = named_inputs(self.subject, self.trials.field.nodes)
        trials = [Intervention(inputs=(off,)) for _, off in named]
        falls = yield from self.falls(trials, "Deleting features")
        return Ranking.of([name for name, _ in named], falls)

    def falls(self, trials: Sequence[Intervention], message: str) -> Work[Floats]:
        if not trials:
            return np.empty(0)
        return self.scale.falls((yield from self.trials.outputs(trials, message)))

    def greedy(self, count: int, to_flip: bool = False) -> Work[list[int]]:
        """Edge after edge, the one that lowers the score most with those before it gone.

        With `to_flip`, it ends early once the prediction changes, or no edge helps any more.
        """
        edges, effects = self.ranking.items, self.effects
        # Of very many, the weak that speak for the prediction come before the strong against it.
        left = [edges[at] for at in np.argsort(-effects, kind="stable").tolist()]
        chosen = [] if to_flip or not count or not left else [left.pop(0)]
        fall = 0.0
        while left and len(chosen) < count:
            trials = [deleting([*chosen, edge]) for edge in left[:_MOST_CANDIDATES]]
            outputs = yield from self.trials.outputs(trials, f"Finding edge {len(chosen) + 1}")
            falls, flips = self.scale.falls(outputs), to_flip & self.claim.is_flipped(outputs)
            best = int(np.lexsort((-falls, ~flips))[0])
            if to_flip and not flips[best] and falls[best] <= fall + self.scale.rounding:
                break
            chosen.append(left.pop(best))
            fall = falls[best]
            if flips[best]:
                break
        return chosen

    @cached_property
    def _nodes(self) -> Ranking[int]:
        return finish(self.rank_nodes())

    @cached_property
    def _features(self) -> Ranking[str]:
        return finish(self.rank_features())

    def __repr__(self) -> str:
        return (
            f"<Explanation of {self.subject.title}: {self.claim.text}, {len(self.effects):,} edges>"
        )


def explain(subject: Subject, against: str | None = None) -> Work[Explanation]:
    """`against` names a class, to explain 'the predicted class and not that one'."""
    return (yield from rank_edges((yield from trials_for(subject)), against))


def rank_edges(trials: Trials, against: str | None) -> Work[Explanation]:
    """The partial results are Explanations of the nearest edges."""
    edges = trials.field.nearest_first().tolist()

    def made(outputs: Floats) -> Explanation:
        scale = Scale(Claim.of(trials.subject.model.task, outputs[0], against), outputs[0])
        falls = scale.falls(outputs)
        return Explanation(trials, scale, Ranking.of(edges, falls[2:]), float(falls[:2][-1]))

    singles = [Intervention(edges=(edge,)) for edge in edges]
    return made((yield from trials.outputs([ALL_ON, deleting(edges), *singles], preview=made)))
