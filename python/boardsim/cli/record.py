"""`boardsim record`."""

from typing import Annotated

from boardsim.agents.seating import seat_agents
from boardsim.cli import options, output
from boardsim.fitting.cache import ready
from boardsim.play.chunks import record_of
from boardsim.play.setups import make_setup
from boardsim.support.arguments import check_index, check_seed


def record(
    *,
    index: Annotated[str, options.option("--index", "N", "Which game of the run, from 0.")] = "0",
    agents: options.Agents = "random",
    game: options.GameOptions,
    seed: options.Seed = 0,
    start: options.Start = None,
) -> None:
    """Print one game of a simulation as a record, given the simulation's options."""
    with output.running(as_json=True):
        position = options.start_from(chosen := game.make(), start)
        setup = make_setup(chosen, ready(chosen, seat_agents(chosen, agents)), "scalar", position)
        played = record_of(setup, check_seed(seed), check_index(index))
    output.print_json(played)
