"""Nodes colored by one of the numbers that a stronger start finds in the structure."""

from dataclasses import replace

import numpy as np

from explorer.graph.graph import Graph
from explorer.looks.amounts import amount_look
from explorer.looks.look import Look
from explorer.looks.theme import Theme
from explorer.wl.starts import STARTS
from explorer.work import Work

# Each number's name, with its start and its column there.
STRUCTURE_COLUMNS = {
    name: (start, column) for start in STARTS.values() for column, name in enumerate(start.columns)
}


def structure_look(graph: Graph, name: str, theme: Theme) -> Work[Look]:
    start, column = STRUCTURE_COLUMNS[name]
    values = (yield from start.values(graph.structure))[:, column]
    high = float(np.abs(values).max(initial=0)) or 1.0
    title = f"{graph.name}, by {name}"
    if start.ambiguity:
        return amount_look(values, -high, high, title, name, theme)
    look = amount_look(values.astype(np.float64), 0, high, title, name, theme)
    return replace(look, describe=lambda node: f"{name}: {values[node]:,}")
