"""Sizes the games of a study for a wanted precision, from a small pilot."""

import math
from dataclasses import replace

from boardsim._core import WHOLE_WIN
from boardsim.analysis.study import POINTS_PER_SHARE, Study
from boardsim.runs.jobs import GROUP, Done, Job
from boardsim.runs.result import win_moments
from boardsim.stats import intervals
from boardsim.stats.verdicts import corrected

# The pilot has its own deals, so that it does not bias what is then measured.
_PILOT_DEALS = 5 * 10**13
_PILOT_SHARE = 10
_SAFETY = 1.1


def pilot_of(job: Job) -> Job:
    deals = max(2 * GROUP, len(job.deals) // _PILOT_SHARE // GROUP * GROUP)
    return replace(job, deals=range(_PILOT_DEALS, _PILOT_DEALS + deals))


def deals_for(study: Study, pilot: Done, precision: float, comparisons: int) -> int:
    """Enough deals that the corrected interval of each win share is at most so wide each way."""
    players, played = study.game.players, pilot.played
    if players == 1:
        found = [intervals.mean(played.contrasts[0], POINTS_PER_SHARE)]
    elif len(pilot.job.arms) > 1:
        found = [intervals.share(played.contrasts[0], WHOLE_WIN * players)]
    else:
        found = [
            intervals.share(win_moments(played.tallies[0], s), WHOLE_WIN) for s in range(players)
        ]
    widening = intervals.normal_quantile(corrected(comparisons)) / intervals.normal_quantile(
        intervals.CONFIDENCE
    )
    margin = widening * max(each.high - each.low for each in found) / 2
    wanted = _SAFETY * (len(pilot.job.deals) + 4) * (margin / precision) ** 2
    return GROUP * max(10, math.ceil(wanted / GROUP))
