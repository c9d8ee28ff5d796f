"""Nodes colored by which of them a model tells apart, in the colors of the WL round beside it."""

import numpy as np

from explorer.analysis.bound import ModelVsWL
from explorer.analysis.equality import equal_rows, parts_per_class
from explorer.analysis.separation import Trial
from explorer.arrays import Colors, Ints
from explorer.graph.graph import Graph
from explorer.inputs.recipe import Inputs, Recipe
from explorer.inputs.structure import count_ahead
from explorer.looks.colors import class_colors, rgba
from explorer.looks.look import MOST_SWATCHES, Legend, Look, Swatch
from explorer.looks.theme import Theme
from explorer.looks.wl import wl_palette
from explorer.wl.refinement import refine
from explorer.wording import counted
from explorer.work import Work


def class_paints(versus: ModelVsWL) -> Colors:
    """A color for each number that `ModelVsWL.named_classes` can give."""
    paints = wl_palette(versus.bound)
    return np.vstack([paints, class_colors(len(paints) + np.arange(max(versus.counts)))])


def side_by_side(versus: ModelVsWL, depth: int, theme: Theme) -> tuple[Look, Look]:
    """WL's colors, and the model's classes with a ring around the nodes of merged ones."""
    paints, colors, classes = (
        class_paints(versus),
        versus.wl_colors(depth),
        versus.named_classes(depth),
    )
    left = _classes_look(colors, paints, f"WL, round {versus.round_for(depth)}")
    right = _classes_look(classes, paints, f"{versus.model.title}, layer {depth}")
    merged = parts_per_class(classes, colors)[classes] > 1
    if not merged.any():
        return left, right
    ring = Swatch("merged", rgba(theme.text), is_ring=True)
    return left, right.ringed(merged[:, None] * ring.color, ring)


def first_look(graph: Graph, inputs: Inputs, depth: int) -> Work[Look]:
    """WL's side alone, which needs no torch: for a large graph, while the model is at work."""
    yield from count_ahead(inputs, graph)
    start = equal_rows(Recipe.for_data(graph, inputs).inputs(graph))
    refinement = yield from refine(graph, depth, start)
    return _classes_look(refinement.colors(depth), wl_palette(refinement), f"WL, round {depth}")


def trial_looks(trial: Trial, depth: int, names: tuple[str, str]) -> tuple[Look, Look]:
    """One model's classes on each of two graphs. A color means the same in both."""
    left, right = np.split(trial.versus.named_classes(depth), trial.offsets[1:2])
    paints = class_paints(trial.versus)
    note = f"{trial.title}, layer {depth}"
    return _classes_look(left, paints, names[0], note), _classes_look(right, paints, names[1], note)


def _classes_look(classes: Ints, paints: Colors, title: str, note: str = "") -> Look:
    sizes = np.bincount(classes)
    present = np.flatnonzero(sizes)
    listed = np.sort(present[np.argsort(-sizes[present], kind="stable")[:MOST_SWATCHES]])
    swatches = tuple(Swatch(f"{at} ×{sizes[at]:,}", paints[at], at) for at in listed.tolist())
    title = f"{title}: {counted(len(present), 'class', 'classes')}"
    return Look(
        paints[classes],
        Legend(title, swatches, len(present) - len(listed), note=note),
        label=lambda node: str(classes[node]),
        describe=lambda node: f"class {classes[node]}, {counted(sizes[classes[node]], 'node')}",
        groups=classes,
        label_meaning="its class",
    )
