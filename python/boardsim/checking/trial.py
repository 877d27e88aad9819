"""One game of a check, which stops at its first fault."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from boardsim import _core
from boardsim.checking.inspection import Fault, Inspector
from boardsim.kit.definition import OwnDefinition
from boardsim.kit.drawing import describe
from boardsim.model.game import Game
from boardsim.records.writer import Record, RecordWriter
from boardsim.support.errors import GameError

TITLES = {
    "stuck": "A player has no legal action",
    "endless": "A game never ends",
    "chance": "Chance does not come from the stream",
    "undeclared": "State is kept outside the declared fields",
    "leak": "Something hidden leaks",
    "impossible": "No guess can be right",
    "engines": "The engines differ",
    "never_legal": "An action is never legal",
    "never_moves": "A seat never moves",
    "uncompiled": "The game cannot be compiled",
    "error": "The code fails",
}


@dataclass(frozen=True)
class Problem:
    kind: str
    cause: str
    steps: list[str] = field(default_factory=list)
    """The game that shows it, in words."""
    position: str = ""
    record: Record | None = None

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "text": self.text, "record": self.record}

    @property
    def text(self) -> str:
        return f"{TITLES[self.kind]}: {self.cause}."


def definition_of(game: Game) -> OwnDefinition:
    definition = game._definition
    assert isinstance(definition, OwnDefinition)
    return definition


class Trial:
    def __init__(
        self,
        game: Game,
        seed: int,
        deal: int,
        agent: _core.Agent | None = None,
        inspector: Inspector | None = None,
        most_steps: int | None = None,
    ) -> None:
        """Without an `agent`, it is played at random. An `inspector` looks at each step."""
        self._game, self._agent, self._inspector = game, agent, inspector
        self._chance = _core.Stream.for_chance(seed, deal)
        self._stream = _core.Stream.for_seat(seed, deal, 0)
        self._most_steps = most_steps
        self._state: _core.State | None = None
        self.steps: list[tuple[int, int | None, list[int]]] = []
        """The seat, the action and its draws. The setup has no action."""
        self.legal: set[int] = set()

    def play(self, native: _core.Game, twin: _core.Game | None = None) -> Fault | None:
        """The `twin` is the same game on the other engine, which must agree at each step."""
        try:
            return next(self._faults(native, twin), None)
        except GameError as error:
            is_imagined = bool(self._agent) and error._kind not in ("endless", "stuck")
            where = ". It happened in an agent's look-ahead" if is_imagined else ""
            return Fault(error._kind if error._kind in TITLES else "error", error._cause + where)

    def problem(self, fault: Fault) -> Problem:
        game, player = self._game, "greedy" if self._agent else "random"
        writer, events, told = RecordWriter(game, None, [player] * game.players), [], []
        for seat, action, draws in self.steps:
            own = [writer.event(each) for each in (action, draws) if each not in (None, [])]
            events += own
            who = "Setup" if action is None else f"Seat {seat + 1}"
            told.append(f"{who}: {', then '.join(own)}" if own else who)
        position = ""
        if self._state:
            definition = definition_of(game)
            position = describe(definition.layout, definition.seen_by(None, self._state.position()))
        return Problem(*fault, told, position, writer.record(events, [], []))

    def _faults(self, native: _core.Game, other: _core.Game | None) -> Iterator[Fault]:
        action, before = None, definition_of(self._game).native_rules()["start"]
        self.steps.append((0, None, []))
        if self._inspector:
            self._inspector.begin_game()
        self._state = state = native.new_state(self._chance)
        twin = other.new_state(self._chance) if other else None
        while True:
            draws = self.steps[-1][2]
            draws += state.draw() if state.awaits_chance else []
            legal = state.legal_actions()
            if self._inspector:
                yield from self._inspector.faults(before, action, draws, state, len(self.steps))
                before = state.position()["slots"]
            if twin:
                yield from self._differences(state, legal, twin)
            if state.is_over:
                state.winners()
                return
            if self._most_steps and len(self.steps) >= self._most_steps:
                return
            self.legal.update(legal)
            action = legal[self._stream.below(len(legal))]
            if self._agent:
                action = self._agent.choose(state, self._stream, len(self.steps))
            self.steps.append((state.player, action, []))
            state.try_apply(action)
            if twin:
                twin.try_apply(action)

    def _differences(
        self, state: _core.State, legal: list[int], twin: _core.State
    ) -> Iterator[Fault]:
        twin.settle_chance()
        layout = definition_of(self._game).layout
        own, other = (each.position()["slots"] for each in (state, twin))
        pairs: dict[str, tuple[object, object]] = {
            layout.span_at(slot).name: (own[slot], other[slot])
            for slot in range(len(own))
            if own[slot] != other[slot]
        }
        names = self._game._notation.actions
        pairs["is_over"] = state.is_over, twin.is_over
        named = ([names[action] for action in each] for each in (legal, twin.legal_actions()))
        pairs["the legal actions"] = next(named), next(named)
        pairs["the scores"] = state.score_parts(), twin.score_parts()
        pairs["the winners"] = state.winners(), twin.winners()
        for name, (interpreted, compiled) in pairs.items():
            if interpreted != compiled:
                yield Fault(
                    "engines",
                    f"for {name}, the interpreted game has {interpreted} and the compiled one "
                    f"{compiled}. That is a fault of boardsim, and not of the game",
                )
