"""Parses TOML at a bounded cost, and gives a hint for the slips that people make in typing it."""

import re
import textwrap
import tomllib
import unicodedata
from typing import Any

from boardsim.rules.spelling import MAX_DEPTH
from boardsim.support.errors import RulesError

MAX_VALUES = 50_000
PATH_HINT = "write a path with / in place of each backslash"

# One that is not closed matches too, so that no part of the text is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'
    r"|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]++){{{MAX_DEPTH + 1}}}")
_LONG_WORD = re.compile(r"\b\w{1000}")

# Each pattern is tried on the parser's complaint, a line break, and its line from the fault on.
_HINTS = {
    r"^(Cannot (overwrite|declare|mutate|redefine)|Duplicate)": "this key or table comes twice",
    r"^(Unescaped|Invalid hex|Escaped)": PATH_HINT,
    r"^(Illegal character '\\n'|Unterminated|Expected \"')": "a closing quote is missing",
    r"\n(//|/\*|;\s*[A-Za-z])": "a comment starts with #",
    r"^Expected '='.*\n:": "write = in place of :",
    r"^Expected '='.*\n\[": 'put such a key in quotes, as in "seat_bonus[1]" = 3',
    r"^Expected '='.*\n.*=": "a key has no spaces; join its words with _",
    r"^Invalid value.*\n(?i:true|false|yes|no|on|off)\b": "write true or false, in lower case",
    r"^Invalid value.*\n(#|$|[\w.-]+\s*=)": "a value or a closing ] is missing",
    r"^Invalid value.*\n(.:|\.*)[\\/]": f"put it in double quotes, and {PATH_HINT}",
    r"^Invalid value.*\n[^\W\d]": 'put a word in double quotes, as in "word"',
    r"^Invalid value.*\n\(": "a list is written in brackets, as in [1, 2]",
    r"^Expected newline.*\n,\d": "a number has no comma, and a list has brackets, as in [1, 2]",
    r"^Expected newline.*\n[,;]\s*(#|$|\S+\s*=)": "give each key a line, with no , or ; at its end",
    r"^Expected newline.*\n[,;]": "a list is written in brackets, as in [1, 2]",
    r"^Expected newline": "write one value, with no unit and no leading zero; a comment needs a #",
    r"^(Unclosed inline|Invalid initial).*\n(}|#|$)": "write { } on one line, with no last comma",
    r"^Unclosed": "a comma or a closing bracket is missing before this",
    r"^(Expected '='|Invalid statement)": "a line should be key = value, or a comment after #",
}


def parse_toml(text: str) -> dict[str, Any]:
    _check_cost(text)
    try:
        # With a last line break, a fault in the last line is named by its number too.
        return tomllib.loads(f"{text}\n")
    except RecursionError:
        raise RulesError("not valid TOML: values are nested too deeply") from None
    except ValueError as error:
        complaint, _, place = str(error).rpartition(" (at ")
        hint = _hint(text, complaint, place)
        complaint = textwrap.shorten(complaint, 100, placeholder=" ...")
        raise RulesError(f"not valid TOML: {complaint} (at {place}{hint}") from None


def _check_cost(text: str) -> None:
    """tomllib takes a kilobyte for each table, and for a dotted key the square of its length."""
    bare = _STRING_OR_COMMENT.sub(lambda found: "_ " + "\n" * found[0].count("\n"), text)
    for pattern, fault in (
        (_DEEP_KEY, f"a key that is nested more than {MAX_DEPTH} deep"),
        (_LONG_WORD, "a key or a number that is too long"),
    ):
        if found := pattern.search(bare):
            line = bare.count("\n", 0, found.start()) + 1
            raise RulesError(f"line {line} has {fault}")
    if sum(map(bare.count, ".,=[")) > MAX_VALUES:
        raise RulesError(f"there are more than {MAX_VALUES:,} keys and values")


def _hint(text: str, complaint: str, place: str) -> str:
    line, column = map(int, re.findall(r"\d+", place) or (0, 0))
    rest = text.split("\n")[line - 1][column - 1 :][:200] if line else ""
    if not rest[:1].isascii() and not (rest[0].isalpha() and complaint == "Invalid value"):
        # What a word processor puts in cannot be told by looking.
        name = unicodedata.name(rest[0], "odd character").lower()
        return f", where it has a {name}; type a plain {'quote' if 'quot' in name else 'one'}"
    found = (hint for slip, hint in _HINTS.items() if re.search(slip, f"{complaint}\n{rest}"))
    return next((f"; {hint}" for hint in found), "")
