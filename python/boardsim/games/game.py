"""A game with its rules and number of players."""

import json
import os
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any, Generic

from boardsim import _core
from boardsim.arguments import check_index, check_seed, one_of, whole_number
from boardsim.errors import IllegalActionError, InputError, RulesError, brief, unknown_name
from boardsim.games.cpu import cpu_level
from boardsim.games.definition import Definition
from boardsim.games.registry import find_definition
from boardsim.games.state import POSITION_FORMAT, PositionT, ReferenceState, ScalarState, State
from boardsim.rules.changes import RuleSource, change_rules, load_rules
from boardsim.rules.files import naming
from boardsim.rules.spelling import americanize, canonical

ENGINES = ("auto", "reference", "scalar", "simd")


def make_game(
    name: object,
    players: object,
    source: RuleSource | None,
    changes: Mapping[str, Any],
    folder: Path | None,
) -> "Game":
    """Like `game`. Files that `changes` name are read from `folder`, and refused without one."""
    definition = find_definition(name)
    counts = definition.player_counts
    seats = whole_number(
        f"players in {definition.title}", players, counts[0], counts[-1], RulesError
    )
    rules = definition.schema()
    if source is not None:
        rules = load_rules(rules, source, definition.name)
    rules = change_rules(rules, changes, folder)
    named = [source, *(value for key, value in changes.items() if canonical(str(key)) == "edition")]
    files = [
        str(f)
        for f in named
        if isinstance(f, str | os.PathLike) and folder and (folder / f).is_file()
    ]
    with naming(" with ".join(files)) if files else nullcontext():
        rules.check_players(seats)
    return Game(definition(rules, seats))


def vary(base: "Game", players: object, changes: Mapping[str, Any], folder: Path | None) -> "Game":
    """The same game with further changes. A seed takes the place of what it draws."""
    kept = {name: value for name, value in base.rules.items() if f"{name}_seed" not in changes}
    return make_game(base.name, players, kept, changes, folder)


def as_game(value: object) -> "Game":
    """Take a game, or the name of one with its standard rules."""
    if isinstance(value, Game):
        return value
    if isinstance(value, str):
        return make_game(value, 2, None, {}, None)
    raise InputError(f"expected a game from boardsim.game(), not {brief(value)}")


class Game(Generic[PositionT]):
    """A game with its rules and number of players, from `boardsim.game`. It never changes."""

    def __init__(self, definition: Definition[Any]) -> None:
        self._definition = definition
        self._action_names = definition.action_names()
        self._action_numbers = {name: number for number, name in enumerate(self._action_names)}
        self._cpu = cpu_level()
        self._native = _core.make_game(definition.name, definition.native_rules(), self._cpu)

    @property
    def name(self) -> str:
        return self._definition.name

    @property
    def players(self) -> int:
        return self._definition.players

    @property
    def rules(self) -> dict[str, Any]:
        """Every rule, as a copy in plain data."""
        rules: dict[str, Any] = self._definition.rules.to_data()
        return rules

    @property
    def score_parts(self) -> list[str]:
        """The names of the parts that add up to a score."""
        return list(self._definition.score_parts)

    @property
    def options(self) -> dict[str, str]:
        """What an agent can be told to `avoid` or `prefer`, each with its meaning."""
        return {option.name: option.text for option in self._definition.options}

    @property
    def notes(self) -> list[str]:
        """Caveats that hold for every result of this game."""
        return list(self._definition.rules.notes(self.players))

    @property
    def num_actions(self) -> int:
        return len(self._action_names)

    def action_name(self, action: int) -> str:
        last = self.num_actions - 1
        return self._action_names[whole_number("an action", action, 0, last, IllegalActionError)]

    def new_state(self, seed: int = 0, *, index: int = 0, engine: str = "auto") -> State[PositionT]:
        """Start a game, with the chance of game `index` in a simulation with this seed."""
        state = state_type(engine)._new(self, check_seed(seed), check_index(index))
        state._settle_chance()
        return state

    def state_from_dict(
        self, data: Mapping[str, Any], *, seed: int = 0, engine: str = "auto"
    ) -> State[PositionT]:
        """Set up a position in the form of `State.to_dict`. What is hidden comes from `seed`."""
        state = self._load(data, check_seed(seed), engine)
        state._settle_chance()
        return state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        changed = self._definition.rules.changed()
        keywords = "".join(f", {name}={value!r}" for name, value in changed.items())
        return f"boardsim.game({self.name!r}, players={self.players}{keywords})"

    def __reduce__(self) -> tuple[Any, ...]:
        return make_game, (self.name, self.players, None, self.rules, None)

    def _identity(self) -> str:
        return json.dumps([self.name, self.players, self.rules])

    def _action_number(self, action: object) -> int:
        if not isinstance(action, str):
            return whole_number("an action", action, 0, self.num_actions - 1, IllegalActionError)
        number = self._action_numbers.get(" ".join(americanize(action).split()))
        if number is None:
            raise IllegalActionError(unknown_name("action", action, self._action_names))
        return number

    def _load(self, data: object, seed: int, engine: str) -> State:
        """Set up a position, which may be waiting for chance."""
        chosen_type = state_type(engine)
        if not isinstance(data, Mapping):
            raise InputError(f"a position should be a dict, not {brief(data)}")
        rest = dict(data)
        with naming("impossible position"):
            for key, expected in (
                ("format", POSITION_FORMAT),
                ("game", self.name),
                ("players", self.players),
            ):
                found = rest.pop(key, expected)
                if type(found) is not type(expected) or found != expected:
                    raise InputError(f"{key} should be {expected!r}, not {brief(found)}")
            position = self._definition.check_position(rest)
            # Some checks need the rules of play, and the native engine makes those for both.
            try:
                scalar = ScalarState._from_position(self, position, seed)
            except ValueError as error:
                raise InputError(str(error)) from None
        return (
            scalar
            if chosen_type is ScalarState
            else chosen_type._from_position(self, position, seed)
        )


def state_type(engine: str) -> type[State]:
    name = one_of("engine", engine, ENGINES)
    if name == "simd":
        raise InputError("the simd engine plays only whole batches; use scalar or reference")
    return ReferenceState if name == "reference" else ScalarState
