"""What `greedy` makes of an Azul move. It is the twin of cpp/games/azul/heuristic.cpp."""

from boardsim.games.azul.layout import BLANK, COLOR_LETTERS, place_of
from boardsim.games.azul.reference.board import EMPTY, SIZE, Board
from boardsim.games.azul.reference.engine import DESTINATIONS, FLOOR, AzulReference
from boardsim.games.azul.rules import AzulRules

# In sixteenths of a bonus, by the tiles that its row, column or color has already.
ROW_SHARE = (0, 0, 0, 4, 5)
COLUMN_SHARE = (0, 1, 1, 2, 5)
COLOR_SHARE = (0, 0, 1, 3, 15)
# Runs already draw tiles into columns about as much as the standard bonus deserves. What a bonus
# has above that counts more.
STANDARD_COLUMN_BONUS = 7
RICH_COLUMN_SHARE = (0, 0, 1, 3, 8)
# In sixteenths of a point: for the room left in a started line, a tile in a line, and the marker.
HOLE = (0, 10, 22, 34, 34)
TILE = 21
MARKER = 24
# Likewise, for a printed space that a tile on a blank bars for good.
SPOILED = 48
MOST_POINTS = 10
# A shape's points are split among the spaces that it lacks, less these for going after each other.
DETOUR = 2
MOST_FOR_SHAPES = 16 * 100


class AzulHeuristic:
    def __init__(self, rules: AzulRules) -> None:
        self.rules = rules
        self.marker = MARKER if rules.starter == "marker" else 0
        self.doubled = set(map(place_of, rules.doubled_spaces))
        self.shapes = [([*map(place_of, each.spaces)], each.points) for each in rules.shape_bonuses]
        self.span = (
            16 * (sum(rules.floor_penalties) + MOST_POINTS)
            + rules.row_bonus * ROW_SHARE[-1]
            + self._column_share(SIZE - 1)
            + rules.color_bonus * COLOR_SHARE[-1]
            + 2 * HOLE[-1]
            + SIZE * TILE
            + MARKER
        )

    def rate(self, game: AzulReference) -> dict[int, int]:
        board = game.boards[game.player]
        values = {}
        for action in game.legal_actions():
            if game.phase == "tile":
                row, column = divmod((action - game.first_placement()), SIZE)
                values[action] = self._worth(board, row, column, board.lines[row][0])
            else:
                choice, destination = divmod(action, DESTINATIONS)
                color, source = divmod(choice, len(game.factories) + 1)
                values[action] = self._take(game, color, source, destination)
        return values

    def _scaled(self, sixteenths: int) -> int:
        """Every term is rounded to a scale on which any move's value fits in a byte."""
        return sixteenths * 254 // self.span

    def _column_share(self, tiles: int) -> int:
        above = max(0, self.rules.column_bonus - STANDARD_COLUMN_BONUS)
        return self.rules.column_bonus * COLUMN_SHARE[tiles] + above * RICH_COLUMN_SHARE[tiles]

    def _floor(self, filled: int) -> int:
        return self._scaled(16 * sum(self.rules.floor_penalties[:filled]))

    def _take(self, game: AzulReference, color: int, source: int, destination: int) -> int:
        board = game.boards[game.player]
        count = [*game.factories, game.center][source].count(color)
        takes_marker = source == len(game.factories) and game.marker is None
        fits = 0 if destination == FLOOR else min(count, board.room(destination))
        before = game.items_on_floor(game.player)
        after = before + count - fits + (takes_marker and self.rules.marker_penalty)
        value = self._floor(before) - self._floor(after) + takes_marker * self._scaled(self.marker)
        return value + (self._fill(board, destination, color, fits) if fits else 0)

    def _fill(self, board: Board, row: int, color: int, fits: int) -> int:
        """A quarter of the tile's worth counts when the line is started, and the rest when full."""
        columns = board.spaces_for(row, color, self.rules.printed)
        worth = max((self._worth(board, row, column, color) for column in columns), default=0)
        left = board.room(row) - fits
        value = self._scaled(TILE * fits) - self._scaled(HOLE[left])
        value += self._scaled(HOLE[board.room(row)]) if board.lines[row] else worth // 4
        if left == 0:
            value += worth - worth // 4
        if not columns:
            value -= self._scaled(TILE * SIZE) + self._floor(row + 1)
        return value

    def _worth(self, board: Board, row: int, column: int, color: int) -> int:
        in_row = SIZE - board.wall[row].count(EMPTY)
        in_column = SIZE - board.column(column).count(EMPTY)
        in_color = sum(color in spaces for spaces in board.wall)
        for_shapes = 0
        for spaces, points in self.shapes:
            missing = [(r, c) for r, c in spaces if board.wall[r][c] == EMPTY]
            if (row, column) in missing:
                for_shapes += 16 * max(0, points - DETOUR * (len(missing) - 1)) // len(missing)
        worth = (
            self._scaled(16 * board.points_at(row, column)) * (1 + ((row, column) in self.doubled))
            + self._scaled(min(for_shapes, MOST_FOR_SHAPES))
            + self._scaled(self.rules.row_bonus * ROW_SHARE[in_row])
            + self._scaled(self._column_share(in_column))
            + self._scaled(self.rules.color_bonus * COLOR_SHARE[in_color])
        )
        return max(0, worth - self._scaled(SPOILED * self._spoiled(board, row, column, color)))

    def _spoiled(self, board: Board, row: int, column: int, color: int) -> int:
        """The spaces that are printed for this color, and that a tile here would bar."""
        if self.rules.printed[row][column] != BLANK:
            return 0
        return sum(
            board.wall[r][c] == EMPTY and color not in (*board.wall[r], *board.column(c))
            for r, letters in enumerate(self.rules.printed)
            for c, letter in enumerate(letters)
            if letter == COLOR_LETTERS[color] and (r == row or c == column)
        )
