"""The unfolding trees of the one or two selected nodes."""

from collections import defaultdict
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.looks.wl import RoundPicture
from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.wl.figure import Figure, Spot
from explorer.ui.tabs.wl.shown import Shown
from explorer.ui.widgets.chips import paint_dot, paint_text
from explorer.wl.unfolding import UnfoldingTree, unfolding_tree

_MOST_BRANCHES, _LARGEST_RADIUS, _TALLEST_LEVEL, _TITLE, _FOOT = 56, 12, 70, 18, 14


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
        nodes = shown.focus or [side.start for side in picture.sides if side.start < side.stop]
        return self._trees.get(picture.refinement, _unfold, picture, tuple(nodes))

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
        theme, branches = shown.workspace.theme, tree.branches
        leaves = max(branch.x for branch in branches) + 1
        across = min(box.width() / leaves, 44)
        down = min(
            (box.height() - 2 * _LARGEST_RADIUS) / max(branches[-1].level, 1), _TALLEST_LEVEL
        )
        left, top = box.center().x() - across * (leaves - 1) / 2, box.top() + _LARGEST_RADIUS
        points = [QPointF(left + b.x * across, top + b.level * down) for b in branches]
        levels = defaultdict(list)
        for branch in branches:
            levels[branch.level].append(branch.x)
        gaps = {level: np.diff(xs).min(initial=9) * across for level, xs in levels.items()}

        painter.setPen(QPen(QColor(theme.edge), 1))
        for branch, point in zip(branches[1:], points[1:], strict=True):
            painter.drawLine(QLineF(points[branch.parent], point))
        for branch, point in zip(branches, points, strict=True):
            radius = float(np.clip(0.47 * min(gaps[branch.level], down), 2, _LARGEST_RADIUS))
            paint_dot(painter, point, radius, branch.color, shown.picture.paints)
            note = f"×{branch.copies}" * (branch.copies > 1) + "…" * bool(branch.hidden)
            if note:
                size = min(11, max(8, 1.6 * gaps[branch.level] / len(note)))
                below = QRectF(0, 0, 0.62 * size * len(note), size + 1)
                below.moveCenter(point + QPointF(0, radius + size / 2 + 1))
                painter.fillRect(below, theme.window)
                paint_text(painter, below, note, theme.text, size)
            depth = tree.depth - branch.level
            tip = f"Node {shown.name(branch.node)}: color {branch.color} in round {depth:,}"
            tip += f"\nIt stands for {branch.copies:,} equal branches." * (branch.copies > 1)
            tip += f"\n{branch.hidden:,} of its branches are left out." * bool(branch.hidden)
            dot = QRectF(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius)
            self.spots.append(Spot(dot, tip, partial(np.array, [branch.node])))
