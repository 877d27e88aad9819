"""Tells a sheet's rows of totals and other statistics from its cards."""

import re
from collections import Counter

from boardsim.support.errors import brief, require

_TOTALS = {"total", "totals", "subtotal", "subtotals"}
_NEVER_A_CARD = {*_TOTALS, "average", "averages", "avg", "mean", "median", "std", "stdev"}
_MAYBE_A_CARD = {"sum", "count", "min", "max", "minimum", "maximum"}
_FILLERS = {"grand", "sub", "dev"}
_NOUNS = {"card", "cards", "deck", "all", "of", "per", "the"}

Row = list[str]


def without_totals(headers: Row, rows: dict[int, Row], name_column: int | None) -> list[int]:
    """The places of the cards among rows, none of which is empty."""

    def label_of(row: Row) -> str:
        named = row[name_column : name_column + 1] if name_column is not None else []
        return next(filter(None, [*named, *row]))

    words = {place: _words_in(label_of(row)) for place, row in rows.items()}
    marks = _NEVER_A_CARD | _MAYBE_A_CARD
    plain = marks | _FILLERS | _NOUNS | {*_words_in(" ".join(headers))}
    fewest = min((_filled(rows[p]) for p in rows if not marks & {*words[p]}), default=0)
    cards, doubtful, whole, section = list[int](), list[int](), _Columns(), _Columns()
    follows_total, last = False, max(rows, default=0)
    for place, row in rows.items():
        own, is_sparse = {*words[place]}, _filled(row) < fewest
        matches = max(section.matches(row), whole.matches(row))
        if own & _NEVER_A_CARD and own <= plain:
            is_total = own <= marks | _FILLERS or follows_total or is_sparse or matches > 0
        elif own & _TOTALS:
            is_telling = is_sparse or matches > 1 or words[place][-1] in _TOTALS
            is_total = is_telling and 0 < matches == len(_numbers_in(row))
            require(
                is_total or not (is_sparse and place == last),
                f"row {place + 1}, {brief(label_of(row))}, looks like a total but does not add up; "
                "if it is a card, write a 0 in its empty cells, and if not, delete the row",
            )
        else:
            is_total = "sum" in own and own <= plain and (place == last or matches > 1)
        if is_total:
            section, follows_total = _Columns(), True
        elif follows_total and own & marks and own <= plain:
            doubtful.append(place)  # Such as Max, which is a card if others follow it.
        else:
            cards += [*doubtful, place]
            doubtful, follows_total = [], False
            whole.add(row)
            section.add(row)
    return cards


class _Columns:
    def __init__(self) -> None:
        self._sums = Counter[int]()

    def add(self, row: Row) -> None:
        self._sums.update(_numbers_in(row))

    def matches(self, row: Row) -> int:
        """How many of its numbers are the sums of their columns."""
        return sum(self._sums[column] == number for column, number in _numbers_in(row).items())


def _numbers_in(row: Row) -> dict[int, int]:
    return {c: int(cell) for c, cell in enumerate(row) if re.fullmatch(r"-?[1-9]\d{,20}", cell)}


def _words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _filled(row: Row) -> int:
    return sum(map(bool, row))
