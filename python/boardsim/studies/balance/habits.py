"""Tells an edge that is in the rules from one that is only a habit of our players.

With three sides, or where one's gain is not the other's loss, there can be several ways to play
well. A fit settles on one, such as that seat 3 gives way, and two fits may settle on the same.
"""

from collections.abc import Callable

from boardsim.agents.seating import Agent, resolve_agent
from boardsim.play.jobs import Job
from boardsim.play.sums import Sums
from boardsim.stats.estimate import Estimate
from boardsim.studies.balance.lineup import BEGINNERS
from boardsim.studies.balance.study import Study

# The beginners' intervals are widened as for so many times the comparisons, since luck in any one
# of them would let a habit through.
CAUTION = 20


def may_be_a_habit(
    study: Study, job_of: Callable[[Agent], Job], is_uneven: Callable[[Sums], bool]
) -> bool:
    """Beginners learn nothing, so any gap among them shows that the rules make a difference."""
    sides = study.game._sides
    has_one_value = not sides.has_rivals or (sides.is_contest and sides.count == 2)
    if has_one_value or not study.is_learned:
        return False
    jobs = {name: job_of(resolve_agent(study.game, name)) for name in BEGINNERS}
    return not any(map(is_uneven, study.experiment.play(jobs).values()))


def leaves_out(estimate: Estimate, value: float) -> bool:
    return not estimate.low <= value <= estimate.high
