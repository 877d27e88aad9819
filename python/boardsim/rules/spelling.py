"""Names as people type them."""

import re
from typing import Any

from pydantic import BeforeValidator

from boardsim.errors import RulesError, brief

_AMERICAN = {
    "grey": "gray",
    "colour": "color",
    "centre": "center",
    "buttercups": "clematis",
    "buttercup": "clematis",
    "ladybird": "ladybug",
}
_MAX_DEPTH = 12


def americanize(text: str) -> str:
    """Lower the case, and spell as the package does."""
    text = text.lower()
    for british, american in _AMERICAN.items():
        text = text.replace(british, american)
    return text


def canonical(name: str) -> str:
    """Turn `Colour-Bonus` into `color_bonus`."""
    return "_".join(re.sub(r"(?<!\[)-", " ", americanize(name)).split())


Spelled = BeforeValidator(lambda value: canonical(value) if isinstance(value, str) else value)
"""Marks a field whose text is one of a fixed set of names."""


def canonical_keys(value: Any, depth: int = 0) -> Any:
    """Copy nested tables and lists, with canonical keys and without NumPy's types."""
    if depth > _MAX_DEPTH:
        raise RulesError(f"values are nested more than {_MAX_DEPTH} deep")
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [canonical_keys(item, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    table: dict[str, Any] = {}
    written: dict[str, str] = {}
    for key, item in value.items():
        if not isinstance(key, str):
            raise RulesError(f"the key {brief(key)} should be text")
        name = canonical(key)
        if name in table:
            raise RulesError(f"{brief(written[name])} and {brief(key)} are the same key")
        written[name] = key
        table[name] = canonical_keys(item, depth + 1)
    return table
