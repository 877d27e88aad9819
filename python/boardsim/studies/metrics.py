"""The figures that what-if studies report, each a mean over games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from boardsim._core import whole_win
from boardsim.model.game import Game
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


def win_share(seat: int, players: int) -> Metric:
    wins, whole = [Term(0, "WIN", seat)], whole_win(players)
    return Metric(f"win_share[{seat}]", f"win share of seat {seat + 1}", wins, whole, True)


def comebacks(game: Game) -> Metric:
    """It is summed from the games' courses, and so has no terms."""
    return Metric("comebacks", "comebacks", [], whole_win(game.players), True)


def metrics_of(game: Game, others: Sequence[Game] = ()) -> list[Metric]:
    """Also with the score parts that only the rules of `others` have, which here are zero."""
    seats, parts, has_rivals = range(game.players), game.score_parts, game.players > 1
    fullest = max((game, *others), key=lambda each: len(each.score_parts))

    def mean_part(part: str) -> Metric:
        place, weight = (parts.index(part), 1) if part in parts else (0, 0)
        terms = [Term(0, "PART", seat * len(parts) + place, weight) for seat in seats]
        name, label = f"mean_part[{part}]", f"points for {part.replace('_', ' ')}"
        return Metric(name, label, terms, len(seats), step=0 if part == "seat_bonus" else PART_STEP)

    return [
        *(win_share(seat, len(seats)) for seat in seats if has_rivals),
        *(
            Metric(f"mean_score[{s}]", f"score of seat {s + 1}", [Term(0, "SCORE", s)])
            for s in seats
        ),
        *map(mean_part, fullest.score_parts),
        Metric("mean_rounds", "rounds", [Term(0, "ROUNDS")], step=int(len(game._rounds) > 1)),
        Metric("mean_moves", "actions", [Term(0, "ACTIONS")]),
        *[Metric("shared", "shared wins", [Term(0, "SHARED")], is_share=True)] * has_rivals,
        Metric("cut_short", "games cut short", [Term(0, "CUT_SHORT")], is_share=True),
    ]


def find_metric(game: Game, name: object) -> Metric:
    known = {metric.name: metric for metric in metrics_of(game)}
    if isinstance(name, str) and (metric := known.get(game._rules.spelling.name(name))):
        return metric
    raise InputError(unknown_name("metric", name, known))
