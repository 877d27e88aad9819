"""Sizes the games of a study for a wanted precision, from a small pilot."""

import math
from dataclasses import replace

from boardsim.play.jobs import Job
from boardsim.play.sums import Sums
from boardsim.report.findings import Finding
from boardsim.stats import intervals
from boardsim.stats.intervals import GROUP
from boardsim.stats.verdicts import widening
from boardsim.studies.scale import score_span

# The pilot has its own deals, so that it does not bias what is then measured.
_PILOT_DEALS = 5 * 10**13
_PILOT_SHARE = 10
_SAFETY = 1.1


def pilot_of(job: Job) -> Job:
    deals = max(2 * GROUP, len(job.deals) // _PILOT_SHARE // GROUP * GROUP)
    return replace(job, deals=range(_PILOT_DEALS, _PILOT_DEALS + deals))


def notes_on_precision(findings: list[Finding], precision: float) -> list[str]:
    """A pilot that saw few upsets, or none, asks for too few games."""
    shares = (each for f in findings for name, each in f.estimates.items() if "win_share" in name)
    widest = max(((each.high - each.low) / 2 for each in shares), default=0)
    note = f"The pilot asked for too few games: one win share is known only to within {widest:.2%}."
    return [note] * (widest > precision)


def deals_for(pilot: Sums, precision: float, comparisons: int) -> int:
    """Enough deals that the corrected interval of each win share is at most so wide each way."""
    players = pilot.job.setups[0].game.players
    if players == 1:
        found = [intervals.mean(pilot.contrasts[0], score_span(pilot.job.setups[0].game))]
    elif len(pilot.job.setups) > 1:
        found = [intervals.share(pilot.contrasts[0], pilot.whole_win * players)]
    else:
        found = [
            intervals.share(pilot.tallies[0].wins(seat), pilot.whole_win) for seat in range(players)
        ]
    margin = widening(comparisons) * max(each.high - each.low for each in found) / 2
    wanted = _SAFETY * (len(pilot.job.deals) + 4) * (margin / precision) ** 2
    return GROUP * max(10, math.ceil(wanted / GROUP))
