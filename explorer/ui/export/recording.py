"""Record a GIF or PDF pages by stepping the window through its timeline, in any tab."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PIL.Image import Image
from PySide6.QtCore import QObject, QTimer, Signal

from explorer.looks.drawing import Framing
from explorer.ui.display import Depths
from explorer.ui.export.capturing import view_figure
from explorer.ui.export.figures import ViewFigure
from explorer.ui.export.pictures import GIF, gif_frame, spread, write_gif, write_pages
from explorer.ui.shell import Shell
from explorer.ui.state.jobs import Job, Jobs
from explorer.ui.state.phase_clock import SPEEDS, PhaseClock

_POLL_MILLISECONDS = 10
_FRAMES_PER_PHASE, _MOST_FRAMES = 16, 400
_SECONDS_PER_DEPTH = 1.5  # that a film with phases rests on each result


class Shot(NamedTuple):
    go_to: Callable[[], object]
    seconds: float = 0.0  # in a GIF; 0 for an even share
    is_page: bool = True  # PDF pages leave out the motion between the ends of phases


@dataclass(frozen=True)
class Film:
    frames: list[Shot]
    go_back: Callable[[], object]

    def shots(self, suffix: str) -> list[Shot]:
        return [shot for shot in self.frames if shot.is_page or suffix == GIF]


def _with_phases(clock: PhaseClock, depths: Depths) -> list[Shot]:
    """At the chosen speed. Many phases get fewer frames each, and too many get no film."""
    steps, seconds = range(depths.first + 1, depths.last + 1), clock.seconds or SPEEDS["slow"]
    counts = [len(clock.names_at(depth)) for depth in steps]
    each = min(_FRAMES_PER_PHASE, _MOST_FRAMES // max(sum(counts), 1))
    shots = [Shot(partial(clock.show, depths.first), _SECONDS_PER_DEPTH)]
    for depth, count in zip(steps, counts, strict=True):
        for frame in range(1, count * each):
            go_to = partial(clock.show, depth, frame / each)
            shots.append(Shot(go_to, seconds / each, frame % each == 0))
        shots.append(Shot(partial(clock.show, depth), _SECONDS_PER_DEPTH))
    return shots if each and clock.names else []


def films_on_offer(window: Shell) -> dict[str, Film]:
    """What the timeline can step through just now, by name."""
    workspace, training, display = window.workspace, window.workspace.training, window.display
    films, clock, epoch = {}, workspace.clock, training.epoch
    if (depths := display.depths) is not None:
        name, back = (
            f"Every {depths.noun.lower()}",
            partial(clock.show, workspace.depth, clock.position),
        )
        stills = [
            Shot(partial(clock.show, at)) for at in spread(range(depths.first, depths.last + 1))
        ]
        both = [(f"{name}, with its phases", _with_phases(clock, depths)), (name, stills)]
        films = {
            title: Film(shots, back) for title, shots in (both if clock.seconds else both[::-1])
        }
    if display.has_epochs and training.model is not None:

        def go_back() -> None:
            training.show_epoch(None)
            if training.epoch != epoch:
                training.show_epoch(epoch)

        stops = spread(training.model.kept_epochs)
        films["The training"] = Film(
            [Shot(partial(training.show_epoch, at)) for at in stops], go_back
        )
    return {name: film for name, film in films.items() if len(film.frames) > 1}


class Recorder(QObject):
    advanced = Signal(float)  # the share that is done
    ended = Signal(str)  # what went wrong, or nothing

    def __init__(self, window: Shell, parent: QObject) -> None:
        super().__init__(parent)
        self._window = window
        self._jobs = Jobs(self)  # its own, since it waits for all of the window's to end
        self._film: Film | None = None
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self._shoot)

    @property
    def is_recording(self) -> bool:
        return self._film is not None

    def start(self, film: Film, path: Path, scale: float, framing: Framing) -> None:
        self._window.timeline.pause()
        if self._window.workspace.training.is_running:
            self._window.workspace.training.pause()
        self._film, self._path, self._scale, self._subject = film, path, scale, self._on_show
        self._framing, self._shots = framing, film.shots(path.suffix.lower())
        self._frames: list[Image] = []
        self._pages: list[ViewFigure] = []
        self._step()

    def stop(self) -> None:
        self._poll.stop()
        for job in self._jobs.active:
            job.cancel()
        self._jobs.join()
        if self._film is not None:
            self._film.go_back()
        self._film, self._frames, self._pages = None, [], []

    @property
    def _on_show(self) -> object:
        window, model = self._window, self._window.workspace.training.model
        canvases = [(canvas.sheet.graph.content, canvas.size()) for canvas in window.stage.shown]
        return window.tabs.title, canvases, model and model.identity

    def _step(self) -> None:
        assert self._film is not None
        done, stops = len(self._frames or self._pages), self._shots
        self.advanced.emit(done / len(stops))
        if done < len(stops):
            stops[done].go_to()
            self._poll.start()
        else:
            job = Job("Writing", lambda _: self._end(""), self._end)
            pages, path = self._pages, self._path
            seconds = [shot.seconds for shot in stops if shot.seconds]
            self._jobs.start(
                job, write_pages(pages, path) if pages else write_gif(self._frames, path, seconds)
            )

    def _shoot(self) -> None:
        assert self._film is not None
        if self._on_show != self._subject:
            self._end("The view was changed during the recording. Please start it again.")
        elif self._window.workspace.is_settled and (figure := view_figure(self._window)):
            self._poll.stop()
            figure = figure.framed(self._framing)
            if self._path.suffix.lower() == GIF:
                work = gif_frame(figure, self._scale, len(self._shots))
                self._jobs.start(Job("Drawing", self._keep, self._end), work)
            else:
                self._pages.append(figure)
                self._step()

    def _keep(self, frame: Image) -> None:
        self._frames.append(frame)
        self._step()

    def _end(self, problem: str) -> None:
        self.stop()
        self.ended.emit(problem)
