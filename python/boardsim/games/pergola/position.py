"""Checks that a Pergola position can exist, though not that play could have reached it."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import Annotated, Any

from pydantic import Field, StrictStr

from boardsim.games.pergola.agenda import check_agenda, insects_due, items_due
from boardsim.games.pergola.edition import BOTTOM, PAD_CONDITIONS, SPACES, STACKS, TOP
from boardsim.games.pergola.notation import perch_names
from boardsim.games.pergola.planting import DROPS, Count, Counts, Planting, check_box, padded
from boardsim.games.pergola.rules import PergolaRules
from boardsim.model.definition import Position
from boardsim.rules.schema import Ordered, Schema
from boardsim.rules.validation import validate
from boardsim.support.errors import InputError, naming, require, unknown_name

Names = Annotated[list[StrictStr], Field(max_length=200), Ordered]


class _Lanterns(Schema):
    drop: Count = 0
    frog: Count = 0
    insect: Count = 0
    swap: Count = 0


class _Garden(Planting):
    buds: Counts = []
    leaves: Counts = []
    lanterns: _Lanterns = _Lanterns()
    used_lanterns: Count = 0
    frog: StrictStr | None = None
    dragonfly_pads: Names = []
    drops: Names = [TOP, TOP]


class _Stack(Schema):
    top: Count | None
    hidden: Count


class _Position(Schema):
    round: Count
    player: Count | None
    agenda: Names = ["tool"]
    row: Annotated[list[StrictStr | None], Field(min_length=SPACES, max_length=SPACES), Ordered]
    taken: Count | None = None
    lifted: StrictStr | None = None
    moved: StrictStr | None = None
    hidden_tools: Names | None = None
    stacks: Annotated[list[_Stack], Field(min_length=STACKS, max_length=STACKS), Ordered]
    gardens: Annotated[list[_Garden], Ordered]


def check_position(rules: PergolaRules, players: int, data: dict[str, Any]) -> Position:
    written = validate(_Position, data, InputError)
    _check_turn(rules, players, written)
    _check_leaves(rules, written)
    player = players - 1 if written.player is None else written.player
    position = written.model_dump()
    position["hidden_tools"] = _hidden_tools(rules, players, written, player)
    for seat, garden in enumerate(written.gardens):
        has_begun = seat < player or (seat == player and written.agenda != ["tool"])
        agenda = written.agenda if seat == player else []
        with naming(f"gardens[{seat}]"):
            _check_garden(rules, garden, written.round - 1 + has_begun, agenda)
            position["gardens"][seat] = _complete(rules, garden, agenda)
    _check_pond(rules, players, written.gardens)
    check_box(rules, written.gardens)
    return position


def _known(kind: str, names: Sequence[str | None], known: Sequence[str]) -> None:
    for name in names:
        if name is not None and name not in known:
            raise InputError(unknown_name(kind, name, known))


def _check_turn(rules: PergolaRules, players: int, position: _Position) -> None:
    agenda = position.agenda
    check_agenda(agenda)
    require(len(position.gardens) == players, f"there should be {players} gardens")
    require(1 <= position.round <= rules.turns, f"round should be 1 to {rules.turns}")
    require((position.player or 0) < players, f"player should be below {players}")
    require((position.player is None) == (not agenda), "player is null only with an empty agenda")
    require(bool(agenda) or position.round == rules.turns, "the game ends only in its last round")
    require(
        position.row.count(None) == (not agenda), "the row has one gap at the end, and only then"
    )
    if agenda in ([], ["tool"]):
        require(position.taken is None, "taken should be null between turns")
    else:
        require(position.taken in range(SPACES), f"taken should be a space, below {SPACES}")
    _known("perch", [position.lifted, position.moved], perch_names(rules))
    require((position.lifted is None) != (agenda[:1] == ["settle"]), "lifted goes with 'settle'")
    in_flutter = len(agenda) > 1 and agenda[-2].startswith("flutter")
    require(position.moved is None or in_flutter, "moved should be null outside a flutter")
    if position.moved is not None and position.player is not None:
        is_there = _holds(position.gardens[position.player], position.moved)
        require(is_there, f"no insect has been moved to {position.moved!r}")


def _holds(garden: _Garden, perch: str) -> bool:
    if perch.endswith("flying"):
        return False
    insect, plant, number = perch.split()
    if insect == "bee":
        plants = (
            garden.lavender_flowers if plant == "flower" else getattr(garden, f"{plant}_clematis")
        )
        return int(number) in plants
    levels = garden.butterflies if insect == "butterfly" else garden.ladybugs
    return padded(levels, int(number))[-1] > 0


def _hidden_tools(rules: PergolaRules, players: int, position: _Position, player: int) -> list[str]:
    names = rules.edition.tool_names()
    deck = [names[tool] for group in rules.edition.tool_groups(players) for tool in group]
    count = len(deck) - SPACES - (position.round - 1) * players - player
    hidden = position.hidden_tools
    if hidden is None:
        unseen = [tool for tool in deck if tool not in position.row]
        hidden = unseen[len(unseen) - count :]
    tools = [tool for tool in (*position.row, *hidden) if tool is not None]
    _known("tool in play", tools, deck)
    require(len(set(tools)) == len(tools), "a tool is in two places")
    require(len(hidden) == count, f"{count} tools should be hidden in this turn")
    return sorted(hidden, key=names.index)


def _check_leaves(rules: PergolaRules, position: _Position) -> None:
    total = len(rules.edition.leaves)
    seen = [leaf for garden in position.gardens for leaf in garden.leaves]
    seen += [stack.top for stack in position.stacks if stack.top is not None]
    require(all(1 <= leaf <= total for leaf in seen), f"leaves count from 1 to {total}")
    require(len(set(seen)) == len(seen), "a leaf is in two places")
    found = len(seen) + sum(stack.hidden for stack in position.stacks)
    require(found == total, f"there are {found} leaves, not {total}")
    for stack in position.stacks:
        if rules.leaves_face_up:
            require(stack.top is not None or not stack.hidden, "a stack's top should be face up")
        else:
            require(stack.top is None, "no stack's top should be face up")


def _check_garden(rules: PergolaRules, garden: _Garden, turns: int, agenda: list[str]) -> None:
    unused = sum(garden.lanterns.model_dump().values())
    items = unused + garden.used_lanterns + items_due(agenda)
    garden.check_supply(rules, turns, items, unused + insects_due(agenda))
    tree = zip_longest(garden.magnolias, garden.magnolias[1:], garden.buds, fillvalue=0)
    for level, (width, above, free) in enumerate(tree, start=1):
        require(
            width <= above + free <= 2 * width,
            f"buds: level {level} should have {max(0, width - above)} to {2 * width - above} free",
        )
    gifts = garden.gifts_earned(rules) - agenda.count("gift")
    require(garden.gifts() == gifts, f"lavender flowers and small dragonflies should be {gifts}")
    from_pond = garden.dragonflies.medium + garden.dragonflies.large
    require(
        from_pond == len(set(garden.dragonfly_pads)) == len(garden.dragonfly_pads),
        "each medium or large dragonfly needs its own entry in dragonfly_pads",
    )
    for pad in garden.closed_pads(rules):
        require(pad not in garden.dragonfly_pads, f"the {pad} pad needs more plants")
    possible, earned = garden.jars_possible(rules), garden.jars_earned(rules)
    require(len(garden.jars) <= possible, "the clematis and bees cannot have filled these jars")
    is_counted = agenda in ([], ["tool"]) or (rules.jar_check == "move" and "jar" not in agenda)
    require(not is_counted or len(garden.jars) >= earned, f"the bees have filled {earned} jars")


def _complete(rules: PergolaRules, garden: _Garden, agenda: list[str]) -> dict[str, Any]:
    places, pads = rules.edition.places(), rules.edition.pads()
    _known("place", garden.drops, places)
    _known("pad", [garden.frog], [pad.name for pad in pads])
    _known(
        "dragonfly pad", garden.dragonfly_pads, [p.kind for p in pads if p.kind in PAD_CONDITIONS]
    )
    require(len(garden.drops) == DROPS, f"there should be {DROPS} drops")
    shares_stone = garden.drops[0] == garden.drops[1] and garden.drops[0] not in (TOP, BOTTOM)
    require(not shares_stone, "the drops share a stone")
    bonuses = garden.drops.count(BOTTOM) - agenda.count("bonus")
    require(len(garden.bonuses) == bonuses, "each drop at the bottom should have one bonus")
    complete = garden.complete()
    return complete | {
        "buds": padded(garden.buds, len(complete["magnolias"])),
        "leaves": sorted(garden.leaves),
        "dragonfly_pads": [pad for pad in PAD_CONDITIONS if pad in garden.dragonfly_pads],
        "drops": sorted(garden.drops, key=places.index),
    }


def _check_pond(rules: PergolaRules, players: int, gardens: list[_Garden]) -> None:
    stock = rules.large_dragonflies + rules.medium_dragonfly_count(players)
    for pad, taken in Counter(pad for each in gardens for pad in each.dragonfly_pads).items():
        require(taken <= stock, f"the {pad} pad has only {stock} dragonflies")
    takers = Counter(pad for each in gardens for pad in each.dragonfly_pads).values()
    large = sum(min(count, rules.large_dragonflies) for count in takers)
    found = sum(garden.dragonflies.large for garden in gardens)
    require(found == large, f"the pads have given {large} large dragonflies, not {found}")
    frogs = [garden.frog for garden in gardens if garden.frog]
    require(not rules.frogs_block or len(set(frogs)) == len(frogs), "two frogs share a pad")
