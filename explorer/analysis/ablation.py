"""What a GAT predicts with some of its heads switched off."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Bools
from explorer.graph.collection import Collection
from explorer.runs.run import Run
from explorer.runs.task import TEST, Task
from explorer.runs.trace import Trace
from explorer.wording import counted

_FEW_TESTED = 50  # so few can hide a change


@dataclass(frozen=True, eq=False)
class Ablation:
    whole: Trace
    masked: Trace
    changed: Bools  # the nodes whose prediction is another one now
    sentence: str


def switch_off(
    run: Run,
    whole: Trace,
    heads: tuple[tuple[int, int], ...],
    labels_apply: bool,
    collection: Collection | None = None,
) -> Ablation:
    """`heads` are (layer, head) pairs from 0. `collection` is what a graph classifier learned."""
    from explorer.gnn.tracing import apply_run

    masked = apply_run(run, whole.graph, whole.epoch, masked_heads=heads)
    if run.task.whole_graphs:
        before, after = whole, masked
        if collection is not None:
            before = apply_run(run, collection, whole.epoch)
            after = apply_run(run, collection, whole.epoch, masked_heads=heads)
        sentence = _outcome(run.task, before, after, collection is not None, bool(heads))
    elif run.task.has_labels:
        sentence = _outcome(run.task, whole, masked, labels_apply, bool(heads))
    else:
        sentence = "This model predicts nothing, so the colors show its last embeddings."
    return Ablation(whole, masked, whole.predictions != masked.predictions, sentence)


def _outcome(task: Task, whole: Trace, masked: Trace, labels_apply: bool, any_off: bool) -> str:
    before, after = (
        np.asarray(trace.graph_predictions if task.whole_graphs else trace.predictions)
        for trace in (whole, masked)
    )
    changes = f"{(before != after).sum():,} of {len(after):,} predictions change."
    if not labels_apply:
        return changes if any_off else "All heads are on."
    noun, lines = "graph" if task.whole_graphs else "node", [changes] * any_off
    tested = task.parts == TEST
    groups = {"labeled": task.labels >= 0} if tested.sum() < _FEW_TESTED else {}
    for name, group in (groups | ({"test": tested} if tested.any() else {})).items():
        old, new = ((each == task.labels)[group].mean() for each in (before, after))
        shares = f"{old:.1%} → {new:.1%}" if any_off else f"{old:.1%}"
        lines.append(f"Right on {counted(group.sum(), f'{name} {noun}')}: {shares}.")
    return "\n".join(lines)
