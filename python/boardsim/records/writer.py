"""Writes records."""

import gzip
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from boardsim.model.game import Game
from boardsim.support.files import open_output, writing

RECORD_FORMAT = 1
Record = dict[str, Any]


class RecordWriter:
    """For games that share their rules, start and agents."""

    def __init__(
        self, game: Game, start: dict[str, Any] | None, agents: Sequence[str], **more: object
    ) -> None:
        self._notation = game._notation
        table = {"game": game.name, "players": game.players, "rules": game._rules.for_record()}
        table |= {"code": game._code} if game._code else {}
        table |= {"start": start} if start else {}
        self._heading = {"format": RECORD_FORMAT, **table, "agents": list(agents), **more}

    def event(self, played: int | list[int]) -> str:
        """Write an action, or the outcomes of a chance event."""
        if isinstance(played, int):
            return self._notation.actions[played]
        return self._notation.write_chance(played)

    def events(self, log: list[int]) -> list[str]:
        """In a native log, a chance event with n outcomes is -1 - n, followed by them."""
        numbers = iter(log)
        return [self.event(n if n >= 0 else [*islice(numbers, -1 - n)]) for n in numbers]

    def record(
        self, events: list[str], scores: list[int], winners: list[int], **more: object
    ) -> Record:
        """A game that is not over has no winners, and its record no result."""
        result = {"scores": scores, "winners": winners} if winners else {}
        return self._heading | more | {"events": events} | result


def as_lines(records: Iterable[Record]) -> bytes:
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()


@contextmanager
def records_file(path: Path | None) -> Iterator[Callable[[bytes], None] | None]:
    """An older file stays until the block ends without an error. A name in `.gz` is compressed."""
    if path is None:
        yield None
        return

    def write(lines: bytes) -> None:
        with writing(path):
            file.write(gzip.compress(lines, 3) if path.suffix == ".gz" else lines)
            file.flush()

    # A failure of the caller's block is not one of writing.
    with ExitStack() as opened:
        with writing(path):
            file = opened.enter_context(open_output(path))
        yield write
        with writing(path):
            opened.close()
