"""The figures that what-if studies report, each a mean over games."""

from dataclasses import dataclass

from boardsim._core import WHOLE_WIN, Measure
from boardsim.analysis.wording import with_interval
from boardsim.errors import InputError, unknown_name
from boardsim.games.game import Game
from boardsim.rules.spelling import canonical
from boardsim.runs.contrasts import Contrast, Term
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import CONFIDENCE, Moments


@dataclass(frozen=True, eq=False)
class Metric:
    name: str
    label: str
    """For people, with seats counted from 1."""
    terms: Contrast
    unit: int = 1
    is_share: bool = False

    def in_arm(self, arm: int, sign: int = 1) -> Contrast:
        return [term._replace(arm=arm, weight=sign * term.weight) for term in self.terms]

    def estimate(self, moments: Moments, confidence: float = CONFIDENCE) -> Estimate:
        return (intervals.share if self.is_share else intervals.mean)(
            moments, self.unit, confidence
        )

    def text(self, estimate: Estimate, signed: bool = False) -> str:
        return with_interval(estimate, percent=self.is_share, signed=signed)


def metrics_of(game: Game) -> list[Metric]:
    seats, parts, has_rivals = range(game.players), game.score_parts, game.players > 1
    wins = [
        Metric(
            f"win_share[{s}]",
            f"win share of seat {s + 1}",
            [Term(0, Measure.WIN, s)],
            WHOLE_WIN,
            True,
        )
        for s in seats
    ]
    ties = Metric("shared", "shared wins", [Term(0, Measure.SHARED)], 1, True)
    return [
        *wins * has_rivals,
        *(
            Metric(f"mean_score[{s}]", f"score of seat {s + 1}", [Term(0, Measure.SCORE, s)])
            for s in seats
        ),
        *(
            Metric(
                f"mean_part[{part}]",
                f"points for {part.replace('_', ' ')}",
                [Term(0, Measure.PART, s * len(parts) + place) for s in seats],
                game.players,
            )
            for place, part in enumerate(parts)
        ),
        Metric("mean_rounds", "rounds", [Term(0, Measure.ROUNDS)]),
        Metric("mean_moves", "actions", [Term(0, Measure.ACTIONS)]),
        *[ties] * has_rivals,
        Metric("cut_short", "games cut short", [Term(0, Measure.CUT_SHORT)], 1, True),
    ]


def find_metric(game: Game, name: object) -> Metric:
    known = {metric.name: metric for metric in metrics_of(game)}
    if not isinstance(name, str) or canonical(name) not in known:
        raise InputError(unknown_name("metric", name, known))
    return known[canonical(name)]
