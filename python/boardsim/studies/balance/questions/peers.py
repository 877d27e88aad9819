"""Judges a card by what the others of its pile are worth. docs/spec/methods.md says how."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from boardsim.experiment.cards import Figures
from boardsim.stats.verdicts import place_of

_FAR = 3
# So many times the median deviation is the standard one, in a normal distribution.
_DEVIATIONS = 1.4826
_SELDOM, _LITTLE, _MOSTLY = 0.1, 0.25, 0.5
_LEAST_PEERS = 4


def is_absent(card: Figures) -> bool:
    """It may be meant for more players, so play can tell nothing of it."""
    return card["offered" if "offered" in card else "drawn"].value == 0


def _is_done_without(card: Figures) -> bool:
    """Many pass it over and lose nothing. To deny it may then only upset one of equal plans."""
    forced = card.get("if_forced")
    return bool(forced and forced.low <= 0 and card["taken"].value < 1 - _LITTLE)


@dataclass(frozen=True)
class Peers:
    """The limits that one card's peers set for it."""

    stored_as: ClassVar = "Peers"
    is_drawn: bool
    usual: float
    """The worth of a typical one."""
    least: float
    most: float
    usual_takers: float = 0
    usual_gain: float = 0
    most_gain: float = 0
    least_if_forced: float = 0

    @classmethod
    def of(cls, others: list[Figures], is_drawn: bool, tolerance: float) -> Self:
        def values(name: str, among: list[Figures] = others) -> list[float]:
            return [each[name].value for each in among if name in each] or [0]

        if is_drawn:
            usual, reach = _middle_and_reach(values("worth"))
            reach = max(reach, tolerance)
            return cls(True, usual, usual - reach, usual + reach, float(np.median(values("used"))))
        takers = float(np.mean(values("takers")))
        in_use = [each for each in others if each["takers"].value >= _SELDOM * takers]
        # Cards that stand in for each other are all worth nothing, so these need a floor.
        usual, most = _usual_and_most(values("worth", in_use), tolerance * takers)
        gains = _usual_and_most(values("gain", in_use), tolerance)
        forced, reach = _middle_and_reach(values("if_forced"))
        least_if_forced = min(0, forced) - max(reach, tolerance)
        return cls(False, usual, _LITTLE * usual, most, takers, *gains, least_if_forced)

    def around(self, usual: float) -> Self:
        """The same limits, for peers whose worth has moved."""
        shift = usual - self.usual
        return replace(self, usual=usual, least=self.least + shift, most=self.most + shift)

    def towers(self, card: Figures, end: str, share: float = 1) -> bool:
        """Whether that end of its intervals is so far on the way from the usual to the most.

        A card of many copies is worth much in all, and a rare one gives much when it comes. So it
        must stand out in one of these, and be above the usual in the other.
        """
        forced = card.get("if_forced")
        ways = ["gain", "if_forced"] if forced and forced.low > 0 else ["gain"]
        worth, gains = card["worth"][end], [card[way][end] for way in ways if way in card]
        is_worth_much = worth > self.usual + share * (self.most - self.usual)
        if self.is_drawn or not gains:
            return is_worth_much
        gives_much = max(gains) > self.usual_gain + share * (self.most_gain - self.usual_gain)
        return (is_worth_much and max(gains) > self.usual_gain) or (
            gives_much and worth > self.usual
        )

    def is_tamed(self, card: Figures) -> bool:
        """Whether it surely stands out no more, and players still take it."""
        is_shunned = not self.is_drawn and card["takers"].value < _SELDOM * self.usual_takers
        return not (self.towers(card, "high") or is_shunned or self.is_unused(card, "value"))

    def is_unused(self, card: Figures, end: str) -> bool:
        """A useless card in the hand can be thrown away, so its worth alone may not stand out."""
        used = card.get("used")
        is_seldom = bool(used and used[end] < _SELDOM * self.usual_takers)
        return is_seldom and card["worth"][end] < self.usual

    def _may_be_just_rare(self, card: Figures) -> bool:
        """Players take it when they can, and it is not known to give them little."""
        gain = card.get("gain")
        return card["taken"].value > _MOSTLY and not (gain and gain.high < self.usual_gain)

    def verdict(self, card: Figures) -> str:
        worth = card["worth"]
        if is_absent(card):
            return "undecided"
        if self.is_drawn:
            place = place_of(worth, self.least, self.most)
            if place == "below" or self.is_unused(card, "high"):
                return "too_weak"
            if place == "within" and not self.is_unused(card, "low"):
                return "fine"
            return "too_strong" if place == "above" else "undecided"
        if self.towers(card, "low"):
            is_sure = not _is_done_without(card) or self.towers(card, "low", 2)
            return "too_strong" if is_sure else "undecided"
        takers, forced, seldom = card["takers"], card.get("if_forced"), _SELDOM * self.usual_takers
        is_shunned = takers.high < seldom or bool(forced and forced.high < self.least_if_forced)
        if (
            is_shunned
            and not self._may_be_just_rare(card)
            and card["worth_at_best"].high < self.least
        ):
            return "too_weak"
        may_be_shunned = takers.low < seldom or bool(forced and forced.value < self.least_if_forced)
        may_be_weak = may_be_shunned and card["worth_at_best"].low < self.least
        return "undecided" if self.towers(card, "high") or may_be_weak else "fine"


def peers_of_each(
    figures: list[Figures], piles: list[int], is_drawn: bool, tolerance: float
) -> list[Peers]:
    """In a long list, one card more or less moves no limit, so all of a pile share theirs."""
    piles = piles or [0] * len(figures)
    present = [n for n, card in enumerate(figures) if not is_absent(card)]
    members = {pile: [n for n in present if piles[n] == pile] for pile in {*piles}}
    found: dict[tuple[int, int], Peers] = {}
    keys = []
    for card, pile in enumerate(piles):
        own = members[pile] if len(members[pile]) > _LEAST_PEERS else present
        keys.append(key := (pile, card if len(own) < 200 else -1))
        if key not in found:
            found[key] = Peers.of([figures[n] for n in own if n != key[1]], is_drawn, tolerance)
    return [found[key] for key in keys]


def _usual_and_most(values: list[float], floor: float) -> tuple[float, float]:
    middle, reach = _middle_and_reach(values)
    usual = max(middle, floor)
    return usual, max(middle + reach, _FAR * usual)


def _middle_and_reach(values: list[float]) -> tuple[float, float]:
    middle = float(np.median(values))
    return middle, _FAR * _DEVIATIONS * float(np.median(np.abs(np.subtract(values, middle))))
