"""A garden from a real table."""

from collections import Counter
from typing import Any

from boardsim.games.pergola.planting import Count, Planting, check_box, planting_fields
from boardsim.games.pergola.rules import PergolaRules
from boardsim.model.definition import Fields
from boardsim.rules.validation import validate
from boardsim.support.errors import InputError, require

_CLEMATIS = {"small_clematis", "large_clematis"}
_KEYS_OF_CONDITION = {
    "magnolias": {"magnolias"},
    "clematis": _CLEMATIS,
    "hollyhocks": {"hollyhocks"},
    "lavender": {"lavender_leaves"},
}


class _GardenFile(Planting):
    leaves: Count = 0
    leaf_colors: Count = 0
    lanterns: Count = 0


def read_garden(rules: PergolaRules, data: dict[str, Any]) -> tuple[Fields, list[str]]:
    garden = validate(_GardenFile, data, InputError)
    garden.check_supply(rules, rules.turns, garden.lanterns, 0)
    check_box(rules, [garden])
    _check_leaves(rules, garden)
    _check_actions(rules, garden)
    notes = []
    for complaint, earned_by in _unearned(rules, garden):
        # A file that leaves those keys out is taken for part of a garden.
        require(not earned_by & garden.model_fields_set, complaint)
        notes.append(f"This is not a whole garden: {complaint}.")
    notes += [f"Something seems to be missing: {each}." for each in _unclaimed(rules, garden)]
    fields = planting_fields(garden.complete()) | {
        "leaves": list(range(garden.leaves)),
        "leaf_colors": [garden.leaf_colors],
        "lanterns": [0] * 4,
        "used_lanterns": [garden.lanterns],
    }
    return {f"{name} 0": values for name, values in fields.items()}, notes


def _check_actions(rules: PergolaRules, garden: _GardenFile) -> None:
    """A turn gives two items and an action, and a lantern is an item that gives one more thing."""
    turns, from_pond = rules.turns, garden.dragonflies.medium + garden.dragonflies.large
    things = sum(garden.plant_counts().values()) + garden.insects() + from_pond
    require(things <= 3 * turns, f"there are more plants and insects than {turns} turns give")
    actions = garden.leaves + from_pond + len(garden.bonuses)
    require(
        actions <= turns + garden.lanterns,
        f"the leaves, dragonflies and bonuses take more actions than {turns} turns give",
    )
    require(
        rules.large_dragonflies > 0 or not garden.dragonflies.large,
        "the pond has no large dragonfly",
    )


def _check_leaves(rules: PergolaRules, garden: _GardenFile) -> None:
    per_color = sorted(Counter(leaf.color for leaf in rules.edition.leaves).values(), reverse=True)
    leaves, colors = garden.leaves, garden.leaf_colors
    require(leaves <= sum(per_color), f"leaves: the edition has only {sum(per_color)}")
    require(leaves <= rules.turns, f"leaves: {rules.turns} turns give at most {rules.turns}")
    require(colors <= len(per_color), f"leaf_colors: the edition has only {len(per_color)}")
    most = sum(per_color[:colors])
    require(not colors or leaves <= most, f"leaves: {colors} of the colors hold at most {most}")
    require(colors <= leaves, f"leaf_colors: {leaves} leaves cannot have {colors} colors")


def _unearned(rules: PergolaRules, garden: _GardenFile) -> list[tuple[str, set[str]]]:
    """What the garden has without cause, each with the keys that would have earned it."""
    found = []
    due = garden.gifts_earned(rules)
    if garden.gifts() > due:
        complaint = (
            f"there are {garden.gifts()} lavender flowers and small dragonflies, "
            f"but the lavender leaves give {due}"
        )
        found.append((complaint, {"lavender_leaves"}))
    if len(garden.jars) > garden.jars_possible(rules):
        needed = rules.jar_thresholds[len(garden.jars) - 1]
        found.append((f"jar {len(garden.jars)} needs {needed} bees on clematis", _CLEMATIS))
    if garden.leaves and not garden.leaf_colors:
        found.append(("the leaves have no color", {"leaf_colors"}))
    return found + _unearned_dragonflies(rules, garden)


def _unearned_dragonflies(rules: PergolaRules, garden: _GardenFile) -> list[tuple[str, set[str]]]:
    from_pond = garden.dragonflies.medium + garden.dragonflies.large
    pads = [pad.kind for pad in rules.edition.pads() if pad.kind in _KEYS_OF_CONDITION]
    complaint = f"there are {from_pond} medium and large dragonflies, but the"
    require(from_pond <= len(pads), f"{complaint} pond gives a player {len(pads)}")
    closed = [pad for pad in garden.closed_pads(rules) if pad in pads]
    if from_pond <= len(pads) - len(closed):
        return []
    known = [pad for pad in closed if _KEYS_OF_CONDITION[pad] & garden.model_fields_set]
    is_certain = from_pond > len(pads) - len(known)
    keys = set(garden.model_fields_set) if is_certain else set()
    return [(f"{complaint} plants open {len(pads) - len(closed)} pads", keys)]


def _unclaimed(rules: PergolaRules, garden: _GardenFile) -> list[str]:
    """What the rules gave, and the player or the typist may have forgotten."""
    found = []
    due = garden.gifts_earned(rules)
    if garden.gifts() < due:
        found.append(f"the lavender leaves give {due} flowers or small dragonflies")
    bees, earned = garden.bees_on_clematis(), garden.jars_earned(rules)
    if len(garden.jars) < earned:
        found.append(f"{bees} bees on clematis fill {earned} of the jars")
    return found
