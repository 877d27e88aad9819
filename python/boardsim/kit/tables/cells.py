"""What the text of one cell means. A complaint follows the cell's text in a message."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from boardsim.kit.tables.sheet import key_of
from boardsim.support.errors import InputError, require

LARGEST = 10**9
_BLANKS = ("", "-", "\u2013", "\u2014")
_SWITCHES = {"true": 1, "yes": 1, "false": 0, "no": 0}


def as_number(text: str) -> int:
    if text in _BLANKS or text.lower() in _SWITCHES:
        return _SWITCHES.get(text.lower(), 0)
    plain = re.sub(r"^[\u2212\u2013] ?", "-", unicodedata.normalize("NFKC", text))
    is_grouped = re.fullmatch(r"[-+]?[1-9]\d{,2}([.,' ]\d{3})+", plain)
    require(not is_grouped, "may be thousands or a fraction; write the number in digits alone")
    is_number = re.fullmatch(r"[-+]?\d{1,30}([.,]\d{,30})?([eE][-+]?\d\d?)?", plain)
    number = Decimal(plain.replace(",", ".") if is_number else "NaN")
    if number != number.to_integral_value():
        advice = "; if the column holds words or letters, declare it with words= or letters="
        raise InputError(
            "is not a whole number" + (advice if text.replace(" ", "").isalpha() else "")
        )
    require(abs(number) <= LARGEST, f"is beyond {LARGEST:,}")
    return int(number)


def as_word(words: Sequence[str], text: str) -> int:
    """Its place, or -1 for none."""
    if text in words:
        return words.index(text)
    if text in _BLANKS:
        return -1
    places = [place for place, word in enumerate(words) if key_of(word) == key_of(text) != ""]
    require(len(places) == 1, f"is not one of {', '.join(words[:30])}")
    return places[0]


def as_counts(letters: str, text: str) -> list[int]:
    """How often it has each letter. `2S W` is the same as `SSW`."""
    counts = dict.fromkeys(letters.lower(), 0)
    plain = "" if text in (*_BLANKS, "0") else re.sub(r"[\s,+]", "", text.lower())
    found = re.findall(r"(\d{,4})(\D)", plain)
    is_whole = "".join(map("".join, found)) == plain
    require(
        is_whole and all(letter in counts for _, letter in found),
        f"should have only the letters {letters}",
    )
    for times, letter in found:
        counts[letter] += int(times or 1)
    return list(counts.values())
