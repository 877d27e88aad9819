"""How often each score came up, as a table with bars."""

from collections import Counter
from itertools import accumulate

from boardsim.report.parts import Bar, Table

_MAX_BARS = 14
# Scores rarer than this, at either end, are gathered in the outer bars.
_TAIL = 0.001


def histogram(counts: Counter[int]) -> Table:
    bars, table = score_bars(counts), Table([], ["Score", "All seats", ""])
    for label, times in bars.items():
        table.add(label, f"{times / counts.total():.1%}", Bar(times / max(bars.values())))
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
