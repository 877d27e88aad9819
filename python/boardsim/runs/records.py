"""Records: single games as plain data, with every chance outcome."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pydantic import BaseModel, ConfigDict, StrictInt, StrictStr

from boardsim import _core
from boardsim.errors import InputError, RecordError, brief, require
from boardsim.games.game import Game, make_game, state_type
from boardsim.games.state import State
from boardsim.rules.validation import validate
from boardsim.runs.arm import Arm
from boardsim.runs.stepwise import Stepper

RECORD_FORMAT = 1


class _Record(BaseModel):
    model_config = ConfigDict(extra="ignore", strict=True)

    game: StrictStr
    players: StrictInt
    rules: dict[str, Any] = {}
    start: dict[str, Any] | None = None
    events: list[StrictStr]
    scores: list[StrictInt] | None = None
    winners: list[StrictInt] | None = None


@dataclass(frozen=True)
class Replayed:
    state: State
    """After the last event. It may be waiting for chance."""
    mismatch: str | None
    """How the record's own scores or winners differ from those of its events."""


def record_game(arm: Arm, seed: int, deal: int) -> dict[str, Any]:
    events: list[str] = []
    state, _ = Stepper(arm, seed).play(deal, events)
    played = {"events": events, "scores": state.scores, "winners": state.winners}
    return _setting(arm, seed) | {"index": deal} | played


def record_lines(
    arm: Arm, seed: int, columns: Mapping[str, Any], logs: _core.Logs
) -> Iterator[str]:
    """The same records as lines of a file, for games that the native runner has logged."""
    opening = json.dumps(_setting(arm, seed))[:-1]
    names, write_chance = arm.game._action_names, arm.game._definition.write_chance
    rows = zip(*(columns[name].tolist() for name in ("index", "scores", "winners")), strict=True)
    for row, (index, scores, won) in enumerate(rows):
        log = iter(logs.of_game(row))
        events = [names[n] if n >= 0 else write_chance([*islice(log, -1 - n)]) for n in log]
        winners = [seat for seat, has_won in enumerate(won) if has_won]
        rest = {"index": index, "events": events, "scores": scores, "winners": winners}
        yield f"{opening}, {json.dumps(rest)[1:]}\n"


def record_heading(game: Game) -> dict[str, Any]:
    rules = game._definition.rules.for_record()
    return {"format": RECORD_FORMAT, "game": game.name, "players": game.players, "rules": rules}


def _setting(arm: Arm, seed: int) -> dict[str, Any]:
    return record_heading(arm.game) | {
        **({"start": arm.start.to_dict()} if arm.start else {}),
        "agents": [agent.label for agent in arm.agents],
        "seed": seed,
    }


def replay(record: Mapping[str, Any], *, engine: str = "auto") -> State:
    """Play a record's events, and return the state after the last.

    It raises `RecordError` if an event cannot happen, or if the recorded scores or winners are
    wrong. A record that stops before a chance event goes on as seed 0 would.
    """
    replayed = replay_events(record, engine)
    if replayed.mismatch:
        raise RecordError(replayed.mismatch)
    replayed.state._settle_chance()
    return replayed.state


def replay_events(
    data: object, engine: str, after_event: Callable[[str, State], object] | None = None
) -> Replayed:
    """`after_event` also sees the start, with an empty event."""
    try:
        record = _parse(data)
        game = make_game(record.game, record.players, None, record.rules, None)
        if record.start is None:
            state = state_type(engine)._new(game, 0, 0)
        else:
            state = game._load(record.start, 0, engine)
    except InputError as error:
        raise RecordError(str(error)) from None
    if after_event:
        after_event("", state)
    for number, event in enumerate(record.events, start=1):
        try:
            _apply_event(state, event)
        except InputError as error:
            raise RecordError(f"event {number}, {brief(event)}: {error}") from None
        if after_event:
            after_event(event, state)
    return Replayed(state, _mismatch(record, state))


def _parse(data: object) -> _Record:
    if not isinstance(data, Mapping):
        raise InputError(f"a record should be a JSON object, not {brief(data)}")
    require("format" in data, "format is missing")
    if type(data["format"]) is not int or data["format"] != RECORD_FORMAT:
        raise InputError(
            f"format is {brief(data['format'])}, but this release reads {RECORD_FORMAT}"
        )
    return validate(_Record, dict(data), error_type=InputError)


def _apply_event(state: State, event: str) -> None:
    definition, inner = state.game._definition, state._inner
    word = definition.chance_word
    is_chance = event.lower().split()[:1] == [word]
    require(not state.is_over, "the game is already over")
    if inner.awaits_chance:
        require(is_chance, f"a {word} must come first")
        for outcome in definition.read_chance(event, inner.chance_weights):
            inner.apply_chance(outcome)
    else:
        require(not is_chance, f"no {word} is due, as seat {state.player + 1} is to act")
        state._act(event)


def _mismatch(record: _Record, state: State) -> str | None:
    if record.scores is not None and record.scores != state.scores:
        return (
            f"the record has the scores {brief(record.scores)}, but its events give {state.scores}"
        )
    if record.winners is not None and sorted(record.winners) != state.winners:
        return (
            f"the record has the winners {brief(record.winners)}, "
            f"but its events give {state.winners}"
        )
    return None
