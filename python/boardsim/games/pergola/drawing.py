"""Pergola positions as text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from boardsim.games.pergola.edition import Edition, Leaf
from boardsim.games.pergola.planting import BEE_SPOTS, Planting
from boardsim.games.pergola.rules import INSECTS_IN_BOX, PergolaRules
from boardsim.model.definition import Position

STAND_IN = "The edition is a stand-in, with made-up faces."
HIGHLIGHTS = {
    r"blue hollyhock|B(?![a-z])": "bright_blue",
    r"yellow hollyhock|Y(?![a-z])": "bright_yellow",
    r"red hollyhock|R(?![a-z])": "bright_red",
    r"butterfl(y|ies)": "magenta",
    r"ladybugs?": "red",
    r"\bbees?\b": "yellow",
    r"(single |double |small |large )?(magnolias?|clematis)|lavender( leaf)?": "green",
    r"\w+ lantern": "cyan",
    r"\(\*\)|@\d": "bold reverse",
    r"\A.*|Seat \d": "bold",
}
_TASKS = {
    "tool": "takes a tool",
    "order": "chooses which item comes first",
    "gift": "chooses a lavender flower or a dragonfly",
    "jar": "chooses a honey jar",
    "swap": "may use a swap lantern",
    "settle": "puts the lifted insect down",
    "bird": "takes a leaf",
    "frog": "moves the frog",
    "drop": "moves a drop",
    "any": "chooses an insect",
    "bonus": "chooses an end bonus",
    "flutter": "may move an insect",
    "repeat": "may use a {} lantern",
    "double": "may use an insect lantern for another {}",
    "gain": "places a {}",
    "draw": "waits for a tool to be drawn",
    "turn": "waits for a leaf to be turned up",
}


def describe(rules: PergolaRules, position: Position) -> str:
    edition = rules.edition
    lines = [title(rules, position)]
    if edition.stand_in:
        lines.append(STAND_IN)
    lines += ["", *_row(rules, position), ""]
    for number, stack in enumerate(position["stacks"], start=1):
        top = "" if stack["top"] is None else f"{leaf_face(edition.leaves[stack['top'] - 1])}, on "
        lines.append(f"Leaf stack {number}  {top}{stack['hidden']} hidden")
    lines += ["", *_pond(edition, position["gardens"])]
    for seat, garden in enumerate(position["gardens"]):
        lines += ["", f"Seat {seat + 1}", *(f"  {line}" for line in _garden(edition, garden))]
    legend = "(*) is a spot with an insect, and ( ) a free one."
    return "\n".join([*lines, "", legend, *remarks(rules, position)])


def remarks(rules: PergolaRules, position: Position) -> list[str]:
    """The variants that a player must know of."""
    told = [
        f"The {kind} called {name} pays {rate.points} per {rate.per} of a garden's "
        f"{rate.counts.replace('_', ' ')}."
        for kind, rates in (("jar", rules.jars), ("bonus", rules.drop_bonuses))
        for name, rate in rates
        if rate.counts != name
    ]
    if rules.clematis_pad == "both_sizes":
        told.append("The clematis pad needs both a small and a large clematis.")
    if rules.limited_supply:
        left = Counter(INSECTS_IN_BOX)
        for garden in position["gardens"]:
            planting = Planting(**{key: garden[key] for key in Planting.model_fields})
            left.subtract(planting.insect_counts())
        told.append(f"Left in the box: {', '.join(f'{kind} {n}' for kind, n in left.items())}.")
    return told


def title(rules: PergolaRules, position: Position) -> str:
    return f"Pergola, round {position['round']} of {rules.turns}: {task(position)}"


def row_items(edition: Edition, position: Position) -> list[list[str]]:
    faces = dict(zip(edition.tool_names(), edition.all_tools(), strict=True))
    return [list(faces[tool]) if tool else [] for tool in position["row"]]


def task(position: Position) -> str:
    if not position["agenda"]:
        return "the game is over"
    step, _, subject = position["agenda"][0].partition(" ")
    text = f"seat {position['player'] + 1} {_TASKS[step].format(subject.replace('_', ' '))}"
    return f"{text} ({position['lifted']})" if position["lifted"] else text


def leaf_face(leaf: Leaf) -> str:
    return f"{leaf.color} with a {leaf.insect}{' and a flutter' if leaf.flutter else ''}"


def _row(rules: PergolaRules, position: Position) -> Iterator[str]:
    tools = row_items(rules.edition, position)
    for space, (action, tool) in enumerate(zip(rules.action_order, tools, strict=True)):
        items = " + ".join(tool).replace("_", " ") or "empty"
        taken = "  (taken)" if position["taken"] == space else ""
        yield f"Space {space + 1}  {action:<8} {items}{taken}"


def _pond(edition: Edition, gardens: list[dict[str, Any]]) -> Iterator[str]:
    rows = [[""] * len(cells) for cells in edition.pond]
    for pad in edition.pads():
        frogs = "".join(f"@{seat + 1}" for seat, g in enumerate(gardens) if g["frog"] == pad.name)
        rows[pad.row][pad.column] = f"{pad.name} {pad.kind} {frogs}".rstrip()
    width = 2 + max(len(cell) for cells in rows for cell in cells)
    for number, cells in enumerate(rows):
        label = "" if number else "Pond"
        yield f"{label:<6}{''.join((cell or '~').ljust(width) for cell in cells)}".rstrip()


def _spots(filled: int, spots: int) -> str:
    return "(*)" * filled + "( )" * (spots - filled)


def _listed(parts: Iterable[str]) -> str:
    return ", ".join(parts) or "none"


def _counted(counts: dict[str, int]) -> str:
    return _listed(f"{name} {count}" for name, count in counts.items() if count)


def _garden(edition: Edition, garden: dict[str, Any]) -> Iterator[str]:
    yield from _levels(garden)
    for plant, spots in BEE_SPOTS.items():
        plants = " ".join(f"[{_spots(bees, spots)}]" for bees in garden[plant])
        yield f"{plant.replace('_', ' '):<18}{plants or 'none'}"
    ahead = {
        place: [to for at, to in edition.streams() if at == place] for place in garden["drops"]
    }
    insects = {stone.name: f" {stone.insect}" for stone in edition.waterfall.stones}
    drops = (
        f"{place} -> {' / '.join(to + insects.get(to, '') for to in ahead[place])}"
        if ahead[place]
        else place
        for place in garden["drops"]
    )
    rest = holdings(edition, garden) | {"drops": "; ".join(drops)}
    yield from (f"{name:<18}{text}" for name, text in rest.items())


def holdings(edition: Edition, garden: dict[str, Any]) -> dict[str, str]:
    """What is counted and not drawn."""
    return {
        "lavender leaves": str(garden["lavender_leaves"]),
        "flying": _counted(garden["flying"]),
        "dragonflies": _counted(garden["dragonflies"]),
        "leaves": _counted(Counter(edition.leaves[leaf - 1].color for leaf in garden["leaves"])),
        "lanterns": _counted(garden["lanterns"] | {"used": garden["used_lanterns"]}),
        "jars": _listed(garden["jars"]),
        "bonuses": _listed(garden["bonuses"]),
    }


def _levels(garden: dict[str, Any]) -> Iterator[str]:
    """The hollyhocks and the magnolia tree side by side, from the top."""
    yield f"{'':<9}{'hollyhocks':<18}magnolias"
    for level in range(max(len(garden["butterflies"]), len(garden["magnolias"])), 0, -1):
        colors = [
            "BYR"[n] if height >= level else " " for n, height in enumerate(garden["hollyhocks"])
        ]
        flowers = tree = ""
        if level <= len(garden["butterflies"]):
            spots = _spots(garden["butterflies"][level - 1], 3 - colors.count(" "))
            flowers = f"{''.join(colors)} {spots}"
        if level <= len(garden["magnolias"]):
            tree = _spots(garden["ladybugs"][level - 1], garden["magnolias"][level - 1])
            buds = garden["buds"][level - 1]
            tree += f"  {buds} free bud{'s' if buds > 1 else ''}" if buds else ""
        yield f"level {level:<3}{flowers:<18}{tree}".rstrip()
