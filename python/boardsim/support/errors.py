"""The package's exceptions, and help in wording them."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any


class InputError(ValueError):
    """Something that the caller passed cannot be used. The message names the cause."""


class RulesError(InputError):
    """A game, rule or rule file is unknown, out of range or malformed."""


class IllegalActionError(InputError):
    """An action does not exist, or is not legal in the position."""


class RecordError(InputError):
    """A record is malformed, or tells of a game that cannot happen."""


class GameError(InputError):
    """A designer's game has failed, or cannot be compiled. A note on it has the position."""

    _kind = _cause = ""


class Blame(str):
    """The note on an exception that marks it as one of the user's code. A worker sends it too."""

    cause = ""
    """Unless the exception is an `InputError`, the same on one line, with its place in the code."""


def blame_on(error: BaseException) -> Blame | None:
    return next((n for n in getattr(error, "__notes__", ()) if isinstance(n, Blame)), None)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `partial` is the result of what had finished, or `None`."""

    def __init__(self, partial: Any) -> None:
        super().__init__()
        self.partial = partial

    def __reduce__(self) -> tuple[Any, ...]:
        return Interrupted, (self.partial,)


def unknown_name(kind: str, name: object, known: Iterable[str]) -> str:
    """Word the complaint about an unknown name, with the nearest known one."""
    names = list(known)
    by_lower_case = {each.lower(): each for each in names}
    if nearest := difflib.get_close_matches(str(name)[:100].lower(), by_lower_case, n=1):
        return f"unknown {kind} {brief(name)}; did you mean {by_lower_case[nearest[0]]!r}?"
    if not 1 <= len(names) <= 30:
        return f"unknown {kind} {brief(name)}"
    return f"unknown {kind} {brief(name)}; choose from {', '.join(names)}"


def brief(value: object) -> str:
    """Quote a user's value in a message, cut to fit on a line."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # Python refuses to print huge integers.
        return "a value too large to print"
    return text if len(text) <= 60 else f"{text[:57]}..."


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise InputError(complaint)


@contextmanager
def naming(source: object, kind: type[InputError] = InputError) -> Iterator[None]:
    """Put the name of a file, or of a place in one, before any complaint from inside."""
    try:
        yield
    except GameError:
        raise  # It names its own file.
    except kind as error:
        raise type(error)(f"{source}: {error}") from None
