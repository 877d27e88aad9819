"""What each side has got out of some games: its part of the win, or else its lead in points."""

from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.play.jobs import Rows
from boardsim.stats.courses import Array, shares_of

# So that a mean can be taken off in whole numbers.
_PARTS = 4


def payoffs_in(game: Game, rows: Rows) -> Array:
    """By game and side, in 1/`payoff_unit`. A lone side has its score."""
    sides, scores = game._sides, rows["scores"].astype("int64")
    if sides.aim != Aim.POINTS:
        return _PARTS * shares_of(rows["winners"])
    leads: Array = sides.count * scores - scores.sum(axis=1, keepdims=True)
    return _PARTS * (leads if sides.has_rivals else scores)


def payoff_unit(game: Game) -> int:
    sides = game._sides
    if sides.aim != Aim.POINTS:
        return _PARTS * sides.whole_win
    return _PARTS * sides.point * max(1, sides.count - 1)
