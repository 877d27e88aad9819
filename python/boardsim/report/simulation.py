"""The result of a simulation, for the terminal."""

from collections import Counter
from itertools import accumulate

from rich.bar import Bar
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from boardsim.analysis.wording import plural, with_interval
from boardsim.report.text import heading, new_table, notes, printable
from boardsim.runs.result import Result

_MAX_BARS = 14
_BAR_WIDTH = 40
# Scores rarer than this, at either end, are gathered in the outer bars.
_TAIL = 0.001


def show_simulation(result: Result, *, ascii_only: bool = False) -> RenderableType:
    start = f", from a position in round {result.start['round']}" if result.start else ""
    parts: list[RenderableType] = [*heading(result, start), "", _seats(result), ""]
    parts += [
        "Ranges are 95% intervals. A win that k seats share counts as 1/k.",
        f"Shared wins {result.shared / result.games:.2%}, cut short {result.cut_short:,}. "
        f"A game averages {result.mean_rounds:.3f} rounds and {result.mean_moves:.2f} actions.",
        "",
        _score_parts(result),
        "",
        _histogram(result, ascii_only),
        "",
        f"{result.games / result.seconds:,.0f} games a second: {result.seconds:.2f} s on the "
        f"{result.engine} engine, {plural(result.threads, 'thread')}. Digest {result.digest}.",
    ]
    return Group(*parts, *notes(result.notes))


def _seats(result: Result) -> Table:
    has_rivals = result.players > 1
    table = new_table(["Seat", "Agent"], [*["Win share", "Wins"] * has_rivals, "Mean score"])
    for seat in range(result.players):
        wins = [with_interval(result.win_share[seat], percent=True), f"{result.wins[seat]:,}"]
        agent = Text(printable(result.agents[seat]))
        table.add_row(str(seat + 1), agent, *wins * has_rivals, with_interval(result.score[seat]))
    return table


def _score_parts(result: Result) -> Table:
    table = new_table(["Mean points"], (f"Seat {seat + 1}" for seat in range(result.players)))
    for name in result.mean_score_parts[0]:
        means = [parts[name] for parts in result.mean_score_parts]
        if name != "seat_bonus" or any(means):
            table.add_row(name.replace("_", " "), *(f"{mean:.2f}" for mean in means))
    return table


def _histogram(result: Result, ascii_only: bool) -> Table:
    bars = score_bars(sum(map(Counter, result.score_counts), Counter[int]()))
    tallest = max(bars.values())
    table = new_table([], ["Score", "All seats"])
    table.add_column("")
    for label, times in bars.items():
        plain = "#" * round(_BAR_WIDTH * times / tallest)
        bar = plain if ascii_only else Bar(tallest, 0, times, width=_BAR_WIDTH, color="cyan")
        table.add_row(label, f"{times / (result.games * result.players):.1%}", bar)
    return table


def score_bars(counts: Counter[int]) -> dict[str, int]:
    """Gather scores into bars of one width, the outer ones open-ended if they hold outliers."""
    scores, total = sorted(counts), counts.total()
    up_to = list(zip(scores, accumulate(counts[score] for score in scores), strict=True))
    low = next(score for score, seen in up_to if seen > total * _TAIL)
    high = next(score for score, seen in up_to if seen >= total * (1 - _TAIL))
    widths = (step * 10**power for power in range(8) for step in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < _MAX_BARS)
    first, last = low // width, high // width
    heights: Counter[int] = Counter()
    for score, times in counts.items():
        heights[min(max(score // width, first), last)] += times

    def label(bar: int) -> str:
        start, end = bar * width, bar * width + width - 1
        below, above = bar == first and scores[0] < start, bar == last and scores[-1] > end
        if below and above:
            return f"{scores[0]} to {scores[-1]}"
        if below or above:
            return f"{end} or less" if below else f"{start} or more"
        return str(start) if width == 1 else f"{start} to {end}"

    return {label(bar): heights[bar] for bar in range(first, last + 1)}
