"""Tries one action of a designer's game again and again, to see what it depends on and tells."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from boardsim import _core
from boardsim.kit.definition import OwnDefinition
from boardsim.kit.entry import Method
from boardsim.kit.failures import IMPOSSIBLE
from boardsim.kit.layout import Span
from boardsim.kit.positions import position_of
from boardsim.kit.reading import members_of
from boardsim.usercode.fingerprint import Fingerprint

_REPEATS = 3
_DRAWS_TRIED = 4
_ONLOOKER = -1
_OWN_CHANCE = (
    "the same action, with the same draws, turns out differently; take all luck from the argument "
    "chance, as in chance.roll(6), and none from random or the clock"
)
_OUTSIDE = (
    "the game changes a variable, a list or an object outside its fields, which later games and "
    "the agents' look-ahead then meet; declare it with kit.Field or kit.Pile"
)

Slots = list[int]


class Depth(IntEnum):
    """What an inspector looks at. Each has those before it too."""

    CHOICES = 0
    """Whether the legal actions tell of something hidden."""
    DRAWS = 1
    """Whether an open field tells of a hidden draw or choice."""
    REPEATS = 2
    """Whether a step depends on anything but the fields and its draws."""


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
    def __init__(self, definition: OwnDefinition, depth: Depth) -> None:
        assert definition.source.code
        self._code, self._layout = definition.source.code, definition.layout
        self._call, self._choices = definition.interpreter.call, self._layout.blueprint.choices
        self._depth, self._first_surroundings = depth, ""
        self._dice = random.Random(0)
        self._hidden = [(span, own) for span, own in self._layout.fields if own.private]
        self._open = [span for span, own in self._layout.fields if not (own.private or own.of)]

    def begin_game(self) -> None:
        self._first_surroundings = self._surroundings() if self._depth == Depth.REPEATS else ""

    def faults(
        self, before: Slots, action: int | None, outcomes: list[int], state: _core.State, step: int
    ) -> Iterator[Fault]:
        """Of the step that has led to this state. The action `None` stands for the setup."""
        after = state.position()["slots"]
        if self._depth == Depth.REPEATS:
            # The hash takes long, so a long game has it at every doubling of its steps.
            is_due = state.is_over or step.bit_count() == 1
            yield from self._other_causes(before, action, outcomes, after, is_due)
            is_guessed = self._hidden and not state.is_over
            if is_guessed and not self._call(Method.IS_POSSIBLE, after, 0, _Script([]))[0]:
                yield Fault("impossible", IMPOSSIBLE)
        if self._hidden and self._depth >= Depth.DRAWS:
            if outcomes and self._after(before, action, script := _Script(outcomes)):
                yield from self._shown_draws(before, action, script, after)
            if action is not None:
                yield from self._shown_choice(before, action, outcomes, after)
        if self._hidden and not state.is_over:
            yield from self._shown_by_choices(state)

    def _surroundings(self) -> str:
        """A hash of all that the methods can reach, apart from the fields."""
        return Fingerprint([self._code.functions, members_of(self._code.game)], "").text

    def _other_causes(
        self, before: Slots, action: int | None, outcomes: list[int], after: Slots, is_due: bool
    ) -> Iterator[Fault]:
        results = [self._after(before, action, _Script(outcomes)) for _ in range(_REPEATS + 1)]
        answers = [self._answers(after) for _ in range(_REPEATS)]
        differs = any(each != after for each in results) or any(a != answers[0] for a in answers)
        has_changed = (is_due or differs) and self._surroundings() != self._first_surroundings
        if has_changed and not self._code.has_own_chance:
            yield Fault("undeclared", _OUTSIDE)
        elif has_changed or differs:
            yield Fault("chance", _OWN_CHANCE)

    def _shown_by_choices(self, state: _core.State) -> Iterator[Fault]:
        """Whatever a player cannot see must leave the player the same actions."""
        legal = {*state.legal_actions()}
        for _ in range(_REPEATS if self._depth == Depth.REPEATS else 1):
            guess = state.copy()
            guess.resample(_core.Stream.for_chance(self._dice.getrandbits(32), 0))
            for action in sorted(legal ^ {*guess.legal_actions()}):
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
