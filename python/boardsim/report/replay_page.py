"""A recorded game as one page that steps through it, and needs no network."""

from typing import Any

from boardsim.games.state import State
from boardsim.report.html import render


class ReplayPage:
    """Gathers a picture after each event. Most shapes stay, so each is kept once."""

    def __init__(self) -> None:
        self._shapes: dict[str, int] = {}
        self._frames: list[dict[str, Any]] = []
        self._mover = -1
        self._events: list[str] = []

    def add(self, event: str, state: State) -> None:
        """The first call has the start, with no event. Draws join the step that led to them."""
        if event:
            self._events.append(f"Seat {self._mover + 1}: {event}" if self._mover >= 0 else event)
        awaits_chance = state._inner.awaits_chance
        self._mover = -1 if awaits_chance else state.player
        if not awaits_chance:
            self._add_frame(state)

    def finish(self, state: State) -> str:
        if self._events or not self._frames:
            self._add_frame(state)
        game = state.game
        title = f"A game of {game._definition.title}"
        return render(
            "replay.html",
            title=title,
            shapes=list(self._shapes),
            frames=self._frames,
            notes=game.notes,
        )

    def _add_frame(self, state: State) -> None:
        lines = state.to_svg().split("\n")
        shapes = [self._shapes.setdefault(line, len(self._shapes)) for line in lines]
        text = "; ".join(self._events) or "The start"
        self._frames.append({"text": text, "scores": state.scores, "shapes": shapes})
        self._events = []
