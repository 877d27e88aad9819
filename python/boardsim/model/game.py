"""A game with its rules and number of players."""

import json
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from typing import Any, Generic, Self

from boardsim import _core, _stored
from boardsim.model.cards import CardList
from boardsim.model.definition import Costs, Definition, Position
from boardsim.model.features import Feature, native_names
from boardsim.model.state import (
    POSITION_FORMAT,
    InterpretedState,
    PositionT,
    ReferenceState,
    ScalarState,
    State,
)
from boardsim.model.stream import Stream
from boardsim.rules.files import read_toml
from boardsim.rules.schema import Rules
from boardsim.support.arguments import check_index, check_seed, one_of
from boardsim.support.errors import GameError, InputError, brief, naming, require

ENGINES = ("auto", "reference", "scalar", "simd")


class Game(Generic[PositionT]):
    """A game with its rules and number of players, from `boardsim.game`. It never changes."""

    def __init__(self, definition: Definition[Any], files: Sequence[Path] = ()) -> None:
        self._definition = definition
        # The members with an underscore are for the rest of the package.
        self._rules: Rules = definition.rules
        self._kind, self._sides = type(definition), definition.sides()
        self._files = [*definition.files, *files]
        """Those that the game was read from, which no output may replace."""
        self._label, self._code = definition.label(), definition.fingerprint
        self._hides, self._interprets = definition.hides, definition.interprets
        self._notation = definition.notation()
        self._features = definition.features()
        self._rounds = definition.rounds()
        self._options = {option.name: option for option in definition.options}
        self._revisions = definition.revisions
        self._training = definition.training
        """It is `None` if the game ships no weights."""
        self._quickest_engine = "reference" if definition.reference_uses_core else "scalar"
        """For a single position, which is not worth compiling for."""
        self._cpu = _cpu_level()
        self._outline = definition.native(self._cpu)
        """The native game, which for a designer's is interpreted, and so is there at once."""
        self._places = {name: place for place, name in enumerate(self._outline.features)}
        self._match_names()

    @cached_property
    def _native(self) -> _core.Game:
        return self._definition.compiled(self._cpu) or self._outline

    @cached_property
    def _card_lists(self) -> list[CardList]:
        return self._definition.card_lists(self._native)

    @cached_property
    def _costs(self) -> Costs:
        return self._definition.costs()

    @property
    def name(self) -> str:
        return self._definition.name

    @property
    def title(self) -> str:
        """The name as it is printed on the box."""
        return self._definition.title

    @property
    def players(self) -> int:
        return self._definition.players

    @property
    def rules(self) -> dict[str, Any]:
        """Every rule, as a copy in plain data."""
        return self._rules.in_full()

    @property
    def changed_rules(self) -> dict[str, Any]:
        """The part of `rules` that differs from the standard rules."""
        return self._rules.changed()

    @property
    def score_parts(self) -> list[str]:
        """The names of the parts that add up to a score."""
        return list(self._definition.score_parts)

    @property
    def options(self) -> dict[str, str]:
        """What an agent can be told to `avoid` or `prefer`, each with its meaning."""
        return {name: option.text for name, option in self._options.items()}

    @property
    def notes(self) -> list[str]:
        """Caveats that hold for every result of this game."""
        return self._rules.notes(self.players)

    @property
    def num_actions(self) -> int:
        return len(self._notation.actions)

    def action_name(self, action: int) -> str:
        return self._notation.actions[self._notation.checked(action)]

    def new_state(
        self, seed: int = 0, *, index: int = 0, engine: str = "auto"
    ) -> State[PositionT, Self]:
        """Start a game, with the chance of game `index` in a simulation with this seed."""
        state = self._start(check_seed(seed), check_index(index), engine)
        state._inner.settle_chance()
        return state

    def state_from_dict(
        self, data: Mapping[str, Any], *, seed: int = 0, engine: str = "auto"
    ) -> State[PositionT, Self]:
        """Set up a position in the form of `State.to_dict`. What is hidden comes from `seed`."""
        state = self._load(data, check_seed(seed), engine)
        state._inner.settle_chance()
        return state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        keywords = "".join(f", {name}={value!r}" for name, value in self.changed_rules.items())
        return f"boardsim.game({self._label!r}, players={self.players}{keywords})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.restore, (
            "game",
            self._kind.pickled(),
            self.players,
            None,
            self._rules.to_data(),
        )

    def _identity(self) -> str:
        return json.dumps([self.name, self._code, self.players, self._rules.to_data()])

    @property
    def _observation_size(self) -> int:
        return sum(size for _, size in self._outline.observation_parts)

    def _observation_bounds(self) -> list[tuple[int, int]]:
        """The lowest and the highest of each entry."""
        bounds = self._definition.observation_bounds()
        return [
            entry
            for name, size in self._outline.observation_parts
            for entry in islice(cycle(bounds[name.partition("[")[0]]), size)
        ]

    def _feature_places(self, kind: Feature) -> dict[str, int]:
        """Where each count of this kind is, among the features of one seat."""
        return {name: self._places[native] for name, native in native_names(kind).items()}

    def _score_file(self, path: Path) -> tuple[dict[str, int], list[str]]:
        """The score sheet of one player's side of a real table, and what seems to be missing."""
        data = read_toml(path, self.name, self._rules.spelling)
        with naming(path):
            side, notes = self._definition.read_side(data)
        # The sheet has no line for the last part, the seat's handicap.
        return dict(zip(self.score_parts[:-1], self._native.score_sheet(side), strict=True)), notes

    def _engine(self, engine: str) -> tuple[_core.Game, type[ScalarState]]:
        """The native game that plays for this engine or checks it, and the class of its states."""
        if (is_reference(engine) or self._interprets) and self._definition.reference_uses_core:
            return self._outline, InterpretedState
        return self._native, ScalarState

    def _start(self, seed: int, deal: int, engine: str) -> State:
        """A new game, which may be waiting for chance."""
        if self._definition.reference_uses_core or not is_reference(engine):
            native, wrap = self._engine(engine)
            return wrap(self, native.new_state(_core.Stream.for_chance(seed, deal)))
        chance = Stream.for_chance(seed, deal)
        return ReferenceState(self, self._definition.reference(self._rules, self.players, chance))

    def _load(self, data: object, seed: int, engine: str, is_guessed: bool = True) -> State:
        """Set up a position, which may be waiting for chance.

        Unless it `is_guessed`, the caller is to restore what is hidden.
        """
        game, wrap = self._engine(engine)
        with naming("impossible position"):
            position = self._checked(data)
            # Some checks need the rules of play, and the native engine makes those for both.
            fields, chance = self._definition.to_fields(position), _core.Stream.for_chance(seed, 0)
            if not is_guessed:
                fields.pop("is_veiled", None)
            try:
                native = game.load_state(fields, chance)
            except GameError:
                raise
            except ValueError as error:
                raise InputError(str(error)) from None
        if self._definition.reference_uses_core or not is_reference(engine):
            return wrap(self, native)
        load = self._definition.reference.from_position
        return ReferenceState(
            self, load(self._rules, self.players, position, Stream(chance.words()))
        )

    def _checked(self, data: object) -> Position:
        if not isinstance(data, Mapping):
            raise InputError(f"a position should be a dict, not {brief(data)}")
        rest, heading = dict(data), {"format": POSITION_FORMAT, "game": self.name}
        for key, expected in (heading | {"players": self.players}).items():
            found = rest.pop(key, expected)
            if type(found) is not type(expected) or found != expected:
                raise InputError(f"{key} should be {expected!r}, not {brief(found)}")
        return self._definition.check_position(rest)

    def _match_names(self) -> None:
        """A name that only one side knows must be an error, and never a wrong number."""
        native, options = self._outline, self._options.values()
        counted = {name for kind in self._features for name in native_names(kind).values()}
        faults = {
            "features": counted - self._places.keys(),
            "options": {each.name for each in options if not each.part} ^ {*native.filters},
            "score parts": {*enumerate(self.score_parts)} ^ {*enumerate(native.score_parts)},
            "weighed parts": {each.part for each in options if each.part} - {*self.score_parts},
            "numbers of actions": {self.num_actions} ^ {native.num_actions},
        }
        for kind, names in faults.items():
            if names:
                raise RuntimeError(f"{self.title} and its native game differ in {kind}: {names}")


def is_reference(engine: str) -> bool:
    """Whether `engine` names the reference, of the engines that play one game at a time."""
    name = one_of("engine", engine, ENGINES)
    require(
        name != "simd", "the simd engine plays only many games at once; use scalar or reference"
    )
    return name == "reference"


def restore_state(game: Game, engine: str, data: dict[str, Any], hidden: list[int]) -> State:
    """Open a pickled state. The native engine checks what is hidden, for both engines."""
    state = game._load(data, 0, engine, is_guessed=False)
    checked = state if game._definition.reference_uses_core else game._load(data, 0, "scalar")
    try:
        checked._inner.restore_hidden(hidden)
    except (TypeError, ValueError):
        raise InputError("the pickled state is damaged: its hidden part does not fit") from None
    state._inner.restore_hidden(checked._inner.hidden())
    return state


def _cpu_level() -> str:
    """The level that `BOARDSIM_CPU` names, or else the fastest that this CPU runs."""
    usable = _core.cpu_levels()
    wanted = os.environ.get("BOARDSIM_CPU") or usable[-1]
    if wanted not in usable:
        raise InputError(f"BOARDSIM_CPU is {brief(wanted)}, but this CPU runs {', '.join(usable)}")
    return wanted
