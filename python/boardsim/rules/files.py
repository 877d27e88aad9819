"""Reads rule, edition and garden files, as editors on any system save them, and writes files."""

import codecs
import os
import re
import tempfile
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from boardsim.errors import InputError, RulesError, brief
from boardsim.rules.spelling import canonical, canonical_keys

FILE_FORMAT = 1
MAX_FILE_BYTES = 1_000_000
DRAFT_SUFFIX = ".part"


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the name of a file, or of a place in one, before any complaint from inside."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{source}: {error}") from None


def encoding_of(head: bytes) -> str:
    """Tell the encoding of a text from its first four bytes."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, UTF-16 shows by the zero byte of its first ASCII character.
    if head[:2].count(0) == 1:
        return "utf-16-be" if head[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def read_toml(path: Path, game: str) -> dict[str, Any]:
    """Read a file for `game`. Keys come back canonical, and without `format` and `game`."""
    with naming(path):
        data: dict[str, Any] = canonical_keys(_parse(_read_text(path)))
        if not data:
            raise RulesError("the file is empty")
        version = data.pop("format", FILE_FORMAT)
        if type(version) is not int or version != FILE_FORMAT:
            raise RulesError(f"format is {brief(version)}, but this release reads {FILE_FORMAT}")
        meant_for = data.pop("game", game)
        if not isinstance(meant_for, str) or canonical(meant_for) != game:
            raise RulesError(f"the file is for the game {brief(meant_for)}, not {game!r}")
        return data


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise RulesError(f"cannot read it: {getattr(error, 'strerror', error)}") from None
    if len(raw) > MAX_FILE_BYTES:
        raise RulesError(f"the file is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    try:
        text = raw.decode(encoding_of(raw[:4]))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise RulesError(f"line {line} is not UTF-8 or UTF-16 text; save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise RulesError("not valid TOML: values are nested too deeply") from None
    except ValueError as error:
        raise RulesError(f"not valid TOML: {error}{_odd_character(text, error)}") from None


def _odd_character(text: str, error: ValueError) -> str:
    """Name what a word processor may have put in, which cannot be told by looking."""
    place = re.search(r"line (\d+), column (\d+)", str(error))
    found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    return (
        ""
        if found.isascii()
        else f", where it has a {unicodedata.name(found, 'odd character').lower()}"
    )


def is_stream(path: Path) -> bool:
    """A pipe, a device or an open file's alias, which is written to and never replaced."""
    is_alias = str(path.absolute()).startswith(("/dev/std", "/dev/fd/", "/proc/"))
    return is_alias or (path.exists() and not path.is_file())


def followed(path: Path) -> Path:
    """Past any links. Unlike `resolve`, it leaves a loop for the next write to report."""
    return Path(os.path.realpath(path))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def check_destination(path: Path) -> None:
    """Find out before a long run that its result could not be written."""
    with writing(path):
        if path.is_dir():
            raise IsADirectoryError(0, "it is a folder")
        if not is_stream(path):
            tempfile.TemporaryFile(dir=followed(path).parent).close()


def write_text(destination: str | os.PathLike[str], text: str) -> None:
    path, content = Path(destination), text.encode(errors="replace")
    with writing(path):
        if is_stream(path):
            with path.open("ab") as stream:
                stream.write(content)
        else:
            write_whole(followed(path), content, followed(path).parent)


def draft_of(path: Path, folder: Path) -> Path:
    return folder / f".{path.name}.{os.getpid()}{DRAFT_SUFFIX}"


def write_whole(path: Path, content: bytes, drafts: Path) -> None:
    """Write in the folder `drafts` and then rename, so that a failure harms no older file."""
    draft = draft_of(path, drafts)
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
