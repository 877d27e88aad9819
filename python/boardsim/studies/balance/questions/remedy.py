"""Which seat bonuses would take a side's edge away?

Agents play much alike under bonuses that differ by a point. So one set of games, scored again with
each nearby bonus, ranks all of those at once.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations, product
from typing import Any, Self

import numpy as np

from boardsim.experiment.changes import as_in_a_rulebook, old_to_new, seat_bonuses
from boardsim.experiment.duels import Band
from boardsim.experiment.experiment import Jobs
from boardsim.experiment.fits import covering
from boardsim.experiment.sample import games_to_settle
from boardsim.experiment.scale import score_span
from boardsim.experiment.shares import share_table, shares_text
from boardsim.experiment.targets import Confirmation, confirm, fairness
from boardsim.games.registry import vary
from boardsim.model.game import Game
from boardsim.play.jobs import Job, Rows, Summer
from boardsim.report.charts import Dots
from boardsim.report.findings import Section
from boardsim.report.wording import paragraph, plural, reach, sentence
from boardsim.stats.courses import Array, shares_of
from boardsim.stats.estimate import Estimate
from boardsim.stats.ratios import Ratios
from boardsim.studies.balance.headlines import Headline
from boardsim.studies.balance.play import play_test_of
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.questions.seats import Seats, by_side, edges_of, margins_of
from boardsim.studies.balance.study import Study

_PATIENCE = 0.6
_MOST_GAMES = 100_000
_MOST_STEPS = _MOST_LOOKS = 3
_LARGEST_BONUS = 100
# Apart from each other, and from the deals that showed the edge.
_SEARCH_DEALS, _FRESH_DEALS = 3 * 10**13, 4 * 10**13

Bonuses = tuple[int, ...]
"""By side. Each of its seats gets that many points."""


@dataclass(frozen=True)
class Remedy(Question):
    name = "remedy"
    title = "What would make the seats even?"
    follows = "seats"
    band: Band
    seat_bonus: list[int]
    before: list[Estimate]
    confirmation: Confirmation

    @classmethod
    def why_not(cls, game: Game) -> str:
        return "" if game._sides.is_contest else "Nobody plays to beat another's score."

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        return {}

    @classmethod
    def reserve(cls, study: Study) -> float:
        return 4 * _PATIENCE * study.patience

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self | None:
        seats: Seats = study.answers["seats"]
        strongest, sides = seats.strong[-1], study.game._sides
        verdicts = {seats.present(study.game).verdict, strongest.verdict}
        # Where a win is all that is scored, or is forced, a bonus could only turn wins into ties.
        is_forced = study.solution and study.solution.method == "search"
        if (
            "unfair" not in verdicts
            or is_forced
            or (study.is_learned and score_span(study.game) == 1)
        ):
            return None
        if (test := play_test_of(study)) and test.is_failed:
            return None
        before = edges_of(sides, seats.exact or strongest.estimates)
        mended = _with(study, _best_bonuses(study, before, margins_of(sides, strongest.estimates)))
        by_fit = (
            confirm(
                study.experiment,
                {each.game: fairness(each.game)},
                [each.lineup.strong[-1]],
                _job(each, _FRESH_DEALS).deals,
                study.tolerance,
                looks=_MOST_LOOKS,
                budget=cls.reserve(each),
            )
            for each in mended.by_fit()
        )
        confirmation = reduce(covering, by_fit)
        return cls(study.game.players, study.band, seat_bonuses(mended.game), before, confirmation)

    @property
    def after(self) -> list[Estimate]:
        return self.confirmation.shares[0]

    def as_remedy(self, game: Game) -> dict[str, Any]:
        return {
            "question": self.follows,
            "players": self.players,
            "rules": game.changed_rules | {"seat_bonus": self.seat_bonus},
            "agent": self.confirmation.sample.agent,
            "verdict": self.confirmation.verdict,
            "text": self.present(game).text,
            "games": self.confirmation.sample.games,
            "before": self.before,
            "after": self.after,
        }

    def present(self, game: Game) -> Section:
        sides, sample, noun = game._sides, self.confirmation.sample, game._sides.noun
        mended, shares = vary(game, {"seat_bonus": self.seat_bonus}), (self.before, self.after)
        gist = (
            f"{as_in_a_rulebook(game, mended)} Win shares: {' → '.join(map(shares_text, shares))}"
        )
        if self.confirmation.verdict != "met" and _miss(self.after) >= _miss(self.before):
            gist = f"No bonus was found to help. The nearest: {gist}"
        trust = (
            f"on fresh deals the worst {noun} is {_miss(self.after):.1f} points from even, give or "
            f"take {reach(*self.after)}"
        )
        basis = paragraph(
            f"After the change, {plural(sample.games, 'fresh game')} of {sample.agent} are good to "
            f"within {reach(*self.after)} percentage points.",
            f"In a rule file: {old_to_new(game, mended)}.",
            sample.warning,
        )
        summary, verdict = paragraph(sentence(gist), self._outcome(noun)), self.confirmation.verdict
        chart = Dots(
            title=f"Win share by {noun}, before and after",
            reading=f"The remedy works if it moves every {noun}'s line into the shaded band.",
            axis="Win share",
            series={"Before": by_side(sides, self.before), "After": by_side(sides, self.after)},
            **self.band.in_chart,
        )
        rows = [(sides, "before", self.before), (sides, "after", self.after)]
        return self.section(
            Headline(verdict, sample.agent, gist, summary, sample.trust(trust), basis),
            [],
            [chart],
            [share_table("The same in figures", "Rules", rows)],
            f"What would make the {noun}s even?",
        )

    def _outcome(self, noun: str) -> str:
        found, old, new = self.confirmation, _miss(self.before), _miss(self.after)
        band = f"within {100 * self.band.tolerance:g} percentage points of even"
        if found.verdict == "met":
            return f"Every {noun} is then {band}."
        gain = "which is no nearer than before" if new >= old else f"where it was {old:.1f}"
        left = f"The worst {noun} is then {new:.1f} percentage points from even, {gain}."
        if found.verdict == "not_met":
            return f"{left} No bonus in whole points was found that brings all {band}."
        # Rounded up, since this is the tolerance that the games have met.
        most = math.ceil(1000 * found.miss.high) / 10
        wait = sentence(games_to_settle((found.sample, found.growth))[1])
        return f"{left} All are within {most}, but it is undecided whether {band}. {wait}"


def _miss(shares: list[Estimate]) -> float:
    """In percentage points."""
    return 100 * max(abs(share.value - 1 / len(shares)) for share in shares)


def _best_bonuses(study: Study, shares: list[Estimate], margins: list[Estimate]) -> Bonuses:
    """The best but for the game's own."""
    sides, given = study.game._sides, seat_bonuses(study.game)
    own = _from_zero([np.mean([given[seat] for seat in seats]) for seats in sides.seats])
    # The first guess evens out the mean scores. A lead is over the mean of the other sides.
    ahead = np.array([margin.value for margin in margins]) * (sides.count - 1) / sides.count
    bonuses = _from_zero(own + np.rint(ahead.max() - ahead))
    if ahead @ [share.value - sides.even_share for share in shares] < 0:
        bonuses = own  # Those who score more win less, so that guess would help the favorite.
    pooled: dict[Bonuses, Array] = {}
    for step in range(_MOST_STEPS):
        misses = {}
        for near, wins in _wins_around(study, bonuses, step).items():
            pooled[near] = total = wins + pooled.get(near, 0)
            misses[near] = abs(total / total.sum() - sides.even_share).max()
        center = bonuses
        bonuses = min(misses.keys() - {own} or misses, key=lambda each: (misses[each], each))
        if step and bonuses == center:
            break
    return bonuses


def _wins_around(study: Study, bonuses: Bonuses, step: int) -> dict[Bonuses, Array]:
    """Each step has deals of its own, so that the steps add up."""
    job = _job(_with(study, bonuses), _SEARCH_DEALS + step * _MOST_GAMES)
    summer = Summer("sum_rescored_wins", [_sum_rescored])
    sums = study.experiment.play({"search": replace(job, summer=summer)})["search"]
    nearby = (_from_zero(np.add(bonuses, move).tolist()) for move in _moves(len(bonuses)))
    return dict(zip(nearby, sums.ratios["wins"].x.reshape(-1, len(bonuses)), strict=True))


def _job(study: Study, first_deal: int) -> Job:
    job = Job([study.setup(study.lineup.strong[-1])], range(first_deal, first_deal + 1))
    return study.within(job, _PATIENCE, _MOST_GAMES)


def _moves(sides: int) -> list[Bonuses]:
    """Every way to move one side or two by a point, or none."""
    moves = set()
    for pair, points in product(combinations(range(sides), 2), product((-1, 0, 1), repeat=2)):
        moved = dict(zip(pair, points, strict=True))
        moves.add(_from_zero([moved.get(side, 0) for side in range(sides)]))
    return sorted(moves)


def _sum_rescored(game: Game, rows: Rows) -> dict[str, Ratios]:
    # Half a point for the real winners keeps the game's tie-break, where it was used.
    is_tied = (rows["scores"] == rows["scores"].max(axis=1, keepdims=True)).sum(axis=1) > 1
    halves = 2 * rows["scores"] + (rows["winners"] & is_tied[:, np.newaxis])
    scores = halves[:, np.newaxis] + 2 * game._sides.point * np.array(_moves(game._sides.count))
    wins = shares_of(scores == scores.max(axis=-1, keepdims=True))
    return {"wins": Ratios.of(wins.reshape(len(wins), -1))}


def _from_zero(bonuses: Sequence[Any]) -> Bonuses:
    """Only the differences matter, and a rulebook gives points rather than takes them."""
    return tuple(min(_LARGEST_BONUS, int(each - min(bonuses))) for each in bonuses)


def _with(study: Study, bonuses: Bonuses) -> Study:
    by_seat = [bonuses[side] for side in study.game._sides.side_of]
    return replace(study, game=vary(study.game, {"seat_bonus": by_seat}))
