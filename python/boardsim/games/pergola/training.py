"""How the weights of Pergola's agents are fitted."""

from pathlib import Path
from typing import Any

from boardsim.model.definition import Generation, Plan, Training

_SMALL_CHANGES = (
    "leaves_face_up",
    "frogs_block",
    "clematis_pad",
    "limited_supply",
    "swap_on_own_tool",
    "jar_check",
)


def _table(number: int) -> dict[str, Any]:
    # No study draws its editions from such large seeds.
    edition = {"edition_seed": 2**63 + number} if number // 8 % 3 == 1 else {}
    return {"players": (2, 2, 3, 2, 4, 2, 3, 1)[number % 8], **edition}


def _has_seen(rule: str, value: Any) -> bool:
    """docs/results.md has what a fit gains. It is much even for an edition like the drawn ones."""
    return rule in _SMALL_CHANGES or (rule.endswith("_dragonflies") and value in (1, 2))


def _slowing(agents: list[str], rate: float, games: int = 4000) -> list[Generation]:
    """A generation for each agent, at a rate that falls evenly to nothing."""
    return [
        Generation(agent, games, rate * (1 - number / len(agents)), chunk=125)
        for number, agent in enumerate(agents)
    ]


TRAINING = Training(
    Path(__file__).with_name("shipped.weights"),
    # `skilled` plays several times as fast, and well enough for the first lessons.
    full=Plan(
        _slowing(["skilled"] * 80 + ["expert:nodes=1"] * 55, 3e-3),
        starts_anew=True,
        is_general=True,
    ),
    long=Plan(
        [*_slowing(["expert:nodes=1"] * 90, 5e-4), *_slowing(["skilled"] * 30, 4e-4)],
        is_general=True,
        fits_skilled_apart=True,
    ),
    # With three players, an `expert` that has learned from `skilled`'s games wins half as often.
    refit=Plan(
        [*_slowing(["skilled"] * 12, 6e-4), *_slowing(["expert:nodes=1"] * 8, 6e-4, 2500)],
        fits_skilled_apart=True,
    ),
    slips=2,
    trust=0.6,
    table=_table,
    has_seen=_has_seen,
)
