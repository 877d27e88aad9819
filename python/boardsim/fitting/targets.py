"""What each position should have been valued at: a blend of what its search foresaw and what came.

This is TD(lambda). Up to the next chance event, a game follows the line that the search expected,
so the evaluation there is the search's value. Past that point, the outcome brings in more truth and
more luck.
"""

import numpy as np

from boardsim.fitting.adam import Array
from boardsim.fitting.positions import Positions

# Where chance is next, this share of a target is passed back, and the rest is the evaluation.
PAST_CHANCE = 0.5


def targets_of(positions: Positions, predicted: Array, past_choice: float) -> Array:
    """For each row, the units still to come. `past_choice` is the share where a choice is next."""
    targets = predicted.copy()
    steps = positions.steps_to_end
    # All games are walked back from their ends at once.
    walked = np.flatnonzero(steps == 0)
    while len(walked := walked[(walked > 0) & (steps[walked - 1] > 0)] - 1):
        good = walked[positions.played_well[walked]]
        rows, later = positions.rows_of(good), positions.rows_of(good + 1)
        shares = np.where(positions.awaits_chance[good + 1], PAST_CHANCE, past_choice)
        passed = np.repeat(shares, positions.seats[good])[:, None]
        to_come = predicted[later] + passed * (targets[later] - predicted[later])
        targets[rows] = positions.units[later] - positions.units[rows] + to_come
    return targets
