"""The random streams of docs/spec/randomness.md."""

import operator
from collections.abc import Sequence
from typing import Self, SupportsIndex

from boardsim.support.errors import brief

GAMMA = 0x9E3779B97F4A7C15
MASK_32 = 0xFFFFFFFF
MASK_64 = 0xFFFFFFFFFFFFFFFF


def mix(value: int) -> int:
    """The SplitMix64 finalizer, of `value` modulo 2^64."""
    value &= MASK_64
    value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & MASK_64
    value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & MASK_64
    return value ^ (value >> 31)


def _rotate_left(word: int, bits: int) -> int:
    return ((word << bits) | (word >> (32 - bits))) & MASK_32


def _first_state(seed: int, deal: int, role: int) -> list[int]:
    run = mix(seed + GAMMA)
    game = mix(run + deal * GAMMA)
    low = mix(game + (role + 1) * GAMMA)
    high = mix(low + run) | 1  # A state of all zeros would stay so.
    return [low & MASK_32, low >> 32, high & MASK_32, high >> 32]


class Stream:
    """A xoshiro128++ generator, made from its four 32-bit state words."""

    def __init__(self, words: Sequence[int]) -> None:
        self._state = tuple(words)

    @classmethod
    def for_chance(cls, seed: int, deal: int) -> Self:
        return cls(_first_state(seed, deal, 0))

    @classmethod
    def for_seat(cls, seed: int, deal: int, seat: int, moment: int = 0) -> Self:
        return cls(_first_state(seed, deal, 1 + seat + 8 * moment))

    def word(self) -> int:
        """Draw 32 bits."""
        s0, s1, s2, s3 = self._state
        result = (_rotate_left((s0 + s3) & MASK_32, 7) + s0) & MASK_32
        shifted = (s1 << 9) & MASK_32
        s2 ^= s0
        s3 ^= s1
        s1 ^= s2
        s0 ^= s3
        self._state = (s0, s1, s2 ^ shifted, _rotate_left(s3, 11))
        return result

    def below(self, n: SupportsIndex) -> int:
        """Draw an integer from 0 to `n` - 1."""
        try:
            bound = operator.index(n)  # A NumPy integer would overflow in the product.
        except TypeError:
            bound = 0
        if not 1 <= bound <= 2**32:
            raise ValueError(f"below(n) needs an integer from 1 to 2**32, not {brief(n)}")
        return (self.word() * bound) >> 32

    def below_from_half(self, n: int, half: int) -> int:
        """Scale the 16 bits of `half` to an integer below `n`, which is from 1 to 2^16."""
        product = half * n
        if (product & 0xFFFF) + n > 0x10000:  # Further bits could carry into the outcome.
            product += self.below(n)
        return product >> 16

    def random(self) -> float:
        """Draw a number that is at least 0 and below 1."""
        first = self.word()
        second = self.word()
        return ((first << 21) | (second >> 11)) / 2.0**53

    def resample_key(self, actions: int) -> int:
        """The seed of what an agent is shown after so many actions. It takes no word."""
        s0, s1, s2, s3 = self._state
        low = s0 | (s1 << 32)
        high = s2 | (s3 << 32)
        return mix(low + mix(high + actions * GAMMA))

    def copy(self) -> Self:
        return type(self)(self._state)

    def words(self) -> list[int]:
        """The state, as the constructor takes it."""
        return list(self._state)
