"""The tools and leaves that no player has yet. Numbers such as P2 cite docs/spec/pergola.md."""

import copy
from typing import Any, Self

from boardsim.games.pergola.edition import SPACES, STACKS, Edition
from boardsim.model.stream import Stream


def shuffled(things: list[int], chance: Stream) -> list[int]:
    """In an order that depends on which things there are, and not on their present order."""
    things = sorted(things)
    for index in range(len(things) - 1):
        other = index + chance.below(len(things) - index)
        things[index], things[other] = things[other], things[index]
    return things


def _bring_to_front(things: list[int], chosen: int, front: int) -> None:
    index = things.index(chosen)
    things[front], things[index] = things[index], things[front]


class Supply:
    """The row, the hidden tools and the leaf stacks. All are numbered from 0."""

    def __init__(self, edition: Edition, players: int) -> None:
        self.tool_names = edition.tool_names()
        self.tool_groups = edition.tool_groups(players)  # P2
        self.row: list[int | None] = [None] * SPACES  # P3
        self.hidden_tools = [tool for group in self.tool_groups for tool in group]
        self.tops: list[int | None] = [None] * STACKS
        # P18: the stacks lie end to end in this list, each with its next leaf first.
        self.hidden_leaves = list(range(len(edition.leaves)))
        self.hidden_counts = [len(self.hidden_leaves[stack::STACKS]) for stack in range(STACKS)]

    # Positions

    def set_position(self, position: dict[str, Any]) -> None:
        """Go from a new game's supply to that of a position. It then needs a shuffle."""
        number = self.tool_names.index
        self.row = [None if name is None else number(name) for name in position["row"]]
        self.hidden_tools = [number(name) for name in position["hidden_tools"]]
        stacks = position["stacks"]
        self.tops = [None if stack["top"] is None else stack["top"] - 1 for stack in stacks]
        self.hidden_counts = [stack["hidden"] for stack in stacks]
        held = [leaf - 1 for garden in position["gardens"] for leaf in garden["leaves"]]
        self.hidden_leaves = [
            leaf for leaf in self.hidden_leaves if leaf not in held and leaf not in self.tops
        ]

    def row_position(self) -> list[str | None]:
        return [None if tool is None else self.tool_names[tool] for tool in self.row]

    def hidden_tools_position(self) -> list[str]:
        return [self.tool_names[tool] for tool in sorted(self.hidden_tools)]

    def stacks_position(self) -> list[dict[str, int | None]]:
        return [
            {"top": None if top is None else top + 1, "hidden": hidden}
            for top, hidden in zip(self.tops, self.hidden_counts, strict=True)
        ]

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.row = self.row.copy()
        twin.hidden_tools = self.hidden_tools.copy()
        twin.tops = self.tops.copy()
        twin.hidden_leaves = self.hidden_leaves.copy()
        twin.hidden_counts = self.hidden_counts.copy()
        return twin

    def shuffle(self, chance: Stream) -> None:
        """P2, P18: each type of tool on its own, and then all the leaves together."""
        tools = []
        for group in self.tool_groups:
            tools += shuffled([tool for tool in self.hidden_tools if tool in group], chance)
        self.hidden_tools = tools
        self.hidden_leaves = shuffled(self.hidden_leaves, chance)

    # Tools

    def possible_tools(self) -> list[int]:
        """P2: the hidden tools of the type that comes next."""
        group = next(group for group in self.tool_groups if self.hidden_tools[0] in group)
        return [tool for tool in group if tool in self.hidden_tools]

    def draw_tool(self, tool: int) -> None:
        """P5: the tools below the gap move up, and this one enters at space 0."""
        _bring_to_front(self.hidden_tools, tool, 0)
        self.row.remove(None)
        self.row.insert(0, self.hidden_tools.pop(0))

    # Leaves

    def has_leaves(self, stack: int) -> bool:
        return self.tops[stack] is not None or self.hidden_counts[stack] > 0

    def next_leaf(self, stack: int) -> int:
        return self.hidden_leaves[self._start_of(stack)]

    def turn_up(self, stack: int, leaf: int) -> None:
        start = self._start_of(stack)
        _bring_to_front(self.hidden_leaves, leaf, start)
        self.tops[stack] = self.hidden_leaves.pop(start)
        self.hidden_counts[stack] -= 1

    def take_leaf(self, stack: int) -> int:
        leaf = self.tops[stack]
        assert leaf is not None
        self.tops[stack] = None
        return leaf

    def _start_of(self, stack: int) -> int:
        return sum(self.hidden_counts[:stack])
