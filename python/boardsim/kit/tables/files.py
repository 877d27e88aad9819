"""The cells of a CSV file or of a workbook's sheet as text, and an edited copy of the file."""

import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from boardsim.report.spreadsheet import to_csv
from boardsim.rules.files import read_text
from boardsim.support.errors import InputError, require, unknown_name
from boardsim.support.extras import import_extra

MOST_ROWS, MOST_COLUMNS, MOST_BYTES = 10_000, 200, 20_000_000
TOO_LONG = f"it has more than {MOST_ROWS:,} rows, which is the limit"
WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")
# With room for an empty row after each card, and for a title.
_MOST_LINES = 2 * MOST_ROWS + 100
# In a row of text. A spreadsheet program may save all its empty columns.
_MOST_CELLS = 16_384
NO_VALUE = "a formula that has not been worked out; open the workbook and save it"

Cells = list[list[str]]
Edits = Mapping[tuple[int, int], int | str]
"""By row and column, from 0."""


def read_cells(path: Path, sheet: str | None) -> Cells:
    suffix = path.suffix.lower()
    require(suffix not in _OTHER_WORKBOOKS, f"a {suffix} file cannot be read; save it as .xlsx")
    if suffix in WORKBOOKS:
        return _of_workbook(path, sheet)
    require(sheet is None, "only a workbook has sheets; leave sheet= out")
    return _of_text(path)[0]


def edited_copy(
    path: Path, sheet: str | None, edits: Edits, in_use: Iterable[tuple[int, int]], suffix: str
) -> bytes:
    """In the format of this suffix. Formulas that are `in_use` by the game become their values."""
    is_workbook = path.suffix.lower() in WORKBOOKS
    if suffix in WORKBOOKS:
        require(is_workbook, f"{path.name} is no workbook, so its copy should end in .csv or .tsv")
        # The library cannot save a formula together with its value.
        book = _open(path, has_values=False)
        saved = _sheet_of(_open(path, has_values=True), sheet)
        for row, column in in_use:
            if (cell := book[saved.title].cell(row + 1, column + 1)).data_type == "f":
                cell.value = saved[cell.coordinate].value
                cell.data_type = cell.data_type.replace("f", "s")  # Text stays text.
        for (row, column), value in edits.items():
            book[saved.title].cell(row + 1, column + 1).value = value
        book.save(file := io.BytesIO())
        return file.getvalue()
    cells, delimiter = (_of_workbook(path, sheet), ",") if is_workbook else _of_text(path)
    require(not any(NO_VALUE in row for row in cells), f"{path.name} has {NO_VALUE}")
    require("\ufffd" not in "".join(map("".join, cells)), f"save {path.name} as UTF-8 first")
    for (row, column), value in edits.items():
        cells[row] += [""] * (column + 1 - len(cells[row]))
        cells[row][column] = str(value)
    if suffix != path.suffix.lower():
        delimiter = "," if suffix == ".csv" else "\t"
    rows = ([int(c) if re.fullmatch(r"-[1-9]\d{,9}", c) else c for c in row] for row in cells)
    return to_csv(rows, delimiter).encode()


def _of_text(path: Path) -> tuple[Cells, str]:
    # A stray byte matters only in a cell that the game reads.
    text = read_text(path, MOST_BYTES, errors="replace")
    require(not text.startswith("PK\x03\x04"), "it is a workbook, so its name should end in .xlsx")

    def fit(delimiter: str) -> tuple[int, int]:
        widths = [len(row) for row in itertools.islice(_rows(text, delimiter, False), 200)]
        return sum(width > 1 for width in widths), sum(widths)

    delimiter = max(",;\t|", key=fit)
    cells = list(itertools.islice(rows := _rows(text, delimiter, True), _MOST_LINES))
    require(not any(map(any, rows)), TOO_LONG)
    is_narrow = all(len(row) <= _MOST_CELLS for row in cells)
    require(is_narrow, f"it has more than {_MOST_CELLS:,} columns, which is the limit")
    return cells, delimiter


def _rows(text: str, delimiter: str, is_final: bool) -> Iterator[list[str]]:
    reader, line = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 0
    try:
        for row in reader:
            # A quote that is never closed swallows the rows after it.
            inner = [part for cell in row for part in cell.split("\n")[1:]]
            is_open = any(part.count(delimiter) >= max(2, len(row) - 1) for part in inner)
            if is_final and is_open and text.count('"') % 2:
                raise csv.Error("a closing quote is missing")
            line = reader.line_num
            yield row
    except csv.Error as error:
        require(not is_final, f"line {line + 1}: {error}")


def _of_workbook(path: Path, name: str | None) -> Cells:
    def rows_of(sheet: Any) -> list[tuple[Any, ...]]:
        size = min(sheet.max_row, _MOST_LINES), min(sheet.max_column, MOST_COLUMNS)
        return list(sheet.iter_rows(max_row=size[0], max_col=size[1]))

    sheet = _sheet_of(_open(path, has_values=True), name)
    written = rows_of(_open(path, has_values=False)[sheet.title])
    cells = [list(map(_text, *rows)) for rows in zip(rows_of(sheet), written, strict=True)]
    for merged in sheet.merged_cells.ranges:
        for row in cells[merged.min_row : merged.max_row] if merged.min_col <= MOST_COLUMNS else ():
            row[merged.min_col - 1] = cells[merged.min_row - 1][merged.min_col - 1]
    return cells


def _text(saved: Any, typed: Any) -> str:
    if saved.value is not None:
        return str(saved.value)
    # A formula whose result is empty text is saved with the type `str`.
    return NO_VALUE if typed.value and saved.data_type != "str" else ""


def _open(path: Path, has_values: bool) -> Any:
    openpyxl = import_extra("openpyxl", "xlsx", "reading a workbook")
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(
                each.file_size for each in archive.infolist() if each.filename.endswith("xml")
            )
        require(
            size <= MOST_BYTES, f"unpacked, it is larger than the limit of {MOST_BYTES:,} bytes"
        )
        with warnings.catch_warnings(action="ignore"):  # They are of styles and the like.
            return openpyxl.load_workbook(path, data_only=has_values)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror or error}") from None
    except Exception:  # Each of the parsers within raises its own.
        raise InputError("it is damaged, or is no workbook, or has a password") from None


def _sheet_of(book: Any, name: str | None) -> Any:
    sheets = {each.title.strip().casefold(): each for each in book.worksheets}
    titles = [each.title for each in book.worksheets]
    require(bool(titles), "it has no sheet of cells, or is damaged")
    if name is not None:
        require(name.strip().casefold() in sheets, unknown_name("sheet", name, titles))
        return sheets[name.strip().casefold()]
    filled = [each for each in book.worksheets if each.max_row > 1] or book.worksheets
    choice = f"name one of {', '.join(titles)}, as in sheet={filled[0].title!r}"
    require(len(filled) == 1, f"it has several sheets; {choice}")
    return filled[0]
