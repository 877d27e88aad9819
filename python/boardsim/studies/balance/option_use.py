"""How often each option is taken when it is on offer."""

import numpy as np

from boardsim._core import whole_win
from boardsim.model.game import Game
from boardsim.play.jobs import Rows
from boardsim.play.sums import Sums
from boardsim.stats.courses import shares_of
from boardsim.stats.estimate import Estimate, known
from boardsim.stats.intervals import FEW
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


def why_untested(sums: Sums) -> dict[str, str]:
    """By subject, the tests that would restrict the agent of these traced games in nothing."""
    game, taken, reasons = sums.job.setups[0].game, sums.ratios["taken"], {}
    few = FEW * sums.whole_win
    for name, option in game._options.items():
        if option.part:
            place, parts = game.score_parts.index(option.part), sums.tallies[0].parts
            if not any(parts[place :: len(game.score_parts)]):
                reasons[f"avoid={name}"] = "the free agent never scored that way"
        elif taken.y[place := game._outline.filters.index(name)] < few:
            reason = f"it was {_seldom(taken.y[place])} on offer beside another action"
            reasons |= {f"avoid={name}": reason, f"prefer={name}": reason}
        elif taken.x[place] < few:
            reasons[f"avoid={name}"] = f"the free agent {_seldom(taken.x[place])} took it"
    return reasons


def _seldom(count: int) -> str:
    return "hardly ever" if count else "never"
