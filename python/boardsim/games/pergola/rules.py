"""The rules of Pergola that can be changed."""

import os
import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, StrictBool, StrictInt, field_validator

from boardsim.games.pergola.edition import (
    DEFAULT_EDITION,
    MAX_NAME_LENGTH,
    SHIPPED_EDITIONS,
    SPACE_ACTIONS,
    SPACES,
    SPELLING,
    Edition,
    SpaceAction,
    Spelled,
    load_edition,
    shipped_edition,
)
from boardsim.games.pergola.stand_in import draw_stand_in
from boardsim.rules.schema import Ordered, Points, Rules, Schema, count_or_auto
from boardsim.support.errors import RulesError, brief, unknown_name

MAX_TURNS = 30
MAX_LEVELS = 2 * MAX_TURNS
_FACES = {"tools", "leaves", "pond", "waterfall"}
_EDITED = ", edited"

ByLevel = Annotated[tuple[Points, ...], Field(min_length=1, max_length=MAX_LEVELS), Ordered]
ByWidth = Annotated[tuple[Points, ...], Field(min_length=3, max_length=3), Ordered]
PlantCount = Annotated[StrictInt, Field(ge=0, le=60)]
BeeCount = Annotated[StrictInt, Field(ge=1, le=120)]


Thing = Literal[
    "butterflies",
    "ladybugs",
    "bees",
    "insects",
    "sets",
    "dragonflies",
    "leaves",
    "leaf_colors",
    "lanterns",
    "jars",
    "hollyhocks",
    "magnolias",
    "clematis",
    "small_clematis",
    "large_clematis",
    "lavender_leaves",
    "lavender_flowers",
]
THINGS: tuple[Thing, ...] = get_args(Thing)
# P7
INSECTS_IN_BOX = {"butterfly": 30, "ladybug": 30, "bee": 40}


def _thing_named(value: object) -> object:
    name = SPELLING.name(value) if isinstance(value, str) else value
    # That is what the dragonfly pad calls them.
    return "lavender_leaves" if name == "lavender" else name


class Rate(Schema):
    """So many points for each complete group of so many things."""

    counts: Annotated[Thing, BeforeValidator(_thing_named)]
    """The things that it pays for."""

    points: Points = 1
    """Points for each group: 0 to 100."""

    per: StrictInt = Field(1, ge=1, le=100)
    """Things in a group: 1 to 100."""


class BeePoints(Schema):
    small_clematis: Points = 2
    """Points for a small clematis with its bee: 0 to 100."""

    large_clematis: Points = 4
    """Points for a large clematis with both bees: 0 to 100."""

    lavender_flower: Points = 8
    """Points for a lavender flower with all three bees: 0 to 100."""


class DragonflyPoints(Schema):
    small: Points = 1
    """Points for each small dragonfly: 0 to 100."""

    medium: Points = 3
    """Points for each medium dragonfly: 0 to 100."""

    large: Points = 5
    """Points for each large dragonfly: 0 to 100."""


class PadThresholds(Schema):
    magnolias: PlantCount = 4
    """Magnolias needed, single or double: 0 to 60."""

    clematis: PlantCount = 4
    """Clematis needed, of either size: 0 to 60."""

    hollyhocks: PlantCount = 4
    """Hollyhocks needed, of any color: 0 to 60."""

    lavender: PlantCount = 4
    """Lavender leaves needed: 0 to 60."""


class _Rates(Schema):
    def labels(self) -> dict[str, str]:
        """A rate keeps its name whatever it counts, so a reader is told both."""
        return {
            name: name if rate.counts == name else f"{rate.counts.replace('_', ' ')} (not {name})"
            for name, rate in self
        }


class Jars(_Rates):
    butterflies: Rate = Rate(counts="butterflies")
    ladybugs: Rate = Rate(counts="ladybugs")
    leaves: Rate = Rate(counts="leaves", per=2)
    lanterns: Rate = Rate(counts="lanterns")


class DropBonuses(_Rates):
    sets: Rate = Rate(counts="sets")
    dragonflies: Rate = Rate(counts="dragonflies")
    jars: Rate = Rate(counts="jars", points=2)


class PergolaRules(Rules):
    spelling = SPELLING
    alternatives = {"edition_seed": "edition"}
    hints = Rules.hints | dict.fromkeys(
        ("name", "stand_in"), "this is an edition; give it with --set edition=FILE"
    )

    # Records rely on these defaults, so they never change.

    edition: Edition = Field(default_factory=lambda: shipped_edition(DEFAULT_EDITION))
    """What is printed on the components: "stand-in-1", which is made up, a file's path or a table.
    In its place, edition_seed = N draws another stand-in, for N from 0 to 2^64 - 1."""

    turns: StrictInt = Field(15, ge=1, le=MAX_TURNS)
    """Turns of each player: 1 to 30. The game needs a tool for every turn, and three more."""

    action_order: Annotated[tuple[Annotated[SpaceAction, Spelled], ...], Ordered] = SPACE_ACTIONS
    """The action of each space, from the one where tools enter: flutter, bird, frog and drop in
    any order. A list without flutter gives the three spaces after it."""

    hollyhock_points: ByWidth = (1, 3, 6)
    """Points for a level of one, two and three hollyhocks: 0 to 100 each."""

    butterfly_points: ByLevel = (1, 2, 2, 3)
    """Points for a butterfly on level 1, 2 and so on: 1 to 60 entries, 0 to 100 each.
    The last holds for all higher levels."""

    magnolia_points: ByLevel = (1, 1, 1, 2, 3)
    """Points for a magnolia on level 1, 2 and so on: 1 to 60 entries, 0 to 100 each.
    The last holds for all higher levels."""

    ladybug_points: ByLevel = (1, 2, 3)
    """Points for each ladybug on a level that has 1, 2 and so on: 1 to 60 entries, 0 to 100 each.
    The last holds for all greater numbers."""

    clematis_pair_points: Points = 3
    """Points for each pair of a small and a large clematis: 0 to 100."""

    lavender_leaf_points: Points = 2
    """Points for each lavender leaf: 0 to 100."""

    lavender_leaves_per_gift: StrictInt = Field(2, ge=1, le=60)
    """Lavender leaves that earn a lavender flower or a small dragonfly: 1 to 60."""

    bee_points: BeePoints = BeePoints()
    """Points for a plant with a bee on every spot: 0 to 100 each."""

    dragonfly_points: DragonflyPoints = DragonflyPoints()
    """Points for a dragonfly of each size: 0 to 100 each."""

    leaf_color_points: Points = 1
    """Points for each color among a player's tree leaves: 0 to 100."""

    flutter_moves: StrictInt = Field(2, ge=0, le=2)
    """Insects that the flutter action may move: 0 to 2."""

    leaf_flutter_moves: StrictInt = Field(1, ge=0, le=2)
    """Insects that the flutter on a leaf may move: 0 to 2."""

    leaves_face_up: StrictBool = True
    """Whether the top leaf of each stack is visible."""

    frogs_block: StrictBool = False
    """Whether a frog keeps the others off its pad."""

    pad_thresholds: PadThresholds = PadThresholds()
    """Plants that a player needs to enter each dragonfly pad: 0 to 60 each."""

    clematis_pad: Annotated[Literal["any", "both_sizes"], Spelled] = "any"
    """Which clematis open their pad: "any", or "both_sizes" if both must be among them."""

    limited_supply: StrictBool = False
    """Whether the box's 30 butterflies, 30 ladybugs and 40 bees can run out."""

    large_dragonflies: StrictInt = Field(1, ge=0, le=4)
    """Large dragonflies on each dragonfly pad: 0 to 4."""

    medium_dragonflies: Annotated[int | Literal["auto"], count_or_auto(0, 4)] = "auto"
    """Medium dragonflies under them: 0 to 4, or "auto" for 2 with four players and else 1."""

    swap_on_own_tool: StrictBool = True
    """Whether a swap lantern can replace the action of the tool that gave it."""

    jar_thresholds: Annotated[tuple[BeeCount, ...], Field(max_length=4), Ordered] = (4, 7, 9)
    """Bees on clematis that fill a player's first jar, second jar and so on: up to four counts,
    1 to 120 each, none below the one before."""

    jar_check: Annotated[Literal["move", "turn"], Spelled] = "move"
    """When those bees are counted: "move", whenever one lands, or "turn", at the turn's end."""

    jars: Jars = Jars()
    """What each filled jar scores: `points`, 0 to 100, for every `per`, 1 to 100, of what it
    `counts`. That is butterflies, ladybugs, bees, insects, sets, dragonflies, leaves, leaf_colors,
    lanterns, jars, hollyhocks, magnolias, clematis, small_clematis, large_clematis,
    lavender_leaves or lavender_flowers."""

    drop_bonuses: DropBonuses = DropBonuses()
    """What each waterfall bonus scores, in the same form as a jar."""

    @field_validator("action_order")
    @classmethod
    def _complete_order(cls, order: tuple[SpaceAction, ...]) -> tuple[SpaceAction, ...]:
        if "flutter" not in order:
            order = ("flutter", *order)
        if sorted(order) != sorted(SPACE_ACTIONS):
            raise ValueError("should list flutter, bird, frog and drop once each")
        return order

    @field_validator("jar_thresholds")
    @classmethod
    def _check_jar_thresholds(cls, counts: tuple[int, ...]) -> tuple[int, ...]:
        if list(counts) != sorted(counts):
            raise ValueError("should have no count below the one before")
        return counts

    @classmethod
    def expand(cls, changes: dict[str, Any], folder: Path | None) -> dict[str, Any]:
        expanded = dict(changes)
        if "edition_seed" in expanded:
            seed = expanded.pop("edition_seed")
            expanded["edition"] = _drawn_edition(seed, expanded.get("edition", {}))
        elif "edition" in expanded and not isinstance(expanded["edition"], dict):
            expanded["edition"] = _find_edition(expanded["edition"], folder).model_dump(mode="json")
        return expanded

    @classmethod
    def amend(cls, data: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
        edition, table = data["edition"], changes.get("edition", {})
        if not isinstance(edition, dict) or not isinstance(table, dict):
            return data
        given = {*table, *(key.split(".")[1] for key in changes if key.startswith("edition."))}
        whole = {part for part in given if part in table or f"edition.{part}" in changes}
        if "stand_in" in given and edition["stand_in"] is False and not whole >= _FACES:
            raise RulesError(f"stand_in = false needs all of {', '.join(sorted(_FACES))} with it")
        is_edited = any(key.startswith("edition.") for key in changes) or (
            table and "name" not in table
        )
        if (
            is_edited
            and "name" not in given - set(table)
            and isinstance(name := edition["name"], str)
        ):
            edition["name"] = (
                f"{name.removesuffix(_EDITED)[: MAX_NAME_LENGTH - len(_EDITED)]}{_EDITED}"
            )
        return data

    def to_data(self) -> dict[str, Any]:
        data = super().to_data()
        name = self.edition.name
        if name in SHIPPED_EDITIONS and self.edition == shipped_edition(name):
            data["edition"] = name
        return data

    def changed(self) -> dict[str, Any]:
        # Stored runs and weights are known by this form, which had no `counts` at first.
        changed = super().changed()
        for table in ("jars", "drop_bonuses"):
            for name, rate in changed.get(table, {}).items():
                if rate["counts"] == name:
                    del rate["counts"]
        return changed

    def for_record(self) -> dict[str, Any]:
        return {"edition": self.to_data()["edition"]} | self.changed()

    def notes(self, players: int) -> list[str]:
        notes = []
        if self.edition.stand_in:
            notes.append(
                "The edition is a stand-in: the printed faces of its tools, leaves, pond and "
                "waterfall are made up."
            )
        colors = Counter(leaf.color for leaf in self.edition.leaves)
        if lone := [
            color for color, count in colors.items() if count == 1 and max(colors.values()) > 3
        ]:
            notes.append(f"Only one leaf has the color {lone[0]!r}. Is it a slip of the keys?")
        if players == 1:
            notes.append("Solo play is a house rule, and not the solo game in the box.")
        return notes

    def check_players(self, players: int) -> None:
        super().check_players(players)
        count = sum(len(group) for group in self.edition.tool_groups(players))
        needed = self.turns * players + SPACES - 1
        if count < needed:
            kinds = ", ".join(self.edition.tool_types.for_players(players))
            who = "1 player" if players == 1 else f"{players} players"
            raise RulesError(
                f"the edition {self.edition.name!r} has {count} tools for {who} ({kinds}), "
                f"but turns = {self.turns} needs {needed}"
            )

    def medium_dragonfly_count(self, players: int) -> int:
        if self.medium_dragonflies == "auto":
            return 2 if players == 4 else 1
        return self.medium_dragonflies


def _shipped_name(source: object) -> str | None:
    spelled = SPELLING.name(source) if isinstance(source, str) else None
    return next((name for name in SHIPPED_EDITIONS if SPELLING.name(name) == spelled), None)


def _find_edition(source: object, folder: Path | None) -> Edition:
    if isinstance(source, Edition):
        return source
    if name := _shipped_name(source):
        return shipped_edition(name)
    if not isinstance(source, str | os.PathLike) or source == "":
        raise RulesError(
            f"edition should be a shipped name, a file's path or a table, not {brief(source)}"
        )
    if isinstance(source, str) and re.fullmatch(r"stand_?in_?\d*", SPELLING.name(source)):
        raise RulesError(unknown_name("edition", source, SHIPPED_EDITIONS))
    if folder is None:
        raise RulesError(
            f"edition should be {' or '.join(SHIPPED_EDITIONS)} or a table, as no file can be "
            f"read from here, not {brief(source)}"
        )
    return load_edition(folder / source)


def _drawn_edition(seed: object, changes: object) -> dict[str, Any]:
    """The stand-in of `seed` as plain data, with `changes` from a partial `edition` table."""
    if type(seed) is not int or not 0 <= seed < 2**64:
        raise RulesError(f"edition_seed should be an integer from 0 to 2^64 - 1, not {brief(seed)}")
    # A printed rule file names the default, and adding a seed to it should be enough.
    if _shipped_name(changes) == DEFAULT_EDITION:
        changes = {}
    if not isinstance(changes, dict) or changes.keys() >= Edition.model_fields.keys():
        raise RulesError("edition and edition_seed each give a whole edition; set only one")
    table = draw_stand_in(seed).model_dump(mode="json")
    for key, value in changes.items():
        both_tables = isinstance(table.get(key), dict) and isinstance(value, dict)
        table[key] = table[key] | value if both_tables else value
    return table
