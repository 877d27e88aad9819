"""The seats' win shares, as a table by the number of players."""

from collections.abc import Sequence
from functools import reduce

from boardsim._core import whole_win
from boardsim.play.sums import Sums
from boardsim.report.parts import Table
from boardsim.report.wording import reach
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate

Shares = Sequence[Estimate]


def seat_comparisons(players: int) -> int:
    """With two seats, one's share tells the other's."""
    return players if players > 2 else 1


def shares_in(confidence: float, first: Sums, *later: Sums) -> list[Estimate]:
    tally = reduce(Sums.joined, later, first).tallies[0]
    seats = range(first.job.setups[0].game.players)
    return [intervals.share(tally.wins(seat), whole_win(len(seats)), confidence) for seat in seats]


def shares_text(shares: Shares) -> str:
    return " / ".join(f"{share.value:.1%}" for share in shares)


def seat_table(title: str, heading: str, rows: Sequence[tuple[str, Shares]]) -> Table:
    """Each row has a label, which stands under `heading`, and the shares of one table's seats."""
    most = max(len(shares) for _, shares in rows)
    figures = [*(f"Seat {seat + 1}" for seat in range(most)), "Even", "±"]
    table = Table(["Players", heading], figures, title=title)
    for label, shares in rows:
        cells = [f"{share.value:.1%}" for share in shares] + [""] * (most - len(shares))
        table.add(str(len(shares)), label, *cells, f"{1 / len(shares):.1%}", reach(*shares))
    return table
