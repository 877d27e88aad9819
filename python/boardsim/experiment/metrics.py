"""The figures that what-if studies report, each a mean over games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from boardsim.model.game import Game
from boardsim.model.sides import Aim, Sides
from boardsim.play.jobs import Contrast, Term
from boardsim.report.wording import with_interval
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import CONFIDENCE, Moments
from boardsim.support.errors import InputError, unknown_name

# A part of the score that no game has had is most likely a large bonus.
PART_STEP = 10


@dataclass(frozen=True, eq=False)
class Metric:
    stored_as: ClassVar = "Metric"
    name: str
    label: str
    """For people, with seats counted from 1."""
    terms: Contrast
    unit: int = 1
    is_share: bool = False
    step: int = 1
    """By about how much a rare game may differ. It is 0 if the rules let no game differ."""

    def in_setup(self, setup: int, sign: int = 1) -> Contrast:
        return [term._replace(setup=setup, weight=sign * term.weight) for term in self.terms]

    def estimate(self, moments: Moments, confidence: float = CONFIDENCE) -> Estimate:
        if self.is_share:
            return intervals.share(moments, self.unit, confidence)
        return intervals.mean(moments, self.unit, confidence, self.step)

    def text(self, estimate: Estimate, signed: bool = False) -> str:
        return with_interval(estimate, percent=self.is_share, signed=signed)


def win_term(sides: Sides, side: int, setup: int = 0, sign: int = 1) -> Term:
    return Term(setup, "WIN", sides.seats[side][0], sign)


def score_terms(sides: Sides, side: int, setup: int = 0, sign: int = 1) -> Contrast:
    """They add up to a side's score, in 1/`sides.point`."""
    weights = sides.score_weights(side)
    return [Term(setup, "SCORE", seat, sign * weights[seat]) for seat in sides.seats[side]]


def lead_terms(sides: Sides, side: int, setup: int = 0) -> Contrast:
    """A side's lead over each of the others, added up."""
    signs = [sides.count - 1 if other == side else -1 for other in range(sides.count)]
    return [t for other, sign in enumerate(signs) for t in score_terms(sides, other, setup, sign)]


def win_share(sides: Sides, side: int) -> Metric:
    name, label = sides.share_key(side), f"win share of {sides.name(side)}"
    if sides.aim == Aim.SUCCESS:
        name, label = "success", "games won"
    return Metric(name, label, [win_term(sides, side)], sides.whole_win, True)


def lead_of(sides: Sides, side: int) -> Metric:
    terms, unit = lead_terms(sides, side), (sides.count - 1) * sides.point
    return Metric(f"margin[{side}]", f"lead of {sides.name(side)}", terms, unit)


def comebacks(game: Game) -> Metric:
    """It is summed from the games' courses, and so has no terms."""
    return Metric("comebacks", "comebacks", [], game._sides.whole_win, True)


def metrics_of(game: Game, others: Sequence[Game] = ()) -> list[Metric]:
    """Also with the score parts that only the rules of `others` have, which here are zero."""
    sides, seats, parts = game._sides, range(game.players), game.score_parts
    metrics = []
    if sides.has_rivals or sides.aim == Aim.SUCCESS:
        metrics += [win_share(sides, side) for side in range(sides.count)]
    for seat in seats:
        terms = [Term(0, "SCORE", seat)]
        metrics.append(Metric(f"mean_score[{seat}]", f"score of seat {seat + 1}", terms))
    for part in max((each.score_parts for each in (game, *others)), key=len):
        place, weight = (parts.index(part), 1) if part in parts else (0, 0)
        terms = [Term(0, "PART", seat * len(parts) + place, weight) for seat in seats]
        name, label = f"mean_part[{part}]", f"points for {part.replace('_', ' ')}"
        step = 0 if part == "seat_bonus" else PART_STEP
        metrics.append(Metric(name, label, terms, len(seats), step=step))
    can_vary = int(len(game._rounds) > 1)
    metrics.append(Metric("mean_rounds", "rounds", [Term(0, "ROUNDS")], step=can_vary))
    metrics.append(Metric("mean_moves", "actions", [Term(0, "ACTIONS")]))
    if sides.has_rivals:
        metrics.append(Metric("shared", "shared wins", [Term(0, "SHARED")], is_share=True))
    return [*metrics, Metric("cut_short", "games cut short", [Term(0, "CUT_SHORT")], is_share=True)]


def find_metric(game: Game, name: object) -> Metric:
    known = {metric.name: metric for metric in metrics_of(game)}
    if isinstance(name, str) and (metric := known.get(game._rules.spelling.name(name))):
        return metric
    raise InputError(unknown_name("metric", name, known))
