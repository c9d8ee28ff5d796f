"""An unfolding tree, painted into any box: in the WL tab, and for export."""

from collections import defaultdict

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.arrays import Colors
from explorer.looks.theme import Theme
from explorer.ui.widgets.chips import paint_dot, paint_tag, tag_width
from explorer.wl.unfolding import Branch, UnfoldingTree

LARGEST_RADIUS, TALLEST_LEVEL, _WIDEST_LEAF = 12, 70, 44
_LABEL_SIZE, _ALONG = 10, 0.65  # a label stands this far along its edge


def paint_tree(
    painter: QPainter, box: QRectF, tree: UnfoldingTree, paints: Colors, theme: Theme, ground: str
) -> list[QRectF]:
    """Returns each branch's dot. `ground` is the color that it is painted on."""
    branches = tree.branches
    leaves = max(branch.x for branch in branches) + 1
    across = min(box.width() / leaves, _WIDEST_LEAF)
    down = min((box.height() - 2 * LARGEST_RADIUS) / max(branches[-1].level, 1), TALLEST_LEVEL)
    left, top = box.center().x() - across * (leaves - 1) / 2, box.top() + LARGEST_RADIUS
    points = [QPointF(left + b.x * across, top + b.level * down) for b in branches]
    levels = defaultdict(list)
    for branch in branches:
        levels[branch.level].append(branch.x)
    gaps = {level: np.diff(xs).min(initial=9) * across for level, xs in levels.items()}

    room = {level: _ALONG * gap for level, gap in gaps.items()}  # for an edge's label
    whole = max(tag_width(painter, branch.label, _LABEL_SIZE) for branch in branches)

    painter.setPen(QPen(QColor(theme.edge), 1))
    for branch, point in zip(branches[1:], points[1:], strict=True):
        painter.drawLine(QLineF(points[branch.parent], point))
    dots = []
    for branch, point in zip(branches, points, strict=True):
        gap = gaps[branch.level]
        radius = float(np.clip(0.47 * min(gap, down), 2, LARGEST_RADIUS))
        paint_dot(painter, point, radius, branch.color, paints)
        dots.append(QRectF(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius))
        if note := _note(branch):
            size = min(11, max(8, 1.6 * gap / len(note)))
            below = point + QPointF(0, radius + size / 2 + 1)
            paint_tag(painter, below, note, size, theme.text, ground)
        if branch.label:
            label = branch.label if room[branch.level] >= whole else branch.tag
            if tag_width(painter, label, _LABEL_SIZE) <= room[branch.level]:
                place = point * _ALONG + points[branch.parent] * (1 - _ALONG)
                paint_tag(painter, place, label, _LABEL_SIZE, theme.muted, ground)
    return dots


def _note(branch: Branch) -> str:
    copies = f"×{branch.copies}" if branch.copies > 1 else ""
    return f"{copies}…" if branch.hidden else copies
