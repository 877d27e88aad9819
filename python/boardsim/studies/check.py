"""The conformance test for a designer's game: it plays short runs, and reports what goes wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from boardsim import _core
from boardsim.agents.specs import parse_spec
from boardsim.kit.definition import OwnDefinition
from boardsim.kit.drawing import describe
from boardsim.kit.inspection import Fault, Inspector
from boardsim.model.game import Game
from boardsim.records.writer import Record, RecordWriter
from boardsim.report.wording import listed, plural
from boardsim.support.errors import GameError
from boardsim.support.extras import MissingExtraError

TITLES = {
    "stuck": "A player has no legal action",
    "endless": "A game never ends",
    "chance": "Chance does not come from the stream",
    "undeclared": "State is kept outside the declared fields",
    "leak": "Something hidden leaks",
    "engines": "The engines differ",
    "never_legal": "An action is never legal",
    "uncompiled": "The game cannot be compiled",
    "error": "The code fails",
}
# For all numbers of players together. The close look takes about as long as the others.
_CLOSE_ACTIONS, _RANDOM_ACTIONS, _GREEDY_ACTIONS = 2500, 300_000, 20_000
_INTERPRETED_SHARE = 30
_CLOSE_PER_GAME = 300
_MOST_GAMES = 20_000
_OWN_CHANCE = (
    "the same action, with the same draws, turns out differently; take all luck from the argument "
    "chance, as in chance.roll(6), and none from random or the clock"
)
_OUTSIDE = (
    "the game changes a variable, a list or an object outside its fields, which later games and "
    "the agents' look-ahead then meet; declare it with kit.Field or kit.Pile"
)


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


class Check:
    def __init__(self, games: list[Game], seed: int) -> None:
        """They differ in their number of players."""
        self.problems: dict[str, Problem] = {}
        """Of each kind, the one with the shortest game."""
        self.notes: list[str] = []
        self.games, self._seed, self._legal = 0, seed, set[int]()
        for game in games:
            compiled = self._compiled(game)
            share = len(games) * (1 if compiled else _INTERPRETED_SHARE)
            self._run(game, game._outline, None, _CLOSE_ACTIONS // len(games), compiled or False)
            native = compiled or game._outline
            self._run(game, native, None, _RANDOM_ACTIONS // share)
            greedy = native.make_agent(parse_spec("greedy", game).spec(game))
            self._run(game, native, greedy, _GREEDY_ACTIONS // share)
        # Games that fail early cannot show what would have been legal later.
        if not self.problems.keys() - {"uncompiled", "leak"}:
            self._look_for_unused(games[0])
        for kind in ("chance", "undeclared"):
            if kind in self.problems:  # It explains these.
                self.problems.pop("engines", None)
                self.problems.pop("uncompiled", None)

    def _compiled(self, game: Game) -> _core.Game | None:
        if "uncompiled" in self.problems or self.notes:
            return None
        try:
            if not game._interprets:
                return game._native
            self.notes.append("The engines were not compared, as BOARDSIM_INTERPRET is set.")
        except MissingExtraError:
            self.notes.append("The engines were not compared, as the extra jit is not installed.")
        except GameError as error:
            self.problems["uncompiled"] = Problem("uncompiled", error._cause)
        return None

    def _run(
        self,
        game: Game,
        native: _core.Game,
        agent: _core.Agent | None,
        actions: int,
        twin: _core.Game | bool | None = None,
    ) -> None:
        """With a `twin`, even a false one, each step gets a close look."""
        inspector = None if twin is None else Inspector(_definition_of(game))
        for _ in range(_MOST_GAMES):
            if actions <= 0:
                break
            trial = _Trial(game, agent, self._seed, self.games, inspector)
            if fault := trial.play(native, twin if isinstance(twin, _core.Game) else None):
                known = self.problems.get(fault.kind)
                if not known or len(trial.steps) < len(known.steps):
                    self.problems[fault.kind] = trial.problem(fault)
            self._legal |= trial.legal
            self.games += 1
            # A failure takes as long to explain as many actions take to play.
            actions -= max(len(trial.steps), 1000 * bool(fault and not inspector), 1)

    def _look_for_unused(self, game: Game) -> None:
        blueprint = _definition_of(game).layout.blueprint
        used = {blueprint.choices[action].place for action in self._legal}
        never = [repr(each.name) for n, each in enumerate(blueprint.actions) if n not in used]
        played = f"in {plural(self.games, 'game')}"
        if never:
            cause = f"{played}, is_legal never allowed {listed(never, last='or')}"
            self.problems["never_legal"] = Problem("never_legal", cause)
        rare = [
            repr(choice.name)
            for number, choice in enumerate(blueprint.choices)
            if choice.place in used and number not in self._legal
        ]
        if rare:
            self.notes.append(
                f"These were never legal {played}, which may be meant: {listed(rare)}."
            )


def _definition_of(game: Game) -> OwnDefinition:
    definition = game._declared()
    assert isinstance(definition, OwnDefinition)
    return definition


class _Trial:
    """One game, which stops at its first fault."""

    def __init__(
        self, game: Game, agent: _core.Agent | None, seed: int, deal: int, close: Inspector | None
    ) -> None:
        self._game, self._agent, self._inspector = game, agent, close
        self._chance = _core.Stream.for_chance(seed, deal)
        self._stream = _core.Stream.for_seat(seed, deal, 0)
        self._state: _core.State | None = None
        self._surroundings = ""
        self.steps: list[tuple[int, int | None, list[int]]] = []
        """The seat, the action and its draws. The setup has no action."""
        self.legal: set[int] = set()

    def play(self, native: _core.Game, compiled: _core.Game | None) -> Fault | None:
        try:
            return next(self._faults(native, compiled), None)
        except GameError as error:
            cause = error._cause + ". It happened in an agent's look-ahead" * (
                bool(self._agent) and error._kind not in ("endless", "stuck")
            )
            return Fault(error._kind if error._kind in TITLES else "error", cause)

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
            definition = _definition_of(game)
            position = describe(definition.layout, definition.seen_by(None, self._state.position()))
        return Problem(*fault, told, position, writer.record(events, [], []))

    def _faults(self, native: _core.Game, compiled: _core.Game | None) -> Iterator[Fault]:
        action, before = None, _definition_of(self._game).native_rules()["start"]
        self._surroundings = self._inspector.surroundings() if self._inspector else ""
        self.steps.append((0, None, []))
        self._state = state = native.new_state(self._chance)
        twin = compiled.new_state(self._chance) if compiled else None
        while True:
            draws = self.steps[-1][2]
            draws += state.draw() if state.awaits_chance else []
            if self._inspector and len(self.steps) <= _CLOSE_PER_GAME:
                yield from self._look_closely(self._inspector, state, before, action, draws)
                yield from self._compare(state, twin) if twin else ()
                before = state.position()["slots"]
            if state.is_over:
                state.winners()
                return
            if self._inspector and len(self.steps) > _CLOSE_PER_GAME:
                return
            self.legal.update(legal := state.legal_actions())
            action = legal[self._stream.below(len(legal))]
            if self._agent:
                action = self._agent.choose(state, self._stream, len(self.steps))
            self.steps.append((state.player, action, []))
            state.try_apply(action)
            if twin:
                twin.try_apply(action)

    def _look_closely(
        self,
        inspector: Inspector,
        state: _core.State,
        before: list[int],
        action: int | None,
        draws: list[int],
    ) -> Iterator[Fault]:
        faults = list(inspector.of_step(before, action, draws, state.position()["slots"]))
        faults += [] if state.is_over else inspector.of_choice(state)
        is_unrepeatable = Fault("unrepeatable", "") in faults
        # The hash takes long, so a long game has it at every doubling of its steps.
        is_due = is_unrepeatable or state.is_over or len(self.steps).bit_count() == 1
        has_changed = is_due and inspector.surroundings() != self._surroundings
        if (has_changed or is_unrepeatable) and (inspector.has_own_chance or not has_changed):
            yield Fault("chance", _OWN_CHANCE)
        elif has_changed:
            yield Fault("undeclared", _OUTSIDE)
        yield from faults

    def _compare(self, state: _core.State, twin: _core.State) -> Iterator[Fault]:
        twin.settle_chance()
        layout = _definition_of(self._game).layout
        own, other = (each.position()["slots"] for each in (state, twin))
        pairs: dict[str, tuple[object, object]] = {
            layout.span_at(slot).name: (own[slot], other[slot])
            for slot in range(len(own))
            if own[slot] != other[slot]
        }
        names = self._game._notation.actions
        pairs["is_over"] = state.is_over, twin.is_over
        legal = ([names[action] for action in each.legal_actions()] for each in (state, twin))
        pairs["the legal actions"] = next(legal), next(legal)
        pairs["the scores"] = state.score_parts(), twin.score_parts()
        pairs["the winners"] = state.winners(), twin.winners()
        for name, (interpreted, compiled) in pairs.items():
            if interpreted != compiled:
                yield Fault(
                    "engines",
                    f"for {name}, the interpreted game has {interpreted} and the compiled one "
                    f"{compiled}; look for a number beyond 64 bits, or a negative power",
                )
