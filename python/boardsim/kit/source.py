"""The code of a designer's game: loaded from a file or taken from a class, with its identity."""

import functools
import hashlib
import os
import pickle
import sys
import traceback
from dataclasses import dataclass, replace
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Self

from boardsim import _stored
from boardsim.kit import declarations
from boardsim.kit.blueprint import Blueprint, members_of
from boardsim.kit.copies import KIT, GuardedCopier
from boardsim.kit.entry import make_entry
from boardsim.rules.files import read_text
from boardsim.support.errors import InputError, naming, require, unknown_name
from boardsim.support.inputs import note_input, tracking
from boardsim.usercode.fingerprint import Fingerprint
from boardsim.usercode.loading import Home, operands

_OF_CHANCE = ("random", "secrets", "numpy.random")


@dataclass(frozen=True)
class Code:
    members: dict[str, Any]
    """Copies of the methods and the constants of the class."""
    entry: Any
    base: type[declarations.Game]
    package: str
    counts_rounds: bool
    """Whether rounds are counted for it, as no method sets `round`."""
    has_own_chance: bool
    functions: list[CodeType]
    """The designer's own."""

    @property
    def files(self) -> set[str]:
        return {function.co_filename for function in self.functions}

    @classmethod
    def of_class(cls, game: type[declarations.Game], blueprint: Blueprint) -> Self:
        arrays = [n for n, field in blueprint.fields.items() if field.shape or field.per_seat]
        package = "" if game.__module__.startswith(KIT) else game.__module__.partition(".")[0]
        copier = GuardedCopier(package, game.__sources__, arrays)
        members = {name: copier.of(member) for name, member in _code_of(game).items()}
        require("__init__" not in members, "in place of __init__, write def setup(self, chance)")
        own = [f.__code__ for f in copier.functions if not f.__module__.startswith(KIT)]
        counts_rounds = not any("round" in operands(code, "STORE_ATTR") for code in own)
        entry = make_entry(blueprint, members, counts_rounds)
        is_numpys = any("random" in operands(code, "LOAD_ATTR") for code in own) and any(
            getattr(value, "__name__", "") == "numpy" for value in copier.values
        )
        has_own_chance = is_numpys or any(map(_is_of_chance, copier.values))
        return cls(members, entry, game, package, counts_rounds, has_own_chance, own)


@dataclass(frozen=True, eq=False)
class Source:
    """Without `code`, it is a stored game's outline, which can be shown and not played."""

    label: str
    """How a command names it."""
    fingerprint: str
    blueprint: Blueprint
    code: Code | None = None
    text: str = ""
    files: tuple[Path, ...] = ()
    """The game's own comes first, and then its helpers."""
    is_altered: bool = False
    """Whether it came out of a pickle with another fingerprint than it went in with."""

    @classmethod
    def of_class(cls, game: type[declarations.Game], label: str = "", **more: Any) -> Self:
        with naming(label or game.__name__):
            blueprint = Blueprint.of_class(game)
            code = Code.of_class(game, blueprint)
        ours = vars(declarations.Game)
        own = {name: m for name, m in sorted(_code_of(game).items()) if m is not ours.get(name)}
        parts = blueprint.model_dump_json() + Fingerprint(own, code.package).text
        fingerprint = hashlib.sha256(parts.encode()).hexdigest()[:20]
        return cls(label or f"{blueprint.name}.py", fingerprint, blueprint, code, **more)

    @classmethod
    def of_file(cls, label: str) -> Self:
        """Takes `pig.py`, or `games.py@Pig`. This runs the user's code."""
        path = Path(_split(label)[0])
        note_input(path)
        with naming(path):
            text = read_text(path)
        return cls.of_text(label, text, path.absolute())

    @classmethod
    def of_text(cls, label: str, text: str, path: Path) -> Self:
        file, wanted = _split(label)
        with tracking() as helpers, naming(file):
            game = _game_in(_run(text, path), wanted)
        game.__sources__ = game.__sources__ | {str(path): text}
        return cls.of_class(game, label, text=text, files=(path, *helpers))

    @classmethod
    def of_data(cls, data: dict[str, Any]) -> Self:
        return cls(str(data["file"]), str(data["fingerprint"]), Blueprint.of_data(data["declares"]))

    def to_data(self) -> dict[str, Any]:
        declared = self.blueprint.model_dump(mode="json")
        return {"file": self.label, "fingerprint": self.fingerprint, "declares": declared}

    def __reduce__(self) -> tuple[Any, ...]:
        if not self.code:
            return _stored.restore, ("game_outline", self.to_data())
        if self.text:
            held: tuple[Any, ...] = self.label, self.text, str(self.files[0])
        else:
            import cloudpickle  # A class from a notebook has no module that another process has.

            held = (cloudpickle.dumps(self.code.base),)
        return _stored.restore, ("game_source", self.fingerprint, *held)


@functools.lru_cache(maxsize=16)
def restore_source(fingerprint: str, *held: Any) -> Source:
    if len(held) == 1:
        source = Source.of_class(pickle.loads(held[0]))
    else:
        source = Source.of_text(held[0], held[1], Path(held[2]))
    return replace(source, is_altered=source.fingerprint != fingerprint)


def source_of(named: object) -> Source | None:
    """Load a file or take a class. Anything else gives `None`."""
    if isinstance(named, type) and issubclass(named, declarations.Game):
        return Source.of_class(named)
    label = os.fspath(named) if isinstance(named, os.PathLike) else named
    is_file = isinstance(label, str) and _split(label)[0].lower().endswith(".py")
    return Source.of_file(str(label)) if is_file else None


def _split(label: str) -> tuple[str, str]:
    file, _, name = label.rpartition("@")
    return (file, name) if file.lower().endswith(".py") and name.isidentifier() else (label, "")


def _code_of(game: type[declarations.Game]) -> dict[str, Any]:
    declared = ("seats", "actions", "score_parts", "options", "most_actions")
    return {
        name: member
        for name, member in members_of(game).items()
        if name not in declared and not isinstance(member, declarations.Declaration)
    }


def _is_of_chance(value: object) -> bool:
    owner = type(getattr(value, "__self__", value)).__module__
    name = value.__name__ if isinstance(value, ModuleType) else owner
    return name.lstrip("_") in _OF_CHANCE or name.startswith("numpy.random.")


def _run(text: str, path: Path) -> ModuleType:
    module, home = ModuleType("<game>"), Home(path.parent)
    module.__file__ = str(path)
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
        raise InputError(f"{''.join(lines[-1:])}{type(error).__name__}: {error}") from error
    finally:
        sys.modules.pop(module.__name__, None)
    return module


def _game_in(module: ModuleType, wanted: str) -> type[declarations.Game]:
    games = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, declarations.Game)
        if value.__module__ == module.__name__
    }
    if wanted:
        require(wanted in games, unknown_name("game", wanted, games))
        return games[wanted]
    last = {
        game for game in games.values() if all(game not in g.__mro__[1:] for g in games.values())
    }
    require(bool(last), "it has no game, which is a class such as `class Pig(kit.Game):`")
    example = f"{Path(str(module.__file__)).name}@{[*games][-1]}"
    require(len(last) == 1, f"it has several games; name one, as in {example}")
    return last.pop()
