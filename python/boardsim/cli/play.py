"""`boardsim play`."""

import secrets
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from boardsim.agents.seating import Agent, resolve_agent, split_specs
from boardsim.arguments import check_seed, whole_number
from boardsim.cli import options, output
from boardsim.cli.dialogue import Dialogue
from boardsim.errors import require
from boardsim.games.game import Game
from boardsim.games.state import ScalarState, State
from boardsim.report.text import notes
from boardsim.rules.files import naming
from boardsim.runs.record_files import read_json_lines
from boardsim.runs.records import replay_events
from boardsim.runs.sitting import Sitting

HUMAN = "human"


def play(
    game: options.GameName,
    agents: Annotated[
        str | None,
        typer.Option(
            "--agents",
            metavar="A,B",
            help="One for all other seats, or each seat's, with human for a person.",
        ),
    ] = None,
    seat: Annotated[int, typer.Option("--seat", metavar="N", help="Yours, from 1.")] = 1,
    resume: Annotated[
        Path | None,
        typer.Option(
            "--resume", metavar="FILE", help="Go on with a saved game, and its rules and seats."
        ),
    ] = None,
    players: options.Players = 2,
    rules: options.RuleFile = None,
    settings: options.Settings = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="By default, a new one.")
    ] = None,
) -> None:
    """Play in the terminal, against agents or other people."""
    chosen = options.game_from(game, players, rules, settings)
    seed = secrets.randbelow(10**9) if seed is None else check_seed(seed)
    state: State = ScalarState._new(chosen, seed, 0)
    record = None
    if resume:
        require(not (rules or settings), "a saved game keeps its own rules")
        (_, record), *others = islice(read_json_lines(resume), 2)
        with naming(resume):
            require(not others, "it holds more than one game")
            state = replay_events(record, "scalar").state.resample(seed)
            require(state.game.name == chosen.name, f"it is a game of {state.game.name}")
            require(players in (2, state.game.players), f"it has {state.game.players} players")
            agents = agents or _saved_agents(record)
    sitting = Sitting(state, _seats(state.game, agents or "expert", seat), seed, record)
    console = output.console()
    console.print(f"Seed {seed}.", *notes(state.game.notes), sep="\n")
    Dialogue(sitting, console, resume).run()


def _saved_agents(record: dict[str, Any]) -> str | None:
    saved = record.get("agents")
    if not isinstance(saved, list) or HUMAN not in saved:
        return None
    specs = ",".join(map(str, saved))
    require("@" not in specs, "it was played with your own agent, so give --agents again")
    return specs


def _seats(game: Game, agents: str, own_seat: int) -> list[Agent | None]:
    specs = split_specs(agents)
    own_seat = whole_number("seat", own_seat, 1, game.players)
    if len(specs) == 1:
        specs = [HUMAN if seat == own_seat else specs[0] for seat in range(1, game.players + 1)]
    require(len(specs) == game.players, f"give one agent, or one for each of {game.players} seats")
    return [None if spec.strip().lower() == HUMAN else resolve_agent(game, spec) for spec in specs]
