"""Judges a card by what the others of its pile are worth. docs/spec/methods.md says how."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from boardsim.experiment.cards import Figures
from boardsim.stats.verdicts import place_of

_FAR = 3
# So many times the median deviation is the standard one, in a normal distribution.
_DEVIATIONS = 1.4826
_SELDOM, _LITTLE = 0.1, 0.25
_LEAST_PEERS = 4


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
    most_gain: float = 0
    least_if_forced: float = 0

    @classmethod
    def of(cls, others: list[Figures], is_drawn: bool, tolerance: float) -> Self:
        def values(name: str, among: list[Figures] = others) -> list[float]:
            return [each[name].value for each in among if name in each] or [0]

        if is_drawn:
            usual, reach = _middle_and_reach(values("worth"))
            return cls(True, usual, usual - max(reach, tolerance), usual + max(reach, tolerance))
        takers = float(np.mean(values("takers")))
        in_use = [each for each in others if each["takers"].value >= _SELDOM * takers]
        middle, reach = _middle_and_reach(values("worth", in_use))
        # Cards that stand in for each other are all worth nothing, so this needs a floor.
        usual = max(float(np.mean(values("worth", in_use))), tolerance * takers)
        most_gain = float(np.median(values("gain", in_use))) + tolerance
        forced, forced_reach = _middle_and_reach(values("if_forced"))
        least_if_forced = min(0, forced) - max(forced_reach, tolerance)
        most = max(middle + reach, _FAR * max(middle, tolerance * takers))
        return cls(False, usual, _LITTLE * usual, most, takers, most_gain, least_if_forced)

    def verdict(self, card: Figures) -> str:
        worth = card["worth"]
        if self.is_drawn:
            place = place_of(worth, self.least, self.most)
            return {"above": "too_strong", "below": "too_weak", "within": "fine"}.get(
                place, "undecided"
            )
        # A card of many copies is worth much in all, although each may add no more than others do.
        gains = [card[name] for name in ("gain", "if_forced") if name in card]
        if worth.low > self.most and any(each.low > self.most_gain for each in gains):
            return "too_strong"
        may_be_strong = worth.high > self.most and any(
            g.high > self.most_gain for g in gains or [worth]
        )
        takers, forced, seldom = card["takers"], card.get("if_forced"), _SELDOM * self.usual_takers
        is_shunned = takers.high < seldom or bool(forced and forced.high < self.least_if_forced)
        if is_shunned and card["worth_at_best"].high < self.least:
            return "too_weak"
        may_be_shunned = takers.low < seldom or bool(forced and forced.value < self.least_if_forced)
        may_be_weak = may_be_shunned and card["worth_at_best"].low < self.least
        return "undecided" if may_be_strong or may_be_weak else "fine"


def peers_of_each(
    figures: list[Figures], piles: list[int], is_drawn: bool, tolerance: float
) -> list[Peers]:
    """In a long list, one card more or less moves no limit, so all of a pile share theirs."""
    piles = piles or [0] * len(figures)
    members = {pile: [n for n, own in enumerate(piles) if own == pile] for pile in {*piles}}
    found: dict[tuple[int, int], Peers] = {}
    keys = []
    for card, pile in enumerate(piles):
        own = members[pile] if len(members[pile]) > _LEAST_PEERS else range(len(figures))
        keys.append(key := (pile, card if len(own) < 200 else -1))
        if key not in found:
            found[key] = Peers.of([figures[n] for n in own if n != key[1]], is_drawn, tolerance)
    return [found[key] for key in keys]


def _middle_and_reach(values: list[float]) -> tuple[float, float]:
    middle = float(np.median(values))
    return middle, _FAR * _DEVIATIONS * float(np.median(np.abs(np.subtract(values, middle))))
