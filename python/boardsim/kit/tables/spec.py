"""The columns that a game reads of a table, as checked data, and the changes to them as a rule."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from itertools import product
from pathlib import Path
from typing import Annotated, Self

import tomlkit
from pydantic import Field, StrictBool, StrictInt, StrictStr, model_validator

from boardsim.kit.tables import cells
from boardsim.kit.tables.files import MOST_ROWS, edited_copy
from boardsim.kit.tables.sheet import Sheet, key_of
from boardsim.rules.schema import Schema
from boardsim.rules.spelling import Spelling
from boardsim.support.errors import InputError, brief, naming, require, unknown_name

Cell = int | str | dict[str, int]
"""As a rule has it: a number, a word, or the count of each letter."""
Changes = dict[str, dict[str, Cell]]
"""By the keys of the row and the column."""


class ColumnSpec(Schema):
    numbers: tuple[Annotated[StrictInt, Field(ge=-cells.LARGEST, le=cells.LARGEST)], ...]
    """Row by row. With letters, a row has one for each."""
    words: tuple[StrictStr, ...] = ()
    letters: StrictStr = ""
    is_fixed: StrictBool = False
    """The class has read it while it was loaded, so a change would not reach all its uses."""

    @property
    def width(self) -> int:
        return len(self.letters) or 1

    def reader(self) -> Callable[[str], list[int]]:
        if self.letters:
            return partial(cells.as_counts, self.letters)
        read = partial(cells.as_word, self.words) if self.words else cells.as_number
        return lambda text: [read(text)]

    def cell(self, row: int) -> Cell:
        return self.cell_of(list(self.numbers[row * self.width : (row + 1) * self.width]))

    def cell_of(self, numbers: list[int]) -> Cell:
        if self.letters:
            return dict(zip(self.letters.lower(), numbers, strict=True))
        return [*self.words, ""][numbers[0]] if self.words else numbers[0]

    def numbers_of(self, cell: object) -> list[int]:
        if self.letters and isinstance(cell, dict):
            for letter in cell.keys() - set(self.letters.lower()):
                raise InputError(unknown_name("letter", letter, self.letters.lower()))
            counts = [cell.get(letter, 0) for letter in self.letters.lower()]
            are_counts = all(type(count) is int and 0 <= count < 10_000 for count in counts)
            require(are_counts, f"each letter should come 0 to 9,999 times, not {brief(cell)}")
            return counts
        is_text = bool(self.letters or self.words)
        if type(cell) not in ((str, int) if is_text else (int, bool)):
            raise InputError(
                f"it should be {'text' if is_text else 'a whole number'}, not {brief(cell)}"
            )
        try:
            return self.reader()(brief(cell) if isinstance(cell, int) else str(cell))
        except InputError as error:
            raise InputError(f"{brief(cell)} {error}") from None


class TableSpec(Schema):
    file: StrictStr
    sheet: StrictStr | None
    names_column: StrictStr | None
    not_names: tuple[StrictStr, ...]
    names: tuple[StrictStr, ...] = Field(min_length=1, max_length=MOST_ROWS)
    columns: dict[str, ColumnSpec]
    """By the names under which the game reads them."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name, column in self.columns.items():
            require(len(column.numbers) == len(self.names) * column.width, f"{name} lacks rows")
            require(
                not column.words or all(-1 <= n < len(column.words) for n in column.numbers),
                f"{name} lacks words",
            )
        return self


class TableRule:
    """Its value is the cells that differ from the sheet's."""

    def __init__(self, spec: TableSpec, spelling: Spelling) -> None:
        self.spec = spec
        self.rows = {spelling.name(key_of(name)): row for row, name in enumerate(spec.names)}
        self.columns = {spelling.name(key_of(name)): name for name in spec.columns}
        require(len(self.rows) == len(spec.names), f"{spec.file} spells one name in two ways")

    @cached_property
    def _standard(self) -> Changes:
        columns = [(key, self.spec.columns[name]) for key, name in self.columns.items()]
        return {
            name: {key: own.cell(row) for key, own in columns} for name, row in self.rows.items()
        }

    def in_full(self, changes: Changes) -> Changes:
        return {row: own | changes.get(row, {}) for row, own in self._standard.items()}

    def changes_in(self, given: object) -> Changes:
        require(isinstance(given, Mapping), "it is a table; change a cell as TABLE.ROW.COLUMN")
        assert isinstance(given, Mapping)
        changes: Changes = {}
        for row, own in given.items():
            if row not in self.rows:
                raise InputError(unknown_name("row", row, self.rows))
            if own != self._standard[row]:
                require(isinstance(own, Mapping), f"{row} is a row; change a cell as {row}.COLUMN")
                cells = {key: self._checked(row, key, cell) for key, cell in own.items()}
                changes[row] = {
                    k: cells[k]
                    for k, old in self._standard[row].items()
                    if cells.get(k, old) != old
                }
        return {
            row: changes[row] for row in sorted(changes, key=self.rows.__getitem__) if changes[row]
        }

    def numbers(self, changes: Changes) -> dict[str, list[int]]:
        """Of each column."""
        found = {name: list(column.numbers) for name, column in self.spec.columns.items()}
        for row, own in changes.items():
            for key, cell in own.items():
                column = self.spec.columns[name := self.columns[key]]
                first = self.rows[row] * column.width
                found[name][first : first + column.width] = column.numbers_of(cell)
        return found

    def edited_copy(self, original: Path, changes: Changes, suffix: str) -> bytes:
        spec = self.spec
        sheet = Sheet(original, spec.sheet, spec.names_column, spec.not_names)
        require(tuple(sheet.names) == spec.names, f"{sheet.label} has other rows by now")
        edits = {
            (sheet.rows[self.rows[row]], sheet.place_of(key)): self._written(key, cell)
            for row, own in changes.items()
            for key, cell in ((self.columns[key], cell) for key, cell in own.items())
        }
        in_use = product(sheet.rows, sheet.places_read | {*map(sheet.place_of, spec.columns)})
        return edited_copy(original, spec.sheet, edits, in_use, suffix)

    def example(self) -> str:
        """The first cell that is not empty, as a rule file would set it."""
        written = (
            (row, key, self._written(self.columns[key], cell))
            for row, cells in self._standard.items()
            for key, cell in cells.items()
        )
        blank = next(iter(self.rows)), "cost", 0
        row, key, cell = next((each for each in written if each[2] != ""), blank)
        return f"{tomlkit.key([row, key]).as_string()} = {cell!r}"

    def _written(self, column: str, cell: Cell) -> int | str:
        if not isinstance(cell, dict):
            return cell
        letters = self.spec.columns[column].letters
        return "".join(letter * count for letter, count in zip(letters, cell.values(), strict=True))

    def _checked(self, row: str, key: str, cell: object) -> Cell:
        if key not in self.columns:
            raise InputError(f"{row}: {unknown_name('column', key, self.columns)}")
        column = self.spec.columns[self.columns[key]]
        with naming(f"{row}.{key}"):
            checked = column.cell_of(column.numbers_of(cell))
            require(
                not column.is_fixed or checked == self._standard[row][key],
                "the class goes through this column while it is loaded, so edit the sheet itself, "
                "or read the column in setup",
            )
        return checked
