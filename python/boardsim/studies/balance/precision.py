"""Sizes the games of a study for a wanted precision, from a small pilot."""

import math
from dataclasses import replace

from boardsim.experiment.duels import edge_in
from boardsim.experiment.experiment import Jobs
from boardsim.experiment.shares import shares_in
from boardsim.play.sums import Sums
from boardsim.report.findings import Finding
from boardsim.stats import intervals
from boardsim.stats.intervals import GROUP
from boardsim.stats.verdicts import widening
from boardsim.studies.balance.study import Study

# The pilot has its own deals, so that it does not bias what is then measured.
_PILOT_DEALS = 5 * 10**13
_PILOT_SHARE = 10
_SAFETY = 1.1


def sized_for(study: Study, jobs: Jobs, precision: float, comparisons: int) -> Jobs:
    """With enough deals that the corrected interval of each edge is at most so wide each way."""
    runner, pilots = study.experiment.runner, {}
    for key, job in jobs.items():
        deals = max(2 * GROUP, len(job.deals) // _PILOT_SHARE // GROUP * GROUP)
        pilots[key] = replace(job, deals=range(_PILOT_DEALS, _PILOT_DEALS + deals))
    played = runner.play(pilots, math.inf)
    runner.sums.clear()
    margin = replace(study, tolerance=precision).band.tolerance / widening(comparisons)
    return {key: job.resized(deals_for(played[key], margin)) for key, job in jobs.items()}


def deals_for(pilot: Sums, margin: float) -> int:
    sides = pilot.sides
    if len(pilot.job.setups) > 1:
        found = [next(iter(edge_in(pilot).values()))]
    elif sides.is_contest:
        found = shares_in(pilot)
    else:
        found = [intervals.mean(lead, (sides.count - 1) * sides.point) for lead in pilot.contrasts]
    reached = max(each.high - each.low for each in found) / 2
    wanted = _SAFETY * (len(pilot.job.deals) + 4) * (reached / margin) ** 2
    return GROUP * max(10, math.ceil(wanted / GROUP))


def notes_on_precision(findings: list[Finding], precision: float) -> list[str]:
    """A pilot that saw few upsets, or none, asks for too few games."""
    shares = (each for f in findings for name, each in f.estimates.items() if "_share" in name)
    widest = max(((each.high - each.low) / 2 for each in shares), default=0)
    note = f"The pilot asked for too few games: one win share is known only to within {widest:.2%}."
    return [note] if widest > precision else []
