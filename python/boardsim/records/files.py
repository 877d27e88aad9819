"""Reads JSON Lines files, plain or gzipped, as editors on any system save them."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, cast

from boardsim.support.errors import RecordError, brief, naming
from boardsim.support.inputs import note_input

MAX_LINE_LENGTH = 10_000_000
_LIMIT = f"the limit of {MAX_LINE_LENGTH:,} characters"
_GZIP_MARK = b"\x1f\x8b"


def read_json_lines(path: Path) -> Iterator[tuple[int, Any]]:
    """Yield the number and the value of each line that is not blank."""
    with naming(path), _opened(path) as file:
        is_empty = True
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_LENGTH), ""), 1):
            if len(line) == MAX_LINE_LENGTH:
                raise RecordError(f"line {number} is longer than {_LIMIT}")
            if text := line.lstrip("\ufeff").strip():
                is_empty = False
                with naming(f"line {number}"):
                    value = parse_json(text)
                yield number, value
        if is_empty:
            raise RecordError("the file is empty")


def record_on(path: Path, line: int | None) -> tuple[str, Any]:
    """The record on this line, or else the first, with the words that tell where it is."""
    for number, record in read_json_lines(path):
        if line in (None, number):
            return f"{path}: line {number}", record
    raise RecordError(f"{path}: there is no record on line {line}")


def read_json(path: Path) -> Any:
    """Read a file that holds one value, on any number of lines."""
    with naming(path), _opened(path) as file:
        if len(text := file.read(MAX_LINE_LENGTH + 1)) > MAX_LINE_LENGTH:
            raise RecordError(f"it is longer than {_LIMIT}")
        if not text.strip():
            raise RecordError("the file is empty")
        return parse_json(text)


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecordError:
        raise
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        hint = "; a record must be on one line" if error.pos == len(text) and not line else ""
        if error.pos < len(text) and text[error.pos] in ",]}'#/":
            hint = "; JSON has no comments, no single quotes and no comma after the last entry"
        raise RecordError(
            f"not valid JSON: {error.msg} at {line}column {error.colno}{hint}"
        ) from None
    except (ValueError, RecursionError):
        raise RecordError("not usable JSON: a number or a nesting is too large") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise RecordError(f"the key {brief(key)} comes twice")
        table[key] = value
    return table


@contextmanager
def _opened(path: Path) -> Iterator[io.TextIOWrapper]:
    note_input(path)
    try:
        with ExitStack() as stack:
            raw = stack.enter_context(path.open("rb"))
            if raw.peek(2).startswith(_GZIP_MARK):
                raw = cast(io.BufferedReader, stack.enter_context(gzip.GzipFile(fileobj=raw)))
            yield stack.enter_context(io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4))))
    except UnicodeError:
        raise RecordError("it is not UTF-8 or UTF-16 text; save it as UTF-8") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise RecordError("the gzip data is damaged or cut off") from None
    except OSError as error:
        raise RecordError(f"cannot read it: {error.strerror}") from None
