"""What the trial of each model on two graphs says, and whether more layers could change it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

import numpy as np

from explorer.analysis.separation import OWN, Trial, unseparated_pairs
from explorer.wording import counted
from explorer.work import Progress, Work

_MOST_STEPS = 300_000  # nodes and edges, over all layers; past this, no claim is made


@dataclass(frozen=True)
class ModelVerdict:
    title: str
    first_depth: int | None  # at which the model separates the graphs
    mark: str  # a few words for its row
    sentence: str


def model_verdicts(trials: Mapping[str, Trial]) -> Work[dict[str, ModelVerdict]]:
    verdicts = {}
    for name, trial in trials.items():
        verdicts[name] = ModelVerdict(trial.title, trial.first_depth, *(yield from _words(trial)))
    return verdicts


def _words(trial: Trial) -> Work[tuple[str, str]]:
    title, layers = trial.title, counted(trial.layers, "layer")
    same = f"{title} gives both graphs the same multiset of embeddings"
    if trial.false_alarm is not None:
        return "false alarm", (
            f"{title} gives the graphs different embeddings, but also tells a graph from its own "
            f"shuffled copy, so that does not count. {trial.false_alarm}"
        )
    if trial.first_depth is not None:
        return f"from layer {trial.first_depth}", _success(trial, trial.first_depth)
    if trial.wl_round is None and trial.versus.model.traits.is_known:
        return "at no depth", f"WL does not tell the graphs apart, so {title} cannot, at any depth."
    if (yield from least_depth(trial)) == inf:
        return "at no depth", (
            f"{same}, and would with any depth and weights: its aggregation loses the difference."
        )
    return f"not in {layers}", f"{same}, with these weights in its {layers}."


def least_depth(trial: Trial) -> Work[float]:
    """It is certain that no weights separate the graphs with fewer layers. May be infinite.

    Refines as WL does, but by only what the aggregation can keep, until the classes repeat.
    """
    versus = trial.versus
    structure = versus.trace.graph.structure
    keeps, classes = versus.model.traits.aggregation.keeps, versus.classes[0]
    cost, seen = len(classes) + structure.incoming.nnz, set()
    if (labels := versus.edge_values.classes()) is not None and labels.any():
        return 0  # what a layer keeps of edge values is not known here
    for depth in range(_MOST_STEPS // cost):
        if not unseparated_pairs(classes, trial.offsets):
            return depth
        if classes.tobytes() in seen:
            return inf
        seen.add(classes.tobytes())
        numbers: dict[object, int] = {}
        refined = []
        for node, own in enumerate(classes.tolist()):
            around = structure.neighbors(node)
            kept = keeps(own, Counter(classes[around].tolist()), node in around)
            refined.append(numbers.setdefault(_frozen(kept), len(numbers)))
        classes = np.array(refined)
        yield Progress("Trying any depth")
    return 0


def _frozen(value: object) -> object:
    match value:
        case dict():
            return frozenset(value.items())
        case set():
            return frozenset(value)
        case tuple():
            return tuple(map(_frozen, value))
    return value


def _success(trial: Trial, depth: int) -> str:
    title, wl_round = trial.title, trial.wl_round
    if depth == 0:
        return "The inputs alone tell the graphs apart, before any layer."
    sentence = f"From layer {depth}, {title} gives the graphs different multisets of embeddings."
    if wl_round is not None and depth < wl_round <= trial.versus.round_for(depth):
        sentence += (
            f" WL needs round {wl_round}: {title} also reads its neighbors' degrees, which WL "
            "learns a round later."
        )
    return sentence


def pair_story(
    verdicts: dict[str, ModelVerdict], shown: str, about: str | None = None
) -> tuple[str, str]:
    """A heading, and a sentence on the model whose classes are on the canvas."""
    told = sum(each.first_depth is not None for each in verdicts.values())
    sentence = verdicts[shown].sentence
    return (
        f"{told} of {len(verdicts)} models {'tells' if told == 1 else 'tell'} them apart",
        sentence if about is None else f"{sentence}\n{about}",
    )


def head_start(verdicts: dict[str, ModelVerdict], wl_round: int | None, shown: str) -> str:
    """Why a model in the table is earlier than WL, unless the sentence above has said so."""
    for name, verdict in verdicts.items():
        if name not in (shown, OWN) and 0 < (verdict.first_depth or 0) < (wl_round or 0):
            title = verdict.title
            return f"{title} reads its neighbors' degrees, so its layer k matches round k + 1."
    return ""
