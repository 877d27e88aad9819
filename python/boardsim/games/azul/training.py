"""How the weights of Azul's agents are fitted."""

import random
from pathlib import Path
from typing import Any

from boardsim.model.definition import Generation, Plan, Training


def _table(number: int) -> dict[str, Any]:
    wall = "gray" if number % 9 == 8 else "colored"
    return {"players": (2, 2, 3, 2, 2, 4, 2, 2)[number % 8], "wall": wall}


def _policy_table(number: int) -> dict[str, Any]:
    """Some have other point values, or the policy could not tell a point from a habit."""
    if number % 5 != 4:
        return _table(number)
    dice = random.Random(number)
    bonuses = {f"{kind}_bonus": int(25 * dice.random()) for kind in ("row", "column", "color")}
    harshness = 0.3 + 2.2 * dice.random()
    penalties = [round(harshness * usual) for usual in (1, 1, 2, 2, 2, 3, 3)]
    return _table(number) | bonuses | {"floor_penalties": penalties}


TRAINING = Training(
    Path(__file__).with_name("shipped.weights"),
    full=Plan(
        [Generation("expert:nodes=1", 2000, 3e-3)] * 4
        + [Generation("expert:nodes=300", 4000, 3e-3, chunk=100)] * 4
        + [Generation("expert:nodes=400", 6000, r, chunk=100) for r in (15e-4, 15e-4, 5e-4, 5e-4)],
        starts_anew=True,
        generations_kept=3,
        passes=2,
    ),
    refit=Plan(
        [Generation("skilled", 5000, 15e-4 * (1 - n / 20)) for n in range(20)]
        + [Generation("expert:nodes=600", 1500, rate, 50, for_policy=True) for rate in (6e-3, 2e-3)],
    ),
    slips=7,
    trust=0.85,
    table=_table,
    policy_table=_policy_table,
)
