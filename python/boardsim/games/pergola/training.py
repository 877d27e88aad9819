"""How the weights of Pergola's agents are fitted."""

from pathlib import Path
from typing import Any

from boardsim.model.definition import Generation, Plan, Training


def _table(number: int) -> dict[str, Any]:
    # No study draws its editions from such large seeds.
    edition = {"edition_seed": 2**63 + number} if number % 3 else {}
    return {"players": (2, 2, 3, 2, 2, 4, 2, 1)[number % 8], **edition}


TRAINING = Training(
    Path(__file__).with_name("shipped.weights"),
    full=Plan(
        [
            Generation("expert:nodes=1", games, rate, chunk=100)
            for games, rate in [(2000, 3e-3)] * 5 + [(5000, 2e-3)] * 4 + [(8000, 7e-4)] * 4
        ],
        starts_anew=True,
        generations_kept=3,
        passes=2,
    ),
    refit=Plan([Generation("skilled", 4000, 2e-3 * (1 - n / 20)) for n in range(20)]),
    slips=2,
    table=_table,
)
