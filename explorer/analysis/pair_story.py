"""What the trial of each model on two graphs says, and whether more layers could change it."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from explorer.analysis.separation import PairTrials, Trial, unseparated_pairs
from explorer.runs.untrained import EXAMPLE_MODELS
from explorer.wording import counted
from explorer.work import Progress, Work

_MOST_STEPS = 300_000  # nodes and edges, over all layers; past this, no claim is made


@dataclass(frozen=True)
class ModelVerdict:
    first_depth: int | None  # at which the model separates the graphs
    mark: str  # a few words for its row
    sentence: str


def model_verdicts(found: PairTrials, wl_round: int | None) -> Work[dict[str, ModelVerdict]]:
    """By example model. `wl_round` is the first that separates the graphs, if any does."""
    verdicts = {}
    for name, trial in found.trials.items():
        title, depth = EXAMPLE_MODELS[name][0], found.first_depths[name]
        if depth is not None:
            mark, sentence = f"from layer {depth}", _success(title, trial, depth, wl_round)
        elif wl_round is None:
            mark = "at no depth"
            sentence = f"WL does not tell the graphs apart, so {title} cannot, at any depth."
        elif (yield from is_blind(trial)):
            mark = "at no depth"
            sentence = (
                f"{title} gives both graphs the same multiset of embeddings, and would with any "
                "depth and weights: its aggregation loses the difference."
            )
        else:
            layers = counted(trial.layers, "layer")
            mark = f"not in {layers}"
            sentence = (
                f"{title} gives both graphs the same multiset of embeddings, with these {layers} "
                "of random weights."
            )
        verdicts[name] = ModelVerdict(depth, mark, sentence)
    return verdicts


def is_blind(trial: Trial) -> Work[bool]:
    """Whether it is certain that no depth and no weights separate the graphs.

    Refines as WL does, but by only what the aggregation can keep, until the classes repeat.
    """
    structure = trial.versus.trace.graph.structure
    keeps, classes = trial.versus.model.traits.aggregation.keeps, trial.versus.classes[0]
    cost, seen = len(classes) + structure.incoming.nnz, set()
    for _ in range(_MOST_STEPS // cost):
        if not unseparated_pairs(classes, trial.offsets):
            return False
        if classes.tobytes() in seen:
            return True
        seen.add(classes.tobytes())
        numbers: dict[object, int] = {}
        refined = []
        for node, own in enumerate(classes.tolist()):
            around = structure.neighbors(node)
            kept = keeps(own, Counter(classes[around].tolist()), node in around)
            refined.append(numbers.setdefault(_frozen(kept), len(numbers)))
        classes = np.array(refined)
        yield Progress("Trying any depth")
    return False


def _frozen(value: object) -> object:
    match value:
        case dict():
            return frozenset(value.items())
        case set():
            return frozenset(value)
        case tuple():
            return tuple(map(_frozen, value))
    return value


def _success(title: str, trial: Trial, depth: int, wl_round: int | None) -> str:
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
        if name != shown and verdict.first_depth and verdict.first_depth < (wl_round or 0):
            title = EXAMPLE_MODELS[name][0]
            return f"{title} reads its neighbors' degrees, so its layer k matches round k + 1."
    return ""
