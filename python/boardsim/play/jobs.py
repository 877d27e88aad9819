"""A job is some setups, the deals that each of them plays, and what to sum."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from boardsim import _core
from boardsim.agents.own import OwnAgent
from boardsim.agents.seating import Agent, own_among
from boardsim.model.game import Game
from boardsim.play.setups import Setup
from boardsim.stats.intervals import GROUP
from boardsim.support.checksums import fingerprint

if TYPE_CHECKING:
    from boardsim.stats.ratios import Ratios

Rows = dict[str, Any]
"""NumPy arrays by name, with a row for each game of one setup."""
_COUNTS_BY_SEAT = ("features", "offered", "taken")


class Term(NamedTuple):
    setup: int
    measure: Literal["WIN", "SCORE", "PART", "ROUNDS", "ACTIONS", "SHARED", "CUT_SHORT"]
    place: int = 0
    """A seat, or for a score part its place among those of all seats."""
    weight: int = 1


Contrast = list[Term]
"""A weighted sum over the games of one deal, in which the luck that they share cancels."""


class Summer(NamedTuple):
    """Sums what a probe has measured. A function takes the game and each setup's rows by side."""

    name: str
    """Stored chunks are found by it, so sums with another meaning need another name."""
    functions: Sequence[Callable[..., dict[str, "Ratios"]]]

    def sum(self, game: Game, rows: Sequence[Rows]) -> dict[str, "Ratios"]:
        by_side = [rows_by_side(game, each) for each in rows]
        return {name: own for add in self.functions for name, own in add(game, *by_side).items()}


@dataclass(frozen=True)
class Job:
    setups: Sequence[Setup]
    deals: range
    contrasts: Sequence[Contrast] = ()
    summer: Summer | None = None
    keeps: Sequence[str] = ()
    """Of each game of the first setup: `rows` in memory, rows as `parquet`, records as `jsonl`."""

    @property
    def games(self) -> int:
        return len(self.deals) * len(self.setups)

    @property
    def own_agents(self) -> list[OwnAgent]:
        return own_among(agent for setup in self.setups for agent in setup.agents)

    @property
    def grain(self) -> int:
        """Chunks hold a multiple of so many deals, so that their sizes change no group or batch."""
        is_batched = any(agent.is_batched for agent in self.own_agents)
        return math.lcm(GROUP if self.summer else 1, _core.BATCH_DEALS if is_batched else 1)

    @property
    def is_timed(self) -> bool:
        """Whether an agent is limited by time, so that its games do not repeat."""
        return any(getattr(agent, "ms", 0) for setup in self.setups for agent in setup.agents)

    def core_seconds(self) -> float:
        return len(self.deals) * sum(setup.core_seconds() for setup in self.setups)

    def resized(self, deals: int) -> "Job":
        return replace(self, deals=range(self.deals.start, self.deals.start + deals))

    def identity(self, seed: int, of_agent: Callable[[Agent], object]) -> list[Any]:
        """All that decides the sums of a deal. Stored chunks are named by it, so its form stays."""
        setups = []
        for setup in self.setups:
            table = [setup.game.players, setup.game.changed_rules, [*map(of_agent, setup.agents)]]
            setups.append([*table, 0, setup.probe.upper(), setup.branches])
            if setup.cards:
                setups[-1].append(fingerprint(setup.cards))
        return [seed, setups, self.contrasts, self.summer and self.summer.name]


def rows_by_side(game: Game, rows: Rows) -> Rows:
    """With sides in place of seats. Points then count in 1/`Sides.point`."""
    import numpy as np

    sides = game._sides
    if sides.count == game.players:
        return rows
    weights = np.array([sides.score_weights(side) for side in range(sides.count)])
    firsts = [seats[0] for seats in sides.seats]
    found = {"winners": rows["winners"][:, firsts], "scores": rows["scores"] @ weights.T}
    found["score_parts"] = weights @ rows["score_parts"]
    if "standings" in rows:
        found["standings"] = rows["standings"] @ weights.T
        found |= {name: weights.clip(max=1) @ rows[name] for name in _COUNTS_BY_SEAT}
    return rows | found
