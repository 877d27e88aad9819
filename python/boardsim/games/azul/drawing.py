"""Azul positions as text."""

from typing import Any

from boardsim.games.azul.layout import COLOR_LETTERS, place_of
from boardsim.games.azul.rules import AzulRules
from boardsim.model.definition import Position

_STYLES = (
    "bright_white on blue",
    "black on bright_yellow",
    "bright_white on red",
    "bright_white on black",
    "black on bright_white",
)
# A tile is a capital that no small letter follows.
HIGHLIGHTS = {
    f"{letter}(?![a-z])": style for letter, style in zip(COLOR_LETTERS, _STYLES, strict=True)
} | {r"\A.*|Seat \d, (score -?\d+|-?\d+ before bonuses)": "bold", r"\b[byrkw]\b": "dim"}
_BOARD_WIDTH = 32
_TASKS = {"deal": "starts", "take": "takes tiles", "tile": "places a tile"}
_STARTERS = {
    "rotate": "The start passes to the next seat each round, whoever takes the marker.",
    "lowest_score": "The lowest score starts the next round, whoever takes the marker.",
}
_TIES = {"none": "Equal scores share the win.", "later_seat": "The later seat wins a tie."}


def describe(rules: AzulRules, position: Position) -> str:
    factories = (f"f{n} {tiles or '-'}" for n, tiles in enumerate(position["factories"], start=1))
    marker = " and the marker" if position["marker"] is None else ""
    lines = [
        title(position),
        f"Factories  {'  '.join(factories)}",
        f"Center     {position['center'] or 'no tiles'}{marker}",
        f"Bag        {_counts(position['bag'])}",
        f"Lid        {_counts(position['lid'])}",
    ]
    boards = [
        [
            f"Seat {seat + 1}, {track_text(position, board)}",
            *_board(rules, board, position["marker"] == seat),
        ]
        for seat, board in enumerate(position["boards"])
    ]
    for first in range(0, len(boards), 2):
        lines.append("")
        for cells in zip(*boards[first : first + 2], strict=True):
            lines.append("".join(cell.ljust(_BOARD_WIDTH) for cell in cells).rstrip())
    legend = [
        *(["Tiles score twice on a space with a star."] if rules.doubled_spaces else []),
        *(f"{each.points} points for {', '.join(each.spaces)}." for each in rules.shape_bonuses),
        *remarks(rules),
    ]
    return "\n".join(lines + (["", *legend] if legend else []))


def title(position: Position) -> str:
    return f"Azul, round {position['round']}: {_moment(position)}"


def track_text(position: Position, board: dict[str, Any]) -> str:
    """A finished game has final scores too, and the track must not pass for those."""
    is_over = position["phase"] == "over"
    return f"{board['score']} before bonuses" if is_over else f"score {board['score']}"


def _moment(position: Position) -> str:
    if position["phase"] == "over":
        return "cut short" if position["cut_short"] else "the game is over"
    return f"seat {position['player'] + 1} {_TASKS[position['phase']]}"


def _counts(tiles: dict[str, int]) -> str:
    return "  ".join(f"{a} {n}" for a, n in zip(COLOR_LETTERS, tiles.values(), strict=True))


def remarks(rules: AzulRules) -> list[str]:
    """The variants that a player must know of, apart from what the wall shows."""
    return [told for told in (_STARTERS.get(rules.starter), _TIES.get(rules.tie_break)) if told]


def _board(rules: AzulRules, board: dict[str, Any], has_marker: bool) -> list[str]:
    rows = []
    doubled = set(map(place_of, rules.doubled_spaces))
    for row, (line, spaces) in enumerate(zip(board["lines"], board["wall"], strict=True)):
        pattern = " ".join(line.rjust(row + 1, "_"))
        wall = "".join(
            (printed.lower() if tile == "." else tile) + ("*" if (row, column) in doubled else " ")
            for column, (tile, printed) in enumerate(zip(spaces, rules.printed[row], strict=True))
        )
        rows.append(f"l{row + 1} {pattern:>9} | {wall}")
    floor = board["floor"] + ("+marker" if has_marker else "")
    return [*rows, f"floor {floor or '-'}"]
