"""Measures how each role fares, apart from its seat. A role that is chosen is dealt instead."""

import numpy as np

from boardsim.agents.seating import Agent
from boardsim.experiment.payoffs import payoff_unit, payoffs_in
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.play.jobs import Job, Rows, Summer
from boardsim.play.setups import make_setup
from boardsim.play.sums import Sums
from boardsim.stats.estimate import Estimate, around, clipped
from boardsim.stats.intervals import FEW
from boardsim.stats.ratios import Ratios


def role_job(game: Game, agents: list[Agent], deals: range) -> Job:
    return Job(
        [make_setup(game, agents).probed("roles")], deals, summer=Summer("sum_roles", [_sum_roles])
    )


def results_by_role(sums: Sums, confidence: float) -> dict[str, Estimate]:
    """Each seat counts alike. A role that cannot be told from its seat or table is left out."""
    game, ratios = sums.job.setups[0].game, sums.ratios["seats"]
    roles, found = game._definition.roles, {}
    cells = _estimates(game, ratios, confidence)
    cases = ratios.y // payoff_unit(game)
    for number, role in enumerate(roles):
        own, times = cells[number :: len(roles)], cases[number :: len(roles)]
        is_always_there = not game._sides.has_rivals and sum(times) == sums.games
        if min(times) >= FEW and not is_always_there:
            margins = [max(each.high - each.value, each.value - each.low) for each in own if each]
            value = float(np.mean([each.value for each in own if each]))
            found[role] = around(value, float(np.linalg.norm(margins)) / len(own))
    is_share = game._sides.aim != Aim.POINTS
    return {role: clipped(each) if is_share else each for role, each in found.items()}


def matchups(sums: Sums, confidence: float) -> list[Estimate | None]:
    """Row by row: how often one role finishes ahead of another, or how two do as partners."""
    game, ratios = sums.job.setups[0].game, sums.ratios["pairs"]
    return (
        ratios.shares(2, confidence)
        if game._sides.has_rivals
        else _estimates(game, ratios, confidence)
    )


def _estimates(game: Game, ratios: Ratios, confidence: float) -> list[Estimate | None]:
    if game._sides.aim == Aim.POINTS:
        return ratios.estimates(confidence)
    return ratios.shares(payoff_unit(game), confidence)


def _sum_roles(game: Game, rows: Rows) -> dict[str, Ratios]:
    places = [game._places[f"role {role}"] for role in game._definition.roles]
    has_role, side_of = rows["features"][..., places].astype(np.int64), game._sides.side_of
    payoffs, games, unit = payoffs_in(game, rows)[:, side_of], len(has_role), payoff_unit(game)
    if game._sides.has_rivals:
        ranks = (2 * rows["scores"].astype(np.int64) + rows["winners"])[:, side_of]
        results = 1 + np.sign(ranks[..., np.newaxis] - ranks[:, np.newaxis])
        is_pair, whole = np.not_equal.outer(side_of, side_of), 2
    else:
        results, is_pair, whole = payoffs[..., np.newaxis], ~np.eye(game.players, dtype=bool), unit
    by_role = has_role.swapaxes(1, 2)
    pairs = (by_role @ (weights * is_pair) @ has_role for weights in (results, whole))
    seats = has_role * payoffs[..., np.newaxis], has_role * unit
    return {
        "seats": Ratios.of(*(each.reshape(games, -1) for each in seats)),
        "pairs": Ratios.of(*(each.reshape(games, -1) for each in pairs)),
    }
