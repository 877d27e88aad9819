"""Pergola positions as pictures."""

import textwrap
from collections import defaultdict
from typing import Any

from boardsim.games.pergola import artwork
from boardsim.games.pergola.drawing import STAND_IN, holdings, remarks, row_items, title
from boardsim.games.pergola.edition import BOTTOM, HOLLYHOCK_COLORS, INSECTS, TOP, Edition
from boardsim.games.pergola.planting import BEE_SPOTS
from boardsim.games.pergola.rules import PergolaRules
from boardsim.model.definition import Position
from boardsim.report.canvas import EDGE, FAINT, MARGIN, WIDTH, Canvas

_STEP = 22
_LINE = 15
_GARDEN_WIDTH = 342
_WATER = "#5aa9dd"
Garden = dict[str, Any]


def draw(rules: PergolaRules, position: Position) -> Canvas:
    canvas, edition, gardens = Canvas(title(rules, position)), rules.edition, position["gardens"]
    _row(canvas, rules, position)
    top = canvas.height
    bottoms = (
        _stacks(canvas, edition, position, top),
        _pond(canvas, edition, gardens, top),
        _waterfall(canvas, edition, gardens, top),
    )
    canvas.height = max(bottoms) + MARGIN
    for first in range(0, len(gardens), 2):
        pair = list(enumerate(gardens))[first : first + 2]
        # The panels lie under the gardens, so those are first drawn aside, for their heights.
        height = max(_garden(Canvas(""), edition, garden, 0, 0) for _, garden in pair) + 36
        for seat, garden in pair:
            x = MARGIN + seat % 2 * (_GARDEN_WIDTH + MARGIN)
            canvas.panel(x, canvas.height, _GARDEN_WIDTH, height, position["player"] == seat)
            canvas.text(x + MARGIN, canvas.height + 18, f"Seat {seat + 1}", size=14, bold=True)
            _garden(canvas, edition, garden, x + MARGIN, canvas.height + 32)
        canvas.height += height + MARGIN
    _legend(canvas, edition)
    canvas.footnotes(remarks(rules, position))
    return canvas


def _row(canvas: Canvas, rules: PergolaRules, position: Position) -> None:
    width, y = (WIDTH - 5 * MARGIN) / 4, canvas.height
    for space, items in enumerate(row_items(rules.edition, position)):
        x = MARGIN + space * (width + MARGIN)
        canvas.panel(x, y, width, 72, position["taken"] == space)
        canvas.text(x + 8, y + 14, f"space {space + 1}: {rules.action_order[space]}", bold=True)
        for place, name in enumerate(items):
            artwork.item(canvas, x + 18, y + 35 + place * _STEP, name)
            canvas.text(x + 34, y + 35 + place * _STEP, name.replace("_", " "))
    canvas.height += 72 + 18


def _stacks(canvas: Canvas, edition: Edition, position: Position, top: float) -> float:
    for number, stack in enumerate(position["stacks"]):
        y = top + number * 46
        canvas.text(MARGIN, y, f"leaf stack {number + 1}, {stack['hidden']} hidden", color=FAINT)
        if stack["top"] is not None:
            leaf = edition.leaves[stack["top"] - 1]
            artwork.insect(canvas, MARGIN + 8, y + 19, leaf.insect)
            canvas.text(
                MARGIN + 22, y + 19, leaf.color[:12] + (" + flutter" if leaf.flutter else "")
            )
    return top + 3 * 46 - 10


def _pond(canvas: Canvas, edition: Edition, gardens: list[Garden], top: float) -> float:
    left, across, down = 176, min(72, 300 / len(edition.pond[0])), 44
    canvas.text(left, top, "pond", color=FAINT)
    for pad in edition.pads():
        x, y = left + (pad.column + 0.5) * across, top + 32 + pad.row * down
        canvas.oval(x, y, across / 2 - 2, 20, "#dcf0d8", "#7fb878")
        canvas.text(x, y - 10, pad.name, 9, FAINT, "middle")
        if pad.kind in INSECTS:
            artwork.insect(canvas, x, y + 4, pad.kind)
        else:
            canvas.text(x, y + 3, pad.kind[: int(across / 5.5)], 10, anchor="middle")
        frogs = [seat for seat, garden in enumerate(gardens) if garden["frog"] == pad.name]
        for place, seat in enumerate(frogs):
            artwork.token(canvas, x - across / 2 + 12 + 13 * place, y + 16, seat)
    return top + 12 + len(edition.pond) * down


def _waterfall(canvas: Canvas, edition: Edition, gardens: list[Garden], top: float) -> float:
    left, width, down = 486, WIDTH - MARGIN - 486, 34
    by_tier = defaultdict(list)
    for stone in edition.waterfall.stones:
        by_tier[stone.tier].append(stone.name)
    tiers = [[TOP], *(by_tier[tier] for tier in sorted(by_tier)), [BOTTOM]]
    places = {
        name: (left + width * (place + 0.5) / len(tier), top + 6 + level * down)
        for level, tier in enumerate(tiers)
        for place, name in enumerate(tier)
    }
    canvas.text(left, top, "waterfall", color=FAINT)
    for source, target in edition.streams():
        canvas.path([places[source], places[target]], edge=_WATER, width=2)
    insects = {stone.name: stone.insect for stone in edition.waterfall.stones}
    for name, (x, y) in places.items():
        canvas.box(x - 22, y - 9, 44, 18, "#eef1f4", EDGE)
        canvas.text(
            x - 9 * (name in insects), y, name[: 3 if name in insects else 6], 10, anchor="middle"
        )
        if name in insects:
            artwork.insect(canvas, x + 11, y, insects[name])
        drops = [
            seat for seat, garden in enumerate(gardens) for at in garden["drops"] if at == name
        ]
        for place, seat in enumerate(drops):
            beside = (x - 18 + 13 * place, y + 13) if name in insects else (x + 31 + 11 * place, y)
            artwork.token(canvas, *beside, seat)
    return top + (len(tiers) - 1) * down + 16


def _garden(canvas: Canvas, edition: Edition, garden: Garden, x: float, top: float) -> float:
    """Returns where it ends."""
    y = top + max(len(garden["butterflies"]), len(garden["magnolias"])) * _STEP
    _hollyhocks(canvas, garden, x, y)
    _tree(canvas, garden, x + 112, y)
    canvas.text(x, y + 8, "hollyhocks", 10, FAINT)
    canvas.text(x + 112, y + 8, "magnolias, and their free buds", 10, FAINT)
    y = _bee_plants(canvas, garden, x, y + 20) + 10
    for name, text in holdings(edition, garden).items():
        canvas.text(x, y, name, 11, FAINT)
        for line in textwrap.wrap(text, 36):
            canvas.text(x + 96, y, line, 11)
            y += _LINE
    return y


def _hollyhocks(canvas: Canvas, garden: Garden, x: float, ground: float) -> None:
    for level, butterflies in enumerate(garden["butterflies"]):
        y = ground - (level + 0.5) * _STEP
        columns = [n for n, height in enumerate(garden["hollyhocks"]) if height > level]
        for place, column in enumerate(columns):
            left, piece = x + column * 35, f"{HOLLYHOCK_COLORS[column]}_hollyhock"
            canvas.box(left, y - 10, 32, 20, artwork.fill_of(piece))
            canvas.text(left + 3, y, piece[0].upper(), 10, bold=True)
            artwork.spot(canvas, left + 22, y, "butterfly", place < butterflies)


def _tree(canvas: Canvas, garden: Garden, x: float, ground: float) -> None:
    levels = zip(garden["magnolias"], garden["ladybugs"], garden["buds"], strict=True)
    for level, (magnolias, ladybugs, buds) in enumerate(levels):
        y, step = ground - (level + 0.5) * _STEP, min(_STEP, 170 / magnolias)
        for place in range(magnolias):
            canvas.box(x + place * step, y - 10, 20, 20, artwork.fill_of("single_magnolia"))
            artwork.spot(canvas, x + place * step + 10, y, "ladybug", place < ladybugs)
        if buds:
            canvas.text(x + magnolias * step + 6, y, f"+{buds}", 11, FAINT)


def _bee_plants(canvas: Canvas, garden: Garden, x: float, y: float) -> float:
    left = x
    for plant, spots in BEE_SPOTS.items():
        for bees in garden[plant]:
            width = 14 + 18 * spots
            if left + width > x + _GARDEN_WIDTH - 2 * MARGIN:
                left, y = x, y + _STEP + 2
            canvas.box(left, y, width, 20, artwork.fill_of(plant))
            canvas.text(left + 3, y + 10, "cCF"[spots - 1], 10, bold=True)
            for place in range(spots):
                artwork.spot(canvas, left + 21 + 18 * place, y + 10, "bee", place < bees)
            left += width + 4
    return y + (_STEP + 2) * (left > x)


def _legend(canvas: Canvas, edition: Edition) -> None:
    y = canvas.height + 4
    for place, name in enumerate(INSECTS):
        artwork.insect(canvas, MARGIN + 8 + 80 * place, y, name)
        canvas.text(MARGIN + 20 + 80 * place, y, name, 11, FAINT)
    canvas.text(
        230, y, "c, C: clematis. F: lavender flower. A number is a seat's frog or drop.", 11, FAINT
    )
    canvas.text(MARGIN, y + 18, STAND_IN * edition.stand_in, 11, FAINT)
    canvas.height += 36
