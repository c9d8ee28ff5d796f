"""Each measurement that may tell why a model does not learn, as a Finding.

A finding says what was measured, and no more: that two things go together does not make one the
cause of the other.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis import homophily
from explorer.analysis.confusion import Confusion
from explorer.analysis.error_groups import ErrorGroups
from explorer.analysis.smoothing import COLLAPSED, Smoothing
from explorer.arrays import Array, Floats, Ints
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST, TRAIN
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.tasks.metrics import Metric, Scores
from explorer.tasks.task import Task
from explorer.wording import amount, counted

_LOW_HOMOPHILY = 0.15
_FEWEST_EDGES = 20
_POOR_FIT, _WIDE_GAP = 0.35, 0.15  # of the way from the baseline to a perfect score
_GROUPINGS = {  # by topic: its name, and what that means
    "size": ("graph size", "the number of nodes"),
    "degree": ("degree", "the number of neighbors"),
    "local homophily": ("local homophily", "the share of neighbors in the node's class"),
    "distance": ("distance to a label", "hops from the nearest training node"),
}


@dataclass(frozen=True, eq=False)
class Chart:
    """A few numbers, for bars."""

    title: str
    labels: tuple[str, ...]
    heights: Floats
    is_share: bool
    level: float | None = None  # to compare them with
    members: tuple[Ints, ...] = ()  # the nodes or graphs that each bar counts
    marked: int | None = None  # the bar that the finding is about

    def caption(self, bar: int | None) -> str:
        """The title, or what one bar says."""
        if bar is None or bar >= len(self.labels):
            return self.title
        height = float(self.heights[bar])
        told = f"{self.labels[bar]}: {f'{height:.1%}' if self.is_share else amount(height, 3)}"
        return (
            f"{told}, among {len(self.members[bar]):,}. Click for them." if self.members else told
        )


@dataclass(frozen=True, eq=False)
class Finding:
    topic: str
    headline: str
    text: str
    weight: float = 0.0  # up to 1: how much of the trouble it may explain. 0 if all looks well
    chart: Chart | None = None
    mixing: Confusion | None = None  # the classes of the nodes against those of their neighbors


def headway(task: Task, scores: Scores) -> float | None:
    """How far a score has come from the baseline's (0) towards a perfect one (1)."""
    metric = task.main_among(scores)
    baseline, perfect = task.baseline.get(metric.name), 0 if metric.is_error else 1
    if baseline is None or baseline == perfect:
        return None
    return (scores[metric.name] - baseline) / (perfect - baseline)


def fit_finding(model: Model, scores: Sequence[Scores]) -> Finding:
    """The training score beside the test score."""
    task = model.task
    metric = task.main_among(scores[TEST] or scores[TRAIN])
    trained = scores[TRAIN].get(metric.name)
    if trained is None or not scores[TEST]:
        return Finding("fit", "The fit cannot be judged", task.why_no_test)
    tested, baseline = scores[TEST][metric.name], task.baseline[metric.name]
    text = (
        f"At epoch {model.best_epoch:,}, {metric.title} is {metric.text(trained)} on the training "
        f"set and {metric.text(tested)} on the test set."
    )
    chart = _score_chart(metric, {"training": trained, "test": tested}, baseline)
    fit, carried = headway(task, {metric.name: trained}), headway(task, {metric.name: tested})
    if fit is None or carried is None:
        return Finding("fit", "The baseline is already perfect", text, chart=chart)
    if model.best_epoch == model.last_epoch and fit < _POOR_FIT:
        text += " That epoch is the last, so more epochs are worth a try."
        return Finding("fit", "Training ended with a poor fit", text, 0.7, chart)
    if fit < _POOR_FIT:
        text += " No later epoch did better on validation."
        return Finding("fit", "Even the training score is poor", text, 0.35, chart)
    if abs(fit - carried) <= _WIDE_GAP:
        return Finding("fit", "Training and test scores are close", text, chart=chart)
    if not _is_ahead(task, metric, trained, tested):
        return Finding("fit", "No clear sign of overfitting", text, chart=chart)
    headline = "It does better on its training set"
    return Finding("fit", headline, text, 0.5 * min(fit - carried, 1), chart)


def edges_help(task: Task, own: Scores, plain: Scores) -> bool | None:
    """Whether a model clearly beats one without edges, or clearly loses. None if neither."""
    metric = task.main_among(own)
    one, other = own[metric.name], plain[metric.name]
    if _is_ahead(task, metric, one, other):
        return True
    return False if _is_ahead(task, metric, other, one) else None


def edges_finding(model: Model, own: Scores, title: str, plain: Scores) -> Finding:
    """The model beside the one with this title, which reads no edges."""
    task = model.task
    metric = task.main_among(own)
    both = {model.title: own[metric.name], title: plain[metric.name]}
    text = (
        f"Test {metric.title} is {metric.text(own[metric.name])} for {model.title}, and "
        f"{metric.text(plain[metric.name])} for an {title} with its own defaults, which has the "
        "same inputs and split but passes no messages. That is one run each."
    )
    headline, weight = {
        True: (f"It beats an {title}", 0.0),
        False: (f"An {title} does better", 0.85),
        None: (f"It is not clearly better than an {title}", 0.4),
    }[edges_help(task, own, plain)]
    chart = _score_chart(metric, both, task.baseline.get(metric.name))
    return Finding("edges", headline, text, weight, chart)


def homophily_finding(model: Model, graph: Graph, helps: bool | None) -> Finding:
    """Low homophily counts against a model only if it reads the edges and gains nothing by it."""
    task, mixing = model.task, None
    if task.classifies:
        found = homophily.homophily(graph, task.labels)
        alike, trait = found.adjusted if found else None, "share a class"
    else:
        alike, trait = homophily.assortativity(graph, task.labels), "have similar values"
    edges = len(homophily.labeled_edges(graph, task.is_labeled))
    if alike is None:
        text = "It takes edges between labeled nodes, and more than one label among them."
        return Finding("homophily", "Homophily cannot be measured", text)
    if task.classifies and found:
        mixing = homophily.class_mixing(graph, task.labels, task.class_names)
        text = (
            f"Of {counted(edges, 'edge')} between labeled nodes, {found.plain:.0%} lie within a "
            f"class; by chance {found.by_chance:.0%} would. Adjusted homophily is {alike:z.2f}, "
            "where 0 is chance and 1 the most."
        )
    else:
        text = (
            f"Over {counted(edges, 'edge')} between labeled nodes, {task.goal} at one end has a "
            f"correlation of {alike:z.2f} with {task.goal} at the other."
        )
    if edges < _FEWEST_EDGES:
        return Finding("homophily", "Too few edges to judge homophily", text, mixing=mixing)
    if alike >= _LOW_HOMOPHILY:
        return Finding("homophily", f"Neighbors tend to {trait}", text, mixing=mixing)
    headline = (
        "Neighbors tend to differ" if alike < -_LOW_HOMOPHILY else "Neighbors are hardly alike"
    )
    if helps:
        text += " Even so, this model beats one that passes no messages."
    elif helps is not None:
        text += " A model that passes no messages does better here."
    weight = {True: 0.0, False: 0.9, None: 0.6}[helps] if model.traits.uses_edges else 0.0
    return Finding("homophily", headline, text, weight, mixing=mixing)


def groups_finding(task: Task, part: int, topic: str, groups: ErrorGroups) -> Finding:
    by, meaning = _GROUPINGS[topic]
    kind = "Share wrong" if task.classifies else "Mean absolute error"
    excesses = [groups.excess(group) for group in range(len(groups.names))]
    worst = int(np.argmax(excesses))
    bars = groups.names, groups.means, task.classifies, groups.overall, groups.members
    chart = Chart(f"{kind} by {meaning}.", *bars, worst if excesses[worst] else None)
    if not groups.can_be_judged:
        text = (
            f"Among {task.examples_text(part)}, no two groups by {by} are large enough to compare."
        )
        return Finding(topic, f"Too few to judge by {by}", text, chart=chart)
    if not excesses[worst]:
        text = (
            f"Among {task.examples_text(part)}, no group by {by} is worse than the rest by more "
            "than chance would explain."
        )
        return Finding(topic, f"No clear pattern by {by}", text, chart=chart)
    means = groups.means[worst], groups.others(worst).mean()
    own, rest = (f"{mean:.0%}" if task.classifies else amount(float(mean), 3) for mean in means)
    members = f"{len(groups.members[worst]):,} of the {task.examples_text(part)}"
    outcome = f"{own} are wrong" if task.classifies else f"the mean error is {own}"
    text = (
        f"For {members}, {by} is {groups.names[worst]}. Among them {outcome}, against {rest} for "
        "the rest."
    )
    return Finding(topic, f"Errors vary with {by}", text, 0.2 + 0.6 * excesses[worst], chart)


def ceiling_finding(
    model: Model, trace: Trace, wl_round: int, colors: Ints, vectors: Ints | None
) -> Finding:
    """`colors` number the examples that WL tells apart, from the model's inputs.

    `vectors` likewise number those that get different outputs from the model.
    """
    task = model.task
    used = np.flatnonzero(task.is_labeled)
    labels, predicted = task.labels[used], task.predict(trace.outputs)[used]
    least, count = _least_error(task, colors[used], labels)
    if task.classifies:
        own = float((predicted != labels).mean())
        heights, title = 1 - np.array([own, least]), "Share right"
        reached, most = (heights * len(used)).round().astype(int)
        limit = f"get more than {most:,} right. This one gets {reached:,}"
    else:
        own = float(np.square(predicted - labels).mean())
        heights, title = np.sqrt([own, least]), "RMSE"
        limit = f"bring the RMSE below {amount(heights[1], 3)}. It is {amount(heights[0], 3)}"
    text = (
        f"From the model's inputs, round {wl_round} of WL gives the "
        f"{counted(len(used), f'labeled {task.noun}')} {counted(count, 'color')}"
    )
    if least:
        text += f". Those of one color get one answer, so no weights could {limit}."
    else:
        text += ", and those of one color have the same label. So WL sets no limit."
    names = model.title, "WL ceiling"
    chart = Chart(f"{title}, of all labeled {task.noun}s.", names, heights, task.classifies)
    if least > own / 2:  # most of its error is one that no weights could avoid
        return Finding(
            "ceiling", "It is near the WL ceiling", text, 0.5 + least / max(own, least) / 2, chart
        )
    if vectors is not None:
        merged, different = _least_error(task, vectors[used], labels)
        if merged - least > own / 2:
            text += f" But the model gives them only {counted(different, 'different output')}."
            return Finding("ceiling", "It merges nodes that WL tells apart", text, 0.91, chart)
    return Finding("ceiling", "The WL ceiling leaves room", text, chart=chart)


def _least_error(task: Task, keys: Ints, labels: Array) -> tuple[float, int]:
    """The share wrong, or the mean squared error, of the best answer per key; and their count."""
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    if task.classifies:
        pairs, counts = np.unique(groups * task.output_width + labels, return_counts=True)
        right = np.zeros(len(firsts))
        np.maximum.at(right, pairs // task.output_width, counts)
        return 1 - float(right.sum()) / len(labels), len(firsts)
    offsets = labels - labels[firsts][groups]  # so that equal labels leave exactly 0
    means = np.bincount(groups, offsets) / np.bincount(groups)
    return float(np.square(offsets - means[groups]).mean()), len(firsts)


def smoothing_finding(
    model: Model, trace: Trace, found: Smoothing, tested: Scores
) -> Finding | None:
    """Of the hidden layers: a node's last vector, if it is predicted, is the prediction itself."""
    depth = model.depth - 1 if trace.predicts_nodes else model.depth
    apart = found.any_two[: depth + 1]
    if depth < 1 or not np.isfinite(apart).all():
        return None
    title = "One minus the cosine of two nodes, by layer."
    chart = Chart(title, tuple(map(str, range(depth + 1))), apart, is_share=False)
    if apart.max() < 1e-9:
        text = "In the inputs and every hidden layer, all nodes' vectors point the same way."
        return Finding("smoothing", "Nodes differ in no direction", text, chart=chart)
    kept = apart[-1] / apart.max()
    text = (
        f"After layer {depth}, the directions of two nodes' vectors are on average {kept:.1%} as "
        "far apart as where they differ most."
    )
    if kept >= COLLAPSED:
        return Finding("smoothing", "No clear sign of over-smoothing", text, chart=chart)
    learns = bool(tested) and (headway(model.task, tested) or 0) >= _POOR_FIT
    if learns or depth == 1 or not model.traits.uses_edges:
        return Finding("smoothing", "The nodes' vectors become alike", text, 0.3, chart)
    text += " Sweep the layers under Compare to see whether fewer do better."
    return Finding("smoothing", "The nodes' vectors become alike", text, 0.92, chart)


def _is_ahead(task: Task, metric: Metric, one: float, other: float) -> bool:
    """By more than the luck of the test set: about two standard errors."""
    luck = task.luck(metric)
    if metric.is_error:
        luck = max(one, other) * (2 / task.split_sizes[TEST]) ** 0.5
    return metric.merit(one) - metric.merit(other) > luck


def _score_chart(metric: Metric, scores: dict[str, float], baseline: float | None) -> Chart:
    title = metric.heading if baseline is None else f"{metric.heading}. Dashed: the baseline."
    return Chart(title, tuple(scores), np.array([*scores.values()]), metric.is_share, baseline)
