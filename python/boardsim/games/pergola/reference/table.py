"""A game of Pergola as it stands, and the choices that it offers.

Numbers such as P14 cite docs/spec/pergola.md; the rest is fixed by docs/spec/pergola-protocol.md.
"""

import copy
from typing import Self

from boardsim.games.pergola.edition import (
    BONUSES,
    BOTTOM,
    INSECTS,
    JARS,
    SPACE_ACTIONS,
    SPACES,
    STACKS,
)
from boardsim.games.pergola.reference.garden import Garden, Perch
from boardsim.games.pergola.reference.supply import Supply
from boardsim.games.pergola.rules import INSECTS_IN_BOX, PergolaRules

PROCEED = "proceed"
"""The only option of a step that is never a choice."""


class Table:
    """The components and the turn. Each step of the agenda gets its options from here."""

    def __init__(self, rules: PergolaRules, players: int) -> None:
        self.rules = rules
        self.players = players
        self.tools = rules.edition.all_tools()
        self.pads = {pad.name: pad for pad in rules.edition.pads()}
        self.streams = rules.edition.streams()
        self.supply = Supply(rules.edition, players)
        self.gardens = [Garden() for _ in range(players)]
        self.round = 1
        self.player = 0
        self.taken: int | None = None
        self.lifted: Perch | None = None
        self.moved: Perch | None = None

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.supply = self.supply.copy()
        twin.gardens = [garden.copy() for garden in self.gardens]
        return twin

    @property
    def garden(self) -> Garden:
        """That of the player whose turn it is."""
        return self.gardens[self.player]

    def taken_items(self) -> tuple[str, str]:
        assert self.taken is not None
        tool = self.supply.row[self.taken]
        assert tool is not None
        return self.tools[tool]

    def taken_action(self) -> str:
        """P3."""
        assert self.taken is not None
        return self.rules.action_order[self.taken]

    def dragonfly_due(self, condition: str) -> str | None:
        """P22: those who have a dragonfly from this pad tell how far its pile has gone down."""
        pile = ["large"] * self.rules.large_dragonflies
        pile += ["medium"] * self.rules.medium_dragonfly_count(self.players)
        gone = sum(condition in garden.dragonfly_pads for garden in self.gardens)
        return (
            pile[gone] if condition not in self.garden.dragonfly_pads and gone < len(pile) else None
        )

    def has_run_out(self, insect: str) -> bool:
        """P33: no insect ever leaves a garden, so the gardens tell what the box has left."""
        if not self.rules.limited_supply:
            return False
        return sum(garden.count_of(insect) for garden in self.gardens) >= INSECTS_IN_BOX[insect]

    def options(self, kind: str, subject: str) -> list[str]:
        """The names of the actions that a step other than chance allows."""
        if kind == "tool":
            return [f"take space {space + 1}" for space in range(SPACES)]  # P4
        if kind == "order":
            return self._orders()
        if kind == "gain":
            return self._placements(subject)
        if kind == "gift":
            return ["gift flower", "gift dragonfly"]  # P14
        if kind == "double":
            return self._lantern_uses("insect")
        if kind == "repeat":
            return self._lantern_uses(subject)
        if kind == "swap":
            return ["keep lantern", *self._swaps()]
        if kind == "jar":
            return self._jars()
        if kind == "flutter":
            return ["stop flutter", *(self._lifts() if int(subject) > 0 else [])]
        if kind == "settle":
            assert self.lifted is not None
            return [str(perch) for perch in self.garden.destinations(self.lifted)]
        if kind == "bird":
            return [f"leaf stack {n + 1}" for n in range(STACKS) if self.supply.has_leaves(n)]
        if kind == "frog":
            return [f"frog {pad}" for pad in self.pads if self._can_jump_to(pad)]
        if kind == "drop":
            return self._drops()
        if kind == "any insect":
            return [f"choose {insect}" for insect in INSECTS if not self.has_run_out(insect)]
        if kind == "bonus":
            return [f"bonus {name}" for name in BONUSES if name not in self.garden.bonuses]  # P24
        return [PROCEED]

    def _orders(self) -> list[str]:
        """P4: an insect may need the other item, and a magnolia may need the other's bud."""
        first, second = self.taken_items()
        has_insect = first in INSECTS or second in INSECTS
        two_magnolias = first.endswith("magnolia") and second.endswith("magnolia")
        if first != second and (has_insect or two_magnolias):
            return ["first item 1", "first item 2"]
        return ["first item 1"]

    def _placements(self, item: str) -> list[str]:
        if item in INSECTS:  # P6
            if self.has_run_out(item):
                return []
            return [str(perch) for perch in [Perch(item), *self.garden.free_perches(item)]]
        if item.endswith("magnolia"):
            return [f"magnolia level {level}" for level in self.garden.magnolia_levels()]
        return [PROCEED]

    def _lantern_uses(self, kind: str) -> list[str]:
        """P26."""
        if self.garden.lanterns[kind] > 0:
            return ["keep lantern", f"use {kind} lantern"]
        return ["keep lantern"]

    def _swaps(self) -> list[str]:
        """P26, P27."""
        usable = self.garden.lanterns["swap"]
        if not self.rules.swap_on_own_tool:
            usable -= self.taken_items().count("swap_lantern")
        if usable <= 0:
            return []
        return [f"swap to {action}" for action in SPACE_ACTIONS if action != self.taken_action()]

    def _jars(self) -> list[str]:
        """P28."""
        bees = self.garden.bees_on_clematis()
        earned = sum(bees >= threshold for threshold in self.rules.jar_thresholds)
        if earned <= len(self.garden.jars):
            return []
        return [f"jar {jar}" for jar in JARS if jar not in self.garden.jars]

    def _lifts(self) -> list[str]:
        """P17: the insect just moved stays, but another on its perch is free to go."""
        return [
            f"lift {perch}"
            for insect in INSECTS
            for perch, count in self.garden.insects_by_perch(insect).items()
            if (perch != self.moved or count > 1) and self.garden.destinations(perch)
        ]

    def _can_jump_to(self, name: str) -> bool:
        pad, frog = self.pads[name], self.garden.frog
        if frog is not None and not pad.touches(self.pads[frog]):  # P20
            return False
        if self.rules.frogs_block and any(garden.frog == name for garden in self.gardens):
            return False
        if pad.kind in INSECTS:
            return True
        needs_both_sizes = pad.kind == "clematis" and self.rules.clematis_pad == "both_sizes"
        if needs_both_sizes and not self.garden.has_both_clematis_sizes():  # P32
            return False
        needed: int = getattr(self.rules.pad_thresholds, pad.kind)
        return self.garden.plant_counts()[pad.kind] >= needed  # P21

    def _drops(self) -> list[str]:
        """P23, P25: the bottom has room for both drops."""
        drops = self.garden.drops
        return [
            f"drop {source} {target}"
            for source, target in self.streams
            if source in drops and (target == BOTTOM or target not in drops)
        ]
