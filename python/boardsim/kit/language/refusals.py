"""How the translation of some code can end without a value."""

from typing import NamedTuple

PLAIN = "write it with whole numbers, fields, if, for, while and small functions"
OUTSIDE = "keep all that changes during a game in declared fields"
NUMBER_THE_WORDS = "number the words, as in ROLL, HOLD = range(2)"


class RefusedError(Exception):
    """The code is outside the language. The message says what to write instead."""


class SlipError(RefusedError):
    """It is legal Python, but surely not what was meant. So no engine may play it."""


class DeadEndError(Exception):
    """Play never gets past this point, as Python would raise here."""


class Complaint(NamedTuple):
    file: str
    line: int
    advice: str
