"""Nodes colored by how far their predicted amount is off."""

from dataclasses import replace

import numpy as np

from explorer.analysis.residuals import Residuals
from explorer.graph.graph import Graph
from explorer.graph.roles import part_name
from explorer.looks.amounts import amount_look, dimmed, short_number
from explorer.looks.look import Look
from explorer.looks.theme import Theme


def residual_look(graph: Graph, residuals: Residuals, when: str, theme: Theme) -> Look:
    """Just the nodes of the residuals' part."""
    task, reach = residuals.task, residuals.reach
    places = np.full(len(task.labels), -1)
    places[residuals.items] = np.arange(len(residuals.items))
    errors = np.where(places >= 0, residuals.errors[places], np.nan)
    title = f"Predicted − actual {task.target}, {part_name(residuals.part)} set{when}"
    look = amount_look(errors, -reach, reach, title, "error", theme)
    return replace(
        look,
        node_colors=np.where(places[:, None] >= 0, look.node_colors, dimmed(theme, len(places))),
        edge_colors=np.broadcast_to(dimmed(theme, graph.edge_count), (graph.edge_count, 4)),
        legend=replace(look.legend, swatches=()),
        label=lambda node: short_number(errors[node], "+") if places[node] >= 0 else "",
        describe=lambda node: residuals.describe(places[node]) if places[node] >= 0 else "",
    )


def round_marks(low: float, high: float) -> list[float]:
    """One to three round numbers in this range, for an axis."""
    least = (high - low) / 3
    steps = 10 ** np.floor(np.log10(least)) * np.array([1, 2, 2.5, 5, 10])
    step = steps[steps > least][0]
    return (np.arange(np.ceil(low / step), high / step) * step + 0.0).tolist()
