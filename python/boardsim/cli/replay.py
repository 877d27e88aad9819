"""`boardsim replay`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from boardsim.analysis.wording import plural
from boardsim.cli import options, output
from boardsim.errors import require
from boardsim.games.game import state_type
from boardsim.games.state import State
from boardsim.report.text import printable
from boardsim.rules.files import check_destination, followed, naming, write_text
from boardsim.runs.record_files import read_json_lines
from boardsim.runs.records import replay_events

FAILED_CHECK = 1


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Records, one on each line.")],
    engine: options.Engine = "auto",
    steps: Annotated[
        bool, typer.Option("--steps", help="Show the position after every event.")
    ] = False,
    html: Annotated[
        Path | None,
        typer.Option("--html", metavar="OUT", help="Write a page that steps through a game."),
    ] = None,
    only: Annotated[
        int | None, typer.Option("--line", metavar="N", help="Take only the record on this line.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Play recorded games again, and check their scores and winners."""
    state_type(engine)
    if html:
        check_destination(html)
        require(followed(html) != followed(file), "--html would overwrite the records")
    games = wrong = 0
    notes: dict[str, None] = {}
    watcher = _show_step if steps and not as_json else None
    for line, record in read_json_lines(file):
        if only not in (None, line):
            continue
        place = f"{file}: line {line}"
        with naming(place):
            replayed = replay_events(record, engine, watcher)
        state = replayed.state
        if html and not games:
            _write_page(record, html)
            print(printable(f"Wrote the game on line {line} to {html}"), file=sys.stderr)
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
    require(games > 0, f"{file}: there is no record on line {only}")
    if not as_json:
        print(f"{plural(games, 'game')} replayed, {wrong or 'none'} with a wrong result.")
        for note in notes:
            print(printable(note))
    if wrong:
        raise typer.Exit(FAILED_CHECK)


def _show_step(event: str, state: State) -> None:
    if event:
        output.console().print(printable(f"> {event}"), state, "", sep="\n", soft_wrap=True)


def _write_page(record: object, path: Path) -> None:
    from boardsim.report.replay_page import ReplayPage

    page = ReplayPage()
    write_text(path, page.finish(replay_events(record, "auto", page.add).state))


def _summary(state: State) -> str:
    winners = " and ".join(f"seat {seat + 1}" for seat in state.winners)
    ending = f"won by {winners}" if state.is_over else "not finished"
    scores = " to ".join(map(str, state.scores))
    return f"{state.game.name}, {plural(state.round, 'round')}, {scores}, {ending}"
