"""The timeline under the canvas, on which WL round k and GNN layer k are the same step."""

from bisect import bisect_left

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QWidget,
)

from explorer.ui.display import Depths, Display
from explorer.ui.phase_bar import PhaseBar
from explorer.ui.state.workspace import Workspace
from explorer.ui.style import set_icon
from explorer.ui.widgets.controls import icon_button, row
from explorer.ui.widgets.step_slider import StepSlider
from explorer.ui.widgets.stepper import Stepper
from explorer.ui.widgets.text import Label, explain

_LINE = 31  # pixels
_ROOM_FOR_ONE_LINE = 960  # pixels, for two sliders
_SECONDS_PER_EPOCH = 0.04
_LONGEST_WAIT_TO_REPLAY = 700  # milliseconds; nothing is animated on the way back to the start
_REST_AFTER_PHASES = 900  # milliseconds


class Timeline(QFrame):
    """The buttons step through depths; in a tab that has none, through epochs."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("timeline")
        self._workspace, self._clock = workspace, workspace.clock
        self._depths: Depths | None = None
        self._epochs: list[int] = []
        self._player = QTimer(self)
        self._player.timeout.connect(self._advance)
        self._clock.ended.connect(self._rest)
        workspace.document.opened.connect(self.pause)
        self.phases = PhaseBar(workspace, self.step_phase, self._scrub_phases)

        self.first_button = icon_button("skip-previous", "Go to the start", self.go_to_first)
        self.back_button = icon_button("chevron-left", "Step back", lambda: self.step(-1))
        self.play_button = icon_button("play", "Play or pause", self.toggle_play, primary=True)
        self.forward_button = icon_button("chevron-right", "Step forward", lambda: self.step(1))
        self.last_button = icon_button("skip-next", "Go to the end", self.go_to_last)
        self.play_button.setObjectName("play")
        self.play_button.setFixedSize(40, 40)

        self.depth_slider, self.epoch_slider = StepSlider(numbered=True), StepSlider(numbered=False)
        explain(self.depth_slider, "Depth", "Depth k is WL round k and the output of layer k.")
        explain(self.epoch_slider, "Epoch", "Look at the model as it was at this epoch.")
        for slider in (self.depth_slider, self.epoch_slider):
            slider.setFixedHeight(_LINE)
        self.depth_slider.valueChanged.connect(self._scrub_depth)
        self.epoch_slider.valueChanged.connect(self._scrub_epoch)
        self._depth_name, self._epoch_name = (Label(role="strong", wraps=False) for _ in range(2))
        self._origin, self._hint = Label(role="muted", wraps=False), Label(role="muted")
        self._depth_part = row(self._depth_name, self.depth_slider, self._origin, stretch=1)
        self._epoch_part = row(self._epoch_name, self.epoch_slider, stretch=1)

        document = workspace.document
        self.member = Stepper("graph", document.show_member)
        self.other_member = Stepper("second graph", lambda at: document.show_members(None, at))
        self._and, self._of = Label("and", wraps=False), Label(role="muted", wraps=False)
        self._graph_name = Label("Graph", "strong", wraps=False)
        self._member_part = QWidget()
        self._members = QBoxLayout(QBoxLayout.Direction.LeftToRight, self._member_part)
        self._members.setContentsMargins(10, 0, 0, 0)
        for part in (self._graph_name, self.member, self._and, self.other_member, self._of):
            self._members.addWidget(part, alignment=Qt.AlignmentFlag.AlignCenter)
        self._member_part.hide()

        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 2, 16, 2)
        layout.setSpacing(2)
        for each in (
            self.first_button,
            self.back_button,
            self.play_button,
            self.forward_button,
            self.last_button,
        ):
            each.setIconSize(QSize(22, 22))
            layout.addWidget(each)
        layout.addSpacing(14)
        self._sliders = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        self._sliders.addWidget(self._depth_part, 1)
        self._sliders.addWidget(self._epoch_part, 1)
        self._sliders.addWidget(self._hint, 1)
        self._lines = QGridLayout()
        self._lines.setSpacing(0)
        self._lines.setColumnStretch(0, 1)
        self._lines.setRowStretch(0, 1)  # without phases, the sliders stand level with the buttons
        self._lines.addLayout(self._sliders, 0, 0)
        self._is_tall: bool | None = None
        self._place_phases(is_tall=False)
        layout.addLayout(self._lines, 100)
        # It fits itself to the window, and has one height so that the canvas holds still.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(560)
        self.setMinimumHeight(2 * _LINE + 5)

    def resizeEvent(self, event: QResizeEvent) -> None:
        way = QBoxLayout.Direction
        # The depth stands below the epoch, next to its phases.
        for line, stacked in ((self._sliders, way.BottomToTop), (self._members, way.TopToBottom)):
            line.setDirection(stacked if self._is_narrow else way.LeftToRight)
            line.setSpacing(0 if self._is_narrow else 8)
        self._workspace.touch()

    def _place_phases(self, is_tall: bool) -> None:
        """Under two lines of sliders, the phases go on beneath the choice of graph."""
        if is_tall != self._is_tall:
            self._is_tall = is_tall
            self._lines.addWidget(self.phases, 1, 0, 1, 2 if is_tall else 1)
            self._lines.addWidget(self._member_part, 0, 1, 1 if is_tall else 2, 1)

    @property
    def _is_narrow(self) -> bool:
        return self.width() < _ROOM_FOR_ONE_LINE

    @property
    def is_playing(self) -> bool:
        return self._player.isActive() or self._clock.is_running

    @property
    def can_step(self) -> bool:
        return len(self._stops) > 1

    def show_display(self, display: Display) -> None:
        depths, training = display.depths, self._workspace.training
        self._clock.end_refresh()
        self.phases.setVisible(depths is not None and bool(self._clock.names))
        self.phases.track.update()
        model = training.model if display.has_epochs else None
        if model is not None and not model.last_epoch and not training.is_live:
            model = None  # it has no other epoch to go to
        self._depths, self._epochs = depths, model.kept_epochs if model else []
        if depths is not None:
            depth = depths.clamp(self._workspace.depth)
            _show_value(self.depth_slider, depths.first, depths.last, depth)
            _show_name(self._depth_name, depths.noun, depth, depths.last)
            self._origin.setText(
                self.fontMetrics().elidedText(depths.origin, Qt.TextElideMode.ElideRight, 170)
            )
        if model is not None:
            last = model.planned_epochs if training.is_live else model.last_epoch
            _show_value(self.epoch_slider, 0, last, training.epoch)
            _show_name(self._epoch_name, "Epoch", training.epoch, model.planned_epochs)
        self._depth_part.setVisible(depths is not None)
        is_pair = len({pane.sheet for pane in display.panes}) > 1
        self._show_members(is_pair)
        self._place_phases(self._is_narrow and depths is not None and model is not None)
        self._origin.setVisible(model is None and self._member_part.isHidden())
        self._epoch_part.setVisible(model is not None)
        self._hint.setText(display.hint)
        self._hint.setVisible(depths is None and model is None)
        at, last = self._position, len(self._stops) - 1
        is_midway = self._clock.position is not None
        for each in (self.first_button, self.back_button):
            each.setEnabled(at > 0)
        for each in (self.forward_button, self.last_button):
            each.setEnabled(at < last or is_midway)
        self.play_button.setEnabled(self.can_step)
        self.phases.back_button.setEnabled(at > 0)
        self.phases.forward_button.setEnabled(at < last or is_midway)
        resting = "replay" if 0 < last == at and not is_midway else "play"
        set_icon(self.play_button, "pause" if self.is_playing else resting)

    def toggle_play(self) -> None:
        if self.is_playing or not self.can_step:
            self.pause()
            return
        is_replay = self._position == len(self._stops) - 1 and self._clock.position is None
        if self._clock.position is None:
            self._go(0 if is_replay else self._position + 1)
        else:
            self._clock.play()
            self._workspace.touch()
        if self._position < len(self._stops) - 1:
            wait = self._milliseconds_per_step
            self._player.start(min(wait, _LONGEST_WAIT_TO_REPLAY) if is_replay else wait)

    def pause(self) -> None:
        """Phases stop where they are."""
        self._player.stop()
        self._clock.pause()
        self._workspace.touch()

    def step(self, steps: int) -> None:
        self.pause()
        self._clock.finish()
        self._go(self._position + steps)

    def step_phase(self, steps: int) -> bool:
        """Forward or back by one phase, or by one step where there are none. False at the end."""
        clock, at = self._clock, self._position
        if clock.position is None and not 0 <= at + steps < len(self._stops):
            return False
        if not (self._depths and clock.names):
            self.step(steps)
            return True
        self._player.stop()
        if steps > 0:
            clock.next_phase()
        else:
            clock.previous_phase()
        self._workspace.touch()
        return True

    def go_to_first(self) -> None:
        self.step(-len(self._stops))

    def go_to_last(self) -> None:
        self.step(len(self._stops))

    def _show_members(self, is_pair: bool) -> None:
        document = self._workspace.document
        collection = document.collection
        self._member_part.setVisible(collection is not None)
        if collection is not None:
            self.member.show_number(document.member, len(collection))
            self.other_member.show_number(document.other_member, len(collection))
            self._of.setText(f"of {len(collection):,}" + (" graphs" if self._is_narrow else ""))
            self._of.setVisible(not is_pair)
            self._graph_name.setVisible(not self._is_narrow)
            self._and.setVisible(is_pair and not self._is_narrow)
            self.other_member.setVisible(is_pair)

    @property
    def _stops(self) -> range | list[int]:
        return range(self._depths.first, self._depths.last + 1) if self._depths else self._epochs

    @property
    def _position(self) -> int:
        if self._depths is not None:
            return self._depths.clamp(self._workspace.depth) - self._depths.first
        return bisect_left(self._epochs, self._workspace.training.epoch)

    @property
    def _milliseconds_per_step(self) -> int:
        return round(1000 * (self._depths.seconds_per_step if self._depths else _SECONDS_PER_EPOCH))

    def _go(self, position: int) -> None:
        if self._stops:
            stop = self._stops[min(max(position, 0), len(self._stops) - 1)]
            (self._workspace.set_depth if self._depths else self._workspace.training.show_epoch)(
                stop
            )

    def _advance(self) -> None:
        if self._clock.position is not None:
            return
        self._go(self._position + 1)
        self._player.setInterval(self._milliseconds_per_step)
        if self._position >= len(self._stops) - 1:
            self._player.stop()

    def _rest(self) -> None:
        if self._player.isActive():
            self._player.start(_REST_AFTER_PHASES)

    def _scrub_depth(self, depth: int) -> None:
        self.pause()
        self._workspace.set_depth(depth)

    def _scrub_phases(self, position: float) -> None:
        self._player.stop()
        self._clock.show(max(self._clock.depth, 1), position)

    def _scrub_epoch(self, epoch: int) -> None:
        self.pause()
        training = self._workspace.training
        is_live = training.is_active and bool(self._epochs) and epoch >= self._epochs[-1]
        training.show_epoch(None if is_live else epoch)


def _show_value(slider: StepSlider, first: int, last: int, value: int) -> None:
    with QSignalBlocker(slider):
        slider.setRange(first, last)
        slider.setValue(value)


def _show_name(label: QLabel, noun: str, value: int, highest: int) -> None:
    """As wide as it will ever need, so that the slider stays put under the pointer."""
    label.setText(f"{noun} {value:,}")
    label.setFixedWidth(label.fontMetrics().horizontalAdvance(f"{noun} {highest:,}") + 10)
