"""Tells a sheet's rows of totals from its cards."""

import re
from collections import defaultdict

from boardsim.support.errors import brief, require

_TOTALS = {"total", "totals", "sum", "subtotal", "subtotals"}
_NEVER_THE_LAST_CARD = {*_TOTALS, "grand total", "sub total", "average", "averages", "avg"}
# Any of these could be a card, unless it is at the end and follows a total.
_STATISTICS = {"average", "avg", "mean", "median", "count", "min", "max", "minimum", "maximum"}

Row = list[str]


def without_totals(rows: dict[int, Row]) -> list[int]:
    """The places of the cards among rows, none of which is empty."""
    cards, whole, section, after_total = list[int](), _Columns(), _Columns(), 0
    for place, row in rows.items():
        if _is_like_a_total(row) and (section.add_up_to(row) or whole.add_up_to(row)):
            section, after_total = _Columns(), len(cards)
            continue
        cards.append(place)
        after_total = len(cards) if _name_of(row) in _TOTALS else after_total
        whole.add(row)
        section.add(row)
    if after_total and all(_STATISTICS & {*_words_of(rows[p])[:1]} for p in cards[after_total:]):
        del cards[after_total:]
    while cards and _name_of(rows[cards[-1]]) in _NEVER_THE_LAST_CARD:
        cards.pop()
    if cards[1:] and _is_like_a_total(last := rows[cards[-1]]):
        require(
            _filled(last) >= min(_filled(rows[place]) for place in cards[:-1]),
            f"row {cards[-1] + 1}, {brief(_label_of(last))}, looks like a total but does not add "
            "up; if it is a card, write a 0 in its empty cells, and if not, delete the row",
        )
    return cards


class _Columns:
    def __init__(self) -> None:
        self._sums, self._terms = defaultdict[int, int](int), defaultdict[int, int](int)

    def add(self, row: Row) -> None:
        for column, number in _numbers_in(row).items():
            self._sums[column] += number
            self._terms[column] += 1

    def add_up_to(self, row: Row) -> bool:
        """In any one column, as others may have a mean or a product."""
        numbers = _numbers_in(row).items()
        return any(self._terms[c] > 1 and self._sums[c] == number for c, number in numbers)


def _numbers_in(row: Row) -> dict[int, int]:
    return {c: int(cell) for c, cell in enumerate(row) if re.fullmatch(r"-?[1-9]\d{,20}", cell)}


def _is_like_a_total(row: Row) -> bool:
    return bool(_TOTALS & {*_words_of(row)})


def _label_of(row: Row) -> str:
    return next(filter(None, row))


def _words_of(row: Row) -> list[str]:
    return re.findall(r"[^\W_]+", _label_of(row).lower())


def _name_of(row: Row) -> str:
    return " ".join(_words_of(row))


def _filled(row: Row) -> int:
    return sum(map(bool, row))
