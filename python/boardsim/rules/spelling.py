"""Names as people type them."""

import re
import unicodedata
from collections.abc import Container
from typing import Any, Self

from pydantic import BeforeValidator

from boardsim.support.errors import RulesError, brief

MAX_DEPTH = 12
_BRITISH = {"grey": "gray", "colour": "color", "centre": "center"}


def composed(text: str) -> str:
    """Some systems save é as e and an accent."""
    return unicodedata.normalize("NFC", text)


def free_name(name: str, taken: Container[str]) -> str:
    """For a designer's name beside ours, as among the columns of a table."""
    while name in taken:
        name += "_"
    return name


class Spelling:
    """The other words that people use for ours. A game may add some of its own."""

    def __init__(self, **others: str) -> None:
        self._others = _BRITISH | others
        self.field = BeforeValidator(lambda v: self.name(v) if isinstance(v, str) else v)
        """Marks a field whose text is one of a fixed set of names."""

    @classmethod
    def as_in(cls, text: str) -> Self:
        """Where this text has the British word, that is the one that counts."""
        return cls(**{ours: other for other, ours in _BRITISH.items() if other in text.lower()})

    def words(self, text: str) -> str:
        """Lower the case, and spell as the package does."""
        text = composed(text).lower()
        for other, ours in self._others.items():
            text = text.replace(other, ours)
        return " ".join(text.split())

    def name(self, text: str) -> str:
        """Turn `Colour-Bonus` into `color_bonus`."""
        return "_".join(re.sub(r"(?<!\[)-", " ", self.words(text)).split())

    def keys(self, value: Any, depth: int = 0) -> Any:
        """Copy nested tables and lists, with each key as a `name`, and without NumPy's types."""
        if depth > MAX_DEPTH:
            raise RulesError(f"values are nested more than {MAX_DEPTH} deep")
        if type(value).__module__ == "numpy":
            value = value.tolist()
        if isinstance(value, list | tuple):
            return [self.keys(item, depth + 1) for item in value]
        if not isinstance(value, dict):
            return value
        written: dict[str, str] = {}
        for key in value:
            if not isinstance(key, str):
                raise RulesError(f"the key {brief(key)} should be text")
            if (earlier := written.setdefault(self.name(key), key)) != key:
                raise RulesError(f"{brief(earlier)} and {brief(key)} are the same key")
        return {name: self.keys(value[key], depth + 1) for name, key in written.items()}


COMMON = Spelling()
