"""`boardsim check`."""

import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from boardsim.cli import options, output
from boardsim.cli.replay import FAILED_CHECK
from boardsim.experiment.counts import at_each_count
from boardsim.report.terminal import printable
from boardsim.report.wording import plural
from boardsim.support.arguments import check_seed
from boardsim.support.errors import require

if TYPE_CHECKING:
    from boardsim.checking.trial import Problem

_COUNTS = options.option(
    "--players", "N", "Such as 3 or 2..4. By default, the fewest and the most."
)
_FIRST_STEPS, _LAST_STEPS = 6, 12


def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Your game.")],
    players: Annotated[str | None, _COUNTS] = None,
    rules: options.RuleFile = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Test a game of your own for the faults that would spoil its results."""
    from boardsim.checking.full import Check

    with output.running(as_json):
        game = options.CountsOptions(file, players, rules, settings).make()
        require(
            game._definition.needs_check,
            f"{game.title} is built in; check takes the file of your game",
        )
        counts = game._kind.player_counts
        fewest = max(counts[0], len(game.rules["seat_bonus"]))
        games = at_each_count(game, players or [fewest, counts[-1]])
        found = Check(games, check_seed(seed))
    problems, tried = list(found.problems.values()), [each.players for each in games]
    if as_json:
        told = {"problems": [problem.to_dict() for problem in problems], "notes": found.notes}
        output.print_json({"game": game.name, "players": tried, "games": found.games, **told})
    else:
        outcome = f"has {plural(len(problems), 'problem')}" if problems else "passes"
        tables = f"{' and '.join(map(str, tried))} player{'' if tried == [1] else 's'}"
        closing = f"{game.title} {outcome}. It was tried in {found.games:,} games, with {tables}."
        print(printable("\n\n".join([*map(_in_words, problems), *found.notes, closing])))
    if problems:
        raise typer.Exit(FAILED_CHECK)


def _in_words(problem: "Problem") -> str:
    if not problem.record:
        return problem.text
    steps, left_out = list(problem.steps), len(problem.steps) - _FIRST_STEPS - _LAST_STEPS
    if left_out > 1:
        steps[_FIRST_STEPS:-_LAST_STEPS] = [f"... {left_out:,} more actions ..."]
    heading = f"This game of {plural(problem.record['players'], 'player')} shows it:"
    game = [heading, textwrap.indent("\n".join(steps), "  ")]
    game += ["It stops here:", textwrap.indent(problem.position, "  ")] if problem.position else []
    return "\n".join([problem.text, textwrap.indent("\n".join(game), "  ")])
