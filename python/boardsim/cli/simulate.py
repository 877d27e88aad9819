"""`boardsim simulate`."""

import sys

from boardsim.cli import options, output
from boardsim.errors import Interrupted
from boardsim.report.simulation import show_simulation
from boardsim.runs import simulate as simulation
from boardsim.runs.result import Result


def simulate(
    game: options.GameName,
    games: options.Games = str(simulation.DEFAULT_GAMES),
    agents: options.Agents = "random",
    players: options.Players = 2,
    rules: options.RuleFile = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    engine: options.Engine = "auto",
    threads: options.Threads = None,
    start: options.Start = None,
    as_json: options.AsJson = False,
) -> None:
    """Play a batch of games, and show who wins and by what scores."""
    try:
        with output.running() as progress:
            result = simulation.simulate(
                options.game_from(game, players, rules, settings),
                games=games,
                agents=agents,
                seed=seed,
                engine=engine,
                threads=threads,
                start=options.start_from(start),
                progress=progress,
            )
    except Interrupted as stop:
        if stop.partial is None:
            print("Stopped before any game had finished.", file=sys.stderr)
        else:
            _show(stop.partial, as_json)
        raise
    _show(result, as_json)


def _show(result: Result, as_json: bool) -> None:
    if as_json:
        output.print_json(result.to_dict())
    else:
        console = output.console()
        console.print(show_simulation(result, ascii_only=console.options.ascii_only))
