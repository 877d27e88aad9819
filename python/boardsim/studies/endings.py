"""Games that say little: those that were cut short, and those that repeat each other."""

from boardsim.play.sums import Tally
from boardsim.report.wording import plural
from boardsim.stats.intervals import ROUGH

_MANY = 0.05
_MOST = 0.5


def _share_cut(tallies: list[Tally]) -> float:
    return sum(each.cut_short for each in tallies) / max(1, sum(each.games for each in tallies))


def notes_on_endings(tallies: list[Tally]) -> list[str]:
    whole, worst = _share_cut(tallies), max((_share_cut([each]) for each in tallies), default=0)
    some = f", and {worst:.1%} with some of the rules or agents" * (worst > whole + _MANY)
    note = f"Of all games, {whole:.1%} were cut short{some}. The figures count them as they stood."
    notes = [note] if worst > _MANY else []
    dullest = min(tallies, key=lambda each: each.distinct / max(1, each.games), default=None)
    if dullest and dullest.distinct < (1 - _MANY) * dullest.games:
        notes.append(f"Without chance, {_variety(dullest)}. The intervals count each of them once.")
    return notes


def no_verdict(tallies: list[Tally]) -> str:
    """Why these games allow no verdict, or nothing if they do."""
    if (share := _share_cut(tallies)) > _MOST:
        return f"There is no verdict, as {share:.1%} of the games were cut short"
    richest = max(tallies, key=lambda each: each.distinct)
    if richest.distinct < min(ROUGH, _MOST * richest.games):
        return f"There is no verdict, as {_variety(richest)}"
    return ""


def _variety(tally: Tally) -> str:
    return f"{plural(tally.games, 'game')} held only {plural(tally.distinct, 'different one')}"
