"""The sides' win shares, and their table."""

from collections.abc import Sequence
from statistics import fmean

from boardsim.model.sides import Sides
from boardsim.play.sums import Sums
from boardsim.report.parts import Table
from boardsim.report.wording import reach
from boardsim.solving.solver import Solved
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


def exact_figures(sides: Sides, solution: Solved) -> dict[str, Estimate]:
    """A solved game has two sides. The error is of what they play for."""
    scores = [fmean(solution.mean_score[seat] for seat in seats) for seats in sides.seats]
    of_share, of_margin = (solution.error, 0) if sides.is_contest else (0, 2 * solution.error)
    found = {}
    for side, seats in enumerate(sides.seats):
        share, margin = solution.win_share[seats[0]], scores[side] - scores[1 - side]
        found[sides.share_key(side)] = Estimate(share, share - of_share, share + of_share)
        found[f"margin[{side}]"] = Estimate(margin, margin - of_margin, margin + of_margin)
    return found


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
