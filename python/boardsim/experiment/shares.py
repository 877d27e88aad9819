"""The sides' win shares, and their table."""

from collections.abc import Sequence

from boardsim.model.sides import Sides
from boardsim.play.sums import Sums
from boardsim.report.parts import Table
from boardsim.report.wording import reach
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate

Shares = Sequence[Estimate]


def side_comparisons(sides: Sides) -> int:
    """With two sides, one's share tells the other's."""
    return sides.count if sides.count > 2 else 1


def shares_in(
    sums: Sums, confidence: float = intervals.CONFIDENCE, setup: int = 0
) -> list[Estimate]:
    tally, sides = sums.tallies[setup], sums.sides
    return [intervals.share(tally.wins(own[0]), sides.whole_win, confidence) for own in sides.seats]


def shares_text(shares: Shares) -> str:
    return " / ".join(f"{share.value:.1%}" for share in shares)


def share_table(title: str, heading: str, rows: Sequence[tuple[Sides, str, Shares]]) -> Table:
    """Each row has a label, which stands under `heading`, and the shares at one table."""
    most = max(len(shares) for *_, shares in rows)
    noun = "Team" if any(sides.has_teams for sides, *_ in rows) else "Seat"
    figures = [*(f"{noun} {side + 1}" for side in range(most)), "Even", "±"]
    table = Table(["Players", heading], figures, title=title)
    for sides, label, shares in rows:
        cells = [f"{share.value:.1%}" for share in shares] + [""] * (most - len(shares))
        table.add(str(len(sides.side_of)), label, *cells, f"{sides.even_share:.1%}", reach(*shares))
    return table
