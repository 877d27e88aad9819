"""`boardsim solve`."""

from boardsim.cli import options, output, streams
from boardsim.studies.solve import solve as work_out


def solve(*, game: options.GameOptions, as_json: options.AsJson = False) -> None:
    """Work out exactly what a small game of your own comes to under best play."""
    with streams.agents_aside(as_json):
        solution = work_out(game.make())
    output.print_json(solution.to_dict()) if as_json else output.show(solution._view())
