"""The round on show, and the link between its nodes and the canvases."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Ints
from explorer.graph.graph import Graph
from explorer.looks.wl import RoundPicture
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.workspace import Workspace
from explorer.wl.refinement import Refinement


@dataclass(frozen=True, eq=False)
class RefinedGraph:
    """What is being refined: a graph, a pair's union, or a collection's."""

    graph: Graph
    refinement: Refinement
    sides: tuple[slice, ...]  # the nodes that are on each canvas
    names: tuple[str, ...] = ()
    marked: tuple[int, ...] = ()


@dataclass(frozen=True)
class Shown:
    """Nodes are numbered as in the picture's graph."""

    workspace: Workspace
    picture: RoundPicture

    @property
    def selected(self) -> Ints:
        return np.concatenate([sheet.selected_nodes + side.start for sheet, side in self._sides])

    @property
    def focus(self) -> list[int]:
        """The two selected nodes if there are just two, or else the last one, if any."""
        selected = self.selected
        return selected[-2 if len(selected) == 2 else -1 :].tolist()

    @property
    def roots(self) -> list[int]:
        """The nodes whose trees are shown: those in focus, or else each graph's first."""
        return self.focus or [side.start for side in self.picture.sides if side.start < side.stop]

    def name(self, node: int) -> str:
        name, sides = self.picture.graph.node_name(node), self.picture.sides
        if len(sides) == 1:
            return name
        return f"{name} ({'1st' if node < sides[0].stop else '2nd'})"

    def light(self, nodes: Ints | None) -> None:
        self.workspace.unlight()
        if nodes is not None:
            for sheet, side in self._sides:
                self.workspace.light(_within(nodes, side), sheet)

    def select(self, nodes: Ints) -> None:
        for sheet, side in self._sides:
            sheet.pick(_within(nodes, side))

    @property
    def _sides(self) -> list[tuple[Sheet, slice]]:
        return list(zip(self.workspace.document.layouters, self.picture.sides, strict=False))


def _within(nodes: Ints, side: slice) -> Ints:
    return nodes[(side.start <= nodes) & (nodes < side.stop)] - side.start
