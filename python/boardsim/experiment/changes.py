"""A change of rules in words."""

from collections.abc import Iterator
from typing import Any

from boardsim.games.registry import vary, without_bonus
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
    """Such as `give the second player 2 points at the end`, or nothing if it is no handicap."""
    ties = old._definition.later_seat_wins_ties()
    with_ties = bool(ties) and without_bonus(vary(old, ties)) == without_bonus(new)
    is_handicap = with_ties or without_bonus(old) == without_bonus(new)
    if not is_handicap or (seat_bonuses(old) == seat_bonuses(new) and not with_ties):
        return ""
    seats: dict[int, list[str]] = {}
    for seat, bonus in zip(_ORDINALS, seat_bonuses(new), strict=False):
        seats.setdefault(bonus, []).append(seat)
    gifts = [
        f"the {listed(own, len(own))} player{'s' if own[1:] else ''} "
        f"{plural(bonus, 'point')}{' each' if own[1:] else ''}"
        for bonus, own in seats.items()
        if bonus
    ]
    clauses = [f"give {listed(gifts, len(gifts))} at the end"] if gifts else []
    clauses += ["give no seat a bonus"] if not gifts and any(seat_bonuses(old)) else []
    return ", and ".join([*clauses, "let the later player win a tie"] if with_ties else clauses)
