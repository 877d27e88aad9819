"""`kit.Table`, as a designer's class holds it."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from boardsim.kit.declarations import Declaration
from boardsim.kit.tables.sheet import Sheet, essence, key_of
from boardsim.kit.tables.spec import ColumnSpec, TableSpec
from boardsim.support.errors import InputError, require, unknown_name
from boardsim.support.inputs import note_input
from boardsim.usercode.reading import note_read_by


class NoColumnError(InputError, AttributeError):
    """Libraries ask any object for attributes that it may lack."""


class Table(Declaration):
    """A spreadsheet beside the game's file, with a row for each card: CSV, TSV or `.xlsx`.

    It serves as a pile's kinds and as an action's parameter. A method reads a cell as
    `self.cards.cost[row]`, and each number that the game reads is a rule.

    Args:
        sheet: Which sheet of a workbook, if it has several.
        names: The column of the cards' names, if it is not found by itself.
        words: For each column of words, their list. A cell gives its word's place, or -1 if empty.
        letters: For each column such as `SSSWW`, its letters. A cell gives the count of each.
    """

    group = "tables"

    def __init__(
        self,
        file: str | os.PathLike[str],
        *,
        sheet: str | None = None,
        names: str | None = None,
        words: Mapping[str, Sequence[str]] | None = None,
        letters: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(file=Path(file).name, sheet=sheet, names_column=names)
        owner = sys._getframe(1).f_globals
        path = (Path(owner.get("__file__") or "").parent / file).absolute()
        note_input(path)
        note_read_by(str(owner.get("__name__")), path)
        self._kinds = _kinds(words or {}, letters or {})
        self._sheet = Sheet(path, sheet, names, self._kinds)
        self._columns: dict[str, Column] = {}
        for column in self._kinds:
            self._sheet.place_of(column)

    def __len__(self) -> int:
        return len(self._sheet.names)

    def __iter__(self) -> Iterator[str]:
        return iter(self._sheet.names)

    def __getitem__(self, row: int) -> str:
        return self._sheet.names[row]

    def index(self, name: str) -> int:
        """The row of the card with this name, from 0."""
        keys = list(map(key_of, self))
        require(key_of(name) in keys, f"{self._sheet.label}: {unknown_name('card', name, self)}")
        return keys.index(key_of(name))

    def __getattr__(self, name: str) -> "Column":
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            self._sheet.place_of(name)
        except InputError as error:
            raise NoColumnError(str(error)) from None
        return self._columns.setdefault(essence(name), Column(self, name))

    def _spec(self, read: Sequence[str], maybe_read: Sequence[str]) -> TableSpec:
        """A column that is `maybe_read` is left out unless it makes sense."""
        columns = {name: self._column(name) for name in read}
        for name in (each for each in maybe_read if each not in columns and self._sheet.has(each)):
            try:
                columns[name] = self._column(name)
            except InputError:
                continue
        by_essence: dict[str, str] = {}
        for name in sorted(columns):
            other = by_essence.setdefault(essence(name), name)
            require(other == name, f"{other} and {name} are one column; always write it alike")
        names = {"names": tuple(self), "not_names": tuple(self._kinds)}
        return TableSpec(**self.given, **names, columns=dict(sorted(columns.items())))

    def _column(self, name: str) -> ColumnSpec:
        kind = self._kinds.get(essence(name)) or ColumnSpec(numbers=())
        numbers = tuple(n for cell in self._sheet.column(name, kind.reader()) for n in cell)
        is_fixed = essence(name) in self._columns and self._columns[essence(name)].is_fixed
        return kind.model_copy(update={"numbers": numbers, "is_fixed": is_fixed})


class Column(Declaration):
    """As a field's `start`, it follows changes of the rules. Its values, once taken out, do not."""

    group = "columns"

    def __init__(self, table: Table, name: str) -> None:
        super().__init__()
        self.table, self.name, self.is_fixed = table, name, False
        self._values: list[Any] = []

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, row: int) -> Any:
        if not self.is_fixed:
            spec, self.is_fixed = self.table._column(self.name), True
            rows = zip(*[iter(spec.numbers)] * spec.width, strict=True)
            self._values = list(rows if spec.letters else spec.numbers)
        return self._values[row]

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))


def _kinds(words: Mapping[str, Sequence[str]], letters: Mapping[str, str]) -> dict[str, ColumnSpec]:
    require(isinstance(words, Mapping), 'write words as in words={"color": ("red", "blue")}')
    require(isinstance(letters, Mapping), 'write letters as in letters={"cost": "SWC"}')
    kinds = {}
    for name, own in words.items():
        is_list = not isinstance(own, str) and all(isinstance(each, str) for each in own)
        require(is_list and len(own) > 0, f"the words of {name} should be a list of words")
        kinds[essence(name)] = ColumnSpec(numbers=(), words=tuple(own))
    for name, text in letters.items():
        is_plain = isinstance(text, str) and text.isalpha() and len({*text.lower()}) == len(text)
        require(is_plain, f'the letters of {name} should be such as "SWC", with each once')
        kinds[essence(name)] = ColumnSpec(numbers=(), letters=text)
    return kinds
