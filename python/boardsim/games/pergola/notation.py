"""Pergola's actions and draws, named and numbered as docs/spec/pergola-protocol.md fixes them."""

from collections.abc import Iterator

from boardsim.games.pergola.edition import (
    BEE_PERCHES,
    BONUSES,
    INSECTS,
    JARS,
    SPACE_ACTIONS,
    SPACES,
    STACKS,
)
from boardsim.games.pergola.rules import PergolaRules
from boardsim.model.notation import Notation, Odds
from boardsim.support.errors import InputError, require, unknown_name


def level_names(rules: PergolaRules) -> list[str]:
    """Every level that a plant can reach, as a turn gives two plants at most."""
    return [f"level {level}" for level in range(1, 2 * rules.turns + 1)]


def perch_names(rules: PergolaRules) -> list[str]:
    """Each insect with each of its perches, such as `bee large 2`, in order."""
    by_level = ["flying", *level_names(rules)]
    return [
        f"{insect} {perch}"
        for insect in INSECTS
        for perch in (BEE_PERCHES if insect == "bee" else by_level)
    ]


def action_names(rules: PergolaRules) -> list[str]:
    """The name of each action, by its number."""
    perches = perch_names(rules)
    return [
        *(f"take space {space}" for space in range(1, SPACES + 1)),
        "first item 1",
        "first item 2",
        *(f"magnolia {level}" for level in level_names(rules)),
        "gift flower",
        "gift dragonfly",
        *perches,
        "stop flutter",
        *(f"lift {perch}" for perch in perches),
        *(f"jar {jar}" for jar in JARS),
        "keep lantern",
        "use drop lantern",
        "use frog lantern",
        "use insect lantern",
        *(f"swap to {action}" for action in SPACE_ACTIONS),
        *(f"leaf stack {stack}" for stack in range(1, STACKS + 1)),
        *(f"choose {insect}" for insect in INSECTS),
        *(f"bonus {bonus}" for bonus in BONUSES),
        *(f"frog {pad.name}" for pad in rules.edition.pads()),
        *(f"drop {source} {target}" for source, target in rules.edition.streams()),
    ]


class PergolaNotation(Notation):
    chance_word = "draw"

    def __init__(self, rules: PergolaRules) -> None:
        leaves = [f"leaf {n + 1}" for n in range(len(rules.edition.leaves))]
        super().__init__(action_names(rules), rules.edition.tool_names() + leaves, rules.spelling)

    def write_chance(self, outcomes: list[int]) -> str:
        return f"draw {self.outcomes[outcomes[0]]}"

    def read_chance(self, event: str, odds: Odds) -> Iterator[int]:
        name = " ".join(event.lower().split()[1:])
        if name not in self.outcomes:
            raise InputError(unknown_name("tool or leaf", name, self.outcomes))
        outcome, due = self.outcomes.index(name), self.outcomes[min(odds())].split()[0]
        require(outcome in odds(), f"{name} cannot come now; a {due} not yet drawn is due")
        yield outcome
