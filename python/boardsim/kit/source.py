"""The code of a designer's game: loaded from a file or taken from a class, with its identity."""

import ast
import functools
import hashlib
import json
import os
import pickle
import sys
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Self

from boardsim import _stored
from boardsim.kit import declarations
from boardsim.kit.blueprint import Blueprint
from boardsim.kit.code import Code
from boardsim.kit.language.translation import translate
from boardsim.kit.reading import blueprint_of, members_of
from boardsim.kit.slips import require_no_slip
from boardsim.kit.snapshot import EXAMPLES, Snapshot
from boardsim.kit.texts import TEXT
from boardsim.rules.files import read_text
from boardsim.support.errors import InputError, naming, require, unknown_name
from boardsim.support.inputs import note_input, tracking
from boardsim.usercode.fingerprint import Fingerprint
from boardsim.usercode.loading import Home, operands
from boardsim.usercode.reading import take_files_read_by

_MODULE = "<game>"


@dataclass(frozen=True, eq=False)
class Source:
    """Without `code`, it is a stored game's outline, which can be shown and not played."""

    label: str
    """How a command names it."""
    fingerprint: str
    blueprint: Blueprint
    code: Code | None = None
    files: tuple[Path, ...] = ()
    """All that it was read from."""
    is_interpreted: bool = False
    """It comes from a pickle, which must open although this release cannot compile its code."""

    @classmethod
    def of_class(
        cls,
        game: type[declarations.Game],
        label: str = "",
        files: Iterable[Path] = (),
        knows_sides: bool = True,
    ) -> Self:
        package = "" if game.__module__.startswith(EXAMPLES) else game.__module__.partition(".")[0]
        with naming(label or game.__name__):
            snapshot = Snapshot.of_class(game, package)
            blueprint = blueprint_of(game, snapshot.open().functions, knows_sides)
            code = Code.of_snapshot(snapshot, blueprint)
        fingerprint = _hash(blueprint, Fingerprint(_code_of(game), package))
        found = {*files, *game.__files__, *(Path(file).absolute() for file in code.files)}
        inputs = tuple(sorted(file for file in found if file.is_file()))
        return cls(label or f"{blueprint.name}.py", fingerprint, blueprint, code, inputs)

    @classmethod
    def of_file(cls, label: str) -> Self:
        """Takes `pig.py`, or `games.py@Pig`. This runs the user's code."""
        file, wanted = _split(label)
        note_input(path := Path(file))
        with tracking() as helpers, naming(file):
            games = _games_in(read_text(path), path.absolute())
            require(not wanted or wanted in games, unknown_name("game", wanted, games))
            whole = [name for name, game in games.items() if _is_whole(game)] or [*games][-1:]
            choices = f"{', '.join(whole)}; name one, as in {file}@{whole[-1]}"
            require(bool(wanted) or len(whole) == 1, f"it has several games, {choices}")
        read = take_files_read_by(_MODULE, is_finished=True)
        return cls.of_class(games[wanted or whole[0]], label, [path.absolute(), *helpers, *read])

    @classmethod
    def of_data(cls, data: dict[str, Any]) -> Self:
        return cls(str(data["file"]), str(data["fingerprint"]), Blueprint.of_data(data["declares"]))

    def to_data(self) -> dict[str, Any]:
        declared = json.loads(self.blueprint.to_json())
        return {"file": self.label, "fingerprint": self.fingerprint, "declares": declared}

    @functools.cached_property
    def text_fingerprint(self) -> str:
        """Unlike `fingerprint`, it is the same in every version of Python."""
        assert self.code
        return _hash(self.blueprint, _TextFingerprint(_code_of(self.code.game), ""))

    def __reduce__(self) -> tuple[Any, ...]:
        if not self.code:
            return _stored.restore, ("game_outline", self.to_data())
        files = tuple(map(str, self.files))
        return _stored.restore, ("game_snapshot", self.to_data(), self.code.snapshot.data, files)


class _TextFingerprint(Fingerprint):
    def _is_users(self, module: object) -> bool:
        return str(module).startswith(EXAMPLES) or super()._is_users(module)

    def _function(self, function: FunctionType) -> list[Any]:
        if not (written := getattr(function, TEXT, None)):
            return super()._function(function)
        names, cells = function.__globals__, function.__closure__ or ()
        used = sorted({*operands(function.__code__, "LOAD_GLOBAL")} & names.keys())
        held = [cell.cell_contents for cell in cells]
        return [ast.unparse(written.tree), held, {name: names[name] for name in used}]


def restore_snapshot(data: dict[str, Any], snapshot: bytes, files: tuple[str, ...]) -> Source:
    return _restore_snapshot(pickle.dumps(data), snapshot, files)


@functools.lru_cache(maxsize=16)
def _restore_snapshot(data: bytes, snapshot: bytes, files: tuple[str, ...]) -> Source:
    """A worker is sent the game with each task."""
    outline = Source.of_data(pickle.loads(data))
    code = Code.of_snapshot(Snapshot(snapshot), outline.blueprint)
    return _as_playable(replace(outline, code=code, files=tuple(map(Path, files))))


@functools.lru_cache(maxsize=16)
def restore_source(fingerprint: str, *held: Any) -> Source:
    """The pickles of version 0.2 hold a class, or the text of a file that has to be run."""
    if len(held) == 1:
        return _as_playable(Source.of_class(pickle.loads(held[0]), knows_sides=False))
    label, text, file = held
    with naming(label):
        games = _games_in(text, Path(file))
    derived = max(games, key=lambda name: len(games[name].__mro__))
    return _as_playable(
        Source.of_class(games[_split(label)[1] or derived], label, knows_sides=False)
    )


def _as_playable(source: Source) -> Source:
    assert source.code
    translation = translate(source.code, source.blueprint.usual_players)
    return replace(source, is_interpreted=bool(translation.refusal or translation.slip))


def source_of(named: object) -> Source | None:
    """Load a file or take a class. Anything else gives `None`."""
    label = os.fspath(named) if isinstance(named, os.PathLike) else named
    if isinstance(named, type) and issubclass(named, declarations.Game):
        source = Source.of_class(named)
    elif isinstance(label, str) and _split(label)[0].lower().endswith(".py"):
        source = Source.of_file(label)
    else:
        return None
    assert source.code
    for file in source.files:
        note_input(file)
    require_no_slip(source.code, source.blueprint.usual_players)
    return source


def _split(label: str) -> tuple[str, str]:
    file, _, name = label.rpartition("@")
    return (file, name) if file.lower().endswith(".py") and name.isidentifier() else (label, "")


def _hash(blueprint: Blueprint, code: Fingerprint) -> str:
    """Stored runs and weights hold it, so it must stay the same for the same game."""
    return hashlib.sha256((blueprint.to_json() + code.text).encode()).hexdigest()[:20]


def _code_of(game: type[declarations.Game]) -> dict[str, Any]:
    """The designer's own methods and constants."""
    declared, ours = (
        ("seats", "actions", "score_parts", "options", "most_actions"),
        declarations.Game,
    )
    return {
        name: member
        for name, member in sorted(members_of(game).items())
        if name not in declared and not isinstance(member, declarations.Declaration)
        if member is not vars(ours).get(name)
    }


def _is_whole(game: type[declarations.Game]) -> bool:
    """A class that lacks one of these is only the base of a game."""
    has_result = hasattr(game, "score") or hasattr(game, "is_won")
    return has_result and all(hasattr(game, name) for name in ("actions", "apply", "is_over"))


def _games_in(text: str, path: Path) -> dict[str, type[declarations.Game]]:
    games = {
        value: name
        for name, value in reversed(vars(_run(text, path)).items())
        if isinstance(value, type) and issubclass(value, declarations.Game)
        if value.__module__ == _MODULE
    }
    require(bool(games), "it has no game, which is a class such as `class Pig(kit.Game):`")
    for game in games:
        game.__sources__ = game.__sources__ | {str(path): text}
    return {name: game for game, name in reversed(games.items())}


def _run(text: str, path: Path) -> ModuleType:
    module, home = ModuleType(_MODULE), Home(path.parent)
    module.__file__ = str(path)
    home.import_anew()
    take_files_read_by(_MODULE, is_finished=True)
    try:
        code = compile(text, path, "exec", dont_inherit=True)
        with home.entered():
            sys.modules[module.__name__] = module  # A dataclass looks itself up there.
            exec(code, vars(module))
            home.note_helpers(code)
    except SyntaxError as error:
        if error.lineno is None:  # Python names no place for a zero byte.
            raise InputError(error.msg) from None
        place = "" if error.filename == str(path) else f"{error.filename}, "
        raise InputError(f"{place}line {error.lineno}: {error.msg}") from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f"line {frame.lineno}: " for frame in frames if frame.filename == str(path)]
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(f"{''.join(lines[-1:])}{kind}{error}") from error
    finally:
        sys.modules.pop(module.__name__, None)
    return module
