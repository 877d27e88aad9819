"""Tells an edge that is in the rules from one that may be only a habit of our players.

With three sides, or where one's gain is not the other's loss, there can be several ways to play
well. A fit settles on one, such as that seat 3 gives way, and two fits may settle on the same.
"""

from collections.abc import Callable

from boardsim.agents.seating import Agent, resolve_agent
from boardsim.experiment.targets import Figures
from boardsim.model.game import Game

Leanings = set[tuple[str, bool]]
"""The name of each figure that is off, and whether it is too high."""


def leanings_in(figures: Figures, center: float, tolerance: float) -> Leanings:
    return {
        (name, each.value > center)
        for name, each in figures.items()
        if each.low > center + tolerance or each.high < center - tolerance
    }


def chief_leanings(figures: Figures, center: float, tolerance: float) -> Leanings:
    """Of those that are off, the farthest and the highest. The others may only follow from them."""
    if not (found := leanings_in(figures, center, tolerance)):
        return found
    farthest = max(found, key=lambda each: abs(figures[each[0]].value - center))
    highest = max(figures, key=lambda name: figures[name].value)
    return {farthest} | (found & {(highest, True)})


def may_be_a_habit(
    game: Game, claims: Leanings, tolerance: float, play: Callable[[Agent, float], Leanings]
) -> bool:
    """Beginners learn nothing, so a gap among them is in the rules. `play` takes a tolerance."""
    sides, shown = game._sides, Leanings()
    if not claims or not sides.has_rivals or (sides.is_contest and sides.count == 2):
        return False
    # Any gap counts among random players. `greedy` has slight leanings of its own.
    for agent, allowed in (("random", 0), ("greedy", tolerance)):
        shown |= play(resolve_agent(game, agent), allowed)
        # Where turns are open, the order that hurts beginners often helps good players. Those who
        # choose unseen can only agree by habit, so there the gap must be the very same.
        if claims <= shown or (shown and not game._definition.has_secret_actions):
            return False
    return True
