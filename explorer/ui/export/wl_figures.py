"""A round's table and unfolding trees as figures: whole, and as large as they need to be."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from explorer.errors import InputError
from explorer.looks.look import Legend
from explorer.looks.theme import Theme
from explorer.looks.wl import RoundPicture
from explorer.ui.export.figures import PlotFigure
from explorer.ui.export.marks import record
from explorer.ui.widgets.chips import ChipLine, paint_text
from explorer.ui.widgets.tree_painting import LARGEST_RADIUS, TALLEST_LEVEL, paint_tree
from explorer.wl.explain import Signature, signature_pattern
from explorer.wl.unfolding import unfolding_tree
from explorer.wording import counted

_MOST_ROWS, _ROW, _WIDEST_SIGNATURE, _COLUMN = 60, 28, 900, 72
_MOST_BRANCHES, _LEAF, _LABELED_LEAF, _CAPTION, _GAP = 80, 27, 44, 24, 40


def table_figure(picture: RoundPicture, theme: Theme) -> PlotFigure:
    """Of a long table, the rows in which two graphs differ and those of the largest classes."""
    table = picture.table
    if table is None:
        raise InputError("Round 0 has no table: its colors are given. Choose a later round.")
    colors = picture.ranking[picture.counts[:, picture.ranking].any(axis=0)]
    rows = [table[row] for row in sorted(table.color_rows[colors[:_MOST_ROWS]].tolist())]
    sides = ("nodes",) if len(picture.sides) == 1 else ("1st graph", "2nd graph")

    def line(painter: QPainter, x: float, row: int, ink: str = theme.text) -> ChipLine:
        return ChipLine(
            painter, QRectF(x, row * _ROW, _WIDEST_SIGNATURE, _ROW), picture.paints, ink
        )

    def paint_causes(painter: QPainter, signatures: list[Signature]) -> None:
        line(painter, 0, 0, theme.muted).text(signature_pattern(picture.refinement), 13)
        for at, signature in enumerate(signatures, 1):
            line(painter, 0, at).signature(signature)

    def paint(painter: QPainter) -> None:
        causes(painter)
        for column, title in enumerate(("new color", *sides)):
            box = QRectF(left + column * _COLUMN, 0, _COLUMN, _ROW)
            paint_text(painter, box, title, theme.muted, 13)
        for at, row in enumerate(rows, 1):
            result = line(painter, left + 8, at)
            result.text("→ ")
            result.chip(row.color)
            counts = picture.counts[:, row.color].tolist()
            is_uneven = counts[0] != counts[-1]
            for column, count in enumerate(counts, 1):
                box = QRectF(left + column * _COLUMN, at * _ROW, _COLUMN, _ROW)
                ink = theme.warning if is_uneven else theme.text
                paint_text(painter, box, f"{count:,}", ink, 14, is_uneven)
        painter.setPen(QColor(theme.border))
        painter.drawLine(QLineF(0, _ROW - 1, left + (1 + len(sides)) * _COLUMN, _ROW - 1))

    causes = partial(paint_causes, signatures=[row.signature for row in rows])
    size = 2 * _WIDEST_SIGNATURE, (len(rows) + 1) * _ROW
    left = record(size, causes)[1].right() + 16
    rest = len(colors) - len(rows)
    note = f"and {counted(rest, 'more color')}" if rest else ""
    return _figure(size, paint, f"WL's table for round {picture.depth:,}", note, theme)


def trees_figure(picture: RoundPicture, names: Mapping[int, str], theme: Theme) -> PlotFigure:
    """The trees of these nodes, side by side."""
    subject = picture.graph, picture.refinement
    most = _MOST_BRANCHES // len(names)
    trees = [unfolding_tree(*subject, node, picture.depth, most) for node in names]
    branches = [branch for tree in trees for branch in tree.branches]
    leaf = _LABELED_LEAF if any(branch.label for branch in branches) else _LEAF
    widths = [max(leaf * (max(b.x for b in tree.branches) + 1), 120) for tree in trees]
    height = max(1, *(branch.level for branch in branches)) * TALLEST_LEVEL + 2 * LARGEST_RADIUS

    def paint(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        left = float(_GAP)
        for name, tree, width in zip(names.values(), trees, widths, strict=True):
            caption = f"Node {name if len(name) < 24 else name[:23] + '…'}"
            paint_text(painter, QRectF(left, 0, width, _CAPTION - 4), caption, theme.muted, 13)
            box = QRectF(left, _CAPTION, width, height)
            paint_tree(painter, box, tree, picture.paints, theme, theme.canvas)
            left += width + _GAP

    notes = ["In a dot: its WL color."]
    if (labels := picture.refinement.edge_labels) is not None and labels.key:
        notes.append(f"On an edge: {labels.key}.")
    if any(branch.copies > 1 for branch in branches):
        notes.append("×: equal branches, drawn once.")
    if any(branch.hidden for branch in branches):
        notes.append("…: branches left out.")
    size = round(sum(widths)) + (len(trees) + 1) * _GAP, height + 2 * _CAPTION
    title = f"Unfolding {'tree' if len(trees) == 1 else 'trees'} in round {picture.depth:,}"
    return _figure(size, paint, title, " ".join(notes), theme)


def _figure(
    size: tuple[int, int], paint: Callable[[QPainter], object], title: str, note: str, theme: Theme
) -> PlotFigure:
    return PlotFigure(*record(size, paint), title, theme, Legend("", note=note))
