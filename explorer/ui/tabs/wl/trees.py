"""The unfolding trees of the one or two selected nodes."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from explorer.looks.wl import RoundPicture
from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.wl.figure import Figure, Spot
from explorer.ui.tabs.wl.shown import Shown
from explorer.ui.widgets.chips import paint_text
from explorer.ui.widgets.tree_painting import paint_tree
from explorer.wl.unfolding import UnfoldingTree, unfolding_tree

_MOST_BRANCHES, _TITLE, _FOOT = 56, 18, 14


def _unfold(picture: RoundPicture, nodes: tuple[int, ...]) -> tuple[UnfoldingTree, ...]:
    graph, refinement, most = picture.graph, picture.refinement, _MOST_BRANCHES // len(nodes)
    return tuple(unfolding_tree(graph, refinement, node, picture.depth, most) for node in nodes)


class Trees(Figure):
    def __init__(self, workspace: Workspace) -> None:
        tip = "A node, below it its neighbors, below them theirs: all that WL knows of the node."
        super().__init__("Unfolding tree", tip, 160)
        self._trees: Derived[tuple[UnfoldingTree, ...]] = workspace.derived()

    @property
    def trees(self) -> tuple[UnfoldingTree, ...]:
        return self._trees.value or ()

    @property
    def sentence(self) -> str:
        if not self.trees:
            return ""
        if self.trees[0].depth == 0:
            return "In round 0 a node knows only itself. Step forward to unfold its neighbors."
        if len(self.trees) == 1:
            return self.trees[0].sentence
        if self.trees[0].branches[0].color == self.trees[1].branches[0].color:
            return "The two trees are equal, so the nodes share a color in this round."
        return "The two trees differ, so the nodes have different colors in this round."

    def prepare(self, shown: Shown) -> object:
        picture = shown.picture
        return self._trees.get(picture.refinement, _unfold, picture, tuple(shown.roots))

    def draw(self, painter: QPainter, shown: Shown, picture: RoundPicture) -> None:
        count = max(len(self.trees), 1)
        levels = max((tree.branches[-1].level + 1 for tree in self.trees), default=1)
        is_stacked = self.height() / count >= _TITLE + _FOOT + 32 * levels
        width = self.width() / (1 if is_stacked else count)
        height = self.height() / (count if is_stacked else 1)
        for index, tree in enumerate(self.trees):
            x, y = index * width * (not is_stacked), index * height * is_stacked
            box = QRectF(x, y, width, height).adjusted(4, 0, -4, -4)
            title = f"Node {shown.name(tree.branches[0].node)}"
            title = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, int(width))
            top = QRectF(box.left(), box.top(), box.width(), _TITLE - 4)
            paint_text(painter, top, title, shown.workspace.theme.muted)
            self._draw_tree(painter, shown, tree, box.adjusted(0, _TITLE, 0, -_FOOT))

    def _draw_tree(self, painter: QPainter, shown: Shown, tree: UnfoldingTree, box: QRectF) -> None:
        theme = shown.workspace.theme
        dots = paint_tree(painter, box, tree, shown.picture.paints, theme, theme.window)
        for branch, dot in zip(tree.branches, dots, strict=True):
            depth = tree.depth - branch.level
            tip = f"Node {shown.name(branch.node)}: color {branch.color} in round {depth:,}"
            if branch.label:
                tip += f"\nIts edge is labeled {branch.label}."
            if branch.copies > 1:
                tip += f"\nIt stands for {branch.copies:,} equal branches."
            if branch.hidden:
                tip += f"\n{branch.hidden:,} of its branches are left out."
            self.spots.append(Spot(dot, tip, partial(np.array, [branch.node])))
