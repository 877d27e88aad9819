"""Pergola's positions, to and from the form of cpp/games/pergola/position.cpp."""

import dataclasses
from collections.abc import Sequence
from typing import Any

from boardsim.games.pergola.agenda import STEPS
from boardsim.games.pergola.edition import (
    BONUSES,
    DRAGONFLIES,
    INSECTS,
    JARS,
    LANTERNS,
    PAD_CONDITIONS,
    SPACES,
)
from boardsim.games.pergola.notation import perch_names
from boardsim.games.pergola.planting import BEE_SPOTS, Flying, planting_fields
from boardsim.games.pergola.rules import PergolaRules
from boardsim.games.pergola.view import Garden
from boardsim.model.definition import Fields, Position

_NONE = 255
_GARDEN_KEYS = [field.name for field in dataclasses.fields(Garden)]
_FLYING = tuple(Flying.model_fields)


def _number(names: Sequence[Any], name: Any) -> int:
    return _NONE if name is None else names.index(name)


def _name(names: Sequence[Any], number: int) -> Any:
    return None if number == _NONE else names[number]


class PositionCodec:
    def __init__(self, rules: PergolaRules, players: int) -> None:
        edition = rules.edition
        self._players = players
        self._tools = edition.tool_names()
        self._deck = [tool for group in edition.tool_groups(players) for tool in group]
        self._leaves = range(1, len(edition.leaves) + 1)
        self._pads = [pad.name for pad in edition.pads()]
        self._places = edition.places()
        self._keys = [[(key, f"{key} {seat}") for key in _GARDEN_KEYS] for seat in range(players)]
        perches = perch_names(rules)
        self._perches = [[p for p in perches if p.startswith(insect)] for insect in INSECTS]

    def to_fields(self, position: Position) -> Fields:
        stacks, gardens = position["stacks"], position["gardens"]
        seen = {stack["top"] for stack in stacks}.union(*(garden["leaves"] for garden in gardens))
        hidden_tools = set(position["hidden_tools"])
        fields = {
            "round": [position["round"]],
            "player": [self._players - 1 if position["player"] is None else position["player"]],
            "agenda": [STEPS.index(step) for step in position["agenda"]],
            "row": [_number(self._tools, tool) for tool in position["row"]],
            "taken": [_number(range(SPACES), position["taken"])],
            "lifted": self._spot(position["lifted"]),
            "moved": self._spot(position["moved"]),
            "hidden_tools": [tool for tool in self._deck if self._tools[tool] in hidden_tools],
            "tops": [_number(self._leaves, stack["top"]) for stack in stacks],
            "hidden_per_stack": [stack["hidden"] for stack in stacks],
            "hidden_leaves": [leaf - 1 for leaf in self._leaves if leaf not in seen],
        }
        for seat, garden in enumerate(gardens):
            fields |= {f"{key} {seat}": v for key, v in self._garden_fields(garden).items()}
        return fields

    def from_fields(self, fields: Fields) -> Position:
        stacks = zip(fields["tops"], fields["hidden_per_stack"], strict=True)
        return {
            "round": fields["round"][0],
            "player": fields["player"][0] if fields["agenda"] else None,
            "agenda": [STEPS[step] for step in fields["agenda"]],
            "row": [_name(self._tools, tool) for tool in fields["row"]],
            "taken": _name(range(SPACES), fields["taken"][0]),
            "lifted": self._perch(fields["lifted"]),
            "moved": self._perch(fields["moved"]),
            "hidden_tools": [self._tools[tool] for tool in fields["hidden_tools"]],
            "stacks": [{"top": _name(self._leaves, top), "hidden": n} for top, n in stacks],
            "gardens": [self._garden(fields, seat) for seat in range(self._players)],
        }

    def _spot(self, perch: str | None) -> list[int]:
        if perch is None:
            return []
        insect = _number(INSECTS, perch.split()[0])
        return [insect, self._perches[insect].index(perch)]

    def _perch(self, spot: list[int]) -> str | None:
        return self._perches[spot[0]][spot[1]] if spot else None

    def _garden_fields(self, garden: dict[str, Any]) -> Fields:
        return planting_fields(garden) | {
            "buds": garden["buds"],
            "leaves": [leaf - 1 for leaf in garden["leaves"]],
            "lanterns": list(garden["lanterns"].values()),
            "used_lanterns": [garden["used_lanterns"]],
            "frog": [_number(self._pads, garden["frog"])],
            "dragonfly_pads": [PAD_CONDITIONS.index(pad) for pad in garden["dragonfly_pads"]],
            "drops": [self._places.index(place) for place in garden["drops"]],
        }

    def _garden(self, fields: Fields, seat: int) -> dict[str, Any]:
        own = {key: fields[name] for key, name in self._keys[seat]}
        lists = ("hollyhocks", "butterflies", "magnolias", "buds", "ladybugs", *BEE_SPOTS)
        return {
            **{key: own[key] for key in lists},
            "lavender_leaves": own["lavender_leaves"][0],
            "dragonflies": dict(zip(DRAGONFLIES, own["dragonflies"], strict=True)),
            "flying": dict(zip(_FLYING, own["flying"], strict=True)),
            "leaves": [leaf + 1 for leaf in own["leaves"]],
            "lanterns": dict(zip(LANTERNS, own["lanterns"], strict=True)),
            "used_lanterns": own["used_lanterns"][0],
            "jars": [JARS[jar] for jar in own["jars"]],
            "bonuses": [BONUSES[bonus] for bonus in own["bonuses"]],
            "frog": _name(self._pads, own["frog"][0]),
            "dragonfly_pads": [PAD_CONDITIONS[pad] for pad in own["dragonfly_pads"]],
            "drops": [self._places[place] for place in own["drops"]],
        }
