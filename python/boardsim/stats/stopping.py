"""When to stop playing. docs/spec/methods.md explains why the intervals stay valid.

A job is looked at after a fixed count of deals, and after each doubling of it. Its interval counts
every look that it could get as one more comparison. The intervals of all looks then hold together,
so any rule may choose among them.
"""

from typing import NamedTuple


class Open(NamedTuple):
    """A job whose question is still undecided."""

    cost: float
    """Of the deals that it has played, and so of doubling them."""
    growth: float
    """How many times those deals would decide it, if its estimate held."""


def worth_doubling(jobs: dict[str, Open], budget: float) -> list[str]:
    """The half that is nearest to a decision, as far as the budget reaches."""
    affordable = [key for key, job in jobs.items() if job.cost <= budget]
    affordable.sort(key=lambda key: jobs[key].cost * jobs[key].growth)
    chosen = []
    for key in affordable[: (len(affordable) + 1) // 2]:
        if jobs[key].cost <= budget:
            budget -= jobs[key].cost
            chosen.append(key)
    return chosen
