"""Makes one answer of those that independent fits have given, or takes its verdicts away.

Both work on any measurements, by going through all that its answer holds.
"""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from boardsim.experiment.sample import FITS_DIFFER, Sample
from boardsim.stats.estimate import Estimate, are_apart

Answer = TypeVar("Answer")


def covering(one: Answer, other: Answer) -> Answer:
    """Each interval covers both, and a verdict stands only if both give it."""
    both: Answer = _covering(one, other)
    return both


def _covering(one: Any, other: Any) -> Any:
    if isinstance(one, Sample):
        worse = one if one.obstacle or not other.obstacle else other
        return replace(worse, games=one.games + other.games, seconds=one.seconds + other.seconds)
    # A measurement that is the same in both is of the same games, which no fit has played.
    if one == other or type(one) is not type(other):
        return one
    if isinstance(one, Estimate):
        middle = (one.value + other.value) / 2
        return Estimate(middle, min(one.low, other.low), max(one.high, other.high))
    if isinstance(one, dict):
        return {key: _covering(own, other.get(key)) for key, own in one.items()}
    if isinstance(one, list) and len(one) == len(other):
        return list(map(_covering, one, other))
    return _covering_fields(one, other) if is_dataclass(one) else one


def _covering_fields(one: Any, other: Any) -> Any:
    parts = {f.name: _covering(getattr(one, f.name), getattr(other, f.name)) for f in fields(one)}
    if "verdict" in parts and one.verdict != other.verdict:
        parts |= {"verdict": "undecided", "needs": max(one.needs, other.needs, 1)}
        if "estimates" in parts and _differ(one, other):
            parts["sample"] = replace(parts["sample"], doubt=FITS_DIFFER)
    return replace(one, **parts)


def _differ(one: Any, other: Any) -> bool:
    """Whether it is the fits, and not the luck of their games, that keep two figures apart."""
    return bool(one.estimates and other.estimates) and are_apart(one.first, other.first)


def doubted(answer: Answer, doubt: str) -> Answer:
    withheld: Answer = _doubted(answer, doubt)
    return withheld


def _doubted(part: Any, doubt: str) -> Any:
    if isinstance(part, Sample):
        return replace(part, doubt=doubt)
    if isinstance(part, dict) and not isinstance(part, Estimate):
        return {key: _doubted(own, doubt) for key, own in part.items()}
    if isinstance(part, list):
        return [_doubted(own, doubt) for own in part]
    if is_dataclass(part) and not isinstance(part, type):
        return replace(
            part, **{f.name: _doubted(getattr(part, f.name), doubt) for f in fields(part)}
        )
    return part


def samples_in(part: Any) -> Iterator[Sample]:
    if isinstance(part, Sample):
        yield part
    elif isinstance(part, dict | list):
        for own in part.values() if isinstance(part, dict) else part:
            yield from samples_in(own)
    elif is_dataclass(part):
        yield from samples_in([getattr(part, each.name) for each in fields(part)])
