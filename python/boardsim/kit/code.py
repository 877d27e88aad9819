"""A designer's methods, as both engines take them from a snapshot."""

import os
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType
from typing import Self

from boardsim.kit import declarations
from boardsim.kit.blueprint import Blueprint
from boardsim.kit.entry import make_entry
from boardsim.kit.reading import members_of
from boardsim.kit.snapshot import Snapshot
from boardsim.kit.texts import TEXT
from boardsim.support.errors import Blame, GameError, require
from boardsim.usercode.loading import operands


@dataclass(frozen=True, eq=False)
class Code:
    snapshot: Snapshot
    blueprint: Blueprint
    game: type[declarations.Game]
    entry: FunctionType
    functions: list[FunctionType]
    """The designer's own."""
    counts_rounds: bool
    """Whether rounds are counted for it, as no method sets `round`."""
    has_own_chance: bool

    @classmethod
    def of_snapshot(cls, snapshot: Snapshot, blueprint: Blueprint) -> Self:
        opened = snapshot.open()
        members, functions = members_of(opened.game), opened.functions
        require("__init__" not in members, "in place of __init__, write def setup(self, chance)")
        counts = not any("round" in operands(each.__code__, "STORE_ATTR") for each in functions)
        entry = make_entry(blueprint, members, counts)
        return cls(
            snapshot, blueprint, opened.game, entry, functions, counts, opened.has_own_chance
        )

    @cached_property
    def reads_round(self) -> bool:
        """Or sets it. If not, positions that differ in the round alone go on alike."""
        read = (operands(each.__code__, "LOAD_ATTR", "LOAD_CONST") for each in self.functions)
        return not self.counts_rounds or any("round" in names for names in read)

    @property
    def files(self) -> set[str]:
        return {function.__code__.co_filename for function in self.functions}

    def error_at(
        self, heading: str, file: str, line: int, advice: str, note: str = ""
    ) -> GameError:
        """For what is wrong with the code itself. It quotes the designer's line."""
        texts = filter(None, (getattr(function, TEXT) for function in self.functions))
        lines = next((each.text for each in texts if each.file == file), "").split("\n")
        quoted = [f"    {each.strip()}" for each in lines[line - 1 : line] if each]
        cause = f"{place_of(file, line)}: {advice}" if file else advice
        error = GameError(f"{self.blueprint.title} {heading}: {cause}")
        error._cause = cause
        error.add_note(Blame("\n".join(filter(None, [*quoted, note]))))
        return error


def place_of(file: str, line: int | None) -> str:
    is_here = os.path.isabs(file) and file.startswith(os.getcwd() + os.sep)  # noqa: PTH109, PTH117
    return f"{os.path.relpath(file) if is_here else file}, line {line}"
