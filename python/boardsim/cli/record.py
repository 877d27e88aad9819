"""`boardsim record`."""

from typing import Annotated

import typer

from boardsim.agents.seating import seat_agents
from boardsim.arguments import check_index, check_seed
from boardsim.cli import options, output
from boardsim.runs.arm import make_arm
from boardsim.runs.records import record_game


def record(
    game: options.GameName,
    index: Annotated[
        str, typer.Option("--index", metavar="N", help="Which game of the run, from 0.")
    ] = "0",
    agents: options.Agents = "random",
    players: options.Players = 2,
    rules: options.RuleFile = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    start: options.Start = None,
) -> None:
    """Print one game of a simulation as a record, given the simulation's options."""
    with output.running():
        chosen = options.game_from(game, players, rules, settings)
        arm = make_arm(
            chosen, seat_agents(chosen, agents), "scalar", options.start_from(chosen, start)
        )
        played = record_game(arm, check_seed(seed), check_index(index))
    output.print_json(played)
