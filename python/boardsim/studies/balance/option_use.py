"""How often each option is taken when it is on offer."""

import numpy as np

from boardsim._core import whole_win
from boardsim.model.game import Game
from boardsim.play.jobs import Rows
from boardsim.play.sums import Sums
from boardsim.stats.courses import shares_of
from boardsim.stats.estimate import Estimate, known
from boardsim.stats.ratios import Ratios

RATES = {"taken": "Taken", "taken_by_winners": "By winners", "taken_by_losers": "By losers"}


def sum_traces(game: Game, rows: Rows) -> dict[str, Ratios]:
    wins, whole = shares_of(rows["winners"])[..., np.newaxis], whole_win(game.players)
    weights = zip(RATES, (whole, wins, whole - wins), strict=True)
    return {
        name: Ratios.of(*((rows[count] * weight).sum(axis=1) for count in ("taken", "offered")))
        for name, weight in weights
    }


def take_rates(sums: Sums) -> dict[str, dict[str, Estimate]]:
    """By option. One that is a way of scoring, or that was never on offer, has none."""
    game = sums.job.setups[0].game
    names = [*RATES] if game.players > 1 else ["taken"]
    found = {n: known(game._outline.filters, sums.ratios[n].shares(sums.whole_win)) for n in names}
    return {
        option: {name: rates[option] for name, rates in found.items() if option in rates}
        for option in game.options
    }
