"""Weighted sums over the games of one deal, which the runner sums and squares."""

from typing import NamedTuple

from boardsim._core import Measure


class Term(NamedTuple):
    arm: int
    measure: Measure
    place: int = 0
    """A seat, or for a score part its place among those of all seats."""
    weight: int = 1


Contrast = list[Term]
