"""Checks that an Azul position can exist, though not that play could have reached it."""

from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StrictStr

from boardsim.games.azul.layout import COLOR_LETTERS
from boardsim.games.azul.rules import COLORS, AzulRules
from boardsim.model.definition import Position
from boardsim.rules.schema import Ordered, Schema
from boardsim.rules.validation import validate
from boardsim.support.errors import InputError, naming, require

_SCORE_LIMIT = 2_000_000


def _sorted_tiles(letters: str) -> str:
    if not set(letters.upper()) <= set(COLOR_LETTERS):
        raise ValueError(f"should hold only the letters {COLOR_LETTERS}")
    return "".join(sorted(letters.upper(), key=COLOR_LETTERS.index))


def _wall_row(letters: str) -> str:
    if len(letters) != 5 or not set(letters.upper()) <= {*COLOR_LETTERS, "."}:
        raise ValueError(f"should be five of {COLOR_LETTERS} or '.'")
    return letters.upper()


Tiles = Annotated[StrictStr, AfterValidator(_sorted_tiles)]
WallRow = Annotated[StrictStr, AfterValidator(_wall_row)]
Count = Annotated[StrictInt, Field(ge=0, le=1000)]


class _Counts(Schema):
    blue: Count = 0
    yellow: Count = 0
    red: Count = 0
    black: Count = 0
    white: Count = 0


class _Board(Schema):
    lines: Annotated[list[Tiles], Ordered] = Field(min_length=5, max_length=5)
    wall: Annotated[list[WallRow], Ordered] = Field(min_length=5, max_length=5)
    floor: Tiles
    score: StrictInt = Field(ge=-_SCORE_LIMIT, le=_SCORE_LIMIT)
    floor_loss: StrictInt | None = Field(None, ge=0, le=_SCORE_LIMIT)

    def full_lines(self) -> list[int]:
        return [row for row, line in enumerate(self.lines) if len(line) == row + 1]

    def columns(self) -> list[str]:
        return ["".join(column) for column in zip(*self.wall, strict=True)]


class _Position(Schema):
    round: Count
    phase: Literal["deal", "take", "tile", "over"]
    player: Count | None
    starter: Count
    marker: Count | None
    cut_short: StrictBool | None = None
    factories: Annotated[list[Tiles], Ordered]
    center: Tiles
    bag: _Counts | None = None
    lid: _Counts = _Counts()
    boards: Annotated[list[_Board], Ordered]


def check_position(rules: AzulRules, players: int, data: dict[str, Any]) -> Position:
    written = validate(_Position, data, InputError)
    _check_table(rules, players, written)
    for seat, board in enumerate(written.boards):
        with naming(f"boards[{seat}]"):
            _check_board(rules, board)
    position = written.model_dump()
    position["bag"] = _bag(rules, written)
    has_tiles_to_deal = any(position["bag"].values()) or any(position["lid"].values())
    position["cut_short"] = _check_phase(rules, written, has_tiles_to_deal)
    for board in position["boards"]:
        if board["floor_loss"] is None:
            board["floor_loss"] = max(0, -board["score"])
    return position


def _check_table(rules: AzulRules, players: int, position: _Position) -> None:
    factories = rules.factory_count(players)
    require(len(position.boards) == players, f"there should be {players} boards")
    require(len(position.factories) == factories, f"there should be {factories} factories")
    require(1 <= position.round <= rules.max_rounds, f"round should be 1 to {rules.max_rounds}")
    for key in ("player", "starter", "marker"):
        require((getattr(position, key) or 0) < players, f"{key} should be below {players}")
    for number, tiles in enumerate(position.factories):
        size = rules.tiles_per_factory
        require(len(tiles) <= size, f"factories[{number}] holds more than {size} tiles")


def _check_board(rules: AzulRules, board: _Board) -> None:
    for row, (line, spaces) in enumerate(zip(board.lines, board.wall, strict=True)):
        require(len(line) <= row + 1, f"lines[{row}] has room for only {row + 1}")
        require(len(set(line)) <= 1, f"lines[{row}] holds more than one color")
        require(not line or line[0] not in spaces, f"lines[{row}] has a color of its wall row")
        printed = rules.printed[row]
        fits = all(_fits(tile, space) for tile, space in zip(spaces, printed, strict=True))
        require(fits, f"wall[{row}] does not match the printed row {printed}")
    for kind, runs in (("row", board.wall), ("column", board.columns())):
        for tiles in (run.replace(".", "") for run in runs):
            require(len(set(tiles)) == len(tiles), f"a wall {kind} holds a color twice")
    floor_spaces = len(rules.floor_penalties)
    require(len(board.floor) <= floor_spaces, f"the floor has only {floor_spaces} spaces")
    require(board.score >= 0 or not rules.clamp_score, "a score below 0 needs clamp_score=false")
    if board.floor_loss is not None:
        require(board.score + board.floor_loss >= 0, "floor_loss is too small for this score")


def _fits(tile: str, printed: str) -> bool:
    return tile == printed or "." in (tile, printed)


def _bag(rules: AzulRules, position: _Position) -> dict[str, int]:
    piles = [*position.factories, position.center]
    for board in position.boards:
        piles += [*board.lines, *board.wall, board.floor]
    in_sight = Counter("".join(piles))
    bag = {}
    for color, letter in zip(COLORS, COLOR_LETTERS, strict=True):
        outside = in_sight[letter] + getattr(position.lid, color)
        missing = max(0, rules.tiles_per_color - outside)
        bag[color] = missing if position.bag is None else getattr(position.bag, color)
        found = outside + bag[color]
        require(
            found == rules.tiles_per_color,
            f"there are {found} {color} tiles, not {rules.tiles_per_color}",
        )
    return bag


def _check_phase(rules: AzulRules, position: _Position, has_tiles_to_deal: bool) -> bool:
    """Return whether the game was cut short."""
    phase, boards = position.phase, position.boards
    has_rows = any(sum("." not in row for row in b.wall) >= rules.rows_to_end for b in boards)
    on_table = any(position.factories) or bool(position.center)
    require(on_table or phase != "take", "phase 'take' needs a tile on the table")
    require(not on_table or phase == "take", f"phase {phase!r} needs an empty table")
    require((position.player is None) == (phase == "over"), "player is null only in phase 'over'")
    require(not has_rows or phase in ("tile", "over"), "a wall has already ended the game")
    if phase in ("deal", "over"):
        untidy = any(board.floor or board.full_lines() for board in boards)
        require(not untidy, f"phase {phase!r} allows no full line and no tile on a floor")
        require(position.marker is None, f"nobody holds the marker in phase {phase!r}")
    if phase == "deal":
        require(has_tiles_to_deal, "no tile is left to deal")
        require(position.player == position.starter, "player should be the starter")
    if phase == "tile":
        require(rules.has_blanks, "phase 'tile' needs the gray wall, or another with a blank")
        _check_tiler(rules, position)
    cut_short = phase == "over" and not has_rows
    if cut_short:
        stuck = position.round == rules.max_rounds or not has_tiles_to_deal
        require(stuck, "nothing has ended this game")
    require(position.cut_short in (None, cut_short), f"cut_short should be {cut_short}")
    return cut_short


def _check_tiler(rules: AzulRules, position: _Position) -> None:
    holder = position.marker if rules.starter == "marker" else None
    first = position.starter if holder is None else holder
    seats = [*range(first, len(position.boards)), *range(first)]
    waiting = [seat for seat in seats if position.boards[seat].full_lines()]
    require(waiting[:1] == [position.player], "player does not own the next full line")
    board = position.boards[waiting[0]]
    row = board.full_lines()[0]
    color = board.lines[row][0]
    has_space = any(
        column[row] == "." and color not in column and _fits(color, printed)
        for column, printed in zip(board.columns(), rules.printed[row], strict=True)
    )
    require(has_space, "the next full line has no space on the wall")
