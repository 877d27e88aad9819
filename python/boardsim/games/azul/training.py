"""How the weights of Azul's agents are fitted."""

import random
from pathlib import Path
from typing import Any

from boardsim.model.definition import Generation, Plan, Training

_USUAL_PENALTIES = (1, 1, 2, 2, 2, 3, 3)
_SEEN_VARIANTS = (("wall", "gray"), ("starter", "rotate"))
_RICH_ROWS, _MOST_BONUS = 15, 24
_MILDEST, _HARSHEST = 0.3, 2.5


def _table(number: int) -> dict[str, Any]:
    """Rows pay so little as a rule that without some richer ones, nothing is learned of them."""
    wall = "gray" if number % 9 == 8 else "colored"
    rows = {"row_bonus": _RICH_ROWS} if number % 11 == 10 else {}
    return {"players": (2, 4, 3, 2, 2, 4, 2, 3, 2, 4)[number % 10], "wall": wall, **rows}


def _policy_table(number: int) -> dict[str, Any]:
    """Some have other point values, or the policy could not tell a point from a habit."""
    if number % 7 != 6:
        return _table(number)
    dice = random.Random(number)
    bonuses = {
        f"{kind}_bonus": int((_MOST_BONUS + 1) * dice.random())
        for kind in ("row", "column", "color")
    }
    harshness = _MILDEST + (_HARSHEST - _MILDEST) * dice.random()
    penalties = [round(harshness * usual) for usual in _USUAL_PENALTIES]
    return _table(number) | bonuses | {"floor_penalties": penalties}


def _has_seen(rule: str, value: Any) -> bool:
    if rule == "floor_penalties":
        return len(value) == len(_USUAL_PENALTIES) and all(
            round(_MILDEST * usual) <= own <= round(_HARSHEST * usual)
            for own, usual in zip(value, _USUAL_PENALTIES, strict=True)
        )
    if rule.endswith("_bonus"):
        return bool(0 <= value <= (_RICH_ROWS if rule == "row_bonus" else _MOST_BONUS))
    # Good players end a game long before its twentieth round.
    is_long = rule == "max_rounds" and value >= 20
    return is_long or rule == "tie_break" or (rule, value) in _SEEN_VARIANTS


def _positions(agent: str, games: int, *rates: float) -> list[Generation]:
    return [Generation(agent, games, rate, chunk=50) for rate in rates]


def _choices(nodes: int, games: int, *rates: float) -> list[Generation]:
    agent = f"expert:nodes={nodes}"
    return [Generation(agent, games, rate, chunk=20, for_policy=True) for rate in rates]


def _falling(first: float, last: float, count: int) -> list[float]:
    return [first + (last - first) * number / count for number in range(count)]


TRAINING = Training(
    Path(__file__).with_name("shipped.weights"),
    full=Plan(
        [
            *_positions("expert:nodes=1", 3000, *[4e-3] * 4),
            *_choices(1, 2000, 0.025),
            *_positions("skilled", 4000, *[3e-3] * 14),
            *_choices(300, 3000, 0.012),
            *_positions("expert:nodes=200", 4000, *[2e-3] * 16, *[15e-4] * 12),
            *_choices(1000, 3000, 8e-3),
            *_positions("expert:nodes=600", 4000, *_falling(1e-3, 0, 14)),
            *_choices(2000, 3000, 6e-3, 4e-3, 2e-3, 1e-3),
        ],
        starts_anew=True,
        is_general=True,
    ),
    # More lessons for the policy made `skilled` weaker with two players, so it gets none.
    long=Plan(
        [
            *_positions("expert:nodes=30", 4000, *_falling(6e-4, 1e-4, 60)),
            *_positions("expert:nodes=200", 4000, *_falling(4e-4, 0, 60)),
            *_positions("skilled", 4000, *_falling(6e-4, 0, 24)),
        ],
        is_general=True,
        fits_skilled_apart=True,
    ),
    refit=Plan(
        [
            *_positions("skilled", 4000, *_falling(15e-4, 0, 6)),
            *_choices(400, 1500, 4e-3),
            *_positions("expert:nodes=150", 4000, *_falling(25e-5, 0, 8)),
            *_choices(800, 1500, 1e-3),
        ],
        fits_skilled_apart=True,
    ),
    slips=7,
    trust=0.85,
    table=_table,
    has_seen=_has_seen,
    policy_table=_policy_table,
)
