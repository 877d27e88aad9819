"""`boardsim replay`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from boardsim.analysis.wording import plural
from boardsim.cli import options, output
from boardsim.games.game import state_type
from boardsim.games.state import State
from boardsim.report.text import printable
from boardsim.rules.files import naming
from boardsim.runs.record_files import read_json_lines
from boardsim.runs.records import replay_events

FAILED_CHECK = 1


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Records, one on each line.")],
    engine: options.Engine = "auto",
    steps: Annotated[
        bool, typer.Option("--steps", help="Show the position after every event.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Play recorded games again, and check their scores and winners."""
    state_type(engine)
    games = wrong = 0
    notes: dict[str, None] = {}
    for line, record in read_json_lines(file):
        place = f"{file}: line {line}"
        with naming(place):
            replayed = replay_events(record, engine, _show_step if steps and not as_json else None)
        state = replayed.state
        games += 1
        notes |= dict.fromkeys(state.game.notes)
        if as_json:
            outcome = {"scores": state.scores, "winners": state.winners, "is_over": state.is_over}
            output.print_json({**outcome, "line": line, "notes": state.game.notes})
        else:
            print(f"Line {line}: {_summary(state)}")
        if replayed.mismatch:
            wrong += 1
            print(printable(f"{place}: {replayed.mismatch}"), file=sys.stderr)
    if not as_json:
        print(f"{plural(games, 'game')} replayed, {wrong or 'none'} with a wrong result.")
        for note in notes:
            print(printable(note))
    if wrong:
        raise typer.Exit(FAILED_CHECK)


def _show_step(event: str, state: State) -> None:
    print(printable(f"> {event}\n{state}\n"))


def _summary(state: State) -> str:
    winners = " and ".join(f"seat {seat + 1}" for seat in state.winners)
    ending = f"won by {winners}" if state.is_over else "not finished"
    scores = " to ".join(map(str, state.scores))
    return f"{state.game.name}, {plural(state.round, 'round')}, {scores}, {ending}"
