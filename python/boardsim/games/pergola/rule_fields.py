"""Pergola's rules in the form of cpp/games/pergola/rules.cpp."""

from boardsim.games.pergola.edition import (
    INSECTS,
    ITEMS,
    PAD_CONDITIONS,
    SPACE_ACTIONS,
    TOOL_TYPES,
    Edition,
)
from boardsim.games.pergola.rules import INSECTS_IN_BOX, THINGS, PergolaRules
from boardsim.model.definition import Fields


def from_rules(rules: PergolaRules, players: int) -> Fields:
    values = rules.model_dump(mode="json", exclude={"edition"})
    for name, key in (("jar", "jars"), ("bonus", "drop_bonuses")):
        rates = values.pop(key).values()
        values[f"{name}_counts"] = [THINGS.index(rate["counts"]) for rate in rates]
        values[f"{name}_points"] = [rate["points"] for rate in rates]
        values[f"{name}_per"] = [rate["per"] for rate in rates]
    values["jars_on_every_move"] = values.pop("jar_check") == "move"
    values["needs_both_clematis"] = values.pop("clematis_pad") == "both_sizes"
    values["insects_in_box"] = INSECTS_IN_BOX
    values["action_order"] = [SPACE_ACTIONS.index(action) for action in rules.action_order]
    values["medium_dragonflies"] = rules.medium_dragonfly_count(players)
    values["players"] = players

    fields = _from_edition(rules.edition, players)
    for name, value in values.items():
        # A schema's tables list their keys in the order that the core expects.
        listed = list(value.values()) if isinstance(value, dict) else value
        fields[name] = listed if isinstance(listed, list) else [int(listed)]
    return fields


def _from_edition(edition: Edition, players: int) -> Fields:
    colors = list(dict.fromkeys(leaf.color for leaf in edition.leaves))
    pads, places, streams = edition.pads(), edition.places(), edition.streams()
    pad_kinds: list[str] = [*INSECTS, *PAD_CONDITIONS]
    return {
        "tool_items": [ITEMS.index(item) for tool in edition.all_tools() for item in tool],
        "tool_types": [n for n, kind in enumerate(TOOL_TYPES) for _ in edition.tools.of_type(kind)],
        "deck": [tool for group in edition.tool_groups(players) for tool in group],
        "leaf_colors": [colors.index(leaf.color) for leaf in edition.leaves],
        "leaf_insects": [INSECTS.index(leaf.insect) for leaf in edition.leaves],
        "leaf_flutters": [int(leaf.flutter) for leaf in edition.leaves],
        "pad_kinds": [pad_kinds.index(pad.kind) for pad in pads],
        "pad_rows": [pad.row for pad in pads],
        "pad_columns": [pad.column for pad in pads],
        "stone_insects": [INSECTS.index(stone.insect) for stone in edition.waterfall.stones],
        "stream_sources": [places.index(source) for source, _ in streams],
        "stream_targets": [places.index(target) for _, target in streams],
    }
