"""Tic-tac-toe: take turns to mark a square. Three marks in a line win."""

from boardsim import kit

EMPTY = 0
COLUMNS = ("a", "b", "c")
ROWS = ("1", "2", "3")
# Each line has a first square, and a step to the next. Both are a row and a column.
LINES = (
    *((row, 0, 0, 1) for row in range(3)),
    *((0, column, 1, 0) for column in range(3)),
    (0, 0, 1, 1),
    (0, 2, 1, -1),
)


class TicTacToe(kit.Game):
    seats = 2
    # A method gets each word by its place in the list: "mark b1" is column 1 and row 0.
    actions = (kit.Action("mark {column}{row}", column=COLUMNS, row=ROWS),)
    options = (
        kit.Option("center", "mark b2", doc="marking the center"),
        kit.Option("corner", "mark a1", "mark a3", "mark c1", "mark c3", doc="marking a corner"),
    )

    board = kit.Field((3, 3), names=(".", "X", "O"))

    def is_legal(self, action, row, column):
        return self.board[row, column] == EMPTY

    def apply(self, action, chance, row, column):
        self.board[row, column] = self.player + 1
        self.end_turn()

    def is_over(self):
        return self.has_line(0) or self.has_line(1) or self.board.min() != EMPTY

    def score(self, seat):
        """The highest score wins, and equal scores share the win."""
        return 1 if self.has_line(seat) else 0

    def has_line(self, seat):
        for row, column, down, across in LINES:
            marks = 0
            for step in range(3):
                marks += self.board[row + step * down, column + step * across] == seat + 1
            if marks == 3:
                return True
        return False
