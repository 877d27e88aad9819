"""Tries one action of a designer's game again and again, to see what it depends on and tells."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from boardsim import _core
from boardsim.kit.definition import OwnDefinition
from boardsim.kit.entry import Method
from boardsim.kit.layout import Span
from boardsim.kit.positions import position_of
from boardsim.usercode.fingerprint import Fingerprint

_REPEATS = 3
_DRAWS_TRIED = 4
_ONLOOKER = -1

Slots = list[int]


class Fault(NamedTuple):
    kind: str
    cause: str


class _ImpossibleError(Exception):
    """The outcomes that were told do not fit the draws that the action makes."""


@dataclass
class _Script:
    """Tells an action its outcomes of chance, and notes what else it could have drawn."""

    outcomes: Sequence[int]
    possible: list[list[int]] = field(default_factory=list)

    def __call__(self, first: int, count: int, weights: Sequence[int]) -> int:
        self.possible.append([first + n for n in range(count) if not weights or weights[n] > 0])
        told = self.outcomes[len(self.possible) - 1 :][:1]
        if not told or told[0] not in self.possible[-1]:
            raise _ImpossibleError
        return told[0]


class Inspector:
    def __init__(self, definition: OwnDefinition) -> None:
        assert definition.source.code
        self._code, self._layout = definition.source.code, definition.layout
        self._call, self._choices = definition.interpreter.call, self._layout.blueprint.choices
        self.has_own_chance = self._code.has_own_chance
        self._dice = random.Random(0)
        self._hidden = [(span, own) for span, own in self._layout.fields if own.private]
        self._open = [span for span, own in self._layout.fields if not own.private]

    def surroundings(self) -> str:
        """A hash of all that the methods can reach, apart from the fields."""
        return Fingerprint(self._code.members, self._code.package).text

    def of_step(
        self, before: Slots, action: int | None, outcomes: list[int], after: Slots
    ) -> Iterator[Fault]:
        """`None` stands for the setup."""
        script = _Script(outcomes)
        results = [self._after(before, action, script)]
        results += [self._after(before, action, _Script(outcomes)) for _ in range(_REPEATS)]
        answers = [self._answers(after) for _ in range(_REPEATS)]
        if any(each != after for each in results) or any(each != answers[0] for each in answers):
            yield Fault("unrepeatable", "")
        elif self._hidden:
            yield from self._shown_draws(before, action, script, after)
            if action is not None:
                yield from self._shown_choice(before, action, outcomes, after)

    def of_choice(self, state: _core.State) -> Iterator[Fault]:
        """Whatever a player cannot see must leave the player the same actions."""
        for _ in range(_REPEATS * bool(self._hidden)):
            guess = state.copy()
            guess.resample(_core.Stream.for_chance(self._dice.getrandbits(32), 0))
            for action in sorted({*state.legal_actions()} ^ {*guess.legal_actions()}):
                yield Fault(
                    "leak",
                    f"whether seat {state.player + 1} may play {self._choices[action].name!r} "
                    "depends on what it cannot see; is_legal should look only at what it can",
                )

    def _after(self, before: Slots, action: int | None, script: _Script) -> Slots | None:
        method = Method.SETUP if action is None else Method.APPLY
        try:
            slots = self._call(method, before, action or 0, script)[1]
        except Exception:  # If play can lead here, the games themselves will report it.
            return None
        return slots if len(script.possible) == len(script.outcomes) else None

    def _answers(self, slots: Slots) -> list[object]:
        try:
            return self._all_answers(slots)
        except Exception:  # The games themselves will report it, with its line.
            return []

    def _all_answers(self, slots: Slots) -> list[object]:
        is_over = self._call(Method.IS_OVER, slots, 0, _Script([]))[0]
        methods = (Method.SCORE, Method.TIE_BREAK) if is_over else (Method.LIST,)
        seats = range(self._layout.players if is_over else 1)
        return [
            is_over,
            *(self._call(m, slots, seat, _Script([])) for m in methods for seat in seats),
        ]

    def _shown_draws(
        self, before: Slots, action: int | None, script: _Script, after: Slots
    ) -> Iterator[Fault]:
        """One draw is changed. If it ends up hidden, nothing open may change with it."""
        draws = range(len(script.outcomes))
        for place in self._dice.sample(draws, min(len(draws), _DRAWS_TRIED)):
            drawn, outcomes = script.outcomes[place], list(script.outcomes)
            outcomes[place] = self._dice.choice(script.possible[place])
            other = self._after(before, action, _Script(outcomes))
            if not other or not (telling := self._telling(after, other)):
                continue
            shift = outcomes[place] - drawn
            for span, seat in self._differing(after, other):
                old, new = after[span.part(seat)], other[span.part(seat)]
                changes = {
                    n: b - a for n, (a, b) in enumerate(zip(old, new, strict=True)) if a != b
                }
                if changes in ({drawn: -1, outcomes[place]: 1}, {0: shift}):
                    yield Fault("leak", _told(telling, f"goes to seat {seat + 1}'s {span.name}"))

    def _shown_choice(
        self, before: Slots, action: int, outcomes: list[int], after: Slots
    ) -> Iterator[Fault]:
        """While others have yet to choose, nothing open may tell a secret choice from another."""
        mover, place = before[0], self._choices[action].place
        if after[0] <= mover or after[1] != before[1]:
            return
        rival = self._dice.choice(self._call(Method.LIST, before, 0, _Script([]))[2])
        other = self._after(before, rival, _Script(outcomes))
        if self._choices[rival].place != place or not other:
            return
        for span, seat in self._differing(after, other):
            assert span.field
            is_secret = self._layout.blueprint.actions[place].secret or span.field.kind == "secret"
            if seat == mover and is_secret and (telling := self._telling(after, other)):
                yield Fault("leak", _told(telling, f"seat {seat + 1} chooses in secret"))

    def _differing(self, one: Slots, other: Slots) -> Iterator[tuple[Span, int]]:
        for span, own in self._hidden:
            for seat in self._layout.owners(own) if own.per_seat else ():
                if one[span.part(seat)] != other[span.part(seat)]:
                    yield span, seat

    def _telling(self, one: Slots, other: Slots) -> Span | None:
        """What all can see to differ, unless `is_possible` has agents heed what it tells."""
        if pile := self._telling_pile(one, other):
            return pile
        telling = [s for s in self._open if any(one[n] != other[n] for n in s.slots)]
        mixed = list(one)
        for span, _ in self._hidden:
            mixed[span.first : span.slots.stop] = other[span.first : span.slots.stop]
        is_heeded = telling and not self._call(Method.IS_POSSIBLE, mixed, 0, _Script([]))[0]
        return telling[0] if telling and not is_heeded else None

    def _telling_pile(self, one: Slots, other: Slots) -> Span | None:
        """Players can count a private pile, and what all such piles hold together."""
        seen, also = (position_of(self._layout, each, _ONLOOKER, False) for each in (one, other))
        for span, own in self._hidden:
            if (
                own.kind == "pile"
                and one[span.first : span.slots.stop] != other[span.first : span.slots.stop]
            ):
                pool = self._layout.pool_of(own).name
                if (seen[span.name], seen["unseen"][pool]) != (
                    also[span.name],
                    also["unseen"][pool],
                ):
                    return span
        return None


def _told(telling: Span, what: str) -> str:
    assert telling.field
    if telling.field.private:
        return (
            f"by counting what is in {telling.name} and the other private piles, everyone can tell "
            f"what {what}; until it is shown, keep a card in a private pile, and leave coins where "
            "they are"
        )
    advice = "give it private=True" if telling.field.kind == "pile" else "keep that in a kit.Secret"
    return (
        f"everyone sees {telling.name}, which tells what {what}; {advice}, or if it is meant to be "
        "known, have is_possible reject a guess that does not fit it"
    )
