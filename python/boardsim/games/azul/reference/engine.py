"""Azul. Numbers such as A14 cite docs/spec/azul.md, and its protocol fixes the rest."""

import copy
from typing import Any, Self

from boardsim.games.azul.layout import place_of
from boardsim.games.azul.reference.board import SIZE, Board, format_tiles, parse_tiles
from boardsim.games.azul.rules import COLORS, AzulRules
from boardsim.model.reference import ReferenceEngine
from boardsim.model.stream import Stream

FLOOR = SIZE
"""The destination that follows the five lines."""
DESTINATIONS = SIZE + 1


class AzulReference(ReferenceEngine[AzulRules]):
    """A game of Azul. The bag and the lid are counts by color; all other piles list their tiles."""

    def __init__(self, rules: AzulRules, players: int, chance: Stream) -> None:
        self.rules = rules
        self.players = players
        self.chance = chance
        self.round = 1
        self.phase = "deal"
        self.player = 0
        self.starter = 0  # A2
        self.marker: int | None = None
        self.cut_short = False
        self.factories: list[list[int]] = [[] for _ in range(rules.factory_count(players))]
        self.center: list[int] = []
        self.bag = [rules.tiles_per_color] * SIZE  # A1
        self.lid = [0] * SIZE
        self.boards = [Board() for _ in range(players)]

    # Positions

    @classmethod
    def from_position(
        cls, rules: AzulRules, players: int, position: dict[str, Any], chance: Stream
    ) -> Self:
        game = cls(rules, players, chance)
        game.round = position["round"]
        game.phase = position["phase"]
        game.player = 0 if game.is_over else position["player"]
        game.starter = position["starter"]
        game.marker = position["marker"]
        game.cut_short = position["cut_short"]
        game.factories = [parse_tiles(factory) for factory in position["factories"]]
        game.center = parse_tiles(position["center"])
        game.bag = [position["bag"][name] for name in COLORS]
        game.lid = [position["lid"][name] for name in COLORS]
        game.boards = [Board.from_position(board) for board in position["boards"]]
        return game

    def position(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "phase": self.phase,
            "player": None if self.is_over else self.player,
            "starter": self.starter,
            "marker": self.marker,
            "cut_short": self.cut_short,
            "factories": [format_tiles(sorted(factory)) for factory in self.factories],
            "center": format_tiles(sorted(self.center)),
            "bag": dict(zip(COLORS, self.bag, strict=True)),
            "lid": dict(zip(COLORS, self.lid, strict=True)),
            "boards": [board.position() for board in self.boards],
        }

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.chance = self.chance.copy()
        twin.factories = [factory.copy() for factory in self.factories]
        twin.center = self.center.copy()
        twin.bag = self.bag.copy()
        twin.lid = self.lid.copy()
        twin.boards = [board.copy() for board in self.boards]
        return twin

    def resample(self, chance: Stream) -> None:
        self.chance = chance

    def hidden(self) -> list[int]:
        return self.chance.words()

    def restore_hidden(self, hidden: list[int]) -> None:
        self.chance = Stream(hidden)

    # Dealing

    @property
    def awaits_chance(self) -> bool:
        return self.phase == "deal"

    def draw(self) -> list[int]:
        """A4 to A6: make a whole deal, onto an empty table."""
        drawn = []
        for factory in self.factories:
            for slot in range(self.rules.tiles_per_factory):
                if slot % 2 == 0:
                    high, low = divmod(self.chance.word(), 2**16)
                self._refill_empty_bag()
                if any(self.bag):  # A6
                    half = high if slot % 2 == 0 else low
                    color = self._color_in_bag(self.chance.below_from_half(sum(self.bag), half))
                    self.bag[color] -= 1
                    factory.append(color)
                    drawn.append(color)
        self.phase = "take"
        return drawn

    def chance_weights(self) -> dict[int, int]:
        counts = self.bag if any(self.bag) else self.lid  # A5
        return {color: count for color, count in enumerate(counts) if count > 0}

    def apply_chance(self, outcome: int) -> None:
        full = self.rules.tiles_per_factory
        self._refill_empty_bag()
        self.bag[outcome] -= 1
        next(factory for factory in self.factories if len(factory) < full).append(outcome)
        if len(self.factories[-1]) == full or not self._has_tiles_to_deal():  # A6
            self.phase = "take"

    def _refill_empty_bag(self) -> None:
        """A5: call this only when a tile is needed."""
        if not any(self.bag):
            self.bag, self.lid = self.lid, [0] * SIZE

    def _color_in_bag(self, number: int) -> int:
        """The color of a tile, counting from 0 through the bag sorted by color."""
        color = 0
        while number >= self.bag[color]:
            number -= self.bag[color]
            color += 1
        return color

    def _has_tiles_to_deal(self) -> bool:
        return any(self.bag) or any(self.lid)

    # Actions

    def legal_actions(self) -> list[int]:
        if self.phase == "take":
            return self._legal_takes()
        if self.phase == "tile":
            return self._legal_placements()
        return []

    def apply(self, action: int) -> None:
        if self.phase == "take":
            choice, destination = divmod(action, DESTINATIONS)
            color, source = divmod(choice, len(self.factories) + 1)
            self._take(color, source, destination)
        else:
            row, column = divmod(action - self.first_placement(), SIZE)
            self._place(self.boards[self.player], row, column)

        if self.center or any(self.factories):
            self.player = (self.player + 1) % self.players  # A7
        else:
            self._tile_walls()  # A12

    def _legal_takes(self) -> list[int]:
        board = self.boards[self.player]
        sources = [*self.factories, self.center]
        actions = []
        for color in range(SIZE):
            destinations = [row for row in range(SIZE) if board.accepts(row, color)]
            destinations.append(FLOOR)  # A9
            for source, tiles in enumerate(sources):
                if color in tiles:
                    for destination in destinations:
                        actions.append((color * len(sources) + source) * DESTINATIONS + destination)
        return actions

    def _legal_placements(self) -> list[int]:
        board = self.boards[self.player]
        row = board.full_lines()[0]  # A23
        columns = board.spaces_for(row, board.lines[row][0], self.rules.printed)
        return [self.first_placement() + row * SIZE + column for column in columns]

    def first_placement(self) -> int:
        """The number of the action `wall l1 c1`, which follows all takes."""
        return SIZE * (len(self.factories) + 1) * DESTINATIONS

    # Taking tiles

    def _take(self, color: int, source: int, destination: int) -> None:
        from_center = source == len(self.factories)
        tiles = self.center if from_center else self.factories[source]
        taken = [tile for tile in tiles if tile == color]  # A7
        others = [tile for tile in tiles if tile != color]
        if from_center:
            self.center = others
            if self.marker is None:
                self.marker = self.player  # A8
        else:
            self.factories[source] = []
            self.center += others

        board = self.boards[self.player]
        room = 0 if destination == FLOOR else board.room(destination)  # A9
        if room > 0:
            board.lines[destination] += taken[:room]
        self._drop(self.player, taken[room:])  # A10

    def _drop(self, seat: int, tiles: list[int]) -> None:
        """A11: put tiles on a floor, and those that do not fit in the lid."""
        for tile in tiles:
            if self.items_on_floor(seat) < len(self.rules.floor_penalties):
                self.boards[seat].floor.append(tile)
            else:
                self.lid[tile] += 1

    def items_on_floor(self, seat: int) -> int:
        """A8: the marker counts too. On a full floor it lies past the last space."""
        has_marker = self.marker == seat and self.rules.marker_penalty
        return len(self.boards[seat].floor) + (1 if has_marker else 0)

    # Tiling

    def _tile_walls(self) -> None:
        """A13, A23: clear the full lines, as far as the next choice or the end of the round."""
        first = self._starter_by_marker() if self.rules.starter == "marker" else self.starter  # A27
        for seat in self._seats_from(first):
            board = self.boards[seat]
            for row in board.full_lines():
                line = board.lines[row]
                columns = board.spaces_for(row, line[0], self.rules.printed)
                if not self.rules.has_blanks:
                    self._place(board, row, columns[0])  # A3, A24
                elif columns:  # A22: even a single space is a choice.
                    self.phase = "tile"
                    self.player = seat
                    return
                else:
                    board.lines[row] = []
                    self._drop(seat, line)  # A22
        self._end_round()

    def _place(self, board: Board, row: int, column: int) -> None:
        """A13, A14: move one tile of a full line to the wall, and the rest to the lid."""
        color = board.lines[row].pop()
        board.wall[row][column] = color
        is_doubled = (row, column) in map(place_of, self.rules.doubled_spaces)  # A25
        board.score += board.points_at(row, column) * (2 if is_doubled else 1)
        self._discard(board.lines[row])

    def _charge_floor(self, seat: int) -> None:
        board = self.boards[seat]
        cost = sum(self.rules.floor_penalties[: self.items_on_floor(seat)])  # A15
        if self.rules.clamp_score:
            cost = min(cost, board.score)  # A16
        board.score -= cost
        board.floor_loss += cost
        self._discard(board.floor)

    def _discard(self, tiles: list[int]) -> None:
        """Empty a pile into the lid."""
        while tiles:
            self.lid[tiles.pop()] += 1

    def _seats_from(self, first: int) -> list[int]:
        return [(first + turn) % self.players for turn in range(self.players)]

    def _starter_by_marker(self) -> int:
        return self.starter if self.marker is None else self.marker  # A8, A12

    def _next_starter(self) -> int:
        """A27: call this only once the floors are charged."""
        if self.rules.starter == "marker":
            return self._starter_by_marker()
        seats = self._seats_from(self.starter + 1)
        if self.rules.starter == "rotate":
            return seats[0]
        # `min` keeps the first among equals, so the last starter loses every tie.
        return min(seats, key=lambda seat: self.boards[seat].score)

    def _end_round(self) -> None:
        for seat in range(self.players):
            self._charge_floor(seat)
        self.player = self.starter = self._next_starter()
        self.marker = None  # A4

        if any(board.complete_rows() >= self.rules.rows_to_end for board in self.boards):  # A17
            self.phase = "over"
        elif self.round >= self.rules.max_rounds or not self._has_tiles_to_deal():  # A20
            self.phase = "over"
            self.cut_short = True
        else:
            self.phase = "deal"
            self.round += 1

    # The end

    @property
    def is_over(self) -> bool:
        return self.phase == "over"

    def score_parts(self) -> list[list[int]]:
        """For each seat: wall, floor, rows, columns, colors, shapes if any, and seat_bonus."""
        return [
            [board.score + board.floor_loss, -board.floor_loss, *self._bonuses(seat)]
            for seat, board in enumerate(self.boards)
        ]

    def _bonuses(self, seat: int) -> list[int]:
        """A18, A26."""
        shapes = self.rules.shape_bonuses
        if not self.is_over:
            return [0] * (5 if shapes else 4)
        board = self.boards[seat]
        for_shapes = sum(shape.points for shape in shapes if board.has_filled(shape.spaces))
        return [
            board.complete_rows() * self.rules.row_bonus,
            board.complete_columns() * self.rules.column_bonus,
            board.complete_colors() * self.rules.color_bonus,
            *([for_shapes] if shapes else []),
            self.rules.bonus_of_seat(seat),
        ]

    def winners(self) -> list[int]:
        """A19."""
        if not self.is_over:
            return []
        standings = [
            (sum(parts), self._tie_breaker(seat)) for seat, parts in enumerate(self.score_parts())
        ]
        best = max(standings)
        return [seat for seat, standing in enumerate(standings) if standing == best]

    def _tie_breaker(self, seat: int) -> int:
        """A28: among equal scores, the highest of these wins."""
        if self.rules.tie_break == "rows":
            return self.boards[seat].complete_rows()
        return seat if self.rules.tie_break == "later_seat" else 0
