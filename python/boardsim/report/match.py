"""The result of a match, for the terminal."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from boardsim.analysis.wording import elo_text, with_interval
from boardsim.report.text import heading, new_table, notes, printable
from boardsim.runs.match import MatchResult


def show_match(result: MatchResult) -> RenderableType:
    parts: list[RenderableType] = [*heading(result), "", _duels(result), ""]
    if len(result.agents) > 2 and result.ratings:
        parts += [_ratings(result), ""]
    parts.append(
        f"An even share is {1 / result.players:.1%}. The margin is the agent's score less the mean "
        "of the others'. Each deal is played in every seating, which the 95% intervals allow for. "
        f"It took {result.seconds:.1f} s."
    )
    return Group(*parts, *notes(result.notes))


def _duels(result: MatchResult) -> Table:
    has_elo = result.players == 2
    table = new_table(["Agent", "Against"], ["Win share", "Margin", "Scores", *["Elo"] * has_elo])
    for duel in result.duels:
        table.add_row(
            *(Text(printable(agent)) for agent in duel.agents),
            with_interval(duel.win_share, percent=True),
            with_interval(duel.margin, signed=True),
            " to ".join(f"{score:.1f}" for score in duel.mean_score),
            *([elo_text(duel.elo)] if duel.elo else []),
        )
    return table


def _ratings(result: MatchResult) -> Table:
    table = new_table(["Rating"], ["Elo above the first agent"])
    rated = zip(result.agents, result.ratings, strict=True)
    for agent, rating in sorted(rated, key=lambda each: (-each[1].value, -each[1].low)):
        table.add_row(Text(printable(agent)), elo_text(rating))
    return table
