"""Reads a record, by playing its events."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, StrictInt, StrictStr

from boardsim.games.registry import GameLike, kind_named, make_game
from boardsim.model.definition import Definition
from boardsim.model.game import Game
from boardsim.model.state import State
from boardsim.records.writer import RECORD_FORMAT
from boardsim.rules.validation import validate
from boardsim.support.arguments import check_index, check_seed
from boardsim.support.errors import GameError, InputError, RecordError, brief, require
from boardsim.support.extras import MissingExtraError

# Twice the events of the longest game.
_MOST_VALUES = 200_000
_OTHER_CODE = "The game's code has changed since this was recorded, or the version of Python has."


class _Record(BaseModel):
    model_config = ConfigDict(extra="ignore", strict=True)

    game: StrictStr
    players: StrictInt
    rules: dict[str, Any] = {}
    start: dict[str, Any] | None = None
    seed: Any = 0
    index: Any = 0
    code: Any = None
    events: list[StrictStr]
    scores: list[StrictInt] | None = None
    winners: list[StrictInt] | None = None


def replay(
    record: Mapping[str, Any], *, engine: str = "auto", game: GameLike | None = None
) -> State:
    """Play a record's events, and return the state after the last.

    It raises `RecordError` if an event cannot happen, or if the recorded scores or winners are
    wrong. A record that stops before a chance event goes on as seed 0 would. A record never
    causes code to be loaded, so for a game of your own, give its file or class as `game`.
    """
    state, mismatch = replay_events(record, engine, kind_named(game))
    if mismatch:
        raise RecordError(mismatch)
    state._inner.settle_chance()
    return state


def replay_events(
    data: object,
    engine: str,
    kind: type[Definition[Any]] | None = None,
    after_event: Callable[[str, State], object] | None = None,
) -> tuple[State, str | None]:
    """Returns the last state, which may wait for chance, and how the record's own result differs.

    `after_event` also sees the start, with an empty event.
    """
    try:
        record = _parse(data)
        game = make_game(_kind_of(record, kind), record.players, None, record.rules)
        if record.start is None:
            state = game._start(0, 0, engine)
        else:
            state = game._load(record.start, 0, engine)
            if game._hides:  # The hidden cards of the start were dealt by the game's own stream.
                state = state._resampled(check_seed(record.seed), check_index(record.index))
    except (GameError, MissingExtraError):
        raise
    except InputError as error:
        raise RecordError(str(error)) from None
    if after_event:
        after_event("", state)
    for number, event in enumerate(record.events, start=1):
        try:
            _apply_event(state, event)
        except GameError:
            raise
        except InputError as error:
            raise RecordError(f"event {number}, {brief(event)}: {error}") from None
        if after_event:
            after_event(event, state)
    return state, _mismatch(record, state)


def notes_on_record(record: Any, game: Game) -> list[str]:
    is_other = bool(game._code) and record.get("code", game._code) != game._code
    return game.notes + ([_OTHER_CODE] if is_other else [])


def _kind_of(record: _Record, kind: type[Definition[Any]] | None) -> object:
    if kind:
        require(record.game == kind.name, f"it is a game of {brief(record.game)}, not {kind.name}")
    elif record.code:
        raise InputError(
            f"{brief(record.game)} is a designer's game, and a record runs no code; name the "
            "game's file with --game FILE, or game="
        )
    return kind or record.game


def _parse(data: object) -> _Record:
    if not isinstance(data, Mapping):
        raise InputError(f"a record should be a JSON object, not {brief(data)}")
    require("format" in data, "format is missing")
    if type(data["format"]) is not int or data["format"] != RECORD_FORMAT:
        raise InputError(
            f"format is {brief(data['format'])}, but this release reads {RECORD_FORMAT}"
        )
    known = {key: data[key] for key in _Record.model_fields if key in data}
    return validate(_Record, known, InputError, _MOST_VALUES)


def _apply_event(state: State, event: str) -> None:
    notation, inner = state.game._notation, state._inner
    word = notation.chance_word
    is_chance = event.lower().split()[:1] == [word]
    require(not state.is_over, "the game is already over")
    if inner.awaits_chance:
        require(is_chance, f"a {word} must come first")
        for outcome in notation.read_chance(event, inner.chance_weights):
            inner.apply_chance(outcome)
    else:
        require(not is_chance, f"no {word} is due, as seat {state.player + 1} is to act")
        state._act(event)


def _mismatch(record: _Record, state: State) -> str | None:
    for key, written, found in (
        ("scores", record.scores, state.scores),
        ("winners", record.winners and sorted(record.winners), state.winners),
    ):
        if written not in (None, found):
            return f"the record has the {key} {brief(written)}, but its events give {found}"
    return None
