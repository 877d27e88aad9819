"""A recorded game move by move, and its page."""

from dataclasses import dataclass, field
from typing import Any

from boardsim.model.definition import Definition
from boardsim.model.state import State
from boardsim.records.reader import replay_events
from boardsim.report.replay_page import Frame


@dataclass(frozen=True)
class Move:
    before: State
    action: int
    draws: list[str] = field(default_factory=list)
    """The chance events that followed it."""

    @property
    def text(self) -> str:
        return f"Seat {self.before.player + 1}: {self.before._explained(self.action)}"


@dataclass(frozen=True)
class Course:
    first_draws: list[str]
    moves: list[Move]
    last: State
    """It may be waiting for chance."""
    mismatch: str | None
    """How the record's own result differs from that of its events."""

    @property
    def title(self) -> str:
        return f"A game of {self.last.game.title}"

    def frames(self) -> list[Frame]:
        """A picture of the start, and one after each move with its draws."""
        states = [*(move.before for move in self.moves), self.last]
        told = [self.first_draws, *([move.text, *move.draws] for move in self.moves)]
        return [
            Frame("; ".join(events) or "The start", state.scores, state.to_svg())
            for events, state in zip(told, states, strict=True)
        ]


def course_of(record: object, engine: str, kind: type[Definition[Any]] | None) -> Course:
    first_draws: list[str] = []
    moves: list[Move] = []
    waiting: State | None = None

    def watch(event: str, state: State) -> None:
        nonlocal waiting
        if waiting:
            moves.append(Move(waiting, state.game._notation.number(event)))
        elif event:
            (moves[-1].draws if moves else first_draws).append(event)
        waiting = None if state._inner.awaits_chance else state.copy()

    return Course(first_draws, moves, *replay_events(record, engine, kind, watch))
