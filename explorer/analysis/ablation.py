"""What a GAT predicts with some of its heads switched off."""

from dataclasses import dataclass

from explorer.arrays import Bools
from explorer.graph.collection import Collection
from explorer.graph.roles import TEST
from explorer.models.model import Intervention, Model
from explorer.models.trace import Trace
from explorer.tasks.task import Task
from explorer.wording import counted
from explorer.work import Work

_FEW_TESTED = 50  # so few can hide a change


@dataclass(frozen=True, eq=False)
class Ablation:
    whole: Trace
    masked: Trace
    changed: Bools  # the nodes whose prediction is another one now
    sentence: str


def switch_off(
    model: Model,
    whole: Trace,
    heads: tuple[tuple[int, int], ...],
    labels_apply: bool,
    collection: Collection | None = None,
) -> Work[Ablation]:
    """`heads` are (layer, head) pairs from 0. `collection` is what a graph classifier learned."""
    task, off = model.task, Intervention(heads)
    masked = yield from model.apply(whole.graph, whole.epoch, off)
    before, after = whole, masked
    if task.whole_graphs and collection is not None:
        before = yield from model.apply(collection, whole.epoch)
        after = yield from model.apply(collection, whole.epoch, off)
        labels_apply = True
    sentence = "This model predicts no classes, so the colors show its last embeddings."
    if task.classifies:
        sentence = _outcome(task, before, after, labels_apply, bool(heads))
    elif labels_apply and (scores := _scores(task, before, after, bool(heads))):
        sentence = f"{scores} The colors show its last embeddings."
    return Ablation(whole, masked, whole.predictions != masked.predictions, sentence)


def _scores(task: Task, whole: Trace, masked: Trace, any_off: bool) -> str:
    """'Test RMSE: 0.61 → 0.84.'"""
    metric, traces = task.metric, (whole, masked) if any_off else (whole,)
    scores = [task.test_scores(trace.outputs) for trace in traces]
    if metric.name not in scores[0]:
        return ""
    return f"Test {metric.title}: {' → '.join(metric.text(each[metric.name]) for each in scores)}."


def _outcome(task: Task, whole: Trace, masked: Trace, labels_apply: bool, any_off: bool) -> str:
    before, after = task.predict(whole.outputs), task.predict(masked.outputs)
    changes = f"{(before != after).sum():,} of {len(after):,} predictions change."
    if not labels_apply:
        return changes if any_off else "All heads are on."
    noun, lines = task.noun, [changes] if any_off else []
    tested = task.parts == TEST
    groups = {"labeled": task.labels >= 0} if tested.sum() < _FEW_TESTED else {}
    for name, group in (groups | ({"test": tested} if tested.any() else {})).items():
        old, new = ((each == task.labels)[group].mean() for each in (before, after))
        shares = f"{old:.1%} → {new:.1%}" if any_off else f"{old:.1%}"
        lines.append(f"Right on {counted(group.sum(), f'{name} {noun}')}: {shares}.")
    return "\n".join(lines)
