"""The projections that the Embed tab's views share, so that a node keeps its color among them."""

from dataclasses import replace

from explorer.analysis.projection import SteadyProjection
from explorer.ui.tabs.embed.state import EmbedState


class Projections:
    def __init__(self) -> None:
        self.start(EmbedState())

    def start(self, state: EmbedState) -> None:
        self._turns = state.hues_turn, state.plane_turn
        self.hues = SteadyProjection(3, state.hues_turn)
        self.plane = SteadyProjection(2, state.plane_turn)

    def follow(self, state: EmbedState) -> None:
        """Start again if a project has brought turns of its own."""
        if self._turns != (state.hues_turn, state.plane_turn):
            self.start(state)

    def saved_in(self, state: EmbedState) -> EmbedState:
        self.follow(state)
        return replace(state, hues_turn=self.hues.turn, plane_turn=self.plane.turn)
