"""The two things that move on the canvas: a round's colors, and one graph onto another."""

from operator import is_not

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation

from explorer.arrays import Floats, Ints
from explorer.looks.motion import can_animate, captioned
from explorer.looks.wl import RoundPicture
from explorer.looks.wl_motion import messages, round_phases
from explorer.ui.display import Depths, Pane
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.phase_overlay import PhaseOverlay, RoundPainter
from explorer.ui.tabs.wl.shown import RefinedGraph

_MORPH_MILLISECONDS = 2000
_UNHURRIED_ROUNDS = 15  # more play faster


def follow_rounds(workspace: Workspace, subject: RefinedGraph, depths: Depths) -> int:
    """The round to show: while the chosen one plays, the round before it."""
    graphs = [sheet.graph for sheet in workspace.document.sheets]
    suits = all(map(can_animate, graphs)) and any(graph.edge_count for graph in graphs)
    names = tuple(phase.name for phase in round_phases()) if suits else ()
    played, haste = (subject.refinement, subject.sides), max(depths.last / _UNHURRIED_ROUNDS, 1)
    return workspace.clock.follow(played, depths.clamp(workspace.depth), lambda _: names, haste)


def round_panes(workspace: Workspace, picture: RoundPicture, fade: float) -> tuple[Pane, ...]:
    """The picture, with the phases of the next round over it while that plays."""
    clock, panes, labels = workspace.clock, [], picture.refinement.edge_labels
    sheets = workspace.document.sheets
    for sheet, side, look in zip(sheets, picture.sides, picture.looks, strict=True):
        if clock.phase is None or picture.depth != clock.depth - 1:
            panes.append(Pane(sheet, look, fade))
            continue
        sent = messages(picture.graph, picture.colors, labels, side)
        paint = RoundPainter(sent, picture.refinement.colors(clock.depth)[side], picture.paints)
        phases = round_phases(labels is not None)
        old = captioned(look, f"Round {clock.depth:,}", phases, clock.phase)
        panes.append(Pane(sheet, old, 0, overlay=PhaseOverlay(clock, sheet, paint)))
    return tuple(panes)


class Morph(QVariantAnimation):
    """Moves the first graph's nodes to the places of their images in the second, and back."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent, startValue=0.0, endValue=1.0)
        self._workspace = workspace
        self.valueChanged.connect(workspace.touch)
        self.finished.connect(workspace.touch)
        self.setDuration(_MORPH_MILLISECONDS)
        self.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._images: Ints | None = None
        self._is_wanted = False
        self._made: tuple[tuple[object, ...], float, Floats] | None = None

    @property
    def is_running(self) -> bool:
        return self.state() == QVariantAnimation.State.Running

    def positions(self, images: Ints | None, is_wanted: bool) -> Floats | None:
        """None while the graph is at home."""
        document = self._workspace.document
        first, second = document.sheet, document.other_sheet
        if images is not self._images:
            self.stop()
            self._images, self._is_wanted = images, False
        if images is not None and is_wanted != self._is_wanted:
            self._is_wanted = is_wanted
            self.setDirection(self.Direction.Forward if is_wanted else self.Direction.Backward)
            if not self.is_running:
                self.start()
            first.refit.emit()
        if images is None or not (is_wanted or self.is_running):
            self._made = None
            return None
        share, home = self.currentValue(), first.positions
        given = images, home, second.positions
        made = self._made
        if made is None or made[1] != share or any(map(is_not, given, made[0], strict=True)):
            goal = second.positions[images] * (first.spacing / second.spacing)
            goal += home.mean(axis=0) - goal.mean(axis=0)
            made = self._made = given, share, home + share * (goal - home)
        return made[2]
