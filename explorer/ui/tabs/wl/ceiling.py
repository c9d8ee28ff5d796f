"""The WL ceiling by round, and the examples that keep it below 100%."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.analysis.ceiling import (
    Ceiling,
    Conflict,
    collection_ceiling,
    node_ceiling,
    own_target,
)
from explorer.graph.roles import target_candidates
from explorer.tasks.targets import NO_TARGET, default_target, target_choices
from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.wl.shown import Shown
from explorer.ui.widgets.controls import Form, Picker
from explorer.ui.widgets.listing import Listing
from explorer.ui.widgets.text import Label
from explorer.wl.census import Census
from explorer.wording import counted

if TYPE_CHECKING:
    from explorer.ui.tabs.wl.ceiling_plot import CeilingPlot

_MOST_CONFLICTS, _MOST_LABELS = 300, 2


def _conflicts(ceiling: Ceiling, depth: int) -> tuple[list[Conflict], list[str]]:
    conflicts = ceiling.conflicts(depth, _MOST_CONFLICTS)
    if ceiling.kind == "node":
        return conflicts, [
            f"Color {c.color}:  {ceiling.describe(c, _MOST_LABELS)}" for c in conflicts
        ]
    return conflicts, [
        f"Like #{c.examples[0]}:  {ceiling.describe(c, _MOST_LABELS)}" for c in conflicts
    ]


class CeilingView(QWidget):
    def __init__(self, workspace: Workspace, on_target: Callable[[str], object]) -> None:
        super().__init__()
        self._workspace = workspace
        self._ceiling: Derived[Ceiling] = workspace.derived("Finding the WL ceiling")
        self._listed: Derived[tuple[list[Conflict], list[str]]] = workspace.derived()
        self._shown: Shown | None = None
        self._rows: list[Conflict] = []
        self.detail = Label(role="muted")
        self.target = Picker("Target", "The labels that the colors should fit.", on_target)
        self.caption = Label(role="muted")
        tip = "Examples that WL cannot tell apart, though their labels differ."
        self.conflicts = Listing("Conflicting examples", tip, self._open, self._light, wraps=True)
        layout = self._column = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(Form(self.target))
        layout.addWidget(self.caption)
        layout.addWidget(self.conflicts, 2)
        layout.addWidget(self.detail)
        layout.addStretch()  # keeps the target at the top while there is no ceiling

    @cached_property
    def curves(self) -> CeilingPlot:
        """Made when first shown, so that the window can open without pyqtgraph."""
        from explorer.ui.tabs.wl.ceiling_plot import CeilingPlot

        plot = CeilingPlot(self._workspace)
        self._column.insertWidget(1, plot, 2)
        return plot

    def show_round(self, shown: Shown, census: Census | None, target: object) -> tuple[str, str]:
        """Returns the heading and the sentence."""
        self._shown, picture = shown, shown.picture
        data = picture.graph if census is None else census.collection
        names = [name for name in target_choices(data) if name != NO_TARGET]
        if census is not None:
            names += [name for name in picture.graph.node_attributes if name not in names]
        if target not in names:
            usual = own_target(data), default_target(data), *target_candidates(data), *names
            target = next((name for name in usual if name in names), None)
        self.target.offer({name: name for name in names}, target)
        scope, ceiling = (picture.refinement, target), None
        if target is not None and census is None:
            ceiling = self._ceiling.get(scope, node_ceiling, data, picture.refinement, target)
        elif target is not None:
            ceiling = self._ceiling.get(scope, collection_ceiling, census, target)
        self._rows = []
        self.detail.say(None if ceiling is None else self._labels_of_selected(ceiling, shown))
        for each in (self.curves, self.caption, self.conflicts):
            each.setVisible(ceiling is not None)
        if target is None:
            return "No ceiling", f"{data.name} has no labels to fit."
        if ceiling is None:
            return "No ceiling" if self._ceiling.error else "Counting…", self._ceiling.error or ""
        depth = min(picture.depth, len(ceiling.correct) - 1)
        self.curves.show_ceiling(ceiling, depth)
        self._rows, lines = self._listed.get(ceiling, _conflicts, ceiling, depth) or ([], [])
        self.conflicts.show_lines(lines)
        if ceiling.correct[depth] == ceiling.total:
            self.caption.setText("No conflicts: alike examples have the same label.")
        else:
            which = (
                f"The {len(lines)} worst conflicts"
                if len(lines) == _MOST_CONFLICTS
                else "Alike, but labeled differently"
            )
            self.caption.setText(
                f"{which}. Click to {'select' if ceiling.kind == 'node' else 'compare'}:"
            )
        return f"WL ceiling: {ceiling.fractions[depth]:.1%}", (
            f"Round {picture.depth:,}'s colors can fit at most {ceiling.correct[depth]:,} of "
            f"{counted(ceiling.total, ceiling.kind)} ({ceiling.shuffled[depth]:.1%} with shuffled "
            "labels). This measures fit, and is no bound on test accuracy."
        )

    def _labels_of_selected(self, ceiling: Ceiling, shown: Shown) -> str:
        if ceiling.kind == "graph":
            member = self._workspace.document.member
            code = ceiling.labels.codes[member]
            return "" if code < 0 else f"Graph #{member} is labeled {ceiling.labels.names[code]}."
        nodes = shown.selected
        codes = ceiling.labels.codes[nodes]
        parts = []
        for code in np.unique(codes[codes >= 0])[:3].tolist():
            alike = nodes[codes == code]
            names = ", ".join(map(shown.name, alike[:4].tolist())) + "…" * (len(alike) > 4)
            parts.append(
                f"Labeled {ceiling.labels.names[code]}: node{'s' * (len(alike) > 1)} {names}"
            )
        return "\n".join(parts)

    def _light(self, row: int | None) -> None:
        ceiling = self._ceiling.value
        if self._shown and self._rows and ceiling and ceiling.kind == "node":
            self._shown.light(None if row is None else self._rows[row].examples)

    def _open(self, row: int) -> None:
        ceiling, document = self._ceiling.value, self._workspace.document
        if ceiling is None or not self._rows:
            return
        examples, collection = self._rows[row].examples, document.collection
        if ceiling.kind == "graph":  # the first and the last have different labels
            document.show_members(int(examples[0]), int(examples[-1]))
            document.set_comparing(True)
        elif collection is None:
            document.sheet.pick(examples)
        else:
            document.show_member(int(collection.graph_index[examples[-1]]))
            nodes = collection.nodes(document.member)
            inside = examples[(nodes.start <= examples) & (examples < nodes.stop)]
            document.sheet.select(inside - nodes.start)
