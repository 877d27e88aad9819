"""Azul positions as pictures. Every tile carries its letter."""

from itertools import product
from typing import Any

from boardsim.games.azul.drawing import remarks, title, track_text
from boardsim.games.azul.layout import BLANK, place_of
from boardsim.games.azul.rules import AzulRules
from boardsim.model.definition import Position
from boardsim.report.canvas import EDGE, FAINT, INK, MARGIN, PANEL, WIDTH, Canvas

_MARKER = "1"
_FILLS = {
    "B": "#0072b2",
    "Y": "#f0d442",
    "R": "#c8401e",
    "K": "#22262b",
    "W": "#fff",
    _MARKER: "#bfe3c8",
}
_STEP = 26
_FACTORY = 96
_BOARD_WIDTH = 342
_BOARD_HEIGHT = 222


def draw(rules: AzulRules, position: Position) -> Canvas:
    canvas = Canvas(title(position))
    _factories(canvas, position["factories"])
    _center(canvas, position)
    for seat, board in enumerate(position["boards"]):
        x = MARGIN + seat % 2 * (_BOARD_WIDTH + MARGIN)
        y = canvas.height + seat // 2 * (_BOARD_HEIGHT + MARGIN)
        canvas.panel(x, y, _BOARD_WIDTH, _BOARD_HEIGHT, position["player"] == seat)
        canvas.text(x + MARGIN, y + 18, f"Seat {seat + 1}", size=14, bold=True)
        canvas.text(
            x + _BOARD_WIDTH - MARGIN, y + 18, track_text(position, board), 14, anchor="end"
        )
        _board(canvas, rules, board, x + MARGIN, y + 36)
        _floor(canvas, rules, board["floor"], position["marker"] == seat, x + MARGIN, y + 176)
    canvas.height += (len(position["boards"]) + 1) // 2 * (_BOARD_HEIGHT + MARGIN)
    _legend(canvas, rules)
    return canvas


def _tile(canvas: Canvas, x: float, y: float, letter: str) -> None:
    canvas.box(x, y, _STEP - 3, _STEP - 3, _FILLS[letter], INK)
    ink = "#fff" if letter in "BRK" else INK
    canvas.text(x + 11.5, y + 11.5, letter, 13, ink, "middle", bold=True)


def _space(canvas: Canvas, x: float, y: float, printed: str = "") -> None:
    canvas.box(
        x,
        y,
        _STEP - 3,
        _STEP - 3,
        _FILLS[printed] if printed else "#fff",
        fill_opacity=0.15 if printed else 1,
    )
    if printed:
        canvas.text(x + 11.5, y + 11.5, printed.lower(), 11, FAINT, "middle")


def _factories(canvas: Canvas, factories: list[str]) -> None:
    per_row = WIDTH // _FACTORY
    for number, tiles in enumerate(factories):
        x = MARGIN + number % per_row * (_FACTORY + 3) + _FACTORY / 2
        y = canvas.height + number // per_row * (_FACTORY + 18) + _FACTORY / 2
        canvas.oval(x, y, 46, 46, PANEL, EDGE)
        canvas.text(x, y + 55, f"f{number + 1}", color=FAINT, anchor="middle")
        across = 2 if len(tiles) <= 4 else 3
        for place, letter in enumerate(tiles):
            left = x + (place % across - across / 2) * _STEP + 1.5
            _tile(canvas, left, y + (place // across - 1) * _STEP + 1.5, letter)
    canvas.height += -(-len(factories) // per_row) * (_FACTORY + 18) + 6


def _center(canvas: Canvas, position: Position) -> None:
    marker = _MARKER if position["marker"] is None else ""
    tiles, per_row = marker + position["center"], 24
    canvas.text(MARGIN, canvas.height + 12, "center", color=FAINT)
    for place, letter in enumerate(tiles):
        _tile(
            canvas, 64 + place % per_row * _STEP, canvas.height + place // per_row * _STEP, letter
        )
    canvas.height += max(1, -(-len(tiles) // per_row)) * _STEP + 14
    for x, pile in ((MARGIN, "bag"), (_BOARD_WIDTH + 2 * MARGIN, "lid")):
        counts = ", ".join(f"{count} {color}" for color, count in position[pile].items())
        canvas.text(x, canvas.height, f"{pile}: {counts}", color=FAINT)
    canvas.height += 18


def _board(canvas: Canvas, rules: AzulRules, board: dict[str, Any], x: float, y: float) -> None:
    for row, (line, spaces) in enumerate(zip(board["lines"], board["wall"], strict=True)):
        top = y + row * _STEP
        canvas.text(x, top + 12, f"l{row + 1}", color=FAINT)
        for place in range(row + 1):
            left = x + 24 + (4 - place) * _STEP
            _tile(canvas, left, top, line[0]) if place < len(line) else _space(canvas, left, top)
        for column, letter in enumerate(spaces):
            left = x + 50 + (5 + column) * _STEP
            if letter == BLANK:
                _space(canvas, left, top, rules.printed[row][column].strip(BLANK))
            else:
                _tile(canvas, left, top, letter)
    for row, column in map(place_of, rules.doubled_spaces):
        _doubled(canvas, x + 50 + (5 + column) * _STEP + 20, y + row * _STEP + 3)


def _doubled(canvas: Canvas, x: float, y: float) -> None:
    canvas.oval(x, y, 5.5, 5.5, INK)
    canvas.text(x, y, "2", 9, "#fff", "middle", bold=True)


def _legend(canvas: Canvas, rules: AzulRules) -> None:
    cell, width, per_row = 9, 86, 8
    for number, shape in enumerate(rules.shape_bonuses):
        x, y = MARGIN + number % per_row * width, canvas.height + number // per_row * 72
        filled = set(map(place_of, shape.spaces))
        for row, column in product(range(5), repeat=2):
            fill = INK if (row, column) in filled else "#fff"
            canvas.box(x + column * cell, y + row * cell, cell - 1, cell - 1, fill)
        canvas.text(x, y + 55, f"{shape.points} points", 11, FAINT)
    canvas.height += -(-len(rules.shape_bonuses) // per_row) * 72
    if rules.doubled_spaces:
        _doubled(canvas, MARGIN + 6, canvas.height + 6)
        canvas.text(MARGIN + 18, canvas.height + 6, "A tile here scores twice.", 11, FAINT)
        canvas.height += 18
    canvas.footnotes(remarks(rules))


def _floor(
    canvas: Canvas, rules: AzulRules, floor: str, has_marker: bool, x: float, y: float
) -> None:
    spaces = len(rules.floor_penalties)
    # A marker that costs nothing lies beside the floor.
    is_on_floor = has_marker and rules.marker_penalty and len(floor) < spaces
    tiles = _MARKER * is_on_floor + floor
    for place, penalty in enumerate(rules.floor_penalties):
        left = x + place * _STEP
        _tile(canvas, left, y, tiles[place]) if place < len(tiles) else _space(canvas, left, y)
        canvas.text(left + 11.5, y + 32, f"-{penalty}", 10, FAINT, "middle")
    if has_marker and not is_on_floor:
        _tile(canvas, x + 70, y - 170, _MARKER)
