"""The tours as the window sees them: an offer on the first launch, and one tour at a time."""

from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.errors import InputError
from explorer.tours.shipped import shipped_tours
from explorer.ui.shell import Shell
from explorer.ui.tours.offer import TourOffer

if TYPE_CHECKING:
    from explorer.ui.tours.bar import TourBar

_OFFERED = "offered_tours"


class Guide:
    def __init__(self, window: Shell) -> None:
        self._window = window
        self.offer: TourOffer | None = None
        self._has_bar = False

    @cached_property
    def bar(self) -> TourBar:
        """Made on first use, since its measures load much that start-up can do without."""
        from explorer.ui.tours.bar import TourBar
        from explorer.ui.tours.player import Player

        bar = TourBar(Player(self._window), self._finish)
        self._window.main_column.insertWidget(0, bar)
        self._window.workspace.changed.connect(self._refresh)
        self._has_bar = True
        return bar

    @property
    def is_playing(self) -> bool:
        return self._has_bar and self.bar.player.tour is not None

    def step(self, steps: int) -> None:
        """As a clicker does: through a step's phases, to its answer, and on to the next step."""
        player = self.bar.player
        if not player.is_over and player.playback.step(steps):
            return
        if steps > 0 and player.is_asking:
            player.reveal()
        else:
            self.bar.go(steps)

    def offer_once(self) -> None:
        preferences = self._window.preferences
        if not preferences.value(_OFFERED, False, type=bool):
            preferences.setValue(_OFFERED, True)
            self.offer = TourOffer(lambda: self.open(next(iter(shipped_tours()))))
            self._window.main_column.insertWidget(0, self.offer)

    def open(self, path: Path) -> None:
        from explorer.tours.reading import read_tour

        if self.offer is not None:
            self.offer.hide()
        try:
            self.bar.player.go(read_tour(path.absolute()), 0)
        except InputError as error:
            self._window.workspace.notices.warn(str(error))
        self._window.workspace.touch()

    def _refresh(self) -> None:
        self.bar.player.follow()
        self.bar.set_magnification(self._window.magnification)
        self.bar.show_step(has_next_tour=self._following is not None)

    @property
    def _following(self) -> Path | None:
        tour = self.bar.player.tour
        return None if tour is None else dict(pairwise(shipped_tours())).get(tour.path)

    def _finish(self) -> None:
        if self._following is None:
            self.bar.player.close()
        else:
            self.open(self._following)
