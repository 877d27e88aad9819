"""Measures what each card of a list is worth. cpp/engine/card_probe.hpp plays the experiment."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from boardsim.agents.seating import Agent
from boardsim.experiment.payoffs import payoff_unit, payoffs_in
from boardsim.model.cards import CardList
from boardsim.model.game import Game
from boardsim.play.chunks import play_whole
from boardsim.play.jobs import Job, Rows, Summer
from boardsim.play.setups import make_setup
from boardsim.play.sums import Sums
from boardsim.stats import intervals
from boardsim.stats.courses import Array
from boardsim.stats.estimate import Estimate, around, known
from boardsim.stats.intervals import GROUP
from boardsim.stats.ratios import Ratios

# As `CardCount` in cpp/engine/arrangement.hpp has them.
_WANTED, _PASSED, _OFFERS, _TAKES, _FIRST_ROUND, _DRAWN, _EXPECTED, _DEALT, _WAS_DEALT = range(9)
_LEFT_ALONE, _CHANGED, _WHOLE_DRAW = 1, 2, 1 << 16
# For each seat and game. With more, the games would no longer be those of good players.
_DENIED_CARDS, _FORCED_CARDS = 1.5, 0.5
# A card that is denied to one seat should seldom be denied to the next too.
_USUAL_ODDS = 6
_SELDOM = 0.25
_PILOT = range(6 * 10**13, 6 * 10**13 + 8 * GROUP)
_PILOT_SECONDS = 2
_MOSTLY = 0.8

Figures = dict[str, Estimate]
Estimates = list[Estimate | None]


@dataclass(frozen=True)
class CardTest:
    cards: CardList
    way: str
    """The kind of action that takes a card, or nothing if the cards are judged by their draws."""
    denial_odds: list[int]
    """By card: one in so many, or 0 for never. So is the next."""
    forcing_odds: list[int]
    usual_payoff: int = 0
    use: str = ""
    """For cards that are judged by their draws, the kind of action that plays one, if any does."""

    @classmethod
    def for_watching(cls, game: Game, cards: CardList, agent: Agent) -> Self | None:
        """A test that does not interfere, or `None` if the cards are neither taken nor drawn."""
        never = [0] * len(cards.cards)
        tests = [cls(cards, way, never, never) for way in cards.ways or [""]]
        pilots = {test.way: test._pilot(game, agent) for test in tests}
        takers = {way: sum(own["takers"].x) for way, own in pilots.items()}
        # A card is taken before it is played, and is bought more often than it is reserved.
        common = [way for way in takers if takers[way] >= _MOSTLY * max(takers.values())]
        way = min(common, key=lambda each: sum(pilots[each]["round"].x) / max(1, takers[each]))
        is_dealt = sum(pilots[way]["dealt"].x) >= _MOSTLY * takers[way]
        if is_dealt and not any(pilots[way]["drawn"].y):
            return None
        usual = round(pilots[way]["payoff"].x[0] / pilots[way]["payoff"].y[0])
        if not is_dealt:
            return cls(cards, way, never, never, usual)
        # To play a card has conditions, where to throw it away has none.
        uses = [each for each in takers if takers[each] >= _SELDOM * max(takers.values())]
        use = min(uses, key=lambda each: round(_share_on_offer(pilots[each]), 1))
        return cls(cards, "", never, never, usual, use)

    def interfering(self, watched: Sums) -> Self:
        """With odds that suit these games. A card that is seldom taken gets the most attention."""
        if not self.way:
            return self
        seats = watched.games * watched.job.setups[0].game.players
        taken, offered = (
            watched.ratios[name].x.astype(float) / seats for name in ("takers", "offered")
        )
        is_seldom = taken < _SELDOM * taken.mean()
        denial = np.where(is_seldom, 2, max(_USUAL_ODDS, round(taken.sum() / _DENIED_CARDS)))
        # The tries are shared out evenly, so a card that is seldom on offer gets every other one.
        forcing = np.ceil(offered * len(offered) / _FORCED_CARDS).clip(min=2).astype(int)
        return replace(self, denial_odds=denial.tolist(), forcing_odds=forcing.tolist())

    def of_one(self, card: int) -> Self:
        """It interferes with that card alone."""
        marks = [place == card and bool(self.way) for place in range(len(self.cards.cards))]
        denial, forcing = ([odds * mark for mark in marks] for odds in (_USUAL_ODDS, 2))
        return replace(self, denial_odds=denial, forcing_odds=forcing)

    def job(self, game: Game, agent: Agent, deals: range, notes_draws: bool = False) -> Job:
        fields = self.cards.native | {
            "takes": self.cards.ways.get(self.way or self.use, [0] * game.num_actions),
            "denial_odds": self.denial_odds,
            "forcing_odds": self.forcing_odds,
            "notes_draws": [int(notes_draws or not self.way)],
        }
        setup = replace(make_setup(game, [agent] * game.players).probed("cards"), cards=fields)
        summer = partial(_sum_cards, self.denial_odds, self.forcing_odds, self.usual_payoff)
        return Job([setup], deals, summer=Summer(f"sum_cards from {self.usual_payoff}", [summer]))

    def figures(self, watched: Sums, tested: Sums, confidence: float) -> list[Figures]:
        """By card. docs/balance.md says what each means."""
        rates = (
            {"offered": "offered", "taken": "taken", "takers": "takers"}
            if self.way
            else {"drawn": "holders"} | ({"used": "used"} if self.use else {})
        )
        columns = self._effects(tested, confidence)
        columns |= {name: watched.ratios[key].shares() for name, key in rates.items()}
        if self.way:
            columns["first_round"] = watched.ratios["round"].estimates()
        return [known(columns, list(own)) for own in zip(*columns.values(), strict=True)]

    def _effects(self, sums: Sums, confidence: float) -> dict[str, Estimates]:
        game, ratios = sums.job.setups[0].game, sums.ratios
        unit = payoff_unit(game)
        if not self.way:
            found = ratios["drawn"].estimates(confidence, unit)
            return {"worth": [_scaled(each or around(0, math.inf), 1 / unit) for each in found]}

        def by_game(coins: Ratios, odds: list[int]) -> list[Estimate]:
            # A card that has come up in few games may do more than those have shown.
            unseen = unit * intervals.unseen(coins.distinct, confidence)
            means = (intervals.mean(each, 1, confidence, 0) for each in coins.moments())
            padded = zip(
                (around(m.value, m.high - m.value + unseen) for m in means), odds, strict=True
            )
            return [_scaled(each, _weight(n) / unit / game.players) for each, n in padded]

        def by_case(coins: Ratios, odds: list[int]) -> Estimates:
            found = zip(coins.estimates(confidence, unit), coins.y, odds, strict=True)
            return [
                _scaled(each, _weight(n) / unit)
                if each and cases >= intervals.FEW * n > 0
                else None
                for each, cases, n in found
            ]

        denied, forced = (ratios["denied"], self.denial_odds), (ratios["forced"], self.forcing_odds)
        pairs = list(zip(by_game(*denied), by_game(*forced), strict=True))
        # If the agent is wrong to pass a card over, that gain is part of the card's worth.
        return {
            "worth": [_added(free, more) if more.low > 0 else free for free, more in pairs],
            "worth_at_best": [
                _added(free, Estimate(*np.maximum([*more.values()], 0))) for free, more in pairs
            ],
            "gain": by_case(*denied),
            "if_forced": by_case(*forced),
        }

    def _pilot(self, game: Game, agent: Agent) -> dict[str, Ratios]:
        job = self.job(game, agent, _PILOT, self.cards.may_be_drawn)
        groups = int(len(_PILOT) * min(1, _PILOT_SECONDS / job.core_seconds()) / GROUP)
        return play_whole(job.resized(GROUP * max(1, groups)), 0, 1).ratios


def _share_on_offer(pilot: dict[str, Ratios]) -> float:
    return float(sum(pilot["offered"].x) / max(1, sum(pilot["holders"].x)))


def _weight(odds: int) -> float:
    return odds / (odds - 1) if odds else 0


def _added(one: Estimate, other: Estimate) -> Estimate:
    return Estimate(*(float(one[end] + other[end]) for end in ("value", "low", "high")))


def _scaled(estimate: Estimate, factor: float) -> Estimate:
    return Estimate(*(float(end * factor) if factor else 0.0 for end in estimate.values()))


def _sum_cards(
    denial_odds: list[int], forcing_odds: list[int], usual: int, game: Game, rows: Rows
) -> dict[str, Ratios]:
    counts = np.moveaxis(rows["cards"], -1, 0)
    payoffs = payoffs_in(game, rows)[:, game._sides.side_of]
    surplus = (payoffs - usual)[..., np.newaxis]

    def effect_of_change(coins: Array, odds: list[int], sign: int) -> Ratios:
        """The few games that were changed count for as much as the many that were not."""
        weights = (np.array(odds) - 1) * (coins == _CHANGED) - (coins == _LEFT_ALONE)
        return Ratios.of(sign * (weights * surplus).sum(axis=1), (coins > 0).sum(axis=1))

    def taken_among(seats: Array) -> Ratios:
        return Ratios.of(((counts[_TAKES] > 0) & seats).sum(axis=1), seats.sum(axis=1))

    takers = (counts[_TAKES] > 0).sum(axis=1)
    sums = {
        "offered": Ratios.of((counts[_OFFERS] > 0).sum(axis=1), game.players),
        "takers": Ratios.of(takers, game.players),
        "round": Ratios.of(counts[_FIRST_ROUND].sum(axis=1), takers),
    }
    if any(denial_odds):
        sums["denied"] = effect_of_change(counts[_WANTED], denial_odds, -1)
        sums["forced"] = effect_of_change(counts[_PASSED], forcing_odds, 1)
        return sums
    luck = _WHOLE_DRAW * counts[_DRAWN].astype(np.int64) - counts[_EXPECTED]
    return sums | {
        "taken": taken_among(counts[_OFFERS] > 0),
        "used": taken_among(counts[_DRAWN] > 0),
        "holders": Ratios.of((counts[_DRAWN] > 0).sum(axis=1), game.players),
        "drawn": Ratios.of((luck * surplus).sum(axis=1), counts[_EXPECTED].sum(axis=1)),
        "dealt": Ratios.of(counts[_WAS_DEALT].sum(axis=1), takers),
        "payoff": Ratios.of(payoffs.sum(axis=1, keepdims=True), game.players),
    }
