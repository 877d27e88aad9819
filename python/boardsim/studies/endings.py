"""Games that were cut short say little about the game as it is meant to end."""

from boardsim.play.sums import Tally

_MANY = 0.05
_MOST = 0.5


def _share_cut(tallies: list[Tally]) -> float:
    return sum(each.cut_short for each in tallies) / max(1, sum(each.games for each in tallies))


def notes_on_endings(tallies: list[Tally]) -> list[str]:
    whole, worst = _share_cut(tallies), max((_share_cut([each]) for each in tallies), default=0)
    some = f", and {worst:.1%} with some of the rules or agents" * (worst > whole + _MANY)
    note = f"Of all games, {whole:.1%} were cut short{some}. The figures count them as they stood."
    return [note] * (worst > _MANY)


def no_verdict(tallies: list[Tally]) -> str:
    """Why these games allow no verdict, or nothing if they do."""
    share = _share_cut(tallies)
    return f"There is no verdict, as {share:.1%} of the games were cut short" * (share > _MOST)
