"""Numbers in sentences."""

import math
from collections.abc import Sequence

from boardsim.stats.estimate import Estimate


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def points_text(points: float) -> str:
    figure = f"{points:.0f}" if abs(points) >= 10 else f"{points:.2g}"
    return f"{figure} point{'' if figure == '1' else 's'}"


def players_text(players: int | Sequence[int]) -> str:
    if isinstance(players, int):
        return plural(players, "player")
    return f"{listed([*map(str, players)], len(players))} players"


def with_interval(estimate: Estimate, *, percent: bool = False, signed: bool = False) -> str:
    """Write an estimate with as many digits as its interval supports."""
    value = without_interval(estimate, percent=percent, signed=signed)
    if math.isinf(estimate.low) and math.isinf(estimate.high):
        return f"{value} (no interval)"
    scale, style = _style(estimate, percent, signed)
    return f"{value} ({scale * estimate.low:{style}} to {scale * estimate.high:{style}})"


def without_interval(estimate: Estimate, *, percent: bool = False, signed: bool = False) -> str:
    scale, style = _style(estimate, percent, signed)
    return f"{scale * estimate.value:{style}}{'%' if percent else ''}"


def _style(estimate: Estimate, percent: bool, signed: bool) -> tuple[int, str]:
    scale = 100 if percent else 1
    width = scale * estimate.high - scale * estimate.low
    digits = min(4, max(1, 1 - math.floor(math.log10(width)))) if 0 < width < math.inf else 1
    return scale, f"{'+' if signed else ''}.{digits}f"


def percent(estimate: Estimate) -> str:
    return with_interval(estimate, percent=True)


def signed(estimate: Estimate) -> str:
    return with_interval(estimate, signed=True)


def reach(*shares: Estimate) -> str:
    """How far the true shares may lie from these, in percentage points."""
    return f"{100 * max(max(s.high - s.value, s.value - s.low) for s in shares):.1f}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return f"{capitalized(text)}."


def paragraph(*sentences: str) -> str:
    """Those that are not empty."""
    return " ".join(filter(None, sentences))


def elo_text(elo: Estimate) -> str:
    if math.isnan(elo.value):
        return "unknown"
    if math.isinf(elo.value):
        return f"at least {elo.low:+.0f}" if elo.value > 0 else f"at most {elo.high:+.0f}"
    interval = f" ({elo.low:+.0f} to {elo.high:+.0f})" if elo.high > elo.low else ""
    if math.isinf(elo.high - elo.low):
        bound = f"at least {elo.low:+.0f}" if math.isfinite(elo.low) else f"at most {elo.high:+.0f}"
        interval = " (no interval)" if "inf" in bound else f" ({bound})"
    return f"{elo.value:+.0f}{interval}"


def extreme(label: str, among: dict[str, Estimate]) -> str:
    """Name the highest or the lowest, with any whose interval overlaps its own."""
    _, low, high = among[label].values()
    rivals = [
        n for n, each in among.items() if n != label and each.low <= high and low <= each.high
    ]
    other = rivals[0] if len(rivals) == 1 else f"one of {len(rivals):,} others"
    return f"{label} (or perhaps {other})" if rivals else label


def basis(agent: str, games: int, comparisons: int = 1, where: str = "") -> str:
    """The end of a finding's sentence."""
    widened = f", interval corrected for {comparisons} comparisons" if comparisons > 1 else ""
    return f"({agent}, {plural(games, 'game')}{where}{widened})"


def listed(names: Sequence[str], most: int = 6, last: str = "and") -> str:
    if len(names) > most:
        return f"{', '.join(names[: most - 1])} {last} {len(names) - most + 1} more"
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def duration(seconds: float) -> str:
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 1.5 * size:
            return plural(round(seconds / size), unit)
    return plural(max(1, round(seconds)), "second")
