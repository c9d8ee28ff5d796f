"""Why a model does not learn, as far as measurements can tell."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from explorer.analysis import error_groups, findings
from explorer.analysis.bound import against_wl
from explorer.analysis.error_groups import ErrorGroups
from explorer.analysis.findings import Finding
from explorer.analysis.homophily import local_homophily
from explorer.analysis.smoothing import smoothing
from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST, TRAIN
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.runs.comparison import plan_without_edges
from explorer.runs.training import train
from explorer.tasks.metrics import Scores
from explorer.tasks.task import Task
from explorer.work import Progress, Work

_LEARNS_WELL = 0.9  # of the way from the baseline to a perfect score


@dataclass(frozen=True, eq=False)
class Diagnosis:
    lead: str
    findings: tuple[Finding, ...]  # the strongest first
    scope: str  # what does not apply to this task, and why
    trace: Trace

    def __str__(self) -> str:
        lines = (f"{finding.headline}. {finding.text}" for finding in self.findings)
        return "\n".join([self.lead, *lines, self.scope]).strip()


def diagnose(model: Model, data: Graph | Collection, scores: Sequence[Scores]) -> Work[Diagnosis]:
    """Of the best epoch, given each part's scores there.

    A model without edges is trained last, to compare with. Progress carries the findings so far.
    """
    task = model.task
    if not task.fits(data):
        raise InputError(f"The model was not trained on {data.name} as it is now.")
    trace = yield from model.apply(data)
    found: list[Finding] = []
    if task.has_labels:
        found.append(findings.fit_finding(model, scores))
        for finding in _by_groups(task, data, trace):
            found.append(finding)
            yield Progress("Sorting the errors")
        found += yield from _ceiling(model, data, trace)
    if not task.whole_graphs:
        apart = yield from _showing(None, smoothing(trace))
        found += filter(None, [findings.smoothing_finding(model, trace, apart, scores[TEST])])

    def summed_up(helps: bool | None, is_complete: bool) -> Diagnosis:
        has_homophily = task.has_labels and isinstance(data, Graph)
        alike = [findings.homophily_finding(model, trace.graph, helps)] if has_homophily else []
        ranked = tuple(sorted([*alike, *found], key=lambda finding: -finding.weight))
        return Diagnosis(
            _lead(model, scores[TEST], ranked, is_complete), ranked, _scope(task), trace
        )

    if not (scores[TEST] and model.traits.uses_edges and model.blueprint):
        return summed_up(None, True)
    without_edges = plan_without_edges(model.blueprint, task, data)
    so_far, title = summed_up(None, False), without_edges.settings.title
    try:
        plain = (yield from _showing(so_far, train(data, without_edges, task.fold))).scores
    except InputError as error:
        found.append(Finding("edges", f"An {title} could not be trained", str(error)))
        return summed_up(None, True)
    found.append(findings.edges_finding(model, scores[TEST], title, plain))
    return summed_up(findings.edges_help(task, scores[TEST], plain), True)


def _showing[Result](shown: Diagnosis | None, work: Work[Result]) -> Work[Result]:
    """The work, with this in place of its own partial results."""
    with closing(work):
        while True:
            try:
                step = next(work)
            except StopIteration as stop:
                return stop.value
            yield replace(step, partial=shown)


def _by_groups(task: Task, data: Graph | Collection, trace: Trace) -> Iterator[Finding]:
    part = TEST if task.split_sizes[TEST] else TRAIN
    examples, graph = task.members(part), trace.graph
    predicted, actual = task.predict(trace.outputs)[examples], task.labels[examples]
    errors = (predicted != actual).astype(float) if task.classifies else abs(predicted - actual)

    def finding(topic: str, grouped: tuple[list[str], Ints]) -> Finding:
        groups = ErrorGroups.of(*grouped, examples, errors)
        return findings.groups_finding(task, part, topic, groups)

    if task.whole_graphs and isinstance(data, Collection):
        sizes = np.diff(data.offsets)[examples]
        yield finding("size", error_groups.count_groups(sizes))
        return
    yield finding("degree", error_groups.count_groups(graph.structure.degrees[examples]))
    if task.classifies:
        shares = local_homophily(graph, task.labels)[examples]
        yield finding("local homophily", error_groups.share_groups(shares))
    if part == TEST:
        hops = error_groups.hops_from(graph, task.members(TRAIN))[examples]
        yield finding("distance", error_groups.distance_groups(hops))


def _ceiling(model: Model, data: Graph | Collection, trace: Trace) -> Work[list[Finding]]:
    if model.traits.reads_in_order:  # WL does not bound it
        return []
    versus = yield from against_wl(model, nodes_of(data))
    depth = model.traits.hops(model.depth)
    colors = versus.wl_colors(depth)
    vectors = None if model.task.whole_graphs else versus.classes[-1]
    if model.task.whole_graphs and isinstance(data, Collection):
        numbers: dict[bytes, int] = {}
        histograms = (np.sort(colors[start:end]).tobytes() for start, end in pairwise(data.offsets))
        colors = np.array([numbers.setdefault(each, len(numbers)) for each in histograms])
    return [findings.ceiling_finding(model, trace, versus.round_for(depth), colors, vectors)]


def _lead(model: Model, tested: Scores, ranked: Sequence[Finding], is_complete: bool) -> str:
    task, standing = model.task, ""
    if tested:
        metric = task.main_among(tested)
        score, baseline = tested[metric.name], task.baseline[metric.name]
        both = (
            f"test {metric.title} is {metric.text(score)}, and {task.baseline_short} gets "
            f"{metric.text(baseline)}."
        )
        if task.shortfall(metric, score, baseline):
            standing = f"{model.title} is not clearly ahead of the baseline: {both}"
        elif (findings.headway(task, tested) or 0) >= _LEARNS_WELL:
            return f"{model.title} learns well: {both}"
        else:
            standing = f"{model.title} is ahead of the baseline: {both}"
    if not is_complete:
        opening = "Still measuring."
    elif ranked and ranked[0].weight:
        opening = f"{ranked[0].headline}: that is the strongest finding."
    else:
        opening = "Nothing that was measured stands out."
    return f"{opening} {standing}".strip()


def _scope(task: Task) -> str:
    if not task.has_labels:
        examples = "pairs of nodes" if task.predicts_links else "no labels"
        return (
            f"This task learns from {examples}. Homophily, errors by group and the WL ceiling "
            "need labeled nodes, so they do not apply."
        )
    if task.whole_graphs:
        return (
            "The labels belong to graphs, so homophily, distance to a label and over-smoothing do "
            "not apply."
        )
    if not task.classifies:
        return "A quantity has no classes to mix, so a correlation stands in for homophily."
    return ""
