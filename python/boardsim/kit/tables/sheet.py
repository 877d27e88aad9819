"""Finds the header, the cards and their names among the cells of a sheet."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TypeVar

from boardsim.kit.tables.files import MOST_ROWS, NO_VALUE, TOO_LONG, read_cells
from boardsim.kit.tables.totals import without_totals
from boardsim.report.wording import listed
from boardsim.support.errors import InputError, brief, naming, require

_NAME_HEADERS = ("name", "cardname", "card", "title")

Value = TypeVar("Value")


def key_of(text: str) -> str:
    """`Jack's Card (2)` becomes `jacks_card_2`, which a rule file can hold."""
    plain = re.sub(r"['\u2019]", "", unicodedata.normalize("NFKC", text).lower())
    return "_".join(re.findall(r"[^\W_]+", plain))


def essence(text: str) -> str:
    """What is left of a header without its case, spaces and signs."""
    return key_of(text).replace("_", "")


class Sheet:
    def __init__(
        self, path: Path, sheet: str | None, names: str | None, not_names: Collection[str] = ()
    ) -> None:
        """`names` is the column of the cards' names. By default it is looked for."""
        self.path, self.label = path, path.name + (f", sheet {sheet!r}" if sheet else "")
        with naming(self.label):
            self._cells = [list(map(_tidied, row)) for row in read_cells(path, sheet)]
            filled = [sum(map(bool, row)) for row in self._cells]
            require(any(filled), "it is empty")
            # A title fills few cells.
            half = max(filled) / 2
            top = next(row for row, count in enumerate(filled) if count > half)
            self.headers = self._cells[top]
            self.rows = without_totals(
                self.headers, self._filled_rows(top, filled), self._name_column(names)
            )
            """The place of each card among the sheet's rows, from 0."""
            require(bool(self.rows), "it has no rows below its header")
            require(len(self.rows) <= MOST_ROWS, TOO_LONG)
        self.places_read: set[int] = set()
        self.names = _distinct(self._names(names, {*map(essence, not_names)}))

    def has(self, column: str) -> bool:
        return essence(column) in map(essence, self.headers)

    def place_of(self, column: str) -> int:
        places = [n for n, header in enumerate(self.headers) if essence(header) == essence(column)]
        known = listed([key_of(header) for header in self.headers if essence(header)], 30)
        require(
            bool(places),
            f"{self.label}: the game reads a column {brief(column)}, but the sheet has {known}",
        )
        require(len(places) == 1, f"{self.label}: two columns are called {column!r}; rename one")
        return places[0]

    def column(self, name: str, read: Callable[[str], Value]) -> list[Value]:
        return self._read(self.place_of(name), read)

    def _read(self, place: int, read: Callable[[str], Value]) -> list[Value]:
        self.places_read.add(place)
        values, faults = [], []
        for row in self.rows:
            if (text := self._cell(row, place)) == NO_VALUE:
                faults.append((row + 1, f"it has {NO_VALUE}"))
                continue
            try:
                require("\ufffd" not in text, "is not UTF-8 text; save the file as CSV UTF-8")
                values.append(read(text))
            except InputError as error:
                faults.append((row + 1, f"{brief(text) if text else 'the empty cell'} {error}"))
        if faults:
            (row, fault), *others = faults
            more = listed([f"row {each}" for each, _ in others], 8)
            where = f"{self.label}, row {row}, column {brief(self.headers[place])}"
            raise InputError(f"{where}: {fault}" + (f". See also {more}" if more else ""))
        return values

    def _cell(self, row: int, place: int) -> str:
        return self._cells[row][place] if place < len(self._cells[row]) else ""

    def _filled_rows(self, top: int, filled: list[int]) -> dict[int, list[str]]:
        rows, width = {}, len(self.headers)
        last_full = max(row for row, count in enumerate(filled) if count >= min(2, filled[top]))
        for row, cells in enumerate(self._cells):
            first = next(filter(None, cells), "")
            if row <= top or not filled[row] or cells[:width] == self.headers:
                continue
            require(
                not any(cells[width:]),
                f"row {row + 1} has more cells than the header; put quotes around a cell with a "
                "comma, and give every column a header",
            )
            if filled[row] == 1 < filled[top] and (len(cells) == 1 or not filled[row - 1]):
                require(
                    row > last_full,
                    f"row {row + 1} has only {brief(first)}; if that is a card, write a 0 in one "
                    "of its cells, and if not, delete the row",
                )
                break  # Notes follow the table.
            rows[row] = cells
        return rows

    def _name_column(self, named: str | None) -> int | None:
        """If the game or a header tells which it is."""
        headers = list(map(essence, self.headers))
        wanted = [essence(named)] if named else _NAME_HEADERS
        return next((headers.index(each) for each in wanted if each in headers), None)

    def _names(self, column: str | None, not_names: set[str]) -> list[str]:
        def name_in(text: str) -> str:
            require(bool(text), "should have the card's name")
            require(len(text) <= 90 and text.isprintable(), "is too long or too odd for a name")
            return text

        if named := column or next(filter(self.has, _NAME_HEADERS), None):
            return self.column(named, name_in)
        for place, header in enumerate(self.headers[:2]):
            texts = [self._cell(row, place) for row in self.rows]
            are_words = all(re.search(r"[^\W\d_]", text) and len(text) <= 60 for text in texts)
            if are_words and essence(header) not in not_names and 2 * len({*texts}) > len(texts):
                return self._read(place, name_in)
        return [f"card {number + 1}" for number in range(len(self.rows))]


def _tidied(text: str) -> str:
    """Without the quote that keeps a spreadsheet from taking it for a formula."""
    plain = re.sub(r"[\u200b-\u200d\ufeff\u00ad]|^'(?=\s*[-=+@])", "", text)
    return " ".join(unicodedata.normalize("NFC", plain).split())


def _distinct(names: list[str]) -> list[str]:
    """The second Copper becomes `Copper (2)`."""
    found, taken, times = [], {""}, Counter[str]()
    for name in names:
        own = name
        while key_of(own) in taken:
            times[key_of(name)] += 1
            own = f"{name} ({times[key_of(name)] + 1})"
        taken.add(key_of(own))
        found.append(own)
    return found
