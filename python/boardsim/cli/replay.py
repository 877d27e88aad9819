"""`boardsim replay`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from boardsim.cli import options, output
from boardsim.cli.options import option
from boardsim.games.registry import kind_named
from boardsim.model.game import is_reference
from boardsim.model.state import State
from boardsim.records.course import course_of
from boardsim.records.files import read_json_lines
from boardsim.records.reader import notes_on_record, replay_events
from boardsim.report.replay_page import replay_page
from boardsim.report.terminal import printable
from boardsim.report.wording import plural
from boardsim.store.outputs import save_text
from boardsim.support.errors import naming, require
from boardsim.support.inputs import note_input

FAILED_CHECK = 1
_HTML = "Write a page that steps through a game."


def replay(
    file: options.RecordsFile,
    engine: options.Engine = "auto",
    steps: Annotated[bool, option("--steps", None, "Show the position after every event.")] = False,
    html: Annotated[Path | None, option("--html", "OUT", _HTML)] = None,
    only: Annotated[int | None, option("--line", "N", "Take only the record on this line.")] = None,
    game: options.GameAgain = None,
    as_json: options.AsJson = False,
) -> None:
    """Play recorded games again, and check their scores and winners."""
    is_reference(engine)  # A bad name is to be refused before the file is read.
    if html:
        note_input(file)
        output.plan_file(html, None, as_json)
    kind, games, wrong = kind_named(game), 0, 0
    notes: dict[str, None] = {}
    watcher = _show_step if steps and not as_json else None
    for line, record in read_json_lines(file):
        if only not in (None, line):
            continue
        place = f"{file}: line {line}"
        with naming(place):
            state, mismatch = replay_events(record, engine, kind, watcher)
        if html and not games:
            course = course_of(record, engine, kind)
            save_text(html, replay_page(course.title, state.game.notes, course.frames()))
            print(printable(f"Wrote the game on line {line} to {html}"), file=sys.stderr)
        games += 1
        own = notes_on_record(record, state.game)
        notes |= dict.fromkeys(own)
        if as_json:
            outcome = {"scores": state.scores, "winners": state.winners, "is_over": state.is_over}
            output.print_json({**outcome, "line": line, "notes": own})
        else:
            print(f"Line {line}: {_summary(state)}")
        if mismatch:
            wrong += 1
            print(printable(f"{place}: {mismatch}"), file=sys.stderr)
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


def _summary(state: State) -> str:
    winners = " and ".join(f"seat {seat + 1}" for seat in state.winners)
    ending = f"won by {winners}" if state.is_over else "not finished"
    scores = (" to " if min(state.scores) >= 0 else " against ").join(map(str, state.scores))
    return f"{state.game.name}, {plural(state.round, 'round')}, {scores}, {ending}"
