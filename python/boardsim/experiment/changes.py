"""A change of rules in words."""

from collections.abc import Iterator
from typing import Any

from boardsim.games.registry import without_bonus
from boardsim.model.game import Game
from boardsim.report.wording import listed, plural
from boardsim.rules.writing import toml_value

_LONGEST_VALUE, _LONGEST_LIST = 60, 16
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def seat_bonuses(game: Game) -> list[int]:
    return [game._rules.bonus_of_seat(seat) for seat in range(game.players)]


def old_to_new(old: Game, new: Game) -> str:
    """Such as `column_bonus 7 → 12`, for each rule that differs."""
    before, after = (game.rules | {"seat_bonus": seat_bonuses(game)} for game in (old, new))
    return ", ".join(_differences("", before, after)) or "no change"


def _differences(name: str, old: Any, new: Any) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        if (
            isinstance(old.get("name"), str) and old["name"] != new["name"]
        ):  # Two editions differ in too much to list.
            yield from _differences(name, old["name"], new["name"])
            return
        for key in old | new:
            yield from _differences(f"{name}.{key}".lstrip("."), old.get(key, ""), new.get(key, ""))
        return
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new) > _LONGEST_LIST:
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(f"{name}[{place}]", *pair)
        return
    texts = toml_value(old), toml_value(new)
    is_short = max(map(len, texts)) <= _LONGEST_VALUE
    yield f"{name} {texts[0]} → {texts[1]}" if is_short else f"other {name}"


def as_in_a_rulebook(old: Game, new: Game) -> str:
    """A sentence for a change to the seats' bonuses alone, and nothing for any other."""
    if without_bonus(old) != without_bonus(new) or seat_bonuses(old) == seat_bonuses(new):
        return ""
    clauses = [
        f"the {seat} player {'gains' if bonus > 0 else 'loses'} {plural(abs(bonus), 'point')}"
        for seat, bonus in zip(_ORDINALS, seat_bonuses(new), strict=False)
        if bonus
    ]
    return f"At the end of the game, {listed(clauses, len(_ORDINALS)) or 'no seat gains a bonus'}."
